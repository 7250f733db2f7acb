import { bootstrap, type BootstrapEstimate, type BootstrapOptions, type Statistic, UnitVectors } from './bootstrap.ts';
import { tTwoSided } from './distributions.ts';

/** One value in a weighted mean: an answer's score, an episode's outcome, or a paired difference of two. */
export interface Observation {
  value: number;
  weight: number;
  /** Whose value it is. Null where nobody is to be resampled, as for a model or a majority. */
  person: string | null;
  /** Marks the second of two means, which is taken from the first. */
  subtracted?: boolean;
}

/** The observations of each unit of resampling, in a canonical order. */
export type ObservedUnits = readonly (readonly Observation[])[];

/** A mean's two columns are its weight and its weighted sum. */
const columnOf = ({ subtracted }: Observation) => (subtracted ? 2 : 0);

function vectorsOf(groups: ObservedUnits): UnitVectors {
  const vectors = new UnitVectors(4);
  for (const group of groups) {
    for (const observation of group) {
      vectors.add(columnOf(observation), observation.weight);
      vectors.add(columnOf(observation) + 1, observation.weight * observation.value);
    }
    vectors.endUnit();
  }
  return vectors;
}

function meanStatistic(totals: Float64Array): Statistic {
  const isDifference = totals[2]! > 0;
  return (sums) => {
    if (sums[0] === 0 || (isDifference && sums[2] === 0)) return 'too_few_items';
    return sums[1]! / sums[0]! - (isDifference ? sums[3]! / sums[2]! : 0);
  };
}

/** How far an observation pulls the figure, to first order. The pulls add up to 0. */
function pullOf(observation: Observation, totals: Float64Array): number {
  const column = columnOf(observation);
  const pull = (observation.weight * (observation.value - totals[column + 1]! / totals[column]!)) / totals[column]!;
  return observation.subtracted ? -pull : pull;
}

const sumOfSquares = (values: Iterable<number>) => [...values].reduce((sum, value) => sum + value * value, 0);

/**
 * The variance from sampling people, and the part of it that resampling units has not already counted: what one
 * person's answers in different units have in common (Cameron, Gelbach and Miller, 2011).
 */
function varianceByPerson(units: ObservedUnits, totals: Float64Array) {
  const pulls = new Map<string, number>();
  const withinUnit = new Map<string, number>();
  let counted = 0;
  for (const unit of units) {
    for (const observation of unit) {
      const { person } = observation;
      if (person !== null) withinUnit.set(person, (withinUnit.get(person) ?? 0) + pullOf(observation, totals));
    }
    if (withinUnit.size === 0) continue;
    for (const [person, pull] of withinUnit) {
      pulls.set(person, (pulls.get(person) ?? 0) + pull);
      counted += pull * pull;
    }
    withinUnit.clear();
  }
  const whole = sumOfSquares(pulls.values());
  // By size, not by name, so that renaming people leaves the interval as it was.
  const inOrder = [...pulls.values()].sort((a, b) => a - b);
  return { pulls: inOrder, whole, extra: pulls.size < 2 ? 0 : Math.max(0, whole - counted) };
}

/**
 * A weighted mean, or the difference of two, with an interval for new units and new people. Each is resampled by
 * itself, and the distances to their limits are added in quadrature (Zou and Donner, 2008). Resampling both in one
 * draw would count the noise of single answers three times over.
 */
export function bootstrapMean(units: ObservedUnits, options: BootstrapOptions): BootstrapEstimate {
  const vectors = vectorsOf(units);
  const totals = vectors.sum();
  const [byUnit] = bootstrap(vectors, [meanStatistic(totals)], options);
  if (byUnit.value === null || byUnit.low === null || byUnit.high === null) return byUnit;
  const { pulls, whole, extra } = varianceByPerson(units, totals);
  if (extra === 0) return byUnit;

  // The sum of the drawn people's pulls is defined in every draw, even one that holds nobody from one of two means.
  const people = UnitVectors.from(pulls.map((pull) => [pull]));
  const [byPerson] = bootstrap(people, [(sums) => sums[0]!], options);
  if (byPerson.value === null) return byUnit;
  const reach = (unitLimit: number, personLimit: number | null) =>
    Math.hypot(unitLimit - byUnit.value, Math.sqrt(extra / whole) * (personLimit ?? 0));
  const [below, above] = [reach(byUnit.low, byPerson.low), reach(byUnit.high, byPerson.high)];
  const warnings = byUnit.warnings.filter((warning) => warning !== 'zero_width' || below + above < 1e-9);
  return { ...byUnit, low: byUnit.value - below, high: byUnit.value + above, warnings };
}

/**
 * The two-sided p for "this figure is 0": a t test on the variance that `bootstrapMean` resamples, with
 * Satterthwaite's degrees of freedom. A count of replicates could not go low enough to survive Holm's adjustment.
 */
export function testMean(units: ObservedUnits): number | null {
  const totals = vectorsOf(units).sum();
  const value = meanStatistic(totals)(totals);
  if (typeof value === 'string' || units.length < 2) return null;
  if (Math.abs(value) < 1e-9) return 1;
  const byUnit = sumOfSquares(units.map((unit) => unit.reduce((sum, each) => sum + pullOf(each, totals), 0)));
  const { pulls, extra } = varianceByPerson(units, totals);
  const [unitFreedom, personFreedom] = [units.length - 1, Math.max(1, pulls.length - 1)];
  const [fromUnits, fromPeople] = [byUnit * (1 + 1 / unitFreedom), extra * (1 + 1 / personFreedom)];
  const variance = fromUnits + fromPeople;
  // Every unit shows the very same difference: all that is left to test is that their signs agree.
  if (variance < 1e-18) return 2 ** -unitFreedom;
  const freedom = variance ** 2 / (fromUnits ** 2 / unitFreedom + fromPeople ** 2 / personFreedom);
  return tTwoSided(value / Math.sqrt(variance), freedom);
}
