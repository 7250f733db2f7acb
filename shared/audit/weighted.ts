import { resamplingUnits } from '../analysis/units.ts';
import {
  bootstrap,
  type BootstrapOptions,
  MANY_UNITS,
  quickly,
  ratioOf,
  UnitVectors,
} from '../statistics/bootstrap.ts';
import { type DefinedEstimate, type Estimate, undefinedBecause } from '../statistics/estimate.ts';
import { effectiveCount, jeffreysLimits } from '../statistics/jeffreys.ts';
import type { Row } from './sheet.ts';

type Weighted = Pick<Row, 'head' | 'weight'>;
export type Range = readonly [least: number, most: number];

export const SHARE: Range = [0, 1];

/** The rows' columns, each times its row's weight, summed over the units that are resampled. */
export function weightedUnits<Each extends Weighted>(
  rows: readonly Each[],
  width: number,
  fill: (row: Each, add: (column: number, value: number) => void) => void,
): UnitVectors {
  const units = new UnitVectors(width);
  for (const group of resamplingUnits(rows).groups) {
    for (const row of group) fill(row, (column, value) => units.add(column, row.weight * value));
    units.endUnit();
  }
  return units;
}

/** Units that look alike are resampled as one, and on a continuous scale none do. */
export const resamplingOf = (units: UnitVectors, options: BootstrapOptions, most?: number): BootstrapOptions =>
  units.frequencies.length > MANY_UNITS ? quickly(options, most) : options;

/** Without the bootstrap's own notes, and without an interval of no width, which would claim certainty. */
export function plain(estimate: Estimate): Estimate {
  if (estimate.value === null) return estimate;
  const { value, low, high } = estimate;
  return low === null || high === null || high - low < 1e-12 ? { value, low: null, high: null } : { value, low, high };
}

/** Widened, where need be, to hold other limits too. */
function holding({ value, low, high }: DefinedEstimate, other: { low: number; high: number }): DefinedEstimate {
  return { value, low: Math.min(low ?? value, other.low), high: Math.max(high ?? value, other.high) };
}

/** A bootstrap cannot see an outcome that the sample lacks, so a share is never surer than its Jeffreys interval. */
export function atLeastJeffreys(estimate: Estimate, rows: readonly Weighted[], [least, most]: Range = SHARE): Estimate {
  if (estimate.value === null || least === most) return plain(estimate);
  const share = Math.min(1, Math.max(0, (estimate.value - least) / (most - least)));
  const { low, high } = jeffreysLimits(share, effectiveCount(rows.map(({ weight }) => weight)));
  return holding(estimate, { low: least + low * (most - least), high: least + high * (most - least) });
}

/** The weighted mean, with its cluster bootstrap interval. Pass the `range` of a share, or of a few categories' scores. */
export function weightedMean<Each extends Weighted>(
  rows: readonly Each[],
  valueOf: (row: Each) => number,
  options: BootstrapOptions,
  range: Range | null = null,
): Estimate {
  if (rows.length === 0) return undefinedBecause('too_few_items');
  const units = weightedUnits(rows, 2, (row, add) => (add(0, valueOf(row)), add(1, 1)));
  const [mean] = bootstrap(units, [ratioOf(0, 1)], range ? options : resamplingOf(units, options));
  return range ? atLeastJeffreys(mean, rows, range) : plain(mean);
}
