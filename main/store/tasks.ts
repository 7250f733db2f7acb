import { UserError } from '../../shared/errors.ts';
import { Facets } from '../../shared/nouns/item.ts';
import type { StoredTask, TaskContent, TaskHead } from '../../shared/play/episode.ts';
import type { Study } from './study.ts';

type TaskRow = Omit<StoredTask, 'facets' | 'content'> & { facets: string; content: string };

const COLUMNS = 'id, game, key, name, family, facets, content, original_id AS originalId';

const toTask = (row: TaskRow): StoredTask => ({
  ...row,
  facets: Facets.parse(JSON.parse(row.facets)),
  content: JSON.parse(row.content),
});

export function getTask(study: Study, id: number): StoredTask {
  const row = study.sql<TaskRow>(`SELECT ${COLUMNS} FROM live_task WHERE id = ?`).get(id);
  if (!row) throw new UserError('not-found', 'That task is not in this study.');
  return toTask(row);
}

export function findTaskId(study: Study, { game, key }: Pick<TaskHead, 'game' | 'key'>): number | undefined {
  return study.sql<number>('SELECT id FROM live_task WHERE game = ? AND key = ?').pluck().get(game, key);
}

export function insertTask(study: Study, task: TaskContent, fileId: number | null = null): number {
  const insert = study.sql(
    'INSERT INTO task (game, key, name, family, facets, file_id, content) VALUES (?, ?, ?, ?, ?, ?, ?)',
  );
  const { game, key, name, family, facets, content } = task;
  return Number(
    insert.run(game, key, name, family, JSON.stringify(facets), fileId, JSON.stringify(content)).lastInsertRowid,
  );
}

/** Puts a task among those that the owner can assign under the name `source`. */
export function addTaskSource(study: Study, taskId: number, source: string, fileId: number | null = null): void {
  study.sql('INSERT OR IGNORE INTO task_source VALUES (?, ?, ?)').run(taskId, source, fileId);
}

export interface TaskSource {
  game: string;
  source: string;
  tasks: number;
  families: number;
  firstTaskId: number;
}

export function listTaskSources(study: Study): TaskSource[] {
  const select = study.sql<TaskSource>(`
    SELECT game, source, count(*) AS tasks, count(DISTINCT family) AS families, min(id) AS firstTaskId
    FROM live_task_source JOIN live_task ON id = task_id GROUP BY game, source ORDER BY game, min(id), source`);
  return select.all();
}

export function listTasksFrom(study: Study, game: string, source: string): StoredTask[] {
  const select = study.sql<TaskRow>(`
    SELECT ${COLUMNS} FROM live_task
    WHERE game = ? AND id IN (SELECT task_id FROM live_task_source WHERE source = ?) ORDER BY id`);
  return select.all(game, source).map(toTask);
}

export const gamesWithTasks = (study: Study): string[] =>
  study.sql<string>('SELECT DISTINCT game FROM live_task').pluck().all();

/** Scores are derived, so games already played follow. A label that is not among the task's options is ignored. */
export function correctTaskGold(study: Study, taskId: number, gold: string): boolean {
  const update = study.sql(`
    UPDATE task SET content = json_set(content, '$.gold', :gold)
    WHERE id = :taskId AND content ->> 'gold' <> :gold AND :gold IN (SELECT value FROM json_each(content, '$.options'))`);
  return update.run({ taskId, gold }).changes > 0;
}
