import { resamplingUnits } from '../../../analysis/units.ts';
import { bootstrapCorrelation, pearson, spearman } from '../../../statistics/correlation.ts';
import { bareEstimate } from '../../../statistics/estimate.ts';
import { meanOf } from '../../../sums.ts';
import { DIMENSIONS, type Measure } from '../dimensions.ts';
import { byMeasure, itemsOf, meanOver, type Performance, scoreOf } from './performance.ts';

/** The standard deviation that the SOTOPIA paper reports for its judge's differences from people. */
export const PAPER_SIGMA = 2.15;

/** Keeps a difference that equals the limit but for rounding within it. */
const ROUNDING = 1e-9;

function scoredByBoth(performances: readonly Performance[], judge: string, measure: Measure) {
  return performances.flatMap(({ head, panel, judges }) => {
    const [byPanel, byJudge] = [scoreOf(panel, measure), scoreOf(judges.get(judge), measure)];
    return byPanel === null || byJudge === null ? [] : [{ head, byPanel, byJudge, gap: byJudge - byPanel }];
  });
}

function comparison(performances: readonly Performance[], judge: string, measure: Measure, seed: number) {
  const scored = scoredByBoth(performances, judge, measure);
  const groups = resamplingUnits(scored).groups.map((group) =>
    group.map(({ byPanel, byJudge }): [number, number] => [byPanel, byJudge]),
  );
  const [r, rho] = [pearson(groups.flat()), spearman(groups.flat())];
  return {
    n: scored.length,
    judgeMean: meanOver(scored, ({ byJudge }) => byJudge, seed),
    bias: meanOver(scored, ({ gap }) => gap, seed),
    pearson: bareEstimate(bootstrapCorrelation('pearson', groups, { seed })),
    pearsonP: r.value === null ? null : r.p,
    spearman: rho.value === null ? rho : { value: rho.value, low: null, high: null },
  };
}

/** Over every performance and dimension. Sigma is the differences' own standard deviation, held fixed in the interval. */
function withinOneSigma(performances: readonly Performance[], judge: string, seed: number) {
  const scored = DIMENSIONS.flatMap(({ key }) => scoredByBoth(performances, judge, key));
  if (scored.length === 0) return null;
  const meanDifference = meanOf(scored.map(({ gap }) => gap));
  const sigma = Math.sqrt(meanOf(scored.map(({ gap }) => (gap - meanDifference) ** 2)));
  const shareWithin = (limit: number) => meanOver(scored, ({ gap }) => Number(Math.abs(gap) <= limit + ROUNDING), seed);
  return {
    n: scored.length,
    meanDifference,
    sigma,
    share: shareWithin(sigma),
    shareWithinPaperSigma: shareWithin(PAPER_SIGMA),
  };
}

/** A judge against the panel: apart for each kind of player and, where there are several kinds, for all together. */
export function judgeAgainstPanel(performances: readonly Performance[], judge: string, seed: number) {
  const shared = performances.filter(({ panel, judges }) => judges.has(judge) && Object.keys(panel).length > 0);
  const kinds = [...Map.groupBy(shared, ({ player }) => player.kind)].sort(([a], [b]) => b.localeCompare(a));
  return [...kinds, ...(kinds.length > 1 ? [['all', shared] as const] : [])].map(([players, own]) => ({
    players,
    n: own.length,
    itemIds: itemsOf(own),
    byDimension: byMeasure((measure) => comparison(own, judge, measure, seed)),
    withinOneSigma: withinOneSigma(own, judge, seed),
  }));
}
export type JudgeComparison = ReturnType<typeof judgeAgainstPanel>[number];
