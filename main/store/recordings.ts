// A recording is a model's finished episode. Once someone is to shadow it, it is copied into a task of a shadowing game.
import type { TaskContent } from '../../shared/play/episode.ts';
import type { Study } from './study.ts';
import { findTaskId, insertTask, type TaskSource } from './tasks.ts';

interface ModelsSeat {
  game: string;
  seat: string;
}

/** An episode with a person in it is never copied, because erasing that person would leave the copy. */
const RECORDINGS = `
  SELECT episode.id, task_id, family, iif(instr(run, seat.name), run, seat.name || ' in ' || run) AS source
  FROM live_episode AS episode JOIN task ON task.id = task_id JOIN seat ON episode_id = episode.id
  WHERE game = :game AND seat.seat = :seat AND kind = 'model' AND status = 'finished'
    AND NOT EXISTS (SELECT 1 FROM seat WHERE episode_id = episode.id AND rater_id IS NOT NULL)
    AND EXISTS (SELECT 1 FROM move WHERE episode_id = episode.id AND move.seat = :seat)`;

export const hasRecordings = (study: Study, { game, seat }: ModelsSeat): boolean =>
  study.sql(`${RECORDINGS} LIMIT 1`).get({ game, seat }) !== undefined;

/** One for each model in each run, the largest first. */
export function listRecordingSources(study: Study, { game, seat }: ModelsSeat): Omit<TaskSource, 'game'>[] {
  const select = study.sql<Omit<TaskSource, 'game'>>(`
    SELECT source, count(DISTINCT task_id) AS tasks, count(DISTINCT family) AS families, min(task_id) AS firstTaskId
    FROM (${RECORDINGS}) GROUP BY source ORDER BY tasks DESC, min(id)`);
  return select.all({ game, seat });
}

export function recordingIdsFrom(study: Study, { game, seat }: ModelsSeat, source: string): number[] {
  const select = study.sql<number>(`SELECT id FROM (${RECORDINGS}) WHERE source = :source ORDER BY id`);
  return select.pluck().all({ game, seat, source });
}

/** The copy belongs to the import that brought the recording, so that import cannot be undone while it is shadowed. */
export function keepRecordingAsTask(study: Study, episodeId: number, task: TaskContent): number {
  const id = findTaskId(study, task) ?? insertTask(study, task);
  const link = study.sql(`
    UPDATE task SET (original_id, file_id) = (
      SELECT original.id, coalesce(episode.file_id, original.file_id)
      FROM episode JOIN task AS original ON original.id = task_id WHERE episode.id = ?)
    WHERE id = ?`);
  link.run(episodeId, id);
  return id;
}
