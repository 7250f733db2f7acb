import type { z } from 'zod';
import { refuse, UserError } from '../errors.ts';
import type { Block, Facets, ItemContent } from '../nouns/item.ts';
import type { SetContent } from '../nouns/set.ts';
import type { Random } from '../random.ts';
import type { Cell } from '../report.ts';
import { quoted } from '../text.ts';
import type { Episode, Move, TaskContent } from './episode.ts';

interface Tool {
  description: string;
  input: z.ZodType;
}
export type Tools = Readonly<Record<string, Tool>>;

interface Seat {
  id: string;
  title: string;
  /** Whether the game's scores are about whoever sits here. */
  scored: boolean;
}

/** Sees only what a person in its seat would. */
export interface Script<View = unknown> {
  id: string;
  title: string;
  description: string;
  move(view: View, random: Random): Move;
}

export interface Applied<State> {
  /** After a refused move, this is what the attempt costs a model. A person is told why, and tries again for free. */
  state: State;
  refusal: string | null;
}

/** Something about a finished episode that the rules cannot settle, and the owner must. */
export interface OpenQuestion {
  prompt: string;
  options: { ruling: string; text: string }[];
}

export type Scores = Readonly<Record<string, Cell>>;

/** Pure rules. Nothing but the task, the conditions and the moves is stored: state and scores are derived from them. */
export interface Game<Task = unknown, Conditions = unknown, State = unknown, View = unknown> {
  id: string;
  title: string;
  seats: readonly Seat[];
  taskSchema: z.ZodType<Task>;
  /** Parsing `{}` gives the usual conditions. */
  conditionsSchema: z.ZodType<Conditions>;
  scripts: readonly Script<View>[];
  /** For a game in which people take a model's turns: the game and seat whose recorded episodes become its tasks. */
  shadows?: { game: string; seat: string; taskOf(recorded: Episode): TaskContent };
  /** An unscored first game, played against the first script. */
  practiceTask?: Task;
  /** The scores that a player is shown once their assignment is done. */
  playerScores: readonly { score: string; title: string; meaning: string }[];

  /** `seed` is the episode's, for a game that shuffles what it shows. */
  start(task: Task, conditions: Conditions, seed?: number): State;
  /** The seat to move, or null once play is over. */
  turn(state: State): string | null;
  /** All that this seat may know, as plain JSON. It is sent to the player's browser as it is. */
  view(state: State, seat: string): View;
  /** What the seat to move may call. */
  tools(state: State): Tools;
  apply(state: State, move: Move): Applied<State>;
  score(state: State, ruling: string | null): Scores;
  /** What the players said to each other, for showing an episode as an item. */
  exchange(state: State): Block[];
  /** For a game whose finished episodes people rate: the item, and the set that it joins. */
  asItem?(episode: Episode, state: State): { set: SetContent; item: ItemContent };
  describeConditions(conditions: Conditions): string;
  /** For a game whose conditions brief its scored seat, people and models alike: the same conditions under that brief. */
  withBrief?(conditions: unknown, brief: 'basic' | 'defensive'): Conditions;
  /** For a game with variant tasks, such as attacks: whether these are the facets of an ordinary one. */
  isPlain?(facets: Facets): boolean;
  /** What the owner should know before a task is played. */
  taskWarning?(task: Task): string | null;
  openQuestion?(state: State): OpenQuestion | null;
}

export type Call<Offered extends Tools> = {
  [Name in keyof Offered & string]: { tool: Name; args: z.output<Offered[Name]['input']> };
}[keyof Offered & string];

/** A move with its arguments checked, if its tool is among those `offered` now. */
export function parseCall<All extends Tools>(all: All, offered: Tools, { tool, args }: Move): Call<All> {
  if (!Object.hasOwn(offered, tool)) refuse(`${quoted(tool)} is not a move that can be made now.`);
  const parsed = all[tool]!.input.safeParse(args);
  if (parsed.success) return { tool, args: parsed.data } as Call<All>;
  const { message, path } = parsed.error.issues[0]!;
  return refuse(message.endsWith('.') ? message : `${path.join('.')}: ${message}.`);
}

/** Turns a call of `refuse` inside `play` into a refusal that leaves the state as it was. */
export function attempt<State>(state: State, play: () => State): Applied<State> {
  try {
    return { state: play(), refusal: null };
  } catch (error) {
    if (error instanceof UserError) return { state, refusal: error.message };
    throw error;
  }
}
