import type { Remark } from '../../shared/nouns/card.ts';
import type { ItemSet } from '../../shared/nouns/set.ts';
import { noteWorkGiven } from './enrolment.ts';
import type { Study } from './study.ts';

export interface Assignment {
  position: number;
  itemId: number;
  roundId: number;
}

const COLUMNS = 'position, item_id AS itemId, draw_id AS roundId';

/** Adds items to the end of a rater's work, in the order given. */
export function appendAssignments(study: Study, raterId: number, roundId: number, itemIds: readonly number[]): void {
  const last = study.sql<number | null>('SELECT max(position) FROM assignment WHERE rater_id = ?').pluck().get(raterId);
  for (const [offset, itemId] of itemIds.entries())
    insertAssignment(study, raterId, { position: (last ?? -1) + 1 + offset, itemId, roundId });
  if (itemIds.length > 0) noteWorkGiven(study, raterId);
}

export function insertAssignment(study: Study, raterId: number, { position, itemId, roundId }: Assignment): void {
  const insert = study.sql('INSERT INTO assignment (rater_id, position, item_id, draw_id) VALUES (?, ?, ?, ?)');
  insert.run(raterId, position, itemId, roundId);
}

export function assignmentAt(study: Study, raterId: number, position: number): Assignment | undefined {
  const select = study.sql<Assignment>(`SELECT ${COLUMNS} FROM assignment WHERE rater_id = ? AND position = ?`);
  return select.get(raterId, position);
}

export function firstOpenAssignment(study: Study, raterId: number): Assignment | undefined {
  const select = study.sql<Assignment>(
    `SELECT ${COLUMNS} FROM assignment INDEXED BY assignment_by_state
    WHERE rater_id = ? AND done = 0 ORDER BY position LIMIT 1`,
  );
  return select.get(raterId);
}

export function listAssignments(study: Study, raterId: number): (Assignment & { setId: number; done: boolean })[] {
  const select = study.sql<Assignment & { setId: number; done: number }>(`
    SELECT ${COLUMNS}, set_id AS setId, done FROM assignment JOIN item ON item.id = item_id
    WHERE rater_id = ? ORDER BY position`);
  return select.all(raterId).map((row) => ({ ...row, done: row.done === 1 }));
}

/** The items that a rater has yet to finish, and then those on which they are waiting for their turn. */
export function unfinishedItemsOf(study: Study, raterId: number): number[] {
  const select = study.sql<number>(`
    SELECT item_id, position FROM assignment WHERE rater_id = :raterId AND NOT done
    UNION ALL SELECT item_id, NULL FROM waiting_turn WHERE rater_id = :raterId ORDER BY position NULLS LAST`);
  return select.pluck().all({ raterId });
}

export function moveAssignment(study: Study, raterId: number, from: number, to: number): void {
  study.sql('UPDATE assignment SET position = ? WHERE rater_id = ? AND position = ?').run(to, raterId, from);
}

/** That leaves a gap in the rater's work. */
export function removeAssignment(study: Study, raterId: number, itemId: number): void {
  study.sql('DELETE FROM assignment WHERE item_id = ? AND rater_id = ?').run(itemId, raterId);
}

/** Takes an item back, or a turn on it, on the record. That leaves a gap in the rater's work. */
export function withdrawAssignment(study: Study, raterId: number, itemId: number): void {
  const theirs = (table: string) =>
    `SELECT rater_id, item_id, draw_id FROM ${table} WHERE item_id = :itemId AND rater_id = :raterId`;
  const insert = study.sql(`
    INSERT OR REPLACE INTO withdrawn_assignment (rater_id, item_id, draw_id)
    ${theirs('assignment')} UNION ALL ${theirs('waiting_turn')}`);
  insert.run({ itemId, raterId });
  removeAssignment(study, raterId, itemId);
}

