import { DEFAULT_CONFIDENCE, normalBelow, tQuantile } from './distributions.ts';

export interface LimitOptions {
  confidence?: number;
  /** Widens the limits to make up for having few units (Hesterberg, 2015). On unless turned off. */
  expand?: boolean;
}

export type IntervalWarning = 'one_unit' | 'too_few_units' | 'few_units' | 'undefined_replicates' | 'zero_width';

export interface Limits {
  low: number | null;
  high: number | null;
  /** Replicates that were left out because the statistic was undefined in them. */
  undefinedReplicates: number;
  warnings: IntervalWarning[];
}

/** Below this, resamples can take too few values to mark out a 95% interval. */
const FEWEST_UNITS = 5;
export const FEW_UNITS = 10;
const MOST_UNDEFINED = 0.05;

const WARNINGS: Record<IntervalWarning, string> = {
  one_unit: 'There is no interval, because there are not two units to resample.',
  too_few_units: `There is no interval, because it takes ${FEWEST_UNITS} units to resample.`,
  few_units: `Fewer than ${FEW_UNITS} units were resampled, so the interval is rough and may be too narrow.`,
  undefined_replicates: 'There is no interval, because the figure is undefined in over 5% of the resamples.',
  zero_width: 'Every resample gave the same figure. An interval of no width is not certainty: new items may differ.',
};

export const explainWarning = (warning: IntervalWarning): string => WARNINGS[warning];

/** Interpolates linearly at position (length - 1) p of values in ascending order. */
function quantileOfSorted(sorted: ArrayLike<number>, p: number): number {
  const position = (sorted.length - 1) * p;
  const below = sorted[Math.floor(position)]!;
  return below + (position - Math.floor(position)) * (sorted[Math.ceil(position)]! - below);
}

const expandedTails = new Map<string, number>();

function tailShare(units: number, { confidence = DEFAULT_CONFIDENCE, expand = true }: LimitOptions): number {
  if (!expand) return (1 - confidence) / 2;
  const key = `${units} ${confidence}`;
  const tail =
    expandedTails.get(key) ?? normalBelow(-Math.sqrt(units / (units - 1)) * tQuantile((1 + confidence) / 2, units - 1));
  expandedTails.set(key, tail);
  return tail;
}

/** Puts the value of rank `wanted` in its place, with none greater before it and none less after (Hoare, 1961). */
function select(values: Float64Array, wanted: number): number {
  for (let left = 0, right = values.length - 1; left < right;) {
    const pivot = values[wanted]!;
    let [up, down] = [left, right];
    while (up <= down) {
      while (values[up]! < pivot) up++;
      while (values[down]! > pivot) down--;
      if (up > down) break;
      const swapped = values[up]!;
      values[up++] = values[down]!;
      values[down--] = swapped;
    }
    if (down < wanted) left = up;
    if (wanted < up) right = down;
  }
  return values[wanted]!;
}

/** The bare limits, and how many replicates were defined. `limitsOf` also decides whether they can be trusted. */
export function percentileLimits(replicates: ArrayLike<number>, units: number, options: LimitOptions = {}) {
  const all = new Float64Array(replicates);
  let defined = 0;
  for (let at = 0; at < all.length; at++) if (!Number.isNaN(all[at])) all[defined++] = all[at]!;
  const [values, tail] = [all.subarray(0, defined), tailShare(units, options)];
  // Sorting all the replicates would cost more than drawing them did.
  function quantile(p: number): number {
    const position = (defined - 1) * p;
    const below = select(values, Math.floor(position));
    return below + (position - Math.floor(position)) * (select(values, Math.ceil(position)) - below);
  }
  return defined === 0 ? { low: NaN, high: NaN, defined } : { low: quantile(tail), high: quantile(1 - tail), defined };
}

/** The interval from any bootstrap's replicates (NaN where undefined), given how many units it resampled. */
export function limitsOf(replicates: ArrayLike<number>, units: number, options: LimitOptions = {}): Limits {
  if (units < 2) return { low: null, high: null, undefinedReplicates: 0, warnings: ['one_unit'] };
  let undefinedReplicates = 0;
  for (let at = 0; at < replicates.length; at++) if (Number.isNaN(replicates[at])) undefinedReplicates++;
  if (units < FEWEST_UNITS) return { low: null, high: null, undefinedReplicates, warnings: ['too_few_units'] };
  if (replicates.length === 0 || undefinedReplicates > MOST_UNDEFINED * replicates.length) {
    return { low: null, high: null, undefinedReplicates, warnings: ['undefined_replicates'] };
  }
  const { low, high } = percentileLimits(replicates, units, options);
  const warnings: IntervalWarning[] = units < FEW_UNITS ? ['few_units'] : [];
  if (high - low <= 1e-12 * Math.abs(high)) warnings.push('zero_width');
  return { low, high, undefinedReplicates, warnings };
}

export const medianOf = (values: Iterable<number>): number => quantileOfSorted(Float64Array.from(values).sort(), 0.5);
