import { resamplingUnits } from '../../../analysis/units.ts';
import { alpha } from '../../../statistics/alpha.ts';
import { bootstrap, type Statistic } from '../../../statistics/bootstrap.ts';
import { bareEstimate, type Estimate } from '../../../statistics/estimate.ts';
import { startsOf } from '../../../statistics/ratings.ts';
import { profileSheet, type Sheet } from '../../../statistics/sheet.ts';
import { meanOf } from '../../../sums.ts';
import { type Dimension, type DimensionKey, DIMENSIONS, SEATS } from '../dimensions.ts';
import { byDimension, itemsOf, type Performance, sheetOf, weightsIn } from './performance.ts';

/** The published kappa's bins are not known for certain, so each candidate is given, by name. */
export const BINNINGS = {
  randolph5ScaleRange: { bins: 5, observed: false, title: '5 bins over the scale' },
  randolph5ObservedRange: { bins: 5, observed: true, title: '5 bins over the scores given' },
  randolph11: { bins: 11, observed: false, title: '11 bins (exact match)' },
} as const;
export type Binning = keyof typeof BINNINGS;

interface Range {
  min: number;
  max: number;
}

/** Five bins over 0 to 10 are 0-2, 3-4, 5-6, 7-8 and 9-10. A quotient of small integers is exact where it is whole. */
export const binOf = (score: number, { min, max }: Range, bins: number): number =>
  min === max ? 0 : Math.max(0, Math.ceil(((score - min) * bins) / (max - min)) - 1);

type Closeness = (a: number, b: number) => number;

const overPairs = (scores: readonly number[], closeness: Closeness) =>
  meanOf(scores.flatMap((a, at) => scores.slice(at + 1).map((b) => closeness(a, b))));

const isPairable = ({ panel }: Performance, key: DimensionKey) => (panel[key]?.length ?? 0) > 1;

const meanOfDefined =
  (statistics: readonly Statistic[]): Statistic =>
  (sums) => {
    const values = statistics.map((statistic) => statistic(sums)).filter((value) => typeof value === 'number');
    return values.length === 0 ? 'no_pairs' : meanOf(values);
  };

/** Agreement beyond `chance`, worked out for each seat and then averaged. */
function agreementOn(
  sheet: Sheet<Performance>,
  { key }: Dimension,
  chance: number,
  closenessGiven: (observed: Range) => Closeness,
): Statistic {
  const seats = SEATS.map((seat): Statistic => {
    const counts = (each: Performance) => each.seat === seat && isPairable(each, key);
    const scores = [...new Set(sheet.kinds.filter(counts).flatMap(({ panel }) => panel[key]!))];
    const closeness = closenessGiven({ min: Math.min(...scores), max: Math.max(...scores) });
    const agreed = sheet.column((each) => (counts(each) ? overPairs(each.panel[key]!, closeness) : 0));
    const total = sheet.column((each) => Number(counts(each)));
    return (sums) => (sums[total] === 0 ? 'no_pairs' : (sums[agreed]! / sums[total]! - chance) / (1 - chance));
  });
  return meanOfDefined(seats);
}

function eachAndMean(
  pairable: readonly Performance[],
  statisticOf: (sheet: Sheet<Performance>, dimension: Dimension) => Statistic,
  seed: number,
) {
  const sheet = sheetOf(pairable);
  const each = DIMENSIONS.map((dimension) => statisticOf(sheet, dimension));
  const estimates = bootstrap(sheet.units(), [...each, meanOfDefined(each)], { seed }).map(bareEstimate);
  return { ...byDimension((dimension) => estimates[DIMENSIONS.indexOf(dimension)]!), mean: estimates.at(-1)! };
}

/** Interval alpha on the raw scores, with both seats pooled. It does not ask who gave which score. */
function alphaOn(performances: readonly Performance[], { key, min, max }: Dimension, seed: number): Estimate {
  const { groups } = resamplingUnits(performances.filter((each) => isPairable(each, key)));
  const given = groups.flat().map(({ panel }) => panel[key]!);
  const steps = Array.from({ length: max - min + 1 }, (_, step) => min + step);
  const code = Int32Array.from(given.flat(), (score) => score - min);
  const ratings = {
    scales: [{ size: steps.length, scores: steps }],
    unitStarts: startsOf(groups.map(({ length }) => length)),
    scaleOf: new Int32Array(given.length),
    starts: startsOf(given.map(({ length }) => length)),
    code,
    rater: Int32Array.from(code.keys()),
    raterCount: code.length,
    weights: weightsIn(groups.flat()),
  };
  const sheet = profileSheet(ratings);
  const statistic = alpha(sheet, ratings, 'interval');
  return bareEstimate(bootstrap(sheet.units(), [statistic], { seed })[0]);
}

export function panelAgreement(performances: readonly Performance[], seed: number) {
  const pairable = performances.filter((each) => DIMENSIONS.some(({ key }) => isPairable(each, key)));
  const kappa = ({ bins, observed }: (typeof BINNINGS)[Binning]) =>
    eachAndMean(
      pairable,
      (sheet, dimension) =>
        agreementOn(sheet, dimension, 1 / bins, (seen) => {
          const range = observed ? seen : dimension;
          return (a, b) => Number(binOf(a, range, bins) === binOf(b, range, bins));
        }),
      seed,
    );
  const nearness: Closeness = (a, b) => 1 - Math.abs(a - b) / 10;
  return {
    n: pairable.length,
    itemIds: itemsOf(pairable),
    pairwise: eachAndMean(pairable, (sheet, dimension) => agreementOn(sheet, dimension, 0, () => nearness), seed),
    randolph5ScaleRange: kappa(BINNINGS.randolph5ScaleRange),
    randolph5ObservedRange: kappa(BINNINGS.randolph5ObservedRange),
    randolph11: kappa(BINNINGS.randolph11),
    alpha: byDimension((dimension) => alphaOn(pairable, dimension, seed)),
  };
}
export type PanelAgreement = ReturnType<typeof panelAgreement>;
