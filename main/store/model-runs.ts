import { UserError } from '../../shared/errors.ts';
import { type Run, RunSettings, subjectOf } from '../../shared/models/run.ts';
import type { Study } from './study.ts';

type Row = Omit<Run, keyof RunSettings> & { settings: string };

const SELECT = `SELECT id, name, started_at AS startedAt, replies, prompt_tokens AS promptTokens,
  completion_tokens AS completionTokens, settings FROM model_run`;

const toRun = ({ settings, ...row }: Row): Run => ({ ...row, ...RunSettings.parse(JSON.parse(settings)) });

export const listRuns = (study: Study): Run[] => study.sql<Row>(`${SELECT} ORDER BY id`).all().map(toRun);

export function getRun(study: Study, id: number): Run {
  const row = study.sql<Row>(`${SELECT} WHERE id = ?`).get(id);
  if (!row) throw new UserError('not-found', 'That run is not in this study.');
  return toRun(row);
}

export function findRun(study: Study, name: string, subject: string): Run | undefined {
  const row = study.sql<Row>(`${SELECT} WHERE name = ? AND subject = ?`).get(name, subject);
  return row && toRun(row);
}

/** The run that plays a game under this name. A model that was only imported has none. */
export const findPlayer = (study: Study, game: string, name: string): Run | undefined =>
  findRun(study, name, `play/${game}`);

export function saveRun(study: Study, name: string, settings: RunSettings): Run {
  const upsert = study.sql<number>(`
    INSERT INTO model_run (name, subject, started_at, settings) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET settings = excluded.settings RETURNING id`);
  const withoutKey = JSON.stringify(RunSettings.parse(settings));
  return getRun(study, upsert.pluck().get(name, subjectOf(settings.task), new Date().toISOString(), withoutKey)!);
}

export function deleteRun(study: Study, id: number): void {
  study.sql('DELETE FROM model_run WHERE id = ?').run(id);
}

/** Leaves a run as if it had just been made. */
export function resetRun(study: Study, id: number): void {
  const update = study.sql(`
    UPDATE model_run SET replies = 0, prompt_tokens = 0, completion_tokens = 0, started_at = ? WHERE id = ?`);
  update.run(new Date().toISOString(), id);
}

export function countReply(study: Study, runId: number, tokens: { prompt: number; completion: number }): void {
  const update = study.sql(`
    UPDATE model_run SET replies = replies + 1, prompt_tokens = prompt_tokens + ?,
      completion_tokens = completion_tokens + ? WHERE id = ?`);
  update.run(Math.round(tokens.prompt), Math.round(tokens.completion), runId);
}

/** One result's worth of asking. Replies about an episode go when it does, since they may quote a person. */
export interface RunStep {
  key: string;
  episodeId?: number;
}

export function heldReply(study: Study, runId: number, step: RunStep, request: string): string | undefined {
  const select = study.sql<string>('SELECT reply FROM held_reply WHERE run_id = ? AND step = ? AND request = ?');
  return select.pluck().get(runId, step.key, request);
}

export function holdReply(study: Study, runId: number, step: RunStep, request: string, reply: string): void {
  const insert = study.sql(`
    INSERT OR IGNORE INTO held_reply SELECT :runId, :key, :request, :episodeId, :reply
    WHERE :episodeId IS NULL OR :episodeId IN (SELECT id FROM episode)`);
  insert.run({ runId, key: step.key, request, episodeId: step.episodeId ?? null, reply });
}

export function releaseReplies(study: Study, runId: number, step: RunStep): void {
  study.sql('DELETE FROM held_reply WHERE run_id = ? AND step = ?').run(runId, step.key);
}
