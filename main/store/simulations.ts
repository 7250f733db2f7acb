import type { Stated } from '../../shared/benchmarks/fuse/simulate/flag.ts';
import { SimulationSettings } from '../../shared/benchmarks/fuse/simulate/settings.ts';
import { Template } from '../../shared/benchmarks/fuse/simulate/template.ts';
import { UserError } from '../../shared/errors.ts';
import type { Study } from './study.ts';

export function insertTemplate(study: Study, template: Template, fileId: number): void {
  const insert = study.sql('INSERT INTO simulation_template (key, file_id, content) VALUES (?, ?, ?)');
  insert.run(template.id, fileId, JSON.stringify(template));
}

/** Of templates with one id, the last imported stands. */
export function listTemplates(study: Study): Template[] {
  const select = study.sql<string>(`
    SELECT content FROM simulation_template WHERE id IN
      (SELECT max(id) FROM simulation_template WHERE file_id NOT IN unpublished_file GROUP BY key) ORDER BY id`);
  return select
    .pluck()
    .all()
    .map((content) => Template.parse(JSON.parse(content)));
}

export interface BatchSets {
  eventsSetId: number;
  debriefsSetId: number;
}

/** The sets are made with the first finished simulation. */
type BatchRow = Record<keyof BatchSets, number | null> & { id: number; settings: string };
export type Batch = Omit<BatchRow, 'settings'> & { settings: SimulationSettings };

export function listBatches(study: Study): Batch[] {
  const select = study.sql<BatchRow>(`
    SELECT id, events_set_id AS eventsSetId, debriefs_set_id AS debriefsSetId, settings
    FROM simulation_batch ORDER BY id`);
  return select.all().map((row) => ({ ...row, settings: SimulationSettings.parse(JSON.parse(row.settings)) }));
}

export function getBatch(study: Study, id: number): Batch {
  const batch = listBatches(study).find((each) => each.id === id);
  if (!batch) throw new UserError('not-found', 'That batch of simulations is not in this study.');
  return batch;
}

/** Adds the batch, or replaces the settings of the one with its name. Parsing drops any key. */
export function saveBatch(study: Study, settings: SimulationSettings): number {
  const upsert = study.sql<number>(`
    INSERT INTO simulation_batch (name, settings) VALUES (?, ?)
    ON CONFLICT (name) DO UPDATE SET settings = excluded.settings RETURNING id`);
  return upsert.pluck().get(settings.name, JSON.stringify(SimulationSettings.parse(settings)))!;
}

export function deleteBatch(study: Study, id: number): void {
  study.sql('DELETE FROM simulation_batch WHERE id = ?').run(id);
}

export function saveBatchSets(study: Study, id: number, { eventsSetId, debriefsSetId }: BatchSets): void {
  const update = study.sql('UPDATE simulation_batch SET events_set_id = ?, debriefs_set_id = ? WHERE id = ?');
  update.run(eventsSetId, debriefsSetId, id);
}

export function countTokens(study: Study, id: number, tokens: { prompt: number; completion: number }): void {
  const update = study.sql(`
    UPDATE simulation_batch SET prompt_tokens = prompt_tokens + ?, completion_tokens = completion_tokens + ? WHERE id = ?`);
  update.run(Math.round(tokens.prompt), Math.round(tokens.completion), id);
}

export function tallyBatch(study: Study, id: number) {
  const select = study.sql<Record<'promptTokens' | 'completionTokens' | 'replies' | 'done', number>>(`
    SELECT prompt_tokens AS promptTokens, completion_tokens AS completionTokens,
      (SELECT count(*) FROM simulation_reply WHERE batch_id = id) AS replies,
      (SELECT count(*) FROM simulation WHERE batch_id = id) AS done
    FROM simulation_batch WHERE id = ?`);
  return select.get(id)!;
}

export function findReply(study: Study, batchId: number, step: string): string | undefined {
  const select = study.sql<string>('SELECT text FROM simulation_reply WHERE batch_id = ? AND step = ?');
  return select.pluck().get(batchId, step);
}

export function saveReply(study: Study, batchId: number, step: string, text: string): void {
  study.sql('INSERT OR IGNORE INTO simulation_reply VALUES (?, ?, ?)').run(batchId, step, text);
}

export interface Finished {
  family: string;
  /** Its events. */
  itemId: number;
  stated: Stated;
  evidence: string;
}

export const isFinished = (study: Study, batchId: number, family: string): boolean =>
  study.sql('SELECT 1 FROM simulation WHERE batch_id = ? AND family = ?').get(batchId, family) !== undefined;

export function saveFinished(study: Study, batchId: number, { family, itemId, stated, evidence }: Finished): void {
  study.sql('INSERT INTO simulation VALUES (?, ?, ?, ?, ?)').run(batchId, family, itemId, stated, evidence);
}

export function listFlagged(study: Study, batchId: number) {
  const select = study.sql<Finished & { template: string; motive: string }>(`
    SELECT simulation.family, item_id AS itemId, stated, evidence, cluster AS template, gold AS motive
    FROM simulation JOIN live_item ON id = item_id WHERE batch_id = ? AND stated <> 'no' ORDER BY id`);
  return select.all(batchId);
}
