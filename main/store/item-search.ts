import type { Study } from './study.ts';

/** A line of the item list. */
export interface ItemLine {
  id: number;
  key: string;
  setId: number;
  excerpt: string;
  gold: string | null;
  peopleAnswers: number;
  flags: number;
  retired: 0 | 1;
}

export function itemLines(study: Study, ids: readonly number[]): ItemLine[] {
  const select = study.sql<ItemLine>(`
    SELECT item.id, item.key, set_id AS setId, item.id IN retired_item AS retired,
      (SELECT group_concat(gold, ' / ') FROM item_question WHERE item_id = item.id) AS gold,
      substr(coalesce(blocks ->> '$[0].text', blocks ->> '$[0].lines[0].text', blocks ->> '$[0].facts[0].value',
        blocks ->> '$[0].texts[0][0].text', blocks ->> '$[0].texts[0]', ''), 1, 200) AS excerpt,
      (SELECT count(DISTINCT rater_id) FROM current_answer JOIN rater ON rater.id = rater_id
        WHERE item_id = item.id AND kind <> 'model' AND state <> 'skipped') AS peopleAnswers,
      (SELECT count(*) FROM remark WHERE item_id = item.id AND (flagged OR note <> '')) AS flags
    FROM json_each(?) AS wanted JOIN live_item AS item ON item.id = wanted.value ORDER BY wanted.key`);
  return select.all(JSON.stringify(ids));
}

const ITEMS_WITH = {
  drawn: 'SELECT item_id FROM draw_item',
  answered: "SELECT item_id FROM current_answer WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model')",
  retired: 'SELECT item_id FROM retired_item',
  flagged: "SELECT item_id FROM remark WHERE flagged OR note <> ''",
};

export function itemsThatAre(study: Study, status: keyof typeof ITEMS_WITH): Set<number> {
  return new Set(study.sql<number>(ITEMS_WITH[status]).pluck().all());
}
