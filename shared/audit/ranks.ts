import { resamplingUnits } from '../analysis/units.ts';
import { bootstrap, type BootstrapOptions, MANY_UNITS, quickly } from '../statistics/bootstrap.ts';
import {
  bootstrapCorrelation,
  bootstrapCorrelationGain,
  type CorrelationMethod,
  correlationOf,
  type Pair,
} from '../statistics/correlation.ts';
import { undefinedBecause } from '../statistics/estimate.ts';
import { compareNaturally } from '../text.ts';
import type { ScoredPair } from './scales.ts';
import { plain, weightedUnits } from './weighted.ts';

/** A correlation takes three points. */
const LEAST_RANKED = 3;

const [TOTAL, JUDGE, PEOPLE, COLUMNS] = [0, 1, 2, 3];

/** Means that differ only by the order of their additions must tie. */
const rounded = (value: number) => Number(value.toPrecision(12));

/** Every resample is ranked anew, at a cost that grows with the number of different scores. */
const isCostly = (groups: readonly unknown[], pairs: readonly ScoredPair[]) =>
  groups.length > MANY_UNITS && new Set(pairs.map(({ judge, people }) => `${judge} ${people}`)).size > MANY_UNITS;

const systemOf = ({ head: { model, setting } }: ScoredPair) => model && `${model}${setting ? `, ${setting}` : ''}`;

/** Does the judge order the judged systems as people do? The interval resamples cases, and holds the systems fixed. */
function bySystem(pairs: readonly ScoredPair[], options: BootstrapOptions) {
  const known = pairs.filter(systemOf);
  const groups = [...Map.groupBy(known, (pair) => systemOf(pair)!)].sort(([a], [b]) => compareNaturally(a, b));
  if (groups.length < LEAST_RANKED) return null;
  const starts = new Map(groups.map(([name], place) => [name, COLUMNS * place]));
  const units = weightedUnits(known, COLUMNS * groups.length, (pair, add) => {
    const start = starts.get(systemOf(pair)!)!;
    add(start + TOTAL, 1);
    add(start + JUDGE, pair.judge);
    add(start + PEOPLE, pair.people);
  });
  const meansIn = (sums: Float64Array) =>
    [...starts.values()]
      .filter((start) => sums[start + TOTAL]! > 0)
      .map((start): Pair => {
        const meanOf = (column: number) => rounded(sums[start + column]! / sums[start + TOTAL]!);
        return [meanOf(JUDGE), meanOf(PEOPLE)];
      });
  const by = (method: CorrelationMethod) => (sums: Float64Array) => correlationOf(method, meansIn(sums));
  const [pearson, spearman, kendall] = bootstrap(units, [by('pearson'), by('spearman'), by('kendall')], options);
  const systems = meansIn(units.sum()).map(([judge, people], place) => {
    const [name, own] = groups[place]!;
    return { name, items: own.length, judge, people };
  });
  return { systems, pearson: plain(pearson), spearman: plain(spearman), kendall: plain(kendall) };
}

/** Spearman's rho and Kendall's tau-b of the judge with people's mean, by case and by judged system. */
export function rankFigures(pairs: readonly ScoredPair[], options: BootstrapOptions) {
  const { groups } = resamplingUnits(pairs);
  const scores = groups.map((group) => group.map(({ judge, people }): Pair => [judge, rounded(people)]));
  const weights = groups.flat().map(({ weight }) => weight);
  const resampling = isCostly(groups, pairs) ? quickly(options, 1) : options;
  const byCase = (method: CorrelationMethod) =>
    pairs.length < LEAST_RANKED
      ? undefinedBecause('too_few_items')
      : plain(bootstrapCorrelation(method, scores, resampling, weights));
  return { spearman: byCase('spearman'), kendall: byCase('kendall'), bySystem: bySystem(pairs, options) };
}

/** How much higher the second judge's Spearman's rho is than the first's, on the cases that both scored. */
export function rankGain(first: readonly ScoredPair[], second: readonly ScoredPair[], options: BootstrapOptions) {
  const bySecond = new Map(second.map(({ head, judge }) => [head, judge]));
  const shared = first.filter(({ head }) => bySecond.has(head));
  if (shared.length < LEAST_RANKED) return undefinedBecause('too_few_items');
  const groups = resamplingUnits(shared).groups.map((group) =>
    group.map(({ head, judge, people, weight }) => ({
      first: [judge, rounded(people)] as const,
      second: [bySecond.get(head)!, rounded(people)] as const,
      weight,
    })),
  );
  return plain(bootstrapCorrelationGain('spearman', groups, isCostly(groups, shared) ? quickly(options) : options));
}
