import type { EpisodeStatus } from '../../shared/play/episode.ts';
import type { Study } from './study.ts';

export function hasRunEpisode(study: Study, runId: number, key: string): boolean {
  return study.sql('SELECT 1 FROM run_episode WHERE run_id = ? AND key = ?').get(runId, key) !== undefined;
}

export function linkRunEpisode(study: Study, runId: number, key: string, episodeId: number): void {
  study.sql('INSERT INTO run_episode VALUES (?, ?, ?)').run(runId, key, episodeId);
}

export function deleteRunEpisodes(study: Study, runId: number): void {
  study.sql('DELETE FROM episode WHERE id IN (SELECT episode_id FROM run_episode WHERE run_id = ?)').run(runId);
}

export interface ModelsGame {
  id: number;
  taskId: number;
  status: EpisodeStatus;
  moves: number;
  people: number;
  /** People who have yet to sit down. */
  absent: number;
}

/** The episodes played here in which a model of this name has a seat, those with people first. */
export function gamesOfModel(study: Study, game: string, name: string): ModelsGame[] {
  const select = study.sql<ModelsGame>(`
    SELECT episode.id, task_id AS taskId, status, (SELECT count(*) FROM move WHERE episode_id = episode.id) AS moves,
      count(rater_id) AS people, count(rater_id) - count(begun_at) AS absent
    FROM live_episode AS episode JOIN seat ON episode_id = episode.id
    WHERE episode.key IS NULL AND task_id IN (SELECT id FROM task WHERE game = ?)
    GROUP BY episode.id HAVING max(kind = 'model' AND name = ?) ORDER BY people DESC, episode.id`);
  return select.all(game, name);
}

export function hasImportedPlayer(study: Study, game: string, name: string): boolean {
  const select = study.sql(`
    SELECT 1 FROM seat JOIN live_episode AS episode ON episode.id = episode_id JOIN task ON task.id = task_id
    WHERE game = ? AND kind = 'model' AND seat.name = ? AND episode.key IS NOT NULL`);
  return select.get(game, name) !== undefined;
}

export interface EpisodeVerdict {
  episodeId: number;
  part: string;
  runId: number;
  /** Null where the judge's reply could not be read. */
  label: string | null;
  reasoning: string;
}

export function insertEpisodeVerdict(study: Study, verdict: EpisodeVerdict): void {
  const insert = study.sql(`
    INSERT OR IGNORE INTO episode_verdict SELECT id, :part, :runId, :label, :reasoning FROM episode WHERE id = :episodeId`);
  insert.run(verdict);
}

/** What every judge that has been run here made of an episode. */
export function verdictsOnEpisode(study: Study, episodeId: number, judging: string) {
  const select = study.sql<EpisodeVerdict & { judge: string }>(`
    SELECT episode_id AS episodeId, part, run_id AS runId, label, reasoning, name AS judge
    FROM episode_verdict JOIN model_run ON id = run_id WHERE episode_id = ? AND subject = ? ORDER BY run_id`);
  return select.all(episodeId, `judge-episodes/${judging}`);
}

/** Whether an episode is still open, and has had just this many moves. */
export function isOpenAt(study: Study, episodeId: number, moves: number): boolean {
  const select = study.sql(`
    SELECT 1 FROM episode WHERE id = ? AND status = 'open' AND (SELECT count(*) FROM move WHERE episode_id = id) = ?`);
  return select.get(episodeId, moves) !== undefined;
}
