import type { Database } from 'better-sqlite3';

/** Format 9 imported a person's haggling as finished where an outage had ended it with no deal, and so scored it 0. */
export function abandonGamesCutByOutage(db: Database): void {
  db.exec(`
    WITH last_move AS (SELECT episode_id, seat, tool, max(position) FROM move GROUP BY episode_id, seat)
    UPDATE episode SET status = 'abandoned', abandoned_by = last_move.seat FROM last_move
    WHERE last_move.episode_id = episode.id AND last_move.tool = 'GENERATION_ERROR' AND key IS NOT NULL
      AND episode.id IN (SELECT episode_id FROM seat WHERE rater_id IS NOT NULL)
      AND episode.id NOT IN (SELECT episode_id FROM move WHERE tool = 'AcceptOffer');
  `);
}
