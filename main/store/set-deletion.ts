import type { Retirable } from './retirement.ts';
import type { Study } from './study.ts';

const ITEMS = '(SELECT id FROM item WHERE set_id = :setId)';

/** Whether an item, or any of a set's, has gone out in a packet or to another tool, from where answers may yet come. */
export function wasSentOut(study: Study, { setId, itemId }: Retirable): boolean {
  const select = study.sql(`
    SELECT 1 FROM (SELECT item_id FROM seen_item UNION ALL SELECT item_id FROM handout) CROSS JOIN item ON item.id = item_id
    WHERE set_id = :setId AND coalesce(item_id = :itemId, 1)`);
  return select.get({ setId, itemId }) !== undefined;
}

/** Whether anything has been said of a set's items, or may still come back. */
export function hasWorkOnSet(study: Study, setId: number): boolean {
  const onItems = ['answer', 'remark', 'ruling'].map(
    (table) => `EXISTS (SELECT 1 FROM ${table} WHERE item_id IN ${ITEMS})`,
  );
  const select = study.sql<number>(`
    SELECT ${onItems.join(' OR ')} OR EXISTS (
      SELECT 1 FROM screening_item WHERE set_id = :setId
        AND (id IN (SELECT screening_id FROM screening_answer) OR EXISTS (SELECT 1 FROM packet)))`);
  return select.pluck().get({ setId }) === 1 || wasSentOut(study, { setId, itemId: null });
}

/** Deletes a set with its items and its part in any round. Returns the raters in whose work that leaves gaps. */
export function deleteSetRows(study: Study, setId: number): Set<number> {
  const unassign = study.sql<number>(`DELETE FROM assignment WHERE item_id IN ${ITEMS} RETURNING rater_id`);
  const raterIds = new Set(unassign.pluck().all({ setId }));
  const drewIt = `EXISTS (SELECT 1 FROM json_each(request, '$.sets') WHERE value ->> 'setId' = :setId)`;
  for (const statement of [
    `DELETE FROM turn WHERE item_id IN ${ITEMS}`,
    `DELETE FROM draw_item WHERE item_id IN ${ITEMS}`,
    `DELETE FROM draw WHERE ${drewIt} AND id NOT IN (SELECT draw_id FROM draw_item)`,
    `UPDATE draw SET request = json_set(request, '$.sets', json((
      SELECT json_group_array(json(value)) FROM json_each(request, '$.sets') WHERE value ->> 'setId' <> :setId))) WHERE ${drewIt}`,
    `DELETE FROM import_change WHERE iif(kind = 'set', row_id = :setId, row_id IN ${ITEMS})`,
    'DELETE FROM item WHERE set_id = :setId',
    'DELETE FROM item_set WHERE id = :setId',
  ]) {
    study.sql(statement).run({ setId });
  }
  return raterIds;
}
