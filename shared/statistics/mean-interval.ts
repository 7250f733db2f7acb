import { DEFAULT_CONFIDENCE, normalQuantile, tQuantile } from './distributions.ts';
import type { Interval } from './estimate.ts';
import type { ItemVariance } from './mean-variance.ts';
import type { PeopleVariance } from './people-variance.ts';

/** A score or a difference of scores, with all that its interval needs. */
export interface Mean {
  value: number;
  /** From the lowest score to the highest. */
  range: number;
  /** The lowest and highest that this figure can be. */
  least: number;
  most: number;
  isDifference: boolean;
  overItems: ItemVariance;
  /** Null where the raters are held fixed. */
  overPeople: PeopleVariance | null;
}

export interface IntervalLevel {
  confidence?: number;
  /** How many intervals must all hold at once (Bonferroni). */
  comparisons?: number;
}

/** An interval allows for this much of one more item and unit that go wholly the other way, so that none has no width. */
const UNSEEN = 0.25;
/** Taking off all the noise too often leaves nothing of a real variance among three people. */
const NOISE_TAKEN_OFF = 0.9;
/** Near 0 or 100%, the logit would stretch any distance over the whole scale. */
const MOST_STRETCH = 1.5;

const MOST_LEVELS_KEPT = 2000;
const quantiles = new Map<number, Map<number, number>>();

/** The t of a two-sided interval on so many things. A report asks for the same few thousands of times. */
function critical(alpha: number, count = Infinity): number {
  const freedom = Math.max(1, Math.floor(10 * (count - 1) + 1e-6) / 10);
  if (quantiles.size >= MOST_LEVELS_KEPT) quantiles.clear();
  const known = quantiles.get(alpha) ?? quantiles.set(alpha, new Map()).get(alpha)!;
  if (!known.has(freedom))
    known.set(freedom, -(count === Infinity ? normalQuantile(alpha / 2) : tQuantile(alpha / 2, freedom)));
  return known.get(freedom)!;
}

/**
 * The distance to a limit over new items. For right-or-wrong values this is Wilson's interval on the effective n (Korn
 * and Graubard, 1998). For others, their skew says how the variance would change on the way to the limit.
 */
function reachOverItems(mean: Mean, direction: 1 | -1, alpha: number): number {
  const { variance, independent, thirdMoment, items, units } = mean.overItems;
  const [z, t] = [critical(alpha), critical(alpha, units)];
  const span = Math.max(mean.range, direction > 0 ? mean.most - mean.value : mean.value - mean.least);
  const allowed = Math.max((t / z) ** 2 * variance, independent) / span ** 2;
  const squares = (items / span) ** 2 * independent + UNSEEN;
  const effective = squares / (items * allowed + UNSEEN / units);
  const slope = (direction * (items / span) ** 3 * thirdMoment + UNSEEN) / squares;
  const k = (z * z) / effective;
  const reach = (span * ((k * slope) / 2 + Math.sqrt(((k * slope) / 2) ** 2 + (1 + k) * z * z * allowed))) / (1 + k);
  // A share cannot pass 0, so its variance shrinks on the way there. A difference can.
  return mean.isDifference ? Math.max(reach, t * Math.sqrt(variance)) : reach;
}

/** The variance from people that an interval allows for. */
export const excessOf = ({ apparent, noise }: PeopleVariance): number =>
  Math.max(0, apparent - NOISE_TAKEN_OFF * noise);

/** The distance to a limit over new people, on the logit scale for a share. */
function reachOverPeople(mean: Mean, direction: 1 | -1, alpha: number, comparisons: number): number {
  const { overPeople, value, least, range } = mean;
  if (!overPeople) return 0;
  // Every comparison has the same people, so their few degrees of freedom are paid for once.
  const t = (critical(alpha, overPeople.people) * critical(alpha / comparisons)) / critical(alpha);
  const reach = t * Math.sqrt(excessOf(overPeople));
  if (mean.isDifference) return reach;
  const share = Math.min(1 - 1e-9, Math.max(1e-9, (value - least) / range));
  const logit = Math.log(share / (1 - share)) + (direction * reach) / range / (share * (1 - share));
  return Math.min(MOST_STRETCH * reach, range * Math.abs(1 / (1 + Math.exp(-logit)) - share));
}

/** The distance to one limit: those over items and over people, added in quadrature (Zou and Donner, 2008). */
export function reachOf(mean: Mean, direction: 1 | -1, level: IntervalLevel = {}): number {
  const { confidence = DEFAULT_CONFIDENCE, comparisons = 1 } = level;
  const alpha = 1 - confidence;
  return Math.hypot(
    reachOverItems(mean, direction, alpha / comparisons),
    reachOverPeople(mean, direction, alpha, comparisons),
  );
}

export const intervalOf = (mean: Mean, level?: IntervalLevel): Interval => ({
  low: Math.max(mean.least, mean.value - reachOf(mean, -1, level)),
  high: Math.min(mean.most, mean.value + reachOf(mean, 1, level)),
});

const SMALLEST_P = 1e-12;

/** The level at which the interval just reaches 0, so that the two can never disagree. */
export function pValueOfMean(mean: Mean, comparisons = 1): number {
  const excludesZero = (p: number) =>
    reachOf(mean, mean.value > 0 ? -1 : 1, { confidence: 1 - p, comparisons }) < Math.abs(mean.value);
  let [tooSmall, enough] = [SMALLEST_P, 1];
  while (enough / tooSmall > 1 + 1e-6) {
    const middle = Math.sqrt(tooSmall * enough);
    if (excludesZero(middle)) enough = middle;
    else tooSmall = middle;
  }
  return enough;
}
