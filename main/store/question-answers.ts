import type { MeasuredQuestion } from '../../shared/analysis/measured-question.ts';
import type { AnswerState } from '../../shared/nouns/answer.ts';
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
export function loadExposures(study: Study): Map<number, Map<number, number>> {
  const select = study.sql<[raterId: number, itemId: number, exposure: number]>(`
    SELECT rater_id, item_id, row_number() OVER (PARTITION BY rater_id, coalesce(cluster, -item_id) ORDER BY place) - 1
    FROM (
      SELECT rater_id, item_id, min(position) AS place FROM live_answer
      WHERE position IS NOT NULL AND rater_id IN (SELECT id FROM rater WHERE kind <> 'model')
      GROUP BY rater_id, item_id
    ) JOIN item ON item.id = item_id`);
  const exposures = new Map<number, Map<number, number>>();
  for (const [raterId, itemId, exposure] of select.raw().iterate()) {
    exposures.set(raterId, (exposures.get(raterId) ?? new Map<number, number>()).set(itemId, exposure));
  }
  return exposures;
}

/** The current answers to one question, item by item, with the most that there can be. */
export function answersTo(study: Study, { setId, question }: MeasuredQuestion) {
  const ofQuestion = 'question = ? AND item_id IN (SELECT id FROM active_item WHERE set_id = ?)';
  const select = study.sql<AnswerColumns>(`
    SELECT item_id, rater_id, state, value, option_order, active_ms, id,
      CASE WHEN value IS NULL AND state = 'answered' THEN (
        SELECT json_group_array(verdict ORDER BY judge_id) FROM current_verdict
        WHERE answer_id = answer.id AND verdict IS NOT NULL
      ) END
    FROM current_answer AS answer WHERE ${ofQuestion} ORDER BY item_id`);
  return {
    most: study.sql<number>(`SELECT count(*) FROM answer WHERE ${ofQuestion}`).pluck().get(question, setId) ?? 0,
    rows: () => select.raw().iterate(question, setId),
  };
}
