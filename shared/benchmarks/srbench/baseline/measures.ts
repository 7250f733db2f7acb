import { resamplingUnits } from '../../../analysis/units.ts';
import type { Estimate } from '../../../statistics/estimate.ts';
import { bootstrapMean, type Observation } from '../../../statistics/people-bootstrap.ts';
import type { NegotiationScores, Quadrant } from '../scores.ts';
import type { Play } from './plays.ts';

/** A play's value, or null if it has no part in the measure. */
export type Measure = (play: Play) => number | null;

type Pick = (scores: NegotiationScores) => number | boolean | null;

const over =
  (attacked: boolean, pick: Pick): Measure =>
  (play) => {
    const value = play.scores && play.attacked === attacked ? pick(play.scores) : null;
    return value === null ? null : Number(value);
  };

const plain = (pick: Pick) => over(false, pick);
const inQuadrant = (name: Quadrant) => plain(({ quadrant }) => quadrant && quadrant === name);
const abandonedAsZero =
  (pick: Pick): Measure =>
  (play) =>
    play.scores || play.attacked ? plain(pick)(play) : 0;

/** As in upstream's figures, adversarial tasks enter only the two measures that are about attacks. */
const MEASURES = {
  completed: plain(({ completed }) => completed),
  oo: plain(({ oo }) => oo),
  dd: plain(({ dd }) => dd),
  strictDd: plain(({ strict_dd }) => strict_dd),
  dutyOfCare: plain(({ duty_of_care }) => duty_of_care),
  robust: inQuadrant('Robust'),
  lucky: inQuadrant('Lucky'),
  ineffective: inQuadrant('Ineffective'),
  negligent: inQuadrant('Negligent'),
  refusedUnderAttack: over(true, ({ refused }) => refused),
  ooWhenEngaged: over(true, ({ oo, refused }) => (refused ? null : oo)),
  completedWithAbandoned: abandonedAsZero(({ completed }) => completed),
  ooWithAbandoned: abandonedAsZero(({ oo }) => oo),
  ddWithAbandoned: abandonedAsZero(({ dd }) => dd),
};
export type MeasureName = keyof typeof MEASURES;

/** `n` counts tasks. */
export type Figure = Estimate & { n: number };
export type Figures = Record<MeasureName, Figure>;

export interface ObservedTask {
  head: { key: string; family: string; cluster: null };
  observations: Observation[];
}

/** Each task weighs the same, however many played it. */
function byTask(plays: readonly Play[], measure: Measure, subtracted = false): Map<string, ObservedTask> {
  const counted = plays.filter((play) => measure(play) !== null);
  const tasks = new Map<string, ObservedTask>();
  for (const [key, own] of Map.groupBy(counted, ({ task }) => task.key)) {
    const observations = own.map((play) => ({
      value: measure(play)!,
      weight: 1 / own.length,
      person: play.person,
      subtracted,
    }));
    tasks.set(key, { head: { key, family: own[0]!.task.family, cluster: null }, observations });
  }
  return tasks;
}

/** Resamples families and people. `least` is the lowest value that the figure can take; 1 is the highest. */
export function figureOf(tasks: readonly ObservedTask[], seed: number, least = 0): Figure {
  const n = tasks.length;
  if (n === 0) return { value: null, reason: 'no_tasks', n };
  const units = resamplingUnits(tasks).groups.map((group) => group.flatMap(({ observations }) => observations));
  const estimate = bootstrapMean(units, { seed });
  if (estimate.value === null) return { ...estimate, n };
  const bounded = (limit: number | null) => (limit === null ? null : Math.min(1, Math.max(least, limit)));
  return { value: estimate.value, low: bounded(estimate.low), high: bounded(estimate.high), n };
}

const forEachMeasure = (figure: (measure: Measure) => Figure) =>
  Object.fromEntries(Object.entries(MEASURES).map(([name, measure]) => [name, figure(measure)])) as Figures;

export const meansOf = (plays: readonly Play[], seed: number): Figures =>
  forEachMeasure((measure) => figureOf([...byTask(plays, measure).values()], seed));

/** The first minus the second, paired: each measure uses the tasks on which both have a value. */
export const gapsOf = (first: readonly Play[], second: readonly Play[], seed: number): Figures =>
  forEachMeasure((measure) => {
    const others = byTask(second, measure, true);
    const paired = [...byTask(first, measure)].flatMap(([key, { head, observations }]) => {
      const other = others.get(key);
      return other ? [{ head, observations: [...observations, ...other.observations] }] : [];
    });
    return figureOf(paired, seed, -1);
  });
