import type { Study } from './study.ts';

export const FILES = '(SELECT id FROM import_file WHERE import_id = :importId)';
const OURS = (table: string) => `(SELECT id FROM ${table} WHERE file_id IN ${FILES})`;
const NOT_OURS = `coalesce(file_id, 0) NOT IN ${FILES}`;

export interface ImportChange {
  kind: 'item' | 'set';
  rowId: number;
  /** Its content, as JSON. */
  before: string;
  after: string;
}

export function recordChange(study: Study, fileId: number, { kind, rowId, before, after }: ImportChange): void {
  const insert = study.sql('INSERT INTO import_change (file_id, kind, row_id, before, after) VALUES (?, ?, ?, ?, ?)');
  insert.run(fileId, kind, rowId, before, after);
}

/** The latest first. */
export function changesOf(study: Study, importId: number): ImportChange[] {
  const select = study.sql<ImportChange>(`
    SELECT kind, row_id AS rowId, before, after FROM import_change WHERE file_id IN ${FILES} ORDER BY id DESC`);
  return select.all({ importId });
}

/** The last change that an import made to an item. */
export function lastChangeOf(study: Study, itemId: number): { id: number; before: string } | undefined {
  const select = study.sql<{ id: number; before: string }>(
    "SELECT id, before FROM import_change WHERE kind = 'item' AND row_id = ? ORDER BY id DESC",
  );
  return select.get(itemId);
}

export function countRulings(study: Study, importId: number): number {
  return study
    .sql<number>(`SELECT count(*) FROM ruling WHERE item_id IN ${OURS('item')}`)
    .pluck()
    .get({ importId })!;
}

/** Who has answered the import's items in the app, and how many of them. */
export function answeredSince(study: Study, importId: number): { name: string; items: number }[] {
  const select = study.sql<{ name: string; items: number }>(`
    SELECT rater.name, count(DISTINCT item_id) AS items FROM answer JOIN rater ON rater.id = rater_id
    WHERE item_id IN ${OURS('item')} AND answer.file_id IS NULL GROUP BY rater_id`);
  return select.all({ importId });
}

/** The columns, in any feature's table, that point at a table's rows. */
function referencesTo(study: Study, parent: string) {
  const select = study.sql<{ child: string; column: string; onDelete: string; isImported: number }>(`
    SELECT child.name AS child, link."from" AS column, link.on_delete AS onDelete,
      EXISTS (SELECT 1 FROM pragma_table_info(child.name) WHERE name = 'file_id') AS isImported
    FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link
    WHERE child.type = 'table' AND link."table" = ?`);
  return select.all(parent);
}

/** What else would be lost or left dangling: for each table, a later import's file, or null for work done in the app. */
export function dependentsOf(study: Study, importId: number): { table: string; fileId: number | null }[] {
  const pointing = ['item', 'answer', 'task', 'episode'].flatMap((parent) =>
    referencesTo(study, parent)
      .filter(({ onDelete, isImported }) => isImported || onDelete !== 'CASCADE')
      .map(({ child, column, isImported }) => {
        const [file, others] = isImported ? ['file_id', NOT_OURS] : ['NULL', '1'];
        return `SELECT '${child}' AS "table", ${file} AS fileId FROM ${child} WHERE ${column} IN ${OURS(parent)} AND ${others}`;
      }),
  );
  const changedLater = `
    SELECT 'item', file_id FROM import_change WHERE kind = 'item' AND file_id > (SELECT max(id) FROM ${FILES})
      AND (row_id IN ${OURS('item')} OR row_id IN (SELECT row_id FROM import_change WHERE kind = 'item' AND file_id IN ${FILES}))`;
  const playedOn = `
    SELECT 'move', later.file_id FROM move AS ours JOIN move AS later USING (episode_id)
    WHERE ours.file_id IN ${FILES} AND later.position > ours.position AND coalesce(later.file_id, 0) NOT IN ${FILES}`;
  return study
    .sql<{ table: string; fileId: number | null }>([...pointing, changedLater, playedOn].join(' UNION '))
    .all({ importId });
}

/** Raters and sets that the import added stay if they have other work or items, and pass to whatever brought those. */
export function releaseShared(study: Study, importId: number): void {
  for (const parent of ['rater', 'item_set']) {
    for (const { child, column, onDelete, isImported } of referencesTo(study, parent)) {
      if (onDelete !== 'NO ACTION' && !isImported) continue;
      const users = `FROM ${child} WHERE ${child}.${column} = ${parent}.id AND ${isImported ? NOT_OURS : '1'}`;
      const heir = isImported ? `(SELECT file_id ${users} ORDER BY file_id LIMIT 1)` : 'NULL';
      study
        .sql(`UPDATE ${parent} SET file_id = ${heir} WHERE file_id IN ${FILES} AND EXISTS (SELECT 1 ${users})`)
        .run({ importId });
    }
  }
  study.sql(`UPDATE rater SET file_id = NULL WHERE file_id IN ${FILES} AND link IS NOT NULL`).run({ importId });
}

/** Takes the import out of view at once, and gives raters back the items on which it was all that they had said. */
export function unpublishImport(study: Study, importId: number): void {
  study.sql('UPDATE import SET published = 0, process_id = ? WHERE id = ?').run(process.pid, importId);
  const theirs = 'answer.item_id = assignment.item_id AND +answer.rater_id = assignment.rater_id';
  const reopen = study.sql(`
    UPDATE assignment SET done = 0 WHERE done AND EXISTS (
      SELECT 1 FROM answer AS undone
      WHERE undone.item_id = assignment.item_id AND +undone.rater_id = assignment.rater_id AND undone.file_id IN ${FILES}
    ) AND NOT EXISTS (SELECT 1 FROM current_answer AS answer WHERE ${theirs})`);
  reopen.run({ importId });
}

/** Takes back the moves that the import's ballots made in the study's own episodes, which are then open again. */
export function takeBackMoves(study: Study, importId: number): void {
  const movedIn = `(SELECT episode_id FROM move WHERE file_id IN ${FILES} EXCEPT SELECT id FROM ${OURS('episode')})`;
  for (const statement of [
    `UPDATE seat SET closed = 0 WHERE episode_id IN ${movedIn}`,
    `UPDATE episode SET status = 'open' WHERE status = 'finished' AND id IN ${movedIn}`,
    `DELETE FROM move WHERE file_id IN ${FILES} AND episode_id IN ${movedIn}`,
  ]) {
    study.sql(statement).run({ importId });
  }
}

/** Deletes an unpublished import's answers and items a few at a time, so that no rater's save waits long. */
export function deleteInBatches(study: Study, importId: number): void {
  for (const table of ['answer', 'item']) {
    const ids = study.sql<number>(`SELECT id FROM ${table} WHERE file_id IN ${FILES}`).pluck().all({ importId });
    const remove = study.sql(`DELETE FROM ${table} WHERE id = ?`);
    study.writeInBatches(
      ids,
      (id) => remove.run(id),
      () => {},
    );
  }
}
