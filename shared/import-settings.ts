import { z } from 'zod';
import { RaterKind } from './nouns/rater.ts';
import { ColumnChoice } from './tables/roles.ts';

/** What the owner has said about one file, by flags or in the preview. */
export const FileSettings = z.object({
  set: z.string().trim().default(''),
  map: z.array(ColumnChoice).default([]),
  raterKind: RaterKind.nullable().default(null),
  /** Labels to read as something else. A blank `to` means no answer. */
  recode: z.array(z.object({ from: z.string(), to: z.string() })).default([]),
  /** For items whose file gives none, such as a simulation's log. */
  question: z.string().trim().default(''),
  options: z.array(z.string()).default([]),
  gold: z.string().trim().default(''),
});
export type FileSettings = z.infer<typeof FileSettings>;

/** Every row read has exactly one of the four outcomes. */
export const OUTCOMES = ['kept', 'skipped', 'superseded', 'refused'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const ADDED_KINDS = ['items', 'answers', 'tasks', 'episodes', 'verdicts', 'raters'] as const;
export type AddedKind = (typeof ADDED_KINDS)[number];

export type Tally = Record<Outcome | 'read', number> & { added: Record<AddedKind, number> };

export function emptyTally(): Tally {
  const added = { items: 0, answers: 0, tasks: 0, episodes: 0, verdicts: 0, raters: 0 };
  return { read: 0, kept: 0, skipped: 0, superseded: 0, refused: 0, added };
}

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = emptyTally();
  for (const tally of tallies) {
    for (const field of ['read', ...OUTCOMES] as const) sum[field] += tally[field];
    for (const kind of ADDED_KINDS) sum.added[kind] += tally.added[kind];
  }
  return sum;
}
