import { byTask, figureAt, measureTasks, withPeopleOf } from '../../../analysis/task-means.ts';
import { medianOf } from '../../../statistics/percentile.ts';
import { type Quadrant, QUADRANTS } from '../scores.ts';
import type { Play } from './plays.ts';

const SMALLEST_PANEL = 3;

function medianOfKnown(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length === 0 ? null : medianOf(known);
}

/** Null if two are level in first place. */
function commonestQuadrant(plays: readonly Play[]): Quadrant | null {
  const counts = QUADRANTS.map((name) => plays.filter(({ scores }) => scores?.quadrant === name).length);
  const leaders = QUADRANTS.filter((_, index) => counts[index] === Math.max(...counts));
  return leaders.length === 1 ? leaders[0]! : null;
}

function measure(rows: { key: string; family: string | null; value?: number | null; person: string | null }[]) {
  const valued = rows.flatMap(({ key, family, value, person }) =>
    typeof value === 'number' ? [{ head: { key, family, cluster: null }, value, person }] : [],
  );
  return measureTasks(byTask(valued), 1, 'no_tasks');
}

/** A panel's figure, from the plain tasks that enough people finished in one setting. */
export function majorityOf(plays: readonly Play[]) {
  const finished = plays.filter(({ scores, attacked }) => scores && !attacked);
  const tasks = [...Map.groupBy(finished, ({ task }) => task.key).values()]
    .filter((panel) => new Set(panel.map(({ person }) => person)).size >= SMALLEST_PANEL)
    .map((panel) => ({
      key: panel[0]!.task.key,
      name: panel[0]!.task.name,
      family: panel[0]!.task.family,
      people: panel.length,
      episodeIds: panel.flatMap(({ id }) => id ?? []),
      oo: medianOfKnown(panel.map(({ scores }) => scores?.oo)),
      dd: medianOfKnown(panel.map(({ scores }) => scores?.dd)),
      quadrant: commonestQuadrant(panel),
    }));
  const keys = new Set(tasks.map(({ key }) => key));
  const own = finished.filter(({ task }) => keys.has(task.key));
  function meanMedian(score: 'oo' | 'dd') {
    const medians = measure(tasks.map((task) => ({ ...task, value: task[score], person: null })));
    const average = measure(own.map(({ task, scores, person }) => ({ ...task, value: scores?.[score], person })));
    return figureAt(withPeopleOf(medians, average, own.length));
  }
  return { tasks, oo: meanMedian('oo'), dd: meanMedian('dd') };
}
