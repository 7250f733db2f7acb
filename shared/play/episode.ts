import { z } from 'zod';
import type { Facets } from '../nouns/item.ts';
import type { RaterKind } from '../nouns/rater.ts';

/** Every move is a tool call, whether a screen, a script or a model made it. */
export const Move = z.object({ tool: z.string().min(1), args: z.record(z.string(), z.unknown()) });
export type Move = z.infer<typeof Move>;

export interface TaskHead {
  game: string;
  /** Tells this task from every other of its game. */
  key: string;
  /** For the owner; it may give the task away, so no player sees it. */
  name: string;
  /** Shared with items: a person meets a family once. */
  family: string;
  facets: Facets;
}

export interface TaskContent extends TaskHead {
  content: unknown;
}

export interface StoredTask extends TaskContent {
  id: number;
  /** For a recorded episode that people shadow: the task that the model played. */
  originalId?: number | null;
}

export type PlayerKind = RaterKind | 'script';

/** Who sits in a seat. People, real or simulated, are raters; a script's name is its id. */
export interface Player {
  seat: string;
  kind: PlayerKind;
  name: string;
  raterId: number | null;
}

export interface SeatedPlayer extends Player {
  /** How many scored episodes of this game the person had begun before this one. Null until they begin it. */
  exposure: number | null;
}

export interface LoggedMove extends Move {
  seat: string;
}

export type EpisodeStatus = 'open' | 'finished' | 'abandoned';

export interface EpisodeSetup {
  conditions: unknown;
  /** The batch that it belongs to: an imported run, or one assignment. */
  run: string;
  /** Seeds the scripts. */
  seed: number;
  practice: boolean;
  /** Its people take turns at the owner's computer. */
  sharedScreen: boolean;
}

export interface Episode extends EpisodeSetup {
  id: number;
  task: StoredTask;
  players: SeatedPlayer[];
  moves: LoggedMove[];
  status: EpisodeStatus;
  /** It was not imported. */
  isPlayedHere?: boolean;
  /** The seat whose player walked away. */
  abandonedBy: string | null;
  /** The answer to the game's open question. */
  ruling: string | null;
  /** What an imported file said besides, in its benchmark's own shape. */
  notes: unknown;
}

/** `scripts` are the game's own, which go by their titles. */
export function playerLabel(
  { kind, name }: Pick<Player, 'kind' | 'name'>,
  scripts: readonly { id: string; title: string }[] = [],
): string {
  if (kind === 'script') return `${scripts.find(({ id }) => id === name)?.title ?? name} (script)`;
  return kind === 'simulated' ? `${name} (simulated)` : name;
}
