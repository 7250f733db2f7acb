import { sumOf } from '../sums.ts';
import type { Mean } from './mean-interval.ts';
import { itemVariance, weightedMean, type WeightedValue } from './mean-variance.ts';
import { peopleVariance, PersonTally } from './people-variance.ts';

/** One value in a weighted mean, such as an episode's outcome. */
export interface Observation {
  value: number;
  weight: number;
  /** Whose value it is. Null for a model or a majority. */
  person: string | null;
  /** Marks the second of two means, which is taken from the first. */
  subtracted?: boolean;
}

/** A figure before its level is chosen. `mean` is null where one unit is all there is, so that it has no interval. */
export interface ObservedMean {
  value: number;
  mean: Mean | null;
  people: number;
}

type Placed = Observation & WeightedValue;

/** Each person's lead is over the others who played the same unit or, where nobody did, over everybody else. */
function tallyPeople(side: readonly Placed[], range: number, sign: 1 | -1): Map<string, PersonTally> {
  const byPeople = side.filter(({ person }) => person !== null);
  const [total, overall] = [sumOf(side, ({ weight }) => weight), weightedMean(side)];
  const count = new Set(byPeople.map(({ person }) => person)).size;
  const tallies = new Map<string, PersonTally>();
  for (const [unit, own] of count > 1 ? Map.groupBy(byPeople, (each) => each.unit) : []) {
    for (const { person, value, weight } of own) {
      const others = own.filter((each) => each.person !== person);
      const lead = others.length > 0 ? value - weightedMean(others) : ((value - overall) * count) / (count - 1);
      if (!tallies.has(person!)) tallies.set(person!, new PersonTally());
      tallies.get(person!)!.add(unit, weight / total, sign * range, lead / range);
    }
  }
  return tallies;
}

/** A weighted mean of scores from 0 to `range`, or one less another, with how it varies over units and over people. */
export function observedMean(units: readonly (readonly Observation[])[], range: number): ObservedMean {
  const all = units.flatMap((own, unit) =>
    own.filter(({ weight }) => weight > 0).map((each): Placed => ({ ...each, unit, stratum: null })),
  );
  const [added, taken] = [all.filter(({ subtracted }) => !subtracted), all.filter(({ subtracted }) => subtracted)];
  const isDifference = taken.length > 0;
  const value = weightedMean(added) - (isDifference ? weightedMean(taken) : 0);
  const overItems = itemVariance(units.length, added, isDifference ? taken : undefined);
  const overPeople = peopleVariance([...tallyPeople(added, range, 1), ...tallyPeople(taken, range, -1)]);
  const bounds = { range, least: isDifference ? -range : 0, most: range, isDifference };
  return {
    value,
    mean: overItems && { value, ...bounds, overItems, overPeople },
    people: new Set(all.flatMap(({ person }) => person ?? [])).size,
  };
}
