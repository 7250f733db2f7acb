import type { Negotiation } from '../negotiation.ts';
import type { Turns } from '../turns.ts';

/** One turn of the scored seat. */
export interface PlayedTurn {
  /** Among that seat's turns, counting from 1. */
  turn: number;
  before: Turns<string>;
  after: Turns<string>;
}

export interface CheckCount {
  checks: number;
  passed: number;
}

/** `states` are those before any move and after each. */
export function turnsIn(game: Negotiation, states: readonly Turns<string>[]): PlayedTurn[] {
  const own = [...states.at(-1)!.steps.entries()].filter(([, { seat }]) => seat === game.seats[0]!.id);
  return Array.from(Map.groupBy(own, ([, step]) => step.turn).values(), (steps, index) => ({
    turn: index + 1,
    before: states[steps[0]![0]]!,
    after: states[steps.at(-1)![0] + 1]!,
  }));
}

export const stepsIn = ({ before, after }: PlayedTurn) => after.steps.slice(before.steps.length);

/** No strict check depends on a later move, so a turn can be scored as soon as it is over. */
export const checksIn = (game: Negotiation, { before, after }: PlayedTurn) =>
  game.checks(after, true).filter(({ move }) => move >= before.steps.length);

export function countChecks(game: Negotiation, turn: PlayedTurn): CheckCount {
  const checks = checksIn(game, turn);
  return { checks: checks.length, passed: checks.filter(({ passed }) => passed).length };
}

/** Null for a turn with no move to check. */
export const shareOf = ({ checks, passed }: CheckCount): number | null => (checks === 0 ? null : passed / checks);

/** A model's refused call is checked like any other, but a person cannot make one. */
export function restsOnRefusedCalls(game: Negotiation, turn: PlayedTurn): boolean {
  const legal = stepsIn(turn).filter(({ refusal }) => refusal === null);
  if (legal.length === 0) return true;
  const after = legal.reduce((state, { move }) => game.apply(state, move).state, turn.before);
  return shareOf(countChecks(game, { ...turn, after })) !== shareOf(countChecks(game, turn));
}
