import { resampler } from '../../statistics/binomial.ts';
import { type BootstrapOptions, DEFAULT_REPLICATES, limitsOf, type UnitVectors } from '../../statistics/bootstrap.ts';
import { bradleyTerry, type Meeting, whyNoStrengths } from '../../statistics/bradley-terry.ts';
import { spearman } from '../../statistics/correlation.ts';
import { type DefinedEstimate, type Estimate, undefinedBecause } from '../../statistics/estimate.ts';
import { weightedUnits } from '../weighted.ts';
import type { Observed } from './outcomes.ts';
import { byEntrant } from './pairings.ts';

/** One side's outcomes, people's or a judge's, laid out as two columns for each pairing from `start` on. */
function layOut(outcomes: readonly Observed[], start = 0) {
  const entrants = byEntrant(outcomes);
  const writers = entrants.flatMap(({ writer, opponent }) => (opponent === null ? [writer] : []));
  const pairings = entrants.filter(({ opponent }) => opponent !== null);
  const places = pairings.map(({ writer, opponent }) => [writers.indexOf(writer), writers.indexOf(opponent!)] as const);
  const meetingsIn = (sums: Float64Array) =>
    places.map(([first, second], at): Meeting => {
      return { first, second, firstWon: sums[start + 2 * at]!, secondWon: sums[start + 2 * at + 1]! };
    });
  const entries = pairings.flatMap((pairing, at) =>
    pairing.outcomes.map((each) => ({ ...each, column: start + 2 * at })),
  );
  return { writers, entries, meetingsIn, end: start + 2 * pairings.length };
}
type Layout = ReturnType<typeof layOut>;

/** A pair that both sides judged is resampled whole. */
function unitsOf(layouts: readonly Layout[]): UnitVectors {
  const byCase = Map.groupBy(
    layouts.flatMap(({ entries }) => entries),
    ({ head }) => head,
  );
  const rows = Array.from(byCase, ([head, entries]) => ({ head, entries, weight: 1 }));
  return weightedUnits(rows, layouts.at(-1)!.end, ({ entries }, add) => {
    for (const { column, value, weight } of entries) {
      add(column, weight * value);
      add(column + 1, weight * (1 - value));
    }
  });
}

/** Figures that come from one fit, each with its bootstrap interval. `refit` gives null where there is no fit. */
function withIntervals(
  values: readonly number[],
  units: UnitVectors,
  refit: (sums: Float64Array) => readonly number[] | null,
  { seed, replicates = DEFAULT_REPLICATES }: BootstrapOptions,
): DefinedEstimate[] {
  const draw = resampler(units.frequencies, seed);
  const fits = Array.from({ length: replicates }, () => refit(units.sum(draw())));
  return values.map((value, at) => {
    const { low, high } = limitsOf(
      fits.map((fit) => fit?.[at] ?? NaN),
      units.count,
    );
    return low === high ? { value, low: null, high: null } : { value, low, high };
  });
}

const fit = ({ writers, meetingsIn }: Layout, sums: Float64Array, start?: readonly number[]) =>
  bradleyTerry(writers.length, meetingsIn(sums), start);

/** Each writer's Bradley-Terry strength or, where there are none, the reason and the writers that it lies with. */
export function strengthsOf(outcomes: readonly Observed[], options: BootstrapOptions) {
  const layout = layOut(outcomes);
  const { writers } = layout;
  if (writers.length === 0) return { strengths: new Map<string, Estimate>(), noStrengths: null };
  const units = unitsOf([layout]);
  const values = fit(layout, units.sum());
  if (!values) {
    const { reason, players } = whyNoStrengths(writers.length, layout.meetingsIn(units.sum()));
    return {
      strengths: new Map<string, Estimate>(writers.map((writer) => [writer, undefinedBecause(reason)])),
      noStrengths: { reason, writers: players.map((place) => writers[place]!) },
    };
  }
  const estimates = withIntervals(values, units, (sums) => fit(layout, sums, values), options);
  return {
    strengths: new Map<string, Estimate>(writers.map((writer, at) => [writer, estimates[at]!])),
    noStrengths: null,
  };
}

/** Strengths that differ by less than the fit's own error share a rank. */
const rounded = (strength: number) => Math.round(strength * 1e6);

/** Spearman's correlation of two sides' strengths, over the writers that both have. The writers are held fixed. */
export function rankCorrelation(
  one: readonly Observed[],
  other: readonly Observed[],
  options: BootstrapOptions,
): Estimate {
  const first = layOut(one);
  const second = layOut(other, first.end);
  const shared = first.writers.flatMap((writer, at) =>
    second.writers.includes(writer) ? [[at, second.writers.indexOf(writer)] as const] : [],
  );
  if (shared.length < 3) return undefinedBecause('it_takes_three_writers');
  const units = unitsOf([first, second]);
  const [firstFit, secondFit] = [first, second].map((layout) => fit(layout, units.sum()));
  if (!firstFit || !secondFit) return undefinedBecause('there_are_no_strengths');
  function correlate(sums: Float64Array): [number] | null {
    const [a, b] = [fit(first, sums, firstFit!), fit(second, sums, secondFit!)];
    const value = a && b && spearman(shared.map(([inA, inB]) => [rounded(a[inA]!), rounded(b[inB]!)])).value;
    return value === null ? null : [value];
  }
  const [value] = correlate(units.sum()) ?? [];
  if (value === undefined) return undefinedBecause('all_writers_are_level');
  const { low, high } = withIntervals([value], units, correlate, options)[0]!;
  if (low === null || high === null) return { value, low, high };
  // Noise pulls a rank correlation towards 0, and resampling pulls it further, so the limits are also mirrored outwards.
  const reach = Math.max(value - low, high - value);
  return value >= 0
    ? { value, low: Math.min(low, value), high: Math.min(1, value + reach) }
    : { value, low: Math.max(-1, value - reach), high: Math.max(high, value) };
}
