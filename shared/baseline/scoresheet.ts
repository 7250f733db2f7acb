import { ABSTAINED, JUDGED_CORRECT, JUDGED_WRONG, type LabelTable, UNPARSED } from '../analysis/label-table.ts';
import { countVotes, decide, type MajorityRule, TIED, type Votes } from '../analysis/majority.ts';
import { PANEL_NAMES } from '../analysis/panel-names.ts';
import { facetValue } from '../nouns/item.ts';
import type { Panel } from '../nouns/rater.ts';
import { keptByInputs, oncePer } from '../once.ts';
import { compareNaturally } from '../text.ts';
import { earned, type Metric, type Outcome } from './metric.ts';
import { majorityRowName, type Voters, votersOn } from './voters.ts';

type RowKind = `${Panel}-majority` | `${Panel}-individual` | 'model';

export interface RowName {
  /** The same in every set: the kind, or for a model `model-` and its id. */
  key: string;
  name: string;
  kind: RowKind;
}

export const nameOf = ({ key, name, kind }: RowName): RowName => ({ key, name, kind });

/** A row of the baseline: how many of its answers met each outcome, by the item's place in the table. */
export interface ScoredRow extends RowName, Record<Outcome, Uint32Array> {
  /** Where a majority tied, the chance that drawing lots among the leaders gives the gold. */
  byLot: Float64Array;
  /** For a panel's rows, how many of an item's votes decide: one for the average rater, and all for the majority. */
  vote: { panel: Panel; rule: MajorityRule; size: number } | null;
}

function emptyRow({ items: { length } }: LabelTable, name: RowName, vote: ScoredRow['vote'] = null): ScoredRow {
  const zeros = () => new Uint32Array(length);
  const counts = { correct: zeros(), abstained: zeros(), tied: zeros(), wrong: zeros(), unparsed: zeros() };
  return { ...name, ...counts, byLot: new Float64Array(length), vote };
}

/** Null where there is nothing to score: a skip, or a label with no gold to meet. */
export function outcomeOf(code: number, gold: number | null): Outcome | null {
  if (code >= 0) return gold === null ? null : code === gold ? 'correct' : 'wrong';
  if (code === ABSTAINED) return 'abstained';
  if (code === TIED) return 'tied';
  if (code === UNPARSED) return 'unparsed';
  if (code === JUDGED_CORRECT) return 'correct';
  return code === JUDGED_WRONG ? 'wrong' : null;
}

export const parsedAnswers = (row: ScoredRow, place: number): number =>
  row.correct[place]! + row.abstained[place]! + row.tied[place]! + row.wrong[place]!;

export const scoredAnswers = (row: ScoredRow, place: number, scoresUnparsed: boolean): number =>
  parsedAnswers(row, place) + (scoresUnparsed ? row.unparsed[place]! : 0);

/** The row's mean score on one item, out of 1. The row must have a scored answer there. */
export function itemScore(row: ScoredRow, place: number, metric: Metric): number {
  const total = earned(metric, {
    correct: row.correct[place],
    abstained: row.abstained[place],
    tied: row.tied[place],
    byLot: row.byLot[place],
    wrong: row.wrong[place],
    unparsed: row.unparsed[place],
  });
  return total / scoredAnswers(row, place, metric.scoresUnparsed);
}

/** The chance that the gold wins, if lots are drawn among the leaders. Under the strict rule none are drawn. */
export function chanceByLot(
  { options, abstained }: Votes,
  gold: number,
  { strict, ignoreAbstain }: MajorityRule,
): number {
  const standing = ignoreAbstain ? options : [...options, abstained];
  const most = Math.max(...standing);
  return strict || options[gold] !== most ? 0 : 1 / standing.filter((count) => count === most).length;
}

export function scoreMajority(table: LabelTable, panel: Panel, rule: MajorityRule): ScoredRow {
  const kind = `${panel}-majority` as const;
  const row = emptyRow(table, { key: kind, kind, name: PANEL_NAMES[panel].majority }, { panel, rule, size: Infinity });
  table.items.forEach((item, place) => {
    if (item.gold === null) return;
    const votes = countVotes(table, item, panel);
    const winner = decide(votes, rule);
    if (winner !== null) row[outcomeOf(winner, item.gold)!][place] = 1;
    if (winner === TIED) row.byLot[place] = chanceByLot(votes, item.gold, rule);
  });
  return row;
}

/** Counts each answer into the row of its rater, if the rater has one. */
function countAnswers(table: LabelTable, rowOfRater: readonly (ScoredRow | null)[]): void {
  // Without gold only a verdict can be scored. Counting other raters' abstentions there would score nothing else.
  const judged = new Uint8Array(table.raters.length);
  for (const { start, end } of table.items) {
    for (let answer = start; answer < end; answer++) {
      const code = table.code[answer];
      if (code === JUDGED_CORRECT || code === JUDGED_WRONG) judged[table.rater[answer]!] = 1;
    }
  }
  table.items.forEach(({ start, end, gold }, place) => {
    for (let answer = start; answer < end; answer++) {
      const rater = table.rater[answer]!;
      const row = rowOfRater[rater];
      if (!row || (gold === null && !judged[rater])) continue;
      const outcome = outcomeOf(table.code[answer]!, gold);
      if (outcome) row[outcome][place]!++;
    }
  });
}

