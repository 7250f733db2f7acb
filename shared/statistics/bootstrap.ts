import { sumOf } from '../sums.ts';
import { resampler } from './binomial.ts';
import { DEFAULT_CONFIDENCE, tQuantile } from './distributions.ts';
import { type DefinedEstimate, type UndefinedEstimate, undefinedBecause } from './estimate.ts';
import { type LimitOptions, type Limits, limitsOf } from './percentile.ts';
import type { UnitVectors } from './unit-vectors.ts';

export { explainWarning, FEW_UNITS, type IntervalWarning, type Limits, limitsOf } from './percentile.ts';
export { UnitVectors } from './unit-vectors.ts';

export const DEFAULT_REPLICATES = 2000;

/** A function of the sum of the units' vectors. It gives a number, or the code of the reason why there is none. */
export type Statistic = (sums: Float64Array) => number | string;

export interface BootstrapOptions extends LimitOptions {
  seed: number;
  replicates?: number;
  /** Limits from the replicates' standard deviation, which takes far fewer of them than percentiles do. */
  byStandardError?: boolean;
  /** What such a limit cannot pass, as a coefficient cannot pass 1. */
  most?: number;
}

/** With this many units, a figure's resamples lie as a normal distribution does. */
export const MANY_UNITS = 500;

/** For a figure over many units of which few look alike, so that each resample is costly. */
export const quickly = (options: BootstrapOptions, most?: number): BootstrapOptions =>
  options.replicates === undefined ? { ...options, replicates: 200, byStandardError: true, most } : options;

export type BootstrapEstimate = (DefinedEstimate & Limits) | UndefinedEstimate;

/** The statistic for any mean or share: one column over another. */
export const ratioOf =
  (numerator: number, denominator: number): Statistic =>
  (sums) =>
    sums[denominator] === 0 ? 'too_few_items' : sums[numerator]! / sums[denominator]!;

/** So few units can be resampled in under 500 ways, so most replicates repeat an earlier one. */
const MOST_UNITS_REPEATING = 6;

function earlierTwin(firstWith: Map<number, number>, counts: Int32Array, replicate: number): number | undefined {
  let key = 0;
  for (const count of counts) key = key * (MOST_UNITS_REPEATING + 1) + count;
  if (firstWith.has(key)) return firstWith.get(key);
  firstWith.set(key, replicate);
  return undefined;
}

/** Each statistic's replicates, NaN where undefined. All share each draw, so their differences are paired. */
export function drawReplicates(
  units: UnitVectors,
  statistics: readonly Statistic[],
  { seed, replicates = DEFAULT_REPLICATES }: BootstrapOptions,
): Float64Array[] {
  const results = statistics.map(() => new Float64Array(replicates));
  const draw = resampler(units.frequencies, seed);
  const sums = new Float64Array(units.width);
  const firstWith = units.count <= MOST_UNITS_REPEATING ? new Map<number, number>() : undefined;
  for (let replicate = 0; replicate < replicates && statistics.length > 0; replicate++) {
    const counts = draw();
    const twin = firstWith && earlierTwin(firstWith, counts, replicate);
    if (twin !== undefined) {
      for (const own of results) own[replicate] = own[twin]!;
      continue;
    }
    units.sum(counts, sums);
    for (let index = 0; index < statistics.length; index++) {
      const value = statistics[index]!(sums);
      results[index]![replicate] = typeof value === 'number' ? value : NaN;
    }
  }
  return results;
}

function normalLimits(value: number, replicates: Float64Array, options: BootstrapOptions) {
  const { confidence = DEFAULT_CONFIDENCE, most = Infinity } = options;
  const defined = [...replicates].filter((each) => !Number.isNaN(each));
  const mean = sumOf(defined, (each) => each) / defined.length;
  const deviation = Math.sqrt(sumOf(defined, (each) => (each - mean) ** 2) / (defined.length - 1));
  const reach = tQuantile((1 + confidence) / 2, defined.length - 1) * deviation;
  return { low: value - reach, high: Math.min(most, value + reach) };
}

/** The cluster bootstrap: each statistic with its interval, in the order given. One code path gives both. */
export function bootstrap<const Statistics extends readonly Statistic[]>(
  units: UnitVectors,
  statistics: Statistics,
  options: BootstrapOptions,
): { -readonly [Index in keyof Statistics]: BootstrapEstimate } {
  const sums = units.sum();
  const values = statistics.map((statistic) => statistic(sums));
  const defined = statistics.filter((_, index) => typeof values[index] === 'number');
  // Too few units for an interval are resampled all the same, because results count their undefined replicates.
  const replicates = units.count < 2 ? [] : drawReplicates(units, defined, options);
  let next = 0;
  return values.map((value) => {
    if (typeof value === 'string') return undefinedBecause(value);
    const own = replicates[next++] ?? new Float64Array();
    const limits = limitsOf(own, units.count, options);
    return {
      value,
      ...limits,
      ...(options.byStandardError && limits.low !== null && normalLimits(value, own, options)),
    };
  }) as { -readonly [Index in keyof Statistics]: BootstrapEstimate };
}
