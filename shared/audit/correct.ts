import { unitsOf } from '../analysis/units.ts';
import type { Random } from '../random.ts';
import { FEW_UNITS, limitsOf } from '../statistics/bootstrap.ts';
import { type DefinedEstimate, undefinedBecause } from '../statistics/estimate.ts';
import { drawDirichletMean, effectiveCount, JEFFREYS_COUNT } from '../statistics/jeffreys.ts';
import { ppiMean } from '../statistics/ppi.ts';
import { sumOf } from '../sums.ts';
import type { JudgedModel, JudgedScores, Resampled } from './judged-scores.ts';
import { LEAST_LABELS } from './reading.ts';
import type { Case } from './source.ts';

/** What a sampled case earns by people's label. On an unresolved one that is null, and lies from `least` to `most`. */
export interface CheckedCase {
  /** One over its chance of being drawn and labelled. */
  weight: number;
  earned: number | null;
  least: number;
  most: number;
}

export type Method = 'ppi' | 'stratified';

export interface Corrected extends Resampled {
  labelled: number;
  /** The figure with every unresolved case at its lowest, and at its highest. */
  bounds: { low: number; high: number } | null;
}

/** Verdicts with no labelled case may make up this much of a score. They are taken as given, with no confidence. */
const MOST_UNCHECKED = 0.1;

/**
 * The errors that a sample may have missed, in cases, shared among the verdicts by how common each is. Chosen on the
 * simulations of `npm run calibrate`: with less, intervals from a few labels are too short, and with more, too long.
 */
const UNSEEN_ERRORS = 0.75;

type Bound = 'earned' | 'least' | 'most';
type Checks = ReadonlyMap<Case, CheckedCase>;

/** How much more people's label on a case earns than the judge's verdict. */
interface Miss {
  head: Case;
  miss: number;
  weight: number;
}

function missesByStratum({ cases, strata }: JudgedModel, checks: Checks, bound: Bound): Miss[][] {
  const misses = strata.map((): Miss[] => []);
  for (const { head, earned, weight, stratum } of cases) {
    const check = checks.get(head);
    const byPeople = check?.[bound] ?? null;
    if (byPeople !== null) misses[stratum]!.push({ head, miss: byPeople - earned, weight: weight * check!.weight });
  }
  return misses;
}

const totalWeight = (some: readonly { weight: number }[]) => sumOf(some, ({ weight }) => weight) || 1;
const meanMiss = (misses: readonly Miss[]) => sumOf(misses, ({ miss, weight }) => miss * weight) / totalWeight(misses);

const stratifiedMean = ({ judged, strata }: JudgedModel, misses: readonly Miss[][]): number =>
  judged.estimate.value! + sumOf([...strata.entries()], ([stratum, { share }]) => share * meanMiss(misses[stratum]!));

function predictionPowered({ cases, judged }: JudgedModel, checks: Checks, bound: Bound) {
  // PPI++ takes a plain mean. Stretching each case about the judge's mean by its weight makes that the weighted one.
  const [centre, meanWeight] = [judged.estimate.value!, sumOf(cases, ({ weight }) => weight) / cases.length];
  const stretch = (value: number, weight: number) => centre + ((value - centre) * weight) / meanWeight;
  return ppiMean(
    cases.map(({ head, earned, weight }) => {
      const byPeople = checks.get(head)?.[bound] ?? null;
      return { judge: stretch(earned, weight), human: byPeople === null ? null : stretch(byPeople, weight) };
    }),
  );
}

/**
 * The posterior takes the judge's errors to be independent, where it may err alike on the cases of a cluster. This is
 * the estimate's cluster-robust variance over the variance that the replicates have.
 */
function clusterEffect(model: JudgedModel, misses: readonly Miss[][]): number {
  const { cases, strata } = model;
  const { count, unitOf } = unitsOf(cases);
  if (count === cases.length) return 1;
  const means = misses.map(meanMiss);
  const errorPulls = new Map(
    misses.flatMap((own, stratum) => {
      const perWeight = strata[stratum]!.share / totalWeight(own);
      return own.map(({ head, miss, weight }) => [head, (miss - means[stratum]!) * weight * perWeight] as const);
    }),
  );
  const [centre, total] = [stratifiedMean(model, misses), totalWeight(cases)];
  const units = Array.from({ length: count }, () => ({ byVerdicts: 0, byErrors: 0 }));
  for (const [at, { head, earned, weight, stratum }] of cases.entries()) {
    const unit = units[unitOf[at]!]!;
    unit.byVerdicts += ((earned + means[stratum]! - centre) * weight) / total;
    unit.byErrors += errorPulls.get(head) ?? 0;
  }
  const robust = sumOf(units, ({ byVerdicts, byErrors }) => (byVerdicts + byErrors) ** 2);
  const drawn =
    sumOf(units, ({ byVerdicts }) => byVerdicts ** 2) + sumOf([...errorPulls.values()], (pull) => pull ** 2);
  // A few clusters measure it too roughly to shorten an interval by it.
  return robust > 1e-18 ? Math.max(count < FEW_UNITS ? 1 : 0, robust / drawn) : 1;
}

