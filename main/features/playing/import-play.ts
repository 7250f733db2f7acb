import { oncePer } from '../../../shared/once.ts';
import type { TaskContent } from '../../../shared/play/episode.ts';
import { findEpisodeId, insertEpisode, type NewEpisode } from '../../store/episodes.ts';
import { addTaskSource, findTaskId, insertTask } from '../../store/tasks.ts';
import type { StudyDraft } from '../importing/draft.ts';
import type { FilePlan } from '../importing/plan.ts';

/** `id` is filled in when the task is written, which is before anything that refers to it. */
export interface DraftTask {
  id: number;
  isNew: boolean;
}

const plannedIn = oncePer((_: StudyDraft) => ({
  tasks: new Map<string, { id: number }>(),
  episodes: new Set<string>(),
}));

/** Stages a task unless the study or this import has it already. Either way it can then be assigned under `source`. */
export function putTask(plan: FilePlan, task: TaskContent, source: string): DraftTask {
  const { tasks } = plannedIn(plan.draft);
  const key = JSON.stringify([task.game, task.key]);
  const storedId = findTaskId(plan.draft.study, task);
  const isNew = storedId === undefined && !tasks.has(key);
  const row = tasks.get(key) ?? { id: storedId ?? 0 };
  tasks.set(key, row);
  if (isNew) plan.queue('tasks', (study, fileId) => (row.id = insertTask(study, task, fileId)));
  if (storedId !== undefined) {
    plan.repeat('task', storedId);
    plan.repeat('task_source', `${storedId} ${source}`);
  }
  plan.queue(null, (study, fileId) => addTaskSource(study, row.id, source, fileId));
  return {
    isNew,
    get id() {
      return row.id;
    },
  };
}

type Recorded = Required<Pick<NewEpisode, 'run' | 'conditions' | 'players' | 'recorded'>>;

/** Stages an episode that was played elsewhere, with its task, unless one with its key is there already. */
export function putEpisode(plan: FilePlan, task: TaskContent, episode: Recorded): 'kept' | 'skipped' {
  const { episodes } = plannedIn(plan.draft);
  const { key } = episode.recorded;
  if (episodes.has(key) || findEpisodeId(plan.draft.study, key) !== undefined) return plan.repeat('episode', key);
  episodes.add(key);
  const draft = putTask(plan, task, episode.run);
  const setup = { seed: 0, practice: false, sharedScreen: false };
  plan.queue('episodes', (study, fileId) => insertEpisode(study, { ...episode, ...setup, taskId: draft.id }, fileId));
  return 'kept';
}
