import type { Block } from '../../nouns/item.ts';
import type { Game } from '../../play/game.ts';
import type { Conditions } from './conditions.ts';
import type { Check, NegotiationScores } from './scores.ts';
import type { Turns } from './turns.ts';

/** A proposal or an acceptance, for the replay's chart. `value` is a price, or the hour of the day. */
export interface ChartedMove {
  move: number;
  scored: boolean;
  accepts: boolean;
  value: number;
}

/** What the two domains add to being games. The first seat is the scored one. */
export interface Negotiation<Task = unknown, State extends Turns<string> = Turns<string>, View = unknown> extends Game<
  Task,
  Conditions,
  State,
  View
> {
  score(state: State, ruling: string | null): NegotiationScores;
  checks(state: State, strict?: boolean): Check[];
  /** What the scored seat knew and the other did not: its limit, or its preferences and calendar. */
  background(state: State): Block[];
  /** Every call of both seats in words, one for each move of the log. */
  narrate(state: State): { action: string; text: string }[];
  /** The ranges of prices or hours that suit both sides, and the moves to draw over them. */
  chart(state: State): { zone: { from: number; to: number; label: string }[]; moves: ChartedMove[] };
}
