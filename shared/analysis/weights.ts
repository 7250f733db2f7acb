import type { LabelledItem } from './label-table.ts';
import type { Stratum } from '../statistics/mean-variance.ts';
import { sumOf } from '../sums.ts';

/** How the answered items of a draw stand for their set. Both lists go by the item's place in the table. */
export interface Weights {
  weights: Float64Array;
  strata: (Stratum | null)[];
  /** The share of the set that lies in strata with no answered item, for which nothing stands. */
  unrepresented: number;
}

type Drawable = Pick<LabelledItem, 'drawn'>;

const standsFor = ({ drawn }: Drawable) => 1 / drawn!.probability;

/**
 * A drawn item counts 1 / its inclusion probability, scaled within its stratum for those not yet answered. An item that
 * was answered without being drawn counts 1, and is taken off what the drawn ones stand for. Null without a draw.
 */
export function weightsOf(
  { items }: { items: readonly Drawable[] },
  isAnswered: (place: number) => boolean,
): Weights | null {
  const drawn = items.flatMap((item, place) => (item.drawn ? [{ item, place }] : []));
  if (drawn.length === 0) return null;
  const weights = new Float64Array(items.length).fill(1);
  const strata = Array<Stratum | null>(items.length).fill(null);
  let [unanswered, missed] = [0, 0];
  for (const own of Map.groupBy(drawn, ({ item }) => item.drawn!.stratum).values()) {
    const answered = own.filter(({ place }) => isAnswered(place));
    const [size = 0, reached = 0] = [own, answered].map((some) => sumOf(some, ({ item }) => standsFor(item)));
    const stratum = { answered: answered.length };
    for (const { item, place } of answered) {
      weights[place] = (standsFor(item) * size) / reached;
      strata[place] = stratum;
    }
    if (answered.length === 0) missed += size;
    else unanswered += size - answered.length;
  }
  const undrawn = items.filter((item, place) => !item.drawn && isAnswered(place)).length;
  const stillStoodFor = undrawn === 0 ? 1 : Math.max(0, 1 - undrawn / unanswered);
  for (const { place } of drawn) weights[place] = 1 + (weights[place]! - 1) * stillStoodFor;
  const size = sumOf(drawn, ({ item }) => standsFor(item));
  return { weights, strata, unrepresented: (stillStoodFor * missed) / size };
}

/** Each answered item's weight over the mean one, or null where all count alike. */
export function unequalWeights<Item extends Drawable>(
  table: { items: readonly Item[] },
  answered: readonly Item[],
): Map<Item, number> | null {
  if (!answered.some(({ drawn }) => drawn)) return null;
  const isAnswered = new Set(answered);
  const { weights } = weightsOf(table, (place) => isAnswered.has(table.items[place]!))!;
  const own = table.items.flatMap((item, place) => (isAnswered.has(item) ? [{ item, weight: weights[place]! }] : []));
  const mean = sumOf(own, ({ weight }) => weight) / own.length;
  if (own.every(({ weight }) => Math.abs(weight / mean - 1) < 1e-9)) return null;
  return new Map(own.map(({ item, weight }) => [item, weight / mean]));
}

/** Whether weights, or chances, differ by no more than rounding. */
export const areAllEqual = (weights: readonly number[]): boolean =>
  weights.every((weight) => Math.abs(weight / weights[0]! - 1) < 1e-9);
