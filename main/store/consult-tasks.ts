import type { Study } from './study.ts';

/** Scores are derived, so games already played follow. A label that is not among the task's options is ignored. */
export function correctTaskGold(study: Study, taskId: number, gold: string): boolean {
  const update = study.sql(`
    UPDATE task SET content = json_set(content, '$.gold', :gold)
    WHERE id = :taskId AND content ->> 'gold' <> :gold AND :gold IN (SELECT value FROM json_each(content, '$.options'))`);
  return update.run({ taskId, gold }).changes > 0;
}
