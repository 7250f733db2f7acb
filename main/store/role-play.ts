import type { AnswerKey, AnswerState } from '../../shared/nouns/answer.ts';
import type { RaterKind } from '../../shared/nouns/rater.ts';
import type { Study } from './study.ts';

export type RecordKind = 'character' | 'scenario' | 'relationship' | 'task' | 'judge' | 'rating';

export interface RolePlayRecord {
  id: number;
  kind: RecordKind;
  key: string;
  /** Who gave a rating. */
  rater: { id: number } | null;
  content: unknown;
}

/** Oldest first. */
export function listRecords(study: Study, kind: RecordKind): RolePlayRecord[] {
  const select = study.sql<{ id: number; key: string; raterId: number | null; content: string }>(
    'SELECT id, key, rater_id AS raterId, content FROM live_role_play_record WHERE kind = ? ORDER BY id',
  );
  return select.all(kind).map(({ id, key, raterId, content }) => ({
    id,
    kind,
    key,
    rater: raterId === null ? null : { id: raterId },
    content: JSON.parse(content),
  }));
}

export function insertRecord(study: Study, { kind, key, rater, content }: RolePlayRecord, fileId: number): number {
  const insert = study.sql(
    'INSERT INTO role_play_record (kind, key, rater_id, file_id, content) VALUES (?, ?, ?, ?, ?)',
  );
  return Number(insert.run(kind, key, rater?.id ?? null, fileId, JSON.stringify(content)).lastInsertRowid);
}

/** The uid by which the schema takes an answer away with the record that it came from. */
export const uidFromRecord = (recordId: number, { itemId, question }: AnswerKey): string =>
  `record ${recordId}/${itemId}/${question}`;

/** The highest sample and sequence that a rater has on an item, counting an import that is still being written. */
export function highestKeysOf(study: Study, raterId: number, itemId: number): { sample: number; sequence: number } {
  const select = study.sql<{ sample: number; sequence: number }>(`
    SELECT coalesce(max(sample), -1) AS sample, coalesce(max(sequence), 0) AS sequence
    FROM answer WHERE item_id = ? AND +rater_id = ?`);
  return select.get(itemId, raterId)!;
}

/** Ratings and judges' scores whose episode is not in the study. `prefix` turns an episode's id into its stored key. */
export function countPending(study: Study, prefix: string): { ratings: number; judgeScores: number } {
  const select = study.sql<{ ratings: number; judgeScores: number }>(`
    SELECT count(*) FILTER (WHERE kind = 'rating') AS ratings,
      count(DISTINCT key) FILTER (WHERE kind = 'judge') AS judgeScores
    FROM live_role_play_record AS record WHERE NOT EXISTS (SELECT 1 FROM live_episode WHERE key = ? || record.key)`);
  return select.get(prefix)!;
}

export interface GivenScore extends AnswerKey {
  rater: string;
  kind: RaterKind;
  state: AnswerState;
  value: string | null;
  raw: string | null;
  source: string;
}

/** The current answers to some questions on the items that show an episode. */
export function listGivenScores(study: Study, questions: readonly string[]): GivenScore[] {
  const select = study.sql<GivenScore>(`
    SELECT item_id AS itemId, rater_id AS raterId, question, sample, name AS rater, kind, state, value, raw, source
    FROM current_answer JOIN live_rater AS rater ON rater.id = rater_id
    WHERE item_id IN (SELECT item_id FROM episode_item) AND question IN (SELECT value FROM json_each(?))
    ORDER BY name, sample, item_id`);
  return select.all(JSON.stringify(questions));
}
