import type { EpisodeStatus } from '../../shared/play/episode.ts';
import type { Study } from './study.ts';

/** One of a person's games. */
export interface HeldSeat {
  episodeId: number;
  seat: string;
  game: string;
  /** For shadowing, the task that the model played. */
  taskId: number;
  family: string;
  status: EpisodeStatus;
  practice: 0 | 1;
  sharedScreen: 0 | 1;
  begunAt: string | null;
  closed: 0 | 1;
}

/** Oldest first. Everyone plays in this one order, so two people can never be waiting for each other. */
export function seatsOf(study: Study, raterId: number): HeldSeat[] {
  const select = study.sql<HeldSeat>(`
    SELECT episode_id AS episodeId, seat, game, coalesce(original_id, task_id) AS taskId, family, status, practice,
      shared_screen AS sharedScreen, begun_at AS begunAt, closed
    FROM seat JOIN live_episode AS episode ON episode.id = episode_id JOIN task ON task.id = task_id
    WHERE rater_id = ? ORDER BY episode_id`);
  return select.all(raterId);
}

/** The families of the tasks that a person has been given, in any seat. */
export const familiesPlayedBy = (study: Study, raterId: number): string[] =>
  seatsOf(study, raterId).flatMap(({ practice, family }) => (practice ? [] : [family]));

export function beginSeat(study: Study, { episodeId, seat }: HeldSeat, exposure: number): void {
  const update = study.sql(
    'UPDATE seat SET begun_at = ?, exposure = ? WHERE episode_id = ? AND seat = ? AND begun_at IS NULL',
  );
  update.run(new Date().toISOString(), exposure, episodeId, seat);
}

export function closeSeat(study: Study, { episodeId, seat }: HeldSeat): void {
  study.sql('UPDATE seat SET closed = 1 WHERE episode_id = ? AND seat = ?').run(episodeId, seat);
}

/** When anyone last began or moved in an episode. */
export function lastActivityIn(study: Study, episodeId: number): string | null {
  const select = study.sql<string | null>(`
    SELECT max(at) FROM (
      SELECT made_at AS at FROM move WHERE episode_id = :episodeId
      UNION ALL SELECT begun_at FROM seat WHERE episode_id = :episodeId)`);
  return select.pluck().get({ episodeId }) ?? null;
}

const LOST_GAMES = `
  SELECT id FROM episode WHERE status = 'abandoned'
  UNION SELECT episode_id FROM seat JOIN rater ON rater.id = rater_id WHERE excluded_because IS NOT NULL`;

/** People's games that count for nothing: abandoned, or with an excluded rater in them. */
export function countLostGames(study: Study): number {
  const select = study.sql<number>(`
    SELECT count(*) FROM live_episode WHERE NOT practice AND id IN (${LOST_GAMES})
      AND id IN (SELECT episode_id FROM seat WHERE kind = 'human')`);
  return select.pluck().get() ?? 0;
}

/** How many people have, or have had, each task in this seat. Abandoned games, and excluded raters', leave their place free. */
export function countPeopleByTask(study: Study, seat: string): Map<number, number> {
  const select = study.sql<{ taskId: number; people: number }>(`
    SELECT task_id AS taskId, count(*) AS people FROM seat JOIN live_episode ON id = episode_id
    WHERE seat = ? AND rater_id IS NOT NULL AND id NOT IN (${LOST_GAMES}) GROUP BY task_id`);
  return new Map(select.all(seat).map(({ taskId, people }) => [taskId, people]));
}

export function hasPeoplePlaying(study: Study, game: string): boolean {
  const select = study.sql(`
    SELECT 1 FROM task JOIN live_episode AS episode ON task_id = task.id JOIN seat ON episode_id = episode.id
    WHERE game = ? AND kind = 'human'`);
  return select.get(game) !== undefined;
}

export function isUnbegun(study: Study, episodeId: number): boolean {
  return study.sql('SELECT 1 FROM seat WHERE episode_id = ? AND begun_at IS NOT NULL').get(episodeId) === undefined;
}

/** Only for a game that nobody has begun. */
export function reseat(study: Study, episodeId: number, seat: string, raterId: number): void {
  study.sql('UPDATE seat SET rater_id = ? WHERE episode_id = ? AND seat = ?').run(raterId, episodeId, seat);
}

/** Only for a game that nobody has begun. */
export function setEpisodeTask(study: Study, episodeId: number, taskId: number): void {
  study.sql('UPDATE episode SET task_id = ? WHERE id = ?').run(taskId, episodeId);
}

/** Returns false, and changes nothing, if anyone has begun it. */
export function deleteUnbegunEpisode(study: Study, episodeId: number): boolean {
  const remove = study.sql(`
    DELETE FROM episode WHERE id = ? AND NOT EXISTS (SELECT 1 FROM seat WHERE episode_id = id AND begun_at IS NOT NULL)`);
  return remove.run(episodeId).changes > 0;
}

/** The games of a person's that nobody has begun. */
export function unbegunEpisodesOf(study: Study, raterId: number): number[] {
  const select = study.sql<number>(`
    SELECT id FROM episode WHERE status = 'open' AND id IN (SELECT episode_id FROM seat WHERE rater_id = ?)
      AND NOT EXISTS (SELECT 1 FROM seat WHERE episode_id = episode.id AND begun_at IS NOT NULL)`);
  return select.pluck().all(raterId);
}

/** Says when a person sat down to an imported episode, and keeps it out of the games that they have yet to play. */
export function settleRecordedSeat(study: Study, episodeKey: string, seat: string, begunAt: string): void {
  const update = study.sql(
    'UPDATE seat SET begun_at = ?, closed = 1 WHERE seat = ? AND episode_id = (SELECT id FROM episode WHERE key = ?)',
  );
  update.run(begunAt, seat, episodeKey);
}

/**
 * Counts, for each of a person's imported episodes, the games of its kind that they had begun before it. It runs while
 * an import is being published, so it reads the tables and not the live views.
 */
export function countRecordedExposures(study: Study, raterId: number): void {
  const update = study.sql(`
    WITH played AS (
      SELECT episode_id, episode.key, rank() OVER (PARTITION BY game ORDER BY begun_at, episode_id) - 1 AS earlier
      FROM seat JOIN episode ON episode.id = episode_id
        JOIN task ON task.id = (SELECT coalesce(original_id, id) FROM task WHERE id = task_id)
      WHERE rater_id = :raterId AND begun_at IS NOT NULL AND NOT practice)
    UPDATE seat SET exposure = earlier FROM played
    WHERE seat.episode_id = played.episode_id AND rater_id = :raterId AND played.key IS NOT NULL`);
  update.run({ raterId });
}
