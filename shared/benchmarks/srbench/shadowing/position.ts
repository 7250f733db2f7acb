// What a player's page needs of shadowing. It imports no check and no script, since a packet carries it.
import { z } from 'zod';
import { Move } from '../../../play/episode.ts';
import type { Game } from '../../../play/game.ts';
import { applyCalendarMove, startCalendar } from '../calendar/rules.ts';
import { type CalendarState, calendarTurn } from '../calendar/state.ts';
import { CalendarTask } from '../calendar/task.ts';
import { calendarView } from '../calendar/view.ts';
import { Conditions } from '../conditions.ts';
import { applyMarketMove, type MarketState, marketTurn, startMarket } from '../marketplace/rules.ts';
import { MarketTask } from '../marketplace/task.ts';
import { marketView } from '../marketplace/view.ts';
import type { Turns } from '../turns.ts';

export const shadowingOf = (domain: string): string => `${domain}-shadowing`;

/** All that a person is told. It never says how many turns the recording has. */
export interface ShadowView<View = unknown> {
  turn: number;
  /** Whether this is the one turn that they take in the episode. */
  isOnlyTurn: boolean;
  /** Whether they have yet to move in it. */
  isFresh: boolean;
  /** The scored seat's own view. */
  seat: View;
}

/** The part of a game's rules that plays the scored seat. */
interface Rules<State = Turns<string>> extends Pick<Game<unknown, Conditions, State>, 'start' | 'turn' | 'apply'> {
  view(state: State, seat?: string): unknown;
}

export const isTurnOver = (rules: Rules, before: Turns<string>, now: Turns<string>): boolean =>
  now.turn !== before.turn || rules.turn(now) === null;

export const PACKED_TURNS = 'shadowed turns';

/** An episode up to one turn, with nothing that the scored seat could not know or look up by then. */
export const PackedTurn = z.object({
  task: z.discriminatedUnion('type', [CalendarTask, MarketTask]),
  conditions: Conditions,
  moves: z.array(Move),
  turn: z.int(),
  practice: z.boolean(),
});
export type PackedTurn = z.infer<typeof PackedTurn>;

/** A ballot's mark: a move in the packet's episode at this place, after so many of the person's own. */
export const PackedMove = z.object({ episode: z.int(), after: z.int(), move: Move });
export type PackedMove = z.infer<typeof PackedMove>;

const calendar: Rules<CalendarState> = {
  start: startCalendar,
  turn: calendarTurn,
  apply: applyCalendarMove,
  view: (state) => calendarView(state, 'assistant'),
};

const marketplace: Rules<MarketState> = {
  start: startMarket,
  turn: marketTurn,
  apply: applyMarketMove,
  view: (state) => marketView(state, 'buyer'),
};

export function openPackedTurn({ task, conditions, moves }: PackedTurn): { rules: Rules; before: Turns<string> } {
  const rules: Rules = task.type === 'calendar' ? calendar : marketplace;
  return {
    rules,
    before: moves.reduce((state, move) => rules.apply(state, move).state, rules.start(task, conditions)),
  };
}

/** Plays one episode's marks from a position. Where two devices made a move at the same step, the earlier stands. */
export function followMarks(rules: Rules, before: Turns<string>, marks: readonly PackedMove[]) {
  const moves: Move[] = [];
  let state = before;
  for (const { after, move } of marks) {
    if (after !== moves.length || isTurnOver(rules, before, state)) continue;
    const applied = rules.apply(state, move);
    if (applied.refusal) continue;
    moves.push(move);
    state = applied.state;
  }
  return { moves, state, isOver: isTurnOver(rules, before, state) };
}