/** Takes back all that is unfinished in a round, and returns the raters in whose work that leaves gaps, with their items. */
export function withdrawWithRound(study: Study, roundId: number): Map<number, { itemId: number }[]> {
  const insert = study.sql<{ raterId: number; itemId: number }>(`
    INSERT OR REPLACE INTO withdrawn_assignment (rater_id, item_id, draw_id, with_round)
    SELECT rater_id, item_id, draw_id, 1 FROM assignment WHERE draw_id = :roundId AND NOT done
    UNION ALL SELECT rater_id, item_id, draw_id, 1 FROM waiting_turn WHERE draw_id = :roundId
    RETURNING rater_id AS raterId, item_id AS itemId`);
  const taken = insert.all({ roundId });
  study.sql('DELETE FROM assignment WHERE draw_id = ? AND NOT done').run(roundId);
  return Map.groupBy(taken, ({ raterId }) => raterId);
}

/** Forgets what was taken back with a round, and returns it to be given again. A rater may have met its family since. */
export function reclaimWithRound(study: Study, roundId: number): Map<number, { itemId: number }[]> {
  const remove = study.sql<{ raterId: number; itemId: number }>(`
    DELETE FROM withdrawn_assignment AS withdrawn
    WHERE draw_id = :roundId AND with_round AND item_id NOT IN retired_item AND (rater_id, item_id) NOT IN (
      SELECT rater_id, item_id FROM assignment
      UNION ALL SELECT rater_id, sibling.id FROM assignment JOIN item ON item.id = item_id JOIN item AS sibling USING (family)
      WHERE draw_id > :roundId AND NOT (SELECT request ->> 'relaxFamilies' FROM draw WHERE id = draw_id))
    RETURNING rater_id AS raterId, item_id AS itemId`);
  return Map.groupBy(remove.all({ roundId }), ({ raterId }) => raterId);
}

export function hasAnswered(study: Study, raterId: number, itemId: number): boolean {
  const select = study.sql('SELECT 1 FROM current_answer WHERE item_id = ? AND +rater_id = ?');
  return select.get(itemId, raterId) !== undefined;
}

/** Whether the rater has ever answered the item or remarked on it, or has had it in a packet. */
export function hasBegun(study: Study, raterId: number, itemId: number): boolean {
  const select = study.sql(`
    SELECT 1 FROM live_answer WHERE item_id = :itemId AND +rater_id = :raterId
    UNION ALL SELECT 1 FROM remark WHERE item_id = :itemId AND rater_id = :raterId
    UNION ALL SELECT 1 FROM seen_item WHERE item_id = :itemId AND rater_id = :raterId`);
  return select.get({ itemId, raterId }) !== undefined;
}

/** What may have left the rater's work while it was on their screen, through no fault of theirs or of the item. */
export function listSparedItems(study: Study, raterId: number): Omit<Assignment, 'position'>[] {
  const select = study.sql<Omit<Assignment, 'position'>>(`
    SELECT item_id AS itemId, draw_id AS roundId FROM waiting_turn WHERE rater_id = :raterId
    UNION ALL SELECT item_id, draw_id FROM withdrawn_assignment WHERE rater_id = :raterId AND with_round`);
  return select.all({ raterId });
}

interface DealtItem {
  itemId: number;
  key: string;
  setId: number;
  raterId: number;
  roundId: number;
  /** `withdrawn` if it was taken back, its rater was excluded before doing it, or the item was settled without them. */
  state: 'open' | 'done' | 'withdrawn';
}

export function iterateAssignments(study: Study): Iterable<DealtItem> {
  const select = study.sql<DealtItem>(`
    SELECT item.id AS itemId, key, set_id AS setId, rater_id AS raterId, draw_id AS roundId, state FROM (
      SELECT rater_id, item_id, draw_id, position,
        CASE WHEN done THEN 'done' WHEN excluded_because IS NULL THEN 'open' ELSE 'withdrawn' END AS state
      FROM assignment JOIN rater ON rater.id = rater_id
      UNION ALL
      SELECT rater_id, item_id, withdrawn.draw_id, NULL, 'withdrawn' FROM withdrawn_assignment AS withdrawn
      LEFT JOIN assignment USING (rater_id, item_id) WHERE position IS NULL
      UNION ALL
      SELECT rater_id, item_id, draw_id, NULL, iif(isAnswered, 'done', 'withdrawn') FROM (
        SELECT *, EXISTS (
          SELECT 1 FROM current_answer AS answer WHERE answer.item_id = turn.item_id AND +answer.rater_id = turn.rater_id
        ) AS isAnswered FROM waiting_turn AS turn JOIN draw_item USING (item_id, draw_id)
      ) WHERE needed = 0 OR isAnswered
    ) JOIN live_item AS item ON item.id = item_id
    ORDER BY draw_id, rater_id, position NULLS LAST, key`);
  return select.iterate();
}