/** The score in each resample of the cases, with each stratum's errors drawn from their Dirichlet posterior. */
function drawPosterior(model: JudgedModel, { earnings, range }: JudgedScores, misses: Miss[][], random: Random) {
  const halfway = (range[1] - range[0]) / 2;
  const replicates = model.judged.replicates.slice();
  for (const [stratum, own] of misses.entries()) {
    const shares = model.strata[stratum]!;
    if (shares.share === 0) continue;
    const counts = new Map([[0, JEFFREYS_COUNT]]);
    const count = (miss: number, more: number) => counts.set(miss, (counts.get(miss) ?? 0) + more);
    const unseen = earnings ? range.map((end) => end - earnings[stratum]!) : [-halfway, halfway];
    for (const miss of unseen) if (miss !== 0) count(miss, Math.min(JEFFREYS_COUNT, UNSEEN_ERRORS * shares.share));
    const perWeight = effectiveCount(own.map(({ weight }) => weight)) / totalWeight(own);
    for (const { miss, weight } of own) count(miss, weight * perWeight);
    for (let at = 0; at < replicates.length; at++)
      replicates[at]! += shares.replicates[at]! * drawDirichletMean(counts, random);
  }
  return replicates;
}

/**
 * The central 95% of the replicates. `slack` is how far unresolved cases could move the figure down and up. It is added
 * in quadrature: the interval holds both extremes, without assuming that the sampling error is at its worst there too.
 */
export function aroundEstimate(
  value: number,
  replicates: Float64Array,
  units: number,
  slack: readonly [down: number, up: number],
): DefinedEstimate {
  const defined = replicates.filter((replicate) => !Number.isNaN(replicate));
  const { low, high } = limitsOf(defined, Math.max(2, units));
  if (low === null || high === null) return { value, low: null, high: null };
  const reach = (distance: number, more: number) => Math.hypot(Math.max(0, distance), more);
  return { value, low: value - reach(value - low, slack[0]), high: value + reach(high - value, slack[1]) };
}

/** The score that these raters would give one model, from the judge's verdicts and their labels on a sample. */
export function correctModel(
  model: JudgedModel,
  scores: JudgedScores,
  checks: Checks,
  method: Method,
  random: Random,
): Corrected {
  const misses = missesByStratum(model, checks, 'earned');
  const labelled = sumOf(misses, ({ length }) => length);
  const refused = (reason: string) => ({
    estimate: undefinedBecause(reason),
    replicates: new Float64Array(),
    labelled,
    bounds: null,
  });
  if (labelled < LEAST_LABELS) return refused('too_few_labels');
  const unchecked = sumOf(
    model.strata.filter((_, stratum) => misses[stratum]!.length === 0),
    ({ share }) => share,
  );
  if (method === 'stratified' && unchecked > MOST_UNCHECKED) return refused('a_common_verdict_has_no_label');

  const clamp = (value: number) => Math.min(scores.range[1], Math.max(scores.range[0], value));
  const valueBy = (bound: Bound) =>
    clamp(
      (method === 'ppi' ? predictionPowered(model, checks, bound).value : null) ??
        stratifiedMean(model, missesByStratum(model, checks, bound)),
    );
  const value = valueBy('earned');
  const isResolved = model.cases.every(({ head }) => checks.get(head)?.earned !== null);
  const extremes = isResolved ? [value] : [value, valueBy('least'), valueBy('most')];
  const bounds = { low: Math.min(...extremes), high: Math.max(...extremes) };

  // PPI++'s own interval is too narrow where the sample holds few of the judge's errors, so it takes this one.
  const [centre, stretch] = [stratifiedMean(model, misses), Math.sqrt(clusterEffect(model, misses))];
  const replicates = drawPosterior(model, scores, misses, random).map((drawn) => value + stretch * (drawn - centre));
  const { low, high } = aroundEstimate(value, replicates, scores.units, [value - bounds.low, bounds.high - value]);
  const estimate = { value, low: low === null ? null : clamp(low), high: high === null ? null : clamp(high) };
  return { estimate, replicates, labelled, bounds: isResolved ? null : bounds };
}
