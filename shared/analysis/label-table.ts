import type { Faceted, ItemHead } from '../nouns/item.ts';
import type { Panel, Rater } from '../nouns/rater.ts';
import type { Level } from '../statistics/alpha.ts';

// An answer's code is its option's place in the item's options, or one of these.
export const ABSTAINED = -1;
export const UNPARSED = -2;
/** An answer in words, which a judge or people found right or wrong. */
export const JUDGED_CORRECT = -3;
export const JUDGED_WRONG = -4;
/** Skipped by the rater, or left out by a filter. */
export const OMITTED = -5;

export interface LabelledItem {
  head: ItemHead & Faceted;
  /** In declared order. Items with the same list share one array. */
  options: readonly string[];
  /** The right option's place, if there is one. */
  gold: number | null;
  /** How it was sampled, if it was drawn. */
  drawn?: { stratum: string; probability: number };
  /** How many votes it was to have, if its round stops early. */
  planned?: number;
  /** Its answers are the rows from `start` up to `end`. */
  start: number;
  end: number;
}

/**
 * Every current answer to one question of one set, in columns. A part of the table is the same columns with fewer
 * `items`, so anything that reads it must go through `items`, never down a whole column.
 */
export interface LabelTable {
  level: Level;
  /**
   * Absent where an answer is one label. The options of a `multiple` choice are its combinations, each a JSON list.
   * Free `text` has verdicts alone.
   */
  form?: 'multiple' | 'text';
  items: readonly LabelledItem[];
  /** A sentence for each way in which the set's draw falls short of it. */
  shortfalls?: readonly string[];
  /** Until a locked plan's sample is in, the sentence that opens each result. No verdict is given while there is one. */
  interim?: string;
  raters: readonly Rater[];
  /** A place in `raters`. A model may have several rows on an item, one for each sample. */
  rater: Int32Array;
  code: Int32Array;
  /**
   * Where a round stops early, the votes beyond an item's first ones. They were asked only where those differed, so they
   * are OMITTED in `code`, as every other answer is here. They count towards the majority and nothing else: see `voteAt`.
   */
  laterCode?: Int32Array;
  /** Where the chosen option stood in the list shown, from 0; -1 if not recorded. */
  shownAt: Int32Array;
  /** -1 if not recorded. */
  activeMs: Int32Array;
  /** How many items of the same cluster the rater had already met, in any set; -1 if not recorded. */
  exposure: Int32Array;
}

/** An answer's code as a majority takes it, whether it is a first vote or a later one. */
export const voteAt = ({ code, laterCode }: LabelTable, row: number): number =>
  laterCode && code[row] === OMITTED ? laterCode[row]! : code[row]!;

export const withFirstVotes = (table: LabelTable): LabelTable => ({ ...table, laterCode: undefined });

export function keepItems(table: LabelTable, keep: (item: LabelledItem) => boolean): LabelTable {
  return table.items.every(keep) ? table : { ...table, items: table.items.filter(keep) };
}

/** Later votes go with any first vote on their item, since it may be the reason that they were asked. */
function keepAnswers(table: LabelTable, keep: (row: number) => boolean): LabelTable {
  function kept(codes: Int32Array): Int32Array {
    const copy = codes.slice();
    for (const { start, end } of table.items)
      for (let row = start; row < end; row++) if (!keep(row)) copy[row] = OMITTED;
    return copy;
  }
  const [code, laterCode] = [kept(table.code), table.laterCode && kept(table.laterCode)];
  for (const { start, end } of laterCode ? table.items : []) {
    if (code.subarray(start, end).some((each, offset) => each !== table.code[start + offset]))
      laterCode!.fill(OMITTED, start, end);
  }
  return { ...table, code, laterCode };
}

/** People's answers at one exposure (0 is the first time they met the cluster). Models do not learn, and all stay. */
export function atExposure(table: LabelTable, exposure: number): LabelTable {
  return keepAnswers(
    table,
    (row) => table.raters[table.rater[row]!]?.kind === 'model' || table.exposure[row] === exposure,
  );
}

/** The kinds of panel that have answered, people first. */
export function panelsOf(table: LabelTable): Panel[] {
  return (['human', 'simulated'] as const).filter((panel) => table.raters.some(({ kind }) => kind === panel));
}
