import type { Study } from './study.ts';

/** An item or, with none, its whole set. */
export interface Retirable {
  setId: number;
  itemId: number | null;
}

const IN_FORCE = 'set_id = :setId AND item_id IS :itemId AND restored_at IS NULL';

/** Whether it was retired by itself, and not with something that it belongs to. */
export const isRetiredItself = (study: Study, { setId, itemId }: Retirable): boolean =>
  study.sql(`SELECT 1 FROM retirement WHERE ${IN_FORCE}`).get({ setId, itemId }) !== undefined;

export function setRetired(study: Study, { setId, itemId }: Retirable, retired: boolean): void {
  const statement = retired
    ? 'INSERT INTO retirement (set_id, item_id, retired_at) VALUES (:setId, :itemId, :at)'
    : `UPDATE retirement SET restored_at = :at WHERE ${IN_FORCE}`;
  study.sql(statement).run({ setId, itemId, at: new Date().toISOString() });
}

/** Items that are dealt to nobody and enter no result: those retired by themselves or with their set. */
export const retiredItems = (study: Study): Set<number> =>
  new Set(study.sql<number>('SELECT item_id FROM retired_item').pluck().all());

/** Items that a round drawn at this time could not have taken: they were retired, or have since replaced one. */
export function itemsUnavailableAt(study: Study, time: string): Set<number> {
  const select = study.sql<number>(`
    SELECT item_id FROM retirement WHERE item_id IS NOT NULL AND retired_at < :time AND coalesce(restored_at > :time, 1)
    UNION SELECT item_id FROM amendment WHERE kind = 'new item' AND at > :time`);
  return new Set(select.pluck().all({ time }));
}

interface PausedWork {
  raterId: number;
  itemId: number;
  roundId: number;
}

const COLUMNS = 'rater_id AS raterId, item_id AS itemId, draw_id AS roundId';

/** Notes the unfinished assignments of retired items, and returns them to be withdrawn. */
export function pauseRetiredWork(study: Study): PausedWork[] {
  const insert = study.sql<PausedWork>(`
    INSERT OR REPLACE INTO paused_assignment (rater_id, item_id, draw_id)
    SELECT rater_id, item_id, draw_id FROM assignment WHERE NOT done AND item_id IN retired_item
    ORDER BY rater_id, position RETURNING ${COLUMNS}`);
  return insert.all();
}

/** Forgets the paused work of items that are back, and returns what of it can be given to the same raters again. */
export function takePausedWork(study: Study): PausedWork[] {
  const select = study.sql<PausedWork>(`
    SELECT ${COLUMNS} FROM paused_assignment AS paused JOIN rater ON rater.id = rater_id
    WHERE item_id NOT IN retired_item AND excluded_because IS NULL AND rater_id NOT IN (SELECT rater_id FROM participant)
      AND draw_id IN (SELECT id FROM draw WHERE state = 'open') AND NOT EXISTS (
      SELECT 1 FROM assignment WHERE assignment.item_id = paused.item_id AND assignment.rater_id = paused.rater_id)
    ORDER BY paused.id`);
  const work = select.all();
  study.sql('DELETE FROM paused_assignment WHERE item_id NOT IN retired_item').run();
  return work;
}
