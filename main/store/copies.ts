// Reading a co-author's copy, and the rows that merging one adds.
import type { StoredAnswer } from './answers.ts';
import { FILES } from './import-undo.ts';
import type { Study } from './study.ts';

type MarkedRow = Pick<StoredAnswer, 'id' | 'uid' | 'itemId' | 'raterId' | 'fileId' | 'createdAt'>;

/**
 * An answer has the same mark in every copy that holds it. A uid starts with the rater's number, which differs between
 * copies. An imported row has none, and is known by its row and the time of its import.
 */
export function answerMarker(study: Study): (row: MarkedRow) => string {
  const select = study.sql<[number, string]>(
    'SELECT import_file.id, started_at FROM import_file JOIN import ON import.id = import_id',
  );
  const importedAt = new Map(select.raw().all());
  return ({ id, uid, itemId, fileId, createdAt }: MarkedRow): string =>
    /^\d+\/(.*)$/s.exec(uid ?? '')?.[1] ?? `${id} ${itemId} ${importedAt.get(fileId ?? 0) ?? createdAt}`;
}

/** By its mark, who gave each answer of people and simulated raters, changes included. */
export function ratersByAnswerMark(study: Study): Map<string, number> {
  const select = study.sql<MarkedRow>(`
    SELECT id, uid, item_id AS itemId, rater_id AS raterId, file_id AS fileId, created_at AS createdAt FROM live_answer
    WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model')`);
  const markOf = answerMarker(study);
  return new Map(select.all().map((row) => [markOf(row), row.raterId]));
}

export function listAllRemarks(study: Study) {
  const select = study.sql<{ itemId: number; raterId: number; note: string; flagged: number; at: string }>(
    'SELECT item_id AS itemId, rater_id AS raterId, note, flagged, updated_at AS at FROM remark',
  );
  return select.all().map((row) => ({ ...row, flagged: row.flagged === 1 }));
}

const NOT_MERGED = {
  'models’ answers': "current_answer WHERE rater_id IN (SELECT id FROM rater WHERE kind = 'model')",
  'moves in games': 'move',
  audits: 'audit',
  rulings: 'ruling',
};

/** The kinds of thing that a merge leaves behind, and of which the copy has more than the study. */
export function kindsLeftInCopy(study: Study, copy: Study): string[] {
  const count = (file: Study, rows: string) => file.sql<number>(`SELECT count(*) FROM ${rows}`).pluck().get()!;
  return Object.entries(NOT_MERGED).flatMap(([kind, rows]) => (count(copy, rows) > count(study, rows) ? kind : []));
}

export function saveCopyPacket(study: Study, id: string, raterId: number, origin: string, fileId: number): void {
  study.sql('INSERT OR IGNORE INTO copy_packet VALUES (?, ?, ?, ?)').run(id, raterId, fileId, origin);
}

export function listCopyPackets(study: Study): { id: string; raterId: number }[] {
  const select = study.sql<{ id: string; raterId: number }>(
    'SELECT id, rater_id AS raterId FROM copy_packet WHERE file_id NOT IN unpublished_file',
  );
  return select.all();
}

export const originOfCopyPacket = (study: Study, id: string): string | undefined =>
  study.sql<string>('SELECT origin FROM copy_packet WHERE id = ?').pluck().get(id);

interface MergedRow {
  kind: 'round' | 'drawn' | 'dealt' | 'remark';
  roundId?: number;
  itemId?: number;
  raterId?: number;
}

export function noteMerged(study: Study, fileId: number, { kind, roundId, itemId, raterId }: MergedRow): void {
  const insert = study.sql('INSERT INTO merged_row VALUES (?, ?, ?, ?, ?)');
  insert.run(fileId, kind, roundId ?? null, itemId ?? null, raterId ?? null);
}

const merged = (kind: MergedRow['kind'], columns: string) =>
  `(SELECT ${columns} FROM merged_row WHERE merged_by IN ${FILES} AND kind = '${kind}')`;

const worksHere = (row: string) => `(
  EXISTS (SELECT 1 FROM answer WHERE answer.item_id = ${row}.item_id AND +answer.rater_id = ${row}.rater_id AND coalesce(file_id, 0) NOT IN ${FILES})
  OR EXISTS (SELECT 1 FROM seen_item AS seen WHERE seen.rater_id = ${row}.rater_id AND seen.item_id = ${row}.item_id))`;

/**
 * Removes the rounds, work and notes that an import brought from a copy. A round that anyone has otherwise worked on stays
 * whole. Returns the raters in whose work that leaves gaps.
 */
export function takeBackMerged(study: Study, importId: number): Set<number> {
  const isMerged = `(item_id, rater_id) IN ${merged('dealt', 'item_id, rater_id')}`;
  const keepRounds = study.sql(`
    DELETE FROM merged_row WHERE merged_by IN ${FILES} AND draw_id IN (
      SELECT draw_id FROM dealing WHERE draw_id IN ${merged('round', 'draw_id')} AND (NOT ${isMerged} OR ${worksHere('dealing')}))`);
  keepRounds.run({ importId });
  const raterIds = ['assignment', 'turn', 'withdrawn_assignment'].flatMap((table) =>
    study
      .sql<number>(`DELETE FROM ${table} WHERE ${isMerged} AND NOT ${worksHere(table)} RETURNING rater_id`)
      .pluck()
      .all({ importId }),
  );
  for (const statement of [
    `DELETE FROM draw_item WHERE (item_id, draw_id) IN ${merged('drawn', 'item_id, draw_id')}
      AND NOT EXISTS (SELECT 1 FROM dealing WHERE dealing.item_id = draw_item.item_id AND dealing.draw_id = draw_item.draw_id)`,
    `DELETE FROM draw WHERE id IN ${merged('round', 'draw_id')}`,
    `DELETE FROM remark WHERE (item_id, rater_id) IN ${merged('remark', 'item_id, rater_id')} AND NOT ${worksHere('remark')}`,
  ]) {
    study.sql(statement).run({ importId });
  }
  return new Set(raterIds);
}

/** The items on which a person or a simulated rater has ever answered. */
export function itemsLabelled(study: Study): { itemId: number; key: string }[] {
  const select = study.sql<{ itemId: number; key: string }>(`
    SELECT id AS itemId, key FROM live_item WHERE id IN (
      SELECT item_id FROM live_answer WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model')) ORDER BY id`);
  return select.all();
}
