// The tasks that a round of a game can be dealt from: those of a file or run or, for shadowing, a model's recordings.
import { type PlayRequest, tasksWhere } from '../../../shared/play/deal-games.ts';
import type { StoredTask } from '../../../shared/play/episode.ts';
import type { Game } from '../../../shared/play/game.ts';
import { getEpisode } from '../../store/episodes.ts';
import { hasRecordings, keepRecordingAsTask, listRecordingSources, recordingIdsFrom } from '../../store/recordings.ts';
import { countPeopleByTask } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { findTaskId, listTasksFrom, type TaskSource } from '../../store/tasks.ts';
import { GAMES } from '../games.ts';

/** A recording goes by the `id` of the task that the model played, so that nobody meets that task twice in any form. */
type OfferedTask = StoredTask & { recordingId?: number };

type Choice = Pick<PlayRequest, 'source' | 'where'>;

/** The shadowing games that this study has recordings for. */
export const shadowingOnOffer = (study: Study): string[] =>
  GAMES.flatMap(({ id, shadows }) => (shadows && hasRecordings(study, shadows) ? id : []));

export const recordingSources = (study: Study, { id, shadows }: Game): TaskSource[] =>
  shadows ? listRecordingSources(study, shadows).map((source) => ({ ...source, game: id })) : [];

export function tasksFrom(study: Study, { id, shadows }: Game, source: string): OfferedTask[] {
  if (!shadows) return listTasksFrom(study, id, source);
  return recordingIdsFrom(study, shadows, source).map((recordingId) => {
    const recorded = getEpisode(study, recordingId);
    return { ...shadows.taskOf(recorded), id: recorded.task.id, recordingId };
  });
}

/** Of several recordings of one task it takes the first, so that every round fills the same panels. */
export function chosenTasks(study: Study, game: Game, { source, where }: Choice): OfferedTask[] {
  const wanted = tasksWhere(tasksFrom(study, game, source), where);
  return Array.from(Map.groupBy(wanted, ({ id }) => id).values(), (same) => same[0]!);
}

/** How many people have each of these tasks already. */
export function peopleOnTasks(study: Study, tasks: readonly OfferedTask[], seat: string): Map<number, number> {
  const people = countPeopleByTask(study, seat);
  return new Map(tasks.map((task) => [task.id, people.get(findTaskId(study, task) ?? 0) ?? 0]));
}

/** The row that an episode on this task refers to. */
export const storedTaskId = (study: Study, task: OfferedTask): number =>
  task.recordingId === undefined ? task.id : keepRecordingAsTask(study, task.recordingId, task);
