import type { Study } from './study.ts';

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
      FROM seat JOIN episode ON episode.id = episode_id JOIN task ON task.id = task_id
      WHERE rater_id = :raterId AND begun_at IS NOT NULL AND NOT practice)
    UPDATE seat SET exposure = earlier FROM played
    WHERE seat.episode_id = played.episode_id AND rater_id = :raterId AND played.key IS NOT NULL`);
  update.run({ raterId });
}
