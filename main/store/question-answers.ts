import type { MeasuredQuestion } from '../../shared/analysis/measured-question.ts';
import type { AnswerState } from '../../shared/nouns/answer.ts';
import { IS_PANEL_ANSWER } from './answers.ts';
import { keptUntilChanged } from './kept.ts';
import type { Study } from './study.ts';

export type AnswerColumns = [
  itemId: number,
  raterId: number,
  state: AnswerState,
  value: string | null,
  optionOrder: string | null,
  activeMs: number | null,
  answerId: number,
  /** For a reply with no label: a JSON list of its verdicts, in the order of the judges' ids. */
  verdicts: string | null,
];

/** For each rater and item, how many items of its cluster came earlier in that rater's work. */
export const loadExposures = keptUntilChanged((study): Map<number, Map<number, number>> => {
  const select = study.sql<[raterId: number, itemId: number, exposure: number]>(`
    SELECT rater_id, item_id, row_number() OVER (PARTITION BY rater_id, coalesce(cluster, -item_id) ORDER BY place) - 1
    FROM (
      SELECT rater_id, item_id, min(position) AS place FROM live_answer AS answer
      WHERE position IS NOT NULL AND ${IS_PANEL_ANSWER}
      GROUP BY rater_id, item_id
    ) JOIN item ON item.id = item_id`);
  const exposures = new Map<number, Map<number, number>>();
  for (const [raterId, itemId, exposure] of select.raw().iterate()) {
    exposures.set(raterId, (exposures.get(raterId) ?? new Map<number, number>()).set(itemId, exposure));
  }
  return exposures;
});

const ITEMS_OF_SET = 'SELECT id FROM active_item WHERE set_id = :setId';

const itemsOfPanels = keptUntilChanged((study) => {
  const select = study.sql<[setId: number, itemIds: string]>(`
    SELECT set_id, json_group_array(id) FROM active_item
    WHERE id IN (SELECT item_id FROM answer WHERE ${IS_PANEL_ANSWER}) GROUP BY set_id`);
  return new Map(select.raw().all());
});

/**
 * The current answers to one question, item by item, with the most that there can be. With `onPanelItems`, only those on
 * items that a person or a simulated rater answered.
 */
export function answersTo(study: Study, { setId, question }: MeasuredQuestion, onPanelItems = false) {
  const items = onPanelItems ? 'SELECT value FROM json_each(:itemIds)' : ITEMS_OF_SET;
  const ofQuestion = `question = :question AND item_id IN (${items})`;
  const asked = onPanelItems ? { question, itemIds: itemsOfPanels(study).get(setId) ?? '[]' } : { question, setId };
  // An item's answers come as one text, which costs half as much as a row for each. Whether an answer is the current one
  // is asked only on items where someone has answered twice.
  const select = study.sql<string>(`
    WITH changed AS MATERIALIZED (
      SELECT item_id FROM answer WHERE ${ofQuestion} GROUP BY item_id, rater_id, sample HAVING count(*) > 1)
    SELECT json_group_array(json_array(item_id, rater_id, state, value, option_order, active_ms, id,
      CASE WHEN value IS NULL AND state = 'answered' THEN (
        SELECT '' || json_group_array(verdict ORDER BY judge_id) FROM current_verdict
        WHERE answer_id = answer.id AND verdict IS NOT NULL
      ) END))
    FROM live_answer AS answer WHERE ${ofQuestion} AND state <> 'cleared'
      AND (item_id NOT IN changed OR EXISTS (SELECT 1 FROM current_answer AS latest WHERE latest.id = answer.id))
    GROUP BY item_id`);
  return {
    most: study.sql<number>(`SELECT count(*) FROM answer WHERE ${ofQuestion}`).pluck().get(asked) ?? 0,
    byItem: () => Iterator.from(select.pluck().iterate(asked)).map((text) => JSON.parse(text) as AnswerColumns[]),
  };
}

/** Counts answers that were replaced or cleared too. */
export function hasEverAnswered(study: Study, { setId, question }: MeasuredQuestion, raterId: number): boolean {
  const select = study.sql(`
    SELECT 1 FROM answer INDEXED BY answer_by_key
    WHERE question = :question AND item_id IN (${ITEMS_OF_SET}) AND rater_id = :raterId LIMIT 1`);
  return select.get({ setId, question, raterId }) !== undefined;
}