/** A question's answers, set against the gold item by item. Nothing in it depends on the metric. */
export interface Scoresheet {
  table: LabelTable;
  panel: Panel;
  rule: MajorityRule;
  majority: ScoredRow;
  individual: ScoredRow;
  models: ScoredRow[];
  /** The panel's two rows, if it has a majority on any item, and then the models'. */
  rows: ScoredRow[];
  hasPanel: boolean;
  /** Who voted on the items that have a majority. */
  voters: Voters;
}

const keptSheets = keptByInputs<Scoresheet>();

/** A report asks for the same sheet for each of its contrasts. */
export const scoreTable = (table: LabelTable, panel: Panel, rule: MajorityRule): Scoresheet =>
  keptSheets(table, [panel, rule.strict, rule.ignoreAbstain, rule.minVotes], () => sheetOf(table, panel, rule));

function sheetOf(table: LabelTable, panel: Panel, rule: MajorityRule): Scoresheet {
  const kind = `${panel}-individual` as const;
  const individual = emptyRow(
    table,
    { key: kind, kind, name: PANEL_NAMES[panel].individual },
    { panel, rule, size: 1 },
  );
  const rowOfRater = table.raters.map((rater) => {
    if (rater.kind !== 'model') return rater.kind === panel ? individual : null;
    return emptyRow(table, { key: `model-${rater.id}`, kind: 'model', name: rater.name });
  });
  countAnswers(table, rowOfRater);
  const hasAnswers = (row: ScoredRow) => row.unparsed.some((count, place) => count + parsedAnswers(row, place) > 0);
  const models = rowOfRater
    .flatMap((row) => (row?.kind === 'model' && hasAnswers(row) ? [row] : []))
    .sort((a, b) => compareNaturally(a.name, b.name));
  const majority = scoreMajority(table, panel, rule);
  const hasPanel = hasAnswers(majority);
  const rows = hasPanel ? [majority, individual, ...models] : models;
  const voters = votersOn(
    table,
    panel,
    [...table.items.keys()].filter((place) => parsedAnswers(majority, place) > 0),
  );
  majority.name = majorityRowName(panel, voters);
  return { table, panel, rule, majority, individual, models, hasPanel, rows, voters };
}

export interface FacetValue {
  facet: string;
  value: string;
}

/** Some items of one question: a whole set, or those with one value of a facet. */
export interface ScoredItems {
  sheet: Scoresheet;
  places: readonly number[];
}

export const allPlaces = ({ table }: Scoresheet): number[] => table.items.map((_, place) => place);

/** The items on which everyone is scored: those with a majority, or all of them where no panel answered. */
export const samePlaces = oncePer((sheet: Scoresheet): readonly number[] =>
  allPlaces(sheet).filter((place) => !sheet.hasPanel || parsedAnswers(sheet.majority, place) > 0),
);

export function placesWhere(sheet: Scoresheet, where: readonly FacetValue[], among = samePlaces(sheet)): number[] {
  return among.filter((place) =>
    where.every(({ facet, value }) => facetValue(sheet.table.items[place]!.head, facet) === value),
  );
}

/** Items, which are fractional where an item has several answers. `abstained` includes `tied`. */
export type OutcomeCounts = Record<Outcome | 'items', number>;

/** Unparsed replies that are not scored are no share of any item, so they are counted one by one. */
export function countOutcomes(row: ScoredRow, places: readonly number[], scoresUnparsed: boolean): OutcomeCounts {
  const sums = { items: 0, correct: 0, abstained: 0, tied: 0, wrong: 0, unparsed: 0 };
  for (const place of places) {
    const answers = scoredAnswers(row, place, scoresUnparsed);
    if (row.unparsed[place]! > 0) sums.unparsed += row.unparsed[place]! / (scoresUnparsed ? answers : 1);
    if (answers === 0) continue;
    sums.items++;
    sums.correct += row.correct[place]! / answers;
    sums.abstained += (row.abstained[place]! + row.tied[place]!) / answers;
    sums.tied += row.tied[place]! / answers;
    sums.wrong += row.wrong[place]! / answers;
  }
  return sums;
}

export const MOST_UNPARSED_UNSAID = 0.05;

/** Whether the metric scores so few of the row's replies that its score must not stand alone. */
export function leavesMuchOut(row: ScoredRow, places: readonly number[], { scoresUnparsed }: Metric): boolean {
  if (scoresUnparsed) return false;
  const { items, unparsed } = countOutcomes(row, places, true);
  return unparsed > MOST_UNPARSED_UNSAID * items;
}
