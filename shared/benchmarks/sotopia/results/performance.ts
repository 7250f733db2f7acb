import type { LabelledItem } from '../../../analysis/label-table.ts';
import { resamplingUnits } from '../../../analysis/units.ts';
import { unequalWeights } from '../../../analysis/weights.ts';
import type { ItemFacts } from '../../../nouns/item.ts';
import type { PlayerKind } from '../../../play/episode.ts';
import { bootstrap, ratioOf, type Statistic } from '../../../statistics/bootstrap.ts';
import { bareEstimate, type Estimate } from '../../../statistics/estimate.ts';
import { sheetOfGroups } from '../../../statistics/sheet.ts';
import { meanOf } from '../../../sums.ts';
import { type DimensionKey, DIMENSIONS, type Measure, MEASURES, type SeatIndex } from '../dimensions.ts';

/** Every score that was given, by dimension. */
export type Given = Partial<Record<Measure, number[]>>;

/** How one character was played in one episode: what a score is about, and what every mean averages over. */
export interface Performance extends Pick<LabelledItem, 'drawn'> {
  /** The cluster is the scenario, and the family is the episode. */
  head: Pick<ItemFacts, 'key' | 'cluster' | 'family'> & { weight?: number };
  setId: number;
  itemId: number;
  episodeId: number;
  seat: SeatIndex;
  player: { group: string; kind: PlayerKind; model: string | null };
  partner: string;
  speech: { words: number; characters: number; turns: number };
  panel: Given;
  judges: Map<string, Given>;
}

/** The mean of a performance's scores. Overall is the mean of all seven dimensions, or what a judge gave in their place. */
export function scoreOf(given: Given | undefined, measure: Measure): number | null {
  if (measure === 'overall') {
    const scores = DIMENSIONS.flatMap(({ key }) => scoreOf(given, key) ?? []);
    if (scores.length === DIMENSIONS.length) return meanOf(scores);
  }
  const values = given?.[measure];
  return values?.length ? meanOf(values) : null;
}

export const byMeasure = <Value>(valueOf: (measure: Measure) => Value) =>
  Object.fromEntries(MEASURES.map(({ key }) => [key, valueOf(key)])) as Record<Measure, Value>;

export const byDimension = <Value>(valueOf: (dimension: (typeof DIMENSIONS)[number]) => Value) =>
  Object.fromEntries(DIMENSIONS.map((each) => [each.key, valueOf(each)])) as Record<DimensionKey, Value>;

/** Those that a panel or a judge scored, weighted back to their sets where a draw gave them unequal chances. */
export function weightedBack(
  all: readonly Performance[],
  givenTo: (each: Performance) => Given | undefined,
): Performance[] {
  const isScored = (each: Performance) => Object.keys(givenTo(each) ?? {}).length > 0;
  const bySet = Map.groupBy(all, ({ setId }) => setId);
  const weights = new Map(
    [...bySet.values()].flatMap((items) => [...(unequalWeights({ items }, items.filter(isScored)) ?? [])]),
  );
  return all.filter(isScored).map((each) => ({ ...each, head: { ...each.head, weight: weights.get(each) } }));
}

export const weightsIn = (rows: readonly Pick<Performance, 'head'>[]): number[] | undefined =>
  rows.some(({ head }) => head.weight) ? rows.map(({ head }) => head.weight ?? 1) : undefined;

export function sheetOf<Row extends Pick<Performance, 'head'>>(rows: readonly Row[]) {
  const { groups } = resamplingUnits(rows);
  return sheetOfGroups(groups, weightsIn(groups.flat()));
}

/** One sum over another, with its interval. Rows for which `partsOf` gives null take no part. */
export function ratioOver<Row extends Pick<Performance, 'head'>>(
  rows: readonly Row[],
  partsOf: (row: Row) => readonly [top: number, bottom: number] | null,
  seed: number,
): Estimate {
  const sheet = sheetOf(rows.filter((row) => partsOf(row) !== null));
  const ratio: Statistic = ratioOf(
    sheet.column((row) => partsOf(row)![0]),
    sheet.column((row) => partsOf(row)![1]),
  );
  return bareEstimate(bootstrap(sheet.units(), [ratio], { seed })[0]);
}

export function meanOver<Row extends Pick<Performance, 'head'>>(
  rows: readonly Row[],
  valueOf: (row: Row) => number | null,
  seed: number,
): Estimate {
  const valued = rows.map((row) => ({ head: row.head, value: valueOf(row) }));
  return ratioOver(valued, ({ value }) => (value === null ? null : [value, 1]), seed);
}

export const itemsOf = (performances: readonly Performance[]): number[] => [
  ...new Set(performances.map(({ itemId }) => itemId)),
];
