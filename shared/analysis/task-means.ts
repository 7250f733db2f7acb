import type { ItemFacts } from '../nouns/item.ts';
import type { IntervalWarning } from '../statistics/bootstrap.ts';
import type { Figure } from '../statistics/estimate.ts';
import { type IntervalLevel, intervalOf } from '../statistics/mean-interval.ts';
import { type Observation, observedMean, type ObservedMean } from '../statistics/observed-mean.ts';
import { resamplingUnits, type UnitName } from './units.ts';

/** A task or an item, with its part in a mean. The weights of each mean's observations add up to 1. */
export interface ObservedTask {
  head: Pick<ItemFacts, 'key' | 'cluster' | 'family'>;
  observations: Observation[];
}

/** One play's value. `person` is null for a model. */
type Played = Pick<ObservedTask, 'head'> & Pick<Observation, 'value' | 'person'>;

/** Each task weighs the same, however many played it. */
export const byTask = (plays: readonly Played[]): ObservedTask[] =>
  Array.from(Map.groupBy(plays, ({ head }) => head.key).values(), (own) => ({
    head: own[0]!.head,
    observations: own.map(({ value, person }) => ({ value, weight: 1 / own.length, person })),
  }));

/** The first less the second, on the tasks that both have. */
export function pairedDifference(first: readonly ObservedTask[], second: readonly ObservedTask[]): ObservedTask[] {
  const others = new Map(second.map(({ head, observations }) => [head.key, observations]));
  return first.flatMap(({ head, observations }) => {
    const taken = others.get(head.key)?.map((each) => ({ ...each, subtracted: true }));
    return taken ? [{ head, observations: [...observations, ...taken] }] : [];
  });
}

export type ResampledFigure = Figure & { resampled: { unit: UnitName; count: number }; warnings: IntervalWarning[] };

/** `n` counts the tasks. With none, `reason` says why. */
export type MeasuredTasks = Omit<ObservedMean, 'value'> & { n: number } & (
    { value: number } | { value: null; reason: string }
  );

/** The mean over tasks of scores from 0 to `range`. Tasks of one cluster or family are one unit. */
export function measureTasks(tasks: readonly ObservedTask[], range: number, ifEmpty: string): MeasuredTasks {
  if (tasks.length === 0) return { value: null, reason: ifEmpty, mean: null, people: 0, n: 0 };
  const units = resamplingUnits(tasks).groups.map((group) => group.flatMap(({ observations }) => observations));
  return { ...observedMean(units, range), n: tasks.length };
}

/** With its interval over new tasks and new people. */
export function figureAt(measured: MeasuredTasks, level?: IntervalLevel): Figure {
  const { n, mean } = measured;
  if (measured.value === null) return { value: null, reason: measured.reason, n };
  return { value: measured.value, ...(mean ? intervalOf(mean, level) : { low: null, high: null }), n };
}

/**
 * A majority's figure, allowing for new people as the `average` of their `plays` does. It moves with their skill at most
 * k C(k - 1, (k - 1) / 2) / 2^(k - 1) times as fast as one person's does, for an odd number k of voters, so the interval
 * errs on the wide side.
 */
export function withPeopleOf(majority: MeasuredTasks, average: MeasuredTasks, plays: number): MeasuredTasks {
  const spread = average.mean?.overPeople;
  if (!majority.mean || !spread) return majority;
  let steepness = 1;
  for (let voters = 3; voters <= Math.ceil(plays / average.n); voters += 2) steepness *= voters / (voters - 1);
  const overPeople = { ...spread, apparent: spread.apparent * steepness ** 2, noise: spread.noise * steepness ** 2 };
  return { ...majority, mean: { ...majority.mean, overPeople } };
}