/** Returns whether the item is in the rater's work. */
export function markAssignment(study: Study, raterId: number, itemId: number, done: boolean): boolean {
  const update = study.sql('UPDATE assignment SET done = ? WHERE item_id = ? AND rater_id = ?');
  return update.run(Number(done), itemId, raterId).changes > 0;
}

/** Asked at every save, so it counts only what is done: a rater's positions run from 0 with no gaps. */
export function countAssigned(study: Study, raterId: number): number {
  const select = study.sql<number | null>('SELECT max(position) + 1 FROM assignment WHERE rater_id = ?');
  return select.pluck().get(raterId) ?? 0;
}

export function progressOf(study: Study, raterId: number): { done: number; total: number } {
  const done = study
    .sql<number>('SELECT count(*) FROM assignment WHERE rater_id = ? AND done = 1')
    .pluck()
    .get(raterId);
  return { done: done ?? 0, total: countAssigned(study, raterId) };
}

export type RemarkText = Omit<Remark, 'position'>;

export function saveRemark(
  study: Study,
  raterId: number,
  itemId: number,
  { note, flagged }: RemarkText,
  at = new Date().toISOString(),
): void {
  const upsert = study.sql('INSERT OR REPLACE INTO remark VALUES (?, ?, ?, ?, ?)');
  upsert.run(itemId, raterId, note, Number(flagged), at);
}

/** When the rater last changed their remark on an item, even to clear it. */
export function remarkedAt(study: Study, raterId: number, itemId: number): string | undefined {
  return study
    .sql<string>('SELECT updated_at FROM remark WHERE item_id = ? AND rater_id = ?')
    .pluck()
    .get(itemId, raterId);
}

export function remarksOnItem(study: Study, itemId: number): (RemarkText & { raterId: number })[] {
  const select = study.sql<{ raterId: number; note: string; flagged: number }>(
    "SELECT rater_id AS raterId, note, flagged FROM remark WHERE item_id = ? AND (flagged OR note <> '')",
  );
  return select.all(itemId).map((row) => ({ ...row, flagged: row.flagged === 1 }));
}

/** Reopens a set's finished assignments that have no response to a required question. */
export function reopenUnanswered(study: Study, set: ItemSet): void {
  const update = study.sql(`
    UPDATE assignment SET done = 0 WHERE done AND item_id IN (SELECT id FROM item WHERE set_id = ?) AND NOT EXISTS (
      SELECT 1 FROM current_answer AS answer
      WHERE answer.item_id = assignment.item_id AND +answer.rater_id = assignment.rater_id AND question = ?)`);
  for (const { id, optional } of set.questions) if (!optional) update.run(set.id, id);
}

/** Closes a set's open assignments that have a response to every required question, however it came. */
export function closeAnswered(study: Study, set: ItemSet): void {
  const responses = `
    SELECT question FROM current_answer AS answer
    WHERE answer.item_id = assignment.item_id AND +answer.rater_id = assignment.rater_id`;
  const update = study.sql(`
    UPDATE assignment SET done = 1 WHERE NOT done AND (SELECT set_id FROM item WHERE id = assignment.item_id) = ?
      AND EXISTS (${responses}) AND NOT EXISTS (SELECT 1 FROM json_each(?) AS required WHERE required.value NOT IN (${responses}))`);
  update.run(set.id, JSON.stringify(set.questions.flatMap(({ id, optional }) => (optional ? [] : id))));
}
