import { UserError } from '../../shared/errors.ts';
import { ScreeningContent, type ScreeningItem, type ScreeningRole } from '../../shared/people/protocol.ts';
import { erasedItems } from './episode-items.ts';
import type { Study } from './study.ts';

type Row = Pick<ScreeningItem, 'id' | 'role' | 'setId'> & { content: string };

const toItem = ({ content, ...row }: Row): ScreeningItem => ({
  ...ScreeningContent.parse(JSON.parse(content)),
  ...row,
});

export function screeningIds(study: Study, role: ScreeningRole): number[] {
  return study
    .sql<number>(
      'SELECT id FROM screening_item WHERE role = ? AND NOT retired AND set_id NOT IN retired_set ORDER BY id',
    )
    .pluck()
    .all(role);
}

export const screeningIdsOfSet = (study: Study, setId: number): number[] =>
  study.sql<number>('SELECT id FROM screening_item WHERE set_id = ?').pluck().all(setId);

/** Finds a retired one too, since it may still be in someone's work. */
export function getScreeningItem(study: Study, id: number): ScreeningItem {
  const row = study.sql<Row>('SELECT id, role, set_id AS setId, content FROM screening_item WHERE id = ?').get(id);
  if (!row) throw new UserError('not-found', 'That item is not in this study.');
  return toItem(row);
}

const contentText = (content: ScreeningContent) => JSON.stringify(ScreeningContent.parse(content));

export function insertScreeningItem(
  study: Study,
  item: Omit<ScreeningItem, 'id'>,
  copyOf: number | null = null,
): number {
  const insert = study.sql('INSERT INTO screening_item (role, set_id, copy_of, content) VALUES (?, ?, ?, ?)');
  return Number(insert.run(item.role, item.setId, copyOf, contentText(item)).lastInsertRowid);
}

export function updateScreeningItem(study: Study, item: ScreeningItem): void {
  study.sql('UPDATE screening_item SET content = ? WHERE id = ?').run(contentText(item), item.id);
}

export function retireScreeningItem(study: Study, id: number, retired = true): void {
  study.sql('UPDATE screening_item SET retired = ? WHERE id = ?').run(Number(retired), id);
}

/** Items that raters meet as screening items, with the rest of their families, and erased episodes. No round may take them. */
export function heldOutItems(study: Study): Set<number> {
  const select = study.sql<number>(`
    WITH copied AS (
      SELECT item.id, family FROM screening_item JOIN item ON item.id = copy_of
      WHERE NOT retired OR EXISTS (SELECT 1 FROM packet) OR screening_item.id IN (SELECT screening_id FROM screening_answer))
    SELECT id FROM copied UNION SELECT id FROM item WHERE family IN (SELECT family FROM copied)`);
  return new Set(select.pluck().all()).union(erasedItems(study));
}

/** Items that have been drawn or that a person has answered, with the rest of their families. */
export function itemsInUse(study: Study): Set<number> {
  const select = study.sql<number>(`
    WITH used AS (
      SELECT id, family FROM item WHERE id IN (
        SELECT item_id FROM draw_item
        UNION SELECT item_id FROM answer WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model')))
    SELECT id FROM used UNION SELECT id FROM item WHERE family IN (SELECT family FROM used)`);
  return new Set(select.pluck().all());
}

export interface PlacedCheck {
  screeningId: number;
  /** The position of the assignment that it comes before. */
  before: number;
  done: boolean;
}

/** In the order in which the rater meets them. */
export function checksPlacedFor(study: Study, raterId: number): PlacedCheck[] {
  const select = study.sql<{ screeningId: number; before: number; done: number }>(`
    SELECT screening_id AS screeningId, before_position AS before, done FROM placed_check
    WHERE rater_id = ?`);
  // Asked at every save, and SQLite takes longer to set up a sort than to do the rest.
  const checks = select.all(raterId).sort((a, b) => a.before - b.before || a.screeningId - b.screeningId);
  return checks.map((row) => ({ ...row, done: row.done === 1 }));
}

export function placeCheck(study: Study, raterId: number, screeningId: number, before: number): void {
  const upsert = study.sql(`
    INSERT INTO placed_check (rater_id, screening_id, before_position) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET before_position = excluded.before_position`);
  upsert.run(raterId, screeningId, before);
}

export function markCheck(study: Study, raterId: number, screeningId: number, done: boolean): void {
  const update = study.sql('UPDATE placed_check SET done = ? WHERE rater_id = ? AND screening_id = ?');
  update.run(Number(done), raterId, screeningId);
}

export function removeCheck(study: Study, raterId: number, screeningId: number): void {
  study.sql('DELETE FROM placed_check WHERE rater_id = ? AND screening_id = ?').run(raterId, screeningId);
}
