import { z } from 'zod';
import { RaterKind } from './nouns/rater.ts';
import { LEVELS } from './statistics/alpha.ts';
import { ColumnChoice } from './tables/roles.ts';
import { formatCount, plural } from './text.ts';

/** No sheet can have this name. */
export const EVERY_SHEET = '*';

export const Delimiter = z.enum(['comma', 'semicolon', 'tab', 'pipe']);
export const DecimalMark = z.enum(['point', 'comma']);

/** What settles a file that could be read in more than one way. Blank or null leaves it to be worked out. */
export const ReadSettings = z.object({
  encoding: z.string().trim().default(''),
  sheet: z.string().default(''),
  delimiter: Delimiter.nullable().default(null),
  decimal: DecimalMark.nullable().default(null),
  /** From 1, or 0 where there is no header. */
  headerRow: z.int().min(0).max(200).nullable().default(null),
  /** Where the rows lie inside a JSON document: dotted keys, with `*` for every key or entry. */
  rows: z.string().trim().default(''),
});
export type ReadSettings = z.infer<typeof ReadSettings>;

/** How gold and answers name an option by its position. */
export const Coded = z.enum(['letter', 'from-0', 'from-1']);
export type Coded = z.infer<typeof Coded>;

export const ScaleRange = z
  .object({ min: z.number(), max: z.number() })
  .refine(({ min, max }) => min < max, 'A scale goes from its lowest number to its highest.');
export type ScaleRange = z.infer<typeof ScaleRange>;

/** What the owner has said of a table's columns and labels. Every command that reads tables takes these. */
export const TableSettings = ReadSettings.extend({
  map: z.array(ColumnChoice).default([]),
  raterKind: RaterKind.nullable().default(null),
  /** Labels to read as something else. A blank `to` means no answer. */
  recode: z.array(z.object({ from: z.string(), to: z.string() })).default([]),
  /** Only the rows that have, in each column named here, one of the values given for it. */
  where: z.array(z.object({ column: z.string(), value: z.string() })).default([]),
  /** A row for each person and a column for each item, as a form exports them. */
  ratersInRows: z.boolean().default(false),
  /** Whose answers the whole file holds. */
  rater: z.string().trim().default(''),
  model: z.string().trim().default(''),
  coded: Coded.nullable().default(null),
  scale: ScaleRange.nullable().default(null),
  /** Null is ordinal on a scale, and otherwise nominal. */
  level: z.enum(LEVELS).nullable().default(null),
  /** Every label that there is, lowest first. */
  order: z.array(z.string()).min(1).optional(),
});
export type TableSettings = z.infer<typeof TableSettings>;

export const statedLevel = ({ level, scale }: TableSettings) => level ?? (scale ? 'ordinal' : null);

/** What the owner has said about one file to import, by flags or in the preview. */
export const FileSettings = TableSettings.extend({
  set: z.string().trim().default(''),
  /** For items whose file gives none, such as a simulation's log. */
  question: z.string().trim().default(''),
  options: z.array(z.string()).default([]),
  gold: z.string().trim().default(''),
  /** The labels that mean a pair's first text, its second and, if there is one, a tie. */
  pair: z.array(z.string()).min(2).optional(),
  markdown: z.boolean().default(false),
  /** The file overrides what was edited in the study. */
  replaceEdits: z.boolean().default(false),
});
export type FileSettings = z.infer<typeof FileSettings>;

/** Every row read has exactly one of the four outcomes. */
export const ROW_RESULTS = ['kept', 'skipped', 'superseded', 'refused'] as const;
export type RowResult = (typeof ROW_RESULTS)[number];

/** What an import can add, and what one of each is called. */
const ADDED_NOUNS = {
  items: 'item',
  answers: 'answer',
  screeningAnswers: 'screening answer',
  consents: 'consent',
  notes: 'note',
  tasks: 'task',
  episodes: 'episode',
  verdicts: 'verdict',
  raters: 'rater',
  simulatedRaters: 'simulated rater',
  models: 'model',
  templates: 'template',
  rounds: 'round',
  packets: 'packet',
} as const;
export type AddedKind = keyof typeof ADDED_NOUNS;
const ADDED_KINDS = Object.keys(ADDED_NOUNS) as AddedKind[];

export const Tally = z.object({
  read: z.int(),
  kept: z.int(),
  skipped: z.int(),
  superseded: z.int(),
  refused: z.int(),
  added: z.record(z.enum(ADDED_KINDS), z.int().default(0)),
});
export type Tally = z.infer<typeof Tally>;

export function describeAdded({ added, superseded }: Tally): string {
  const parts = ADDED_KINDS.filter((kind) => added[kind] > 0).map((kind) => plural(added[kind], ADDED_NOUNS[kind]));
  return parts.join(', ') || (superseded > 0 ? `changes to ${plural(superseded, 'row')}` : 'nothing new');
}

export function emptyTally(): Tally {
  return { read: 0, kept: 0, skipped: 0, superseded: 0, refused: 0, added: Tally.shape.added.parse({}) };
}

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = emptyTally();
  for (const tally of tallies) {
    for (const field of ['read', ...ROW_RESULTS] as const) sum[field] += tally[field];
    for (const kind of ADDED_KINDS) sum.added[kind] += tally.added[kind];
  }
  return sum;
}

export const describeSkips = (skips: readonly { reason: string; count: number }[]): string =>
  skips.map(({ reason, count }) => `${formatCount(count)} ${reason}`).join(', ');
