import type { Interval } from './estimate.ts';
import { excessOf, intervalOf, type Mean } from './mean-interval.ts';

export type GapVerdict = 'higher' | 'lower' | 'equivalent' | 'undecided';

export interface VerdictRule {
  /** A gap of at most this many points is too small to matter. */
  margin: number;
  comparisons: number;
}

/** Two one-sided tests at 5% (Schuirmann, 1987) are one 90% interval. */
export const equivalenceInterval = (gap: Mean, { comparisons }: VerdictRule): Interval =>
  intervalOf(gap, { confidence: 0.9, comparisons });

export function verdictOf(gap: Mean, rule: VerdictRule): GapVerdict {
  const { low, high } = intervalOf(gap, rule);
  if (low > 0) return 'higher';
  if (high < 0) return 'lower';
  const near = equivalenceInterval(gap, rule);
  return near.low >= -rule.margin && near.high <= rule.margin ? 'equivalent' : 'undecided';
}

const MOST_TRIED = 1e7;

/** The least whole number from `start` on that is enough, given that more is never worse. Null if none is. */
export function leastThatIsEnough(start: number, isEnough: (count: number) => boolean): number | null {
  let [tooFew, enough] = [start - 1, start];
  while (!isEnough(enough)) {
    if (enough > MOST_TRIED) return null;
    [tooFew, enough] = [enough, 2 * enough + 1];
  }
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** The same gap in a study with `times` as many items and units, and with more people. */
function enlarged(gap: Mean, times: number, morePeople: number, peopleAllowance = 1): Mean {
  const { overItems, overPeople } = gap;
  return {
    ...gap,
    overItems: {
      variance: overItems.variance / times,
      independent: overItems.independent / times,
      thirdMoment: overItems.thirdMoment / times ** 2,
      items: overItems.items * times,
      units: overItems.units * times,
    },
    overPeople: overPeople && {
      apparent: (peopleAllowance * excessOf(overPeople) * overPeople.people) / (overPeople.people + morePeople),
      noise: 0,
      people: overPeople.people + morePeople,
    },
  };
}

/**
 * How many more items and people would bring a verdict, if the gap and its spread stay as they are. People come first,
 * until they take up at most half of the variance that a verdict allows: just enough of them would need endless items.
 */
function toSettle(gap: Mean, items: number, rule: VerdictRule): { items: number; people: number } | null {
  const isSettled = (larger: Mean) => verdictOf(larger, rule) !== 'undecided';
  const people = leastThatIsEnough(0, (more) => isSettled(enlarged(gap, MOST_TRIED / items, more, 2)));
  if (people === null) return null;
  const moreItems = leastThatIsEnough(0, (more) => isSettled(enlarged(gap, 1 + more / items, people)));
  return moreItems === null ? null : { items: moreItems, people };
}

/** The same for readings of one gap that must agree. Null where they would never give one verdict. */
export function toSettleAll(
  gaps: readonly { mean: Mean | null; n: number }[],
  rule: VerdictRule,
): ReturnType<typeof toSettle> {
  const inTheEnd = gaps.map(({ mean, n }) => mean && verdictOf(enlarged(mean, MOST_TRIED / n, MOST_TRIED), rule));
  const needs = gaps.flatMap(({ mean, n }) => (mean && toSettle(mean, n, rule)) ?? []);
  if (new Set(inTheEnd).size > 1 || needs.length < gaps.length) return null;
  return {
    items: Math.max(...needs.map(({ items }) => items)),
    people: Math.max(...needs.map(({ people }) => people)),
  };
}
