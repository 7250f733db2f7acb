import { bootstrap, type BootstrapOptions, type Statistic } from '../statistics/bootstrap.ts';
import { sumOf } from '../sums.ts';
import { type JudgedRow, type Row, valueOn } from './sheet.ts';
import type { Measure } from './source.ts';
import { plain, resamplingOf, SHARE, weightedMean, weightedUnits } from './weighted.ts';

export interface ScoredPair extends Pick<Row, 'head' | 'weight'> {
  judge: number;
  people: number;
}

export function scoredPairs(rows: readonly JudgedRow[], measure: Measure): ScoredPair[] {
  return rows.flatMap(({ head, weight, judged, mean }) => {
    const judge = valueOn(measure, judged);
    return judge === null || mean === null ? [] : [{ head, weight, judge, people: mean }];
  });
}

const pearson: Statistic = ([n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0]) => {
  const [xSpread, ySpread] = [xx - (x * x) / n, yy - (y * y) / n];
  if (xSpread <= 1e-12 * xx || ySpread <= 1e-12 * yy) return 'no_variation';
  return Math.min(1, Math.max(-1, (xy - (x * y) / n) / Math.sqrt(xSpread * ySpread)));
};

/** The judge against the mean of people's scores. Sigma is the standard deviation of the differences. */
export function scaleFigures(pairs: readonly ScoredPair[], options: BootstrapOptions) {
  const units = weightedUnits(pairs, 6, ({ judge, people }, add) => {
    // About the first pair, so that a large offset costs no precision.
    const [x, y] = [judge - pairs[0]!.judge, people - pairs[0]!.people];
    [1, x, y, x * x, y * y, x * y].forEach((moment, column) => add(column, moment));
  });
  const miss = ({ judge, people }: ScoredPair) => judge - people;
  const bias = weightedMean(pairs, miss, options);
  const squares = sumOf(pairs, (pair) => pair.weight * (miss(pair) - (bias.value ?? 0)) ** 2);
  const sigma = pairs.length < 2 ? null : Math.sqrt(squares / sumOf(pairs, ({ weight }) => weight));
  const isWithin = (pair: ScoredPair) => Number(Math.abs(miss(pair)) <= sigma! + 1e-12);
  return {
    items: pairs.length,
    pearson: plain(
      bootstrap(units, [pairs.length < 3 ? () => 'too_few_items' : pearson], resamplingOf(units, options, 1))[0],
    ),
    bias,
    sigma,
    withinSigma: weightedMean(sigma === null ? [] : pairs, isWithin, options, SHARE),
  };
}

/** The mean bias if people's score on every unresolved case were the scale's highest, and if it were its lowest. */
export function biasBounds(rows: readonly JudgedRow[], measure: Measure): { low: number; high: number } | null {
  const scored = rows.filter(({ judged }) => valueOn(measure, judged) !== null);
  if (scored.every(({ mean }) => mean !== null)) return null;
  const biasAt = (pick: (a: number, b: number) => number) => {
    const end = measure.values!.reduce((a, b) => pick(a, b));
    const misses = sumOf(scored, ({ judged, mean, weight }) => weight * (valueOn(measure, judged)! - (mean ?? end)));
    return misses / sumOf(scored, ({ weight }) => weight);
  };
  return { low: biasAt(Math.max), high: biasAt(Math.min) };
}
