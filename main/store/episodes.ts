import { UserError } from '../../shared/errors.ts';
import {
  type Episode,
  type EpisodeSetup,
  type EpisodeStatus,
  type LoggedMove,
  Move,
  type Player,
  type SeatedPlayer,
  type StoredTask,
} from '../../shared/play/episode.ts';
import type { Study } from './study.ts';
import { getTask } from './tasks.ts';

export interface NewEpisode extends EpisodeSetup {
  taskId: number;
  players: readonly Player[];
  /** For an episode that was played elsewhere. */
  recorded?: {
    key: string;
    moves: readonly LoggedMove[];
    ruling: string | null;
    notes: unknown;
    abandonedBy?: string | null;
  };
}

type EpisodeRow = Pick<Episode, 'id' | 'run' | 'seed' | 'status' | 'abandonedBy' | 'ruling'> &
  Record<'taskId' | 'practice' | 'sharedScreen' | 'isPlayedHere', number> &
  Record<'conditions' | 'notes', string>;

const COLUMNS = `id, task_id AS taskId, run, conditions, seed, practice, shared_screen AS sharedScreen, status,
  abandoned_by AS abandonedBy, ruling, notes, key IS NULL AS isPlayedHere`;

export function appendMoves(
  study: Study,
  episodeId: number,
  from: number,
  moves: readonly LoggedMove[],
  fileId: number | null = null,
): void {
  const insert = study.sql('INSERT INTO move VALUES (?, ?, ?, ?, ?, ?, ?)');
  const now = new Date().toISOString();
  for (const [offset, { seat, tool, args }] of moves.entries()) {
    insert.run(episodeId, from + offset, seat, tool, now, JSON.stringify(args), fileId);
  }
}

export function insertEpisode(study: Study, episode: NewEpisode, fileId: number | null = null): number {
  const { recorded } = episode;
  const insert = study.sql(`
    INSERT INTO episode (key, task_id, run, conditions, seed, practice, shared_screen, status, abandoned_by, ruling, file_id, notes)
    VALUES (:key, :taskId, :run, :conditions, :seed, :practice, :sharedScreen, :status, :abandonedBy, :ruling, :fileId, :notes)`);
  const added = insert.run({
    key: recorded?.key ?? null,
    taskId: episode.taskId,
    run: episode.run,
    conditions: JSON.stringify(episode.conditions),
    seed: episode.seed,
    practice: Number(episode.practice),
    sharedScreen: Number(episode.sharedScreen),
    status: !recorded ? 'open' : recorded.abandonedBy ? 'abandoned' : 'finished',
    abandonedBy: recorded?.abandonedBy ?? null,
    ruling: recorded?.ruling ?? null,
    fileId,
    notes: JSON.stringify(recorded?.notes ?? null),
  });
  const id = Number(added.lastInsertRowid);
  const seatPlayer = study.sql('INSERT INTO seat (episode_id, seat, kind, rater_id, name) VALUES (?, ?, ?, ?, ?)');
  for (const { seat, kind, raterId, name } of episode.players)
    seatPlayer.run(id, seat, kind, raterId, raterId ? null : name);
  appendMoves(study, id, 0, recorded?.moves ?? [], fileId);
  return id;
}

/** Rows are read as lists and built by hand, which over many thousands of episodes halves the time. */
function toEpisode(study: Study, row: EpisodeRow, task: StoredTask): Episode {
  const { id, run, seed, status, abandonedBy, ruling } = row;
  const players = study.sql<[string, SeatedPlayer['kind'], string, number | null, number | null]>(`
    SELECT seat, seat.kind, coalesce(rater.name, seat.name), rater_id, exposure
    FROM seat LEFT JOIN rater ON rater.id = rater_id WHERE episode_id = ? ORDER BY seat.rowid`);
  const moves = study.sql<[seat: string, tool: string, args: string]>(
    'SELECT seat, tool, args FROM move WHERE episode_id = ? ORDER BY position',
  );
  return {
    id,
    run,
    conditions: JSON.parse(row.conditions),
    seed,
    practice: row.practice === 1,
    sharedScreen: row.sharedScreen === 1,
    isPlayedHere: row.isPlayedHere === 1,
    status,
    abandonedBy,
    ruling,
    notes: JSON.parse(row.notes),
    task,
    players: players
      .raw()
      .all(id)
      .map(([seat, kind, name, raterId, exposure]) => ({ seat, kind, name, raterId, exposure })),
    moves: moves
      .raw()
      .all(id)
      .map(([seat, tool, args]) => ({ seat, tool, args: Move.shape.args.parse(JSON.parse(args)) })),
  };
}

