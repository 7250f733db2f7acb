import type { Study } from './study.ts';

const ITEMS = '(SELECT id FROM item WHERE set_id = :setId)';

/** Whether anything has been said of a set's items, or may still come back from a packet or another tool. */
export function hasWorkOnSet(study: Study, setId: number): boolean {
  const onItems = ['answer', 'remark', 'ruling', 'seen_item', 'handout'].map(
    (table) => `EXISTS (SELECT 1 FROM ${table} WHERE item_id IN ${ITEMS})`,
  );
  const select = study.sql<number>(`
    SELECT ${onItems.join(' OR ')} OR EXISTS (
      SELECT 1 FROM screening_item WHERE set_id = :setId
        AND (id IN (SELECT screening_id FROM screening_answer) OR EXISTS (SELECT 1 FROM packet)))`);
  return select.pluck().get({ setId }) === 1;
}

/** Deletes a set with its items and its part in any round. Returns the raters in whose work that leaves gaps. */
export function deleteSetRows(study: Study, setId: number): Set<number> {
  const unassign = study.sql<number>(`DELETE FROM assignment WHERE item_id IN ${ITEMS} RETURNING rater_id`);
  const raterIds = new Set(unassign.pluck().all({ setId }));
  const drewIt = `EXISTS (SELECT 1 FROM json_each(request, '$.sets') WHERE value ->> 'setId' = :setId)`;
  for (const statement of [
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