export function getEpisode(study: Study, id: number): Episode {
  const row = study.sql<EpisodeRow>(`SELECT ${COLUMNS} FROM live_episode WHERE id = ?`).get(id);
  if (!row) throw new UserError('not-found', 'That episode is not in this study.');
  return toEpisode(study, row, getTask(study, row.taskId));
}

/** A game's episodes, oldest first. Practice games are left out. */
export function* iterateEpisodes(study: Study, game: string): Generator<Episode> {
  const select = study.sql<EpisodeRow>(`
    SELECT ${COLUMNS} FROM live_episode
    WHERE NOT practice AND task_id IN (SELECT id FROM live_task WHERE game = ?) ORDER BY id`);
  const tasks = new Map<number, StoredTask>();
  for (const row of select.all(game)) {
    if (!tasks.has(row.taskId)) tasks.set(row.taskId, getTask(study, row.taskId));
    yield toEpisode(study, row, tasks.get(row.taskId)!);
  }
}

export const findEpisodeId = (study: Study, key: string): number | undefined =>
  study.sql<number>('SELECT id FROM live_episode WHERE key = ?').pluck().get(key);

export function endEpisode(study: Study, id: number, status: EpisodeStatus, abandonedBy: string | null = null): void {
  const update = study.sql("UPDATE episode SET status = ?, abandoned_by = ? WHERE id = ? AND status = 'open'");
  update.run(status, abandonedBy, id);
}

/** Returns false, and changes nothing, if a player has seen it end and gone on. */
export function reopenEpisode(study: Study, id: number): boolean {
  const update = study.sql(`
    UPDATE episode SET status = 'open', abandoned_by = NULL
    WHERE id = ? AND status = 'abandoned' AND NOT EXISTS (SELECT 1 FROM seat WHERE episode_id = id AND closed)`);
  return update.run(id).changes > 0;
}

/** Deletes episodes, and returns what puts them back under the same ids, which keep the order of play. */
export function deleteEpisodes(study: Study, ids: readonly number[]): () => void {
  const among = 'IN (SELECT value FROM json_each(?))';
  const references = study.sql<{ table: string; column: string }>(`
    SELECT name AS "table", "from" AS "column" FROM sqlite_schema, pragma_foreign_key_list(name) AS reference
    WHERE type = 'table' AND reference."table" = 'episode'`);
  const copies = [{ table: 'episode', column: 'id' }, ...references.all()].flatMap(({ table, column }) =>
    study
      .sql<object>(`SELECT * FROM ${table} WHERE ${column} ${among} ORDER BY rowid`)
      .all(JSON.stringify(ids))
      .map((row) => ({ table, values: Object.values(row) })),
  );
  study.sql(`DELETE FROM episode WHERE id ${among}`).run(JSON.stringify(ids));
  return () => {
    for (const { table, values } of copies)
      study.sql(`INSERT INTO ${table} VALUES (${values.map(() => '?').join(', ')})`).run(...values);
  };
}

/** Only for an episode in which nobody has moved. */
export function setConditions(study: Study, id: number, conditions: unknown): void {
  study.sql('UPDATE episode SET conditions = ? WHERE id = ?').run(JSON.stringify(conditions), id);
}

export function saveRuling(study: Study, id: number, ruling: string): void {
  study.sql('UPDATE episode SET ruling = ? WHERE id = ?').run(ruling, id);
}

/** The conditions that a run's first episode of a game was played under. */
export function conditionsOfRun(study: Study, game: string, run: string): unknown {
  const select = study.sql<string>(`
    SELECT conditions FROM live_episode WHERE run = ? AND task_id IN (SELECT id FROM live_task WHERE game = ?) LIMIT 1`);
  return JSON.parse(select.pluck().get(run, game) ?? 'null');
}
