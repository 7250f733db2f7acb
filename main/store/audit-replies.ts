import type { Verdict } from '../../shared/nouns/answer.ts';
import type { Study } from './study.ts';

export interface JudgedReply {
  answerId: number;
  itemId: number;
  raterId: number;
  sample: number;
  length: number;
  /** A JSON list. */
  optionOrder: string | null;
  judge: string;
  verdict: Verdict | null;
  reasoning: string | null;
}

/**
 * Every verdict on a reply in words to a question, the judge who came first being first. A reply that gained a new row
 * without changing keeps the verdicts on its earlier rows. `itemsOfAnswers` narrows it to those answers' items.
 */
export function listJudgedReplies(
  study: Study,
  setId: number,
  question: string,
  itemsOfAnswers?: readonly number[],
): JudgedReply[] {
  const among = itemsOfAnswers
    ? 'AND judged.item_id IN (SELECT item_id FROM answer WHERE id IN (SELECT value FROM json_each(?)))'
    : '';
  const select = study.sql<JudgedReply>(`
    SELECT answer.id AS answerId, answer.item_id AS itemId, answer.rater_id AS raterId, answer.sample,
      length(answer.raw) AS length, answer.option_order AS optionOrder, judge.name AS judge, verdict, reasoning
    FROM current_verdict AS verdict
      JOIN answer AS judged ON judged.id = verdict.answer_id
      JOIN current_answer AS answer ON answer.item_id = judged.item_id AND answer.question = judged.question
        AND answer.rater_id = judged.rater_id AND answer.sample = judged.sample AND answer.raw = judged.raw
      JOIN active_item AS item ON item.id = answer.item_id
      JOIN rater AS judge ON judge.id = verdict.judge_id
    WHERE set_id = ? AND answer.question = ? AND answer.raw <> '' ${among} ORDER BY judge.id, verdict.id DESC`);
  return select.all(setId, question, ...(itemsOfAnswers ? [JSON.stringify(itemsOfAnswers)] : []));
}

export function replyText(study: Study, answerId: number): string {
  return study.sql<string>('SELECT raw FROM answer WHERE id = ?').pluck().get(answerId) ?? '';
}

export interface ModelLabel {
  itemId: number;
  judge: string;
  state: 'answered' | 'abstained' | 'unparsed';
  value: string | null;
  optionOrder: string | null;
  raw: string | null;
}

export function hasModelLabels(study: Study, setId: number, question: string): boolean {
  const select = study.sql(`
    SELECT 1 FROM current_answer JOIN item ON item.id = item_id JOIN rater ON rater.id = rater_id
    WHERE set_id = ? AND question = ? AND kind = 'model' AND value IS NOT NULL LIMIT 1`);
  return select.get(setId, question) !== undefined;
}

/**
 * Each model's first sample on each item of a question. With `inEachOrder`, it is the first with each option on top.
 * A reply that only a verdict scores has no label.
 */
export function listModelLabels(study: Study, setId: number, question: string, inEachOrder = false): ModelLabel[] {
  const select = study.sql<ModelLabel>(`
    SELECT item_id AS itemId, rater.name AS judge, state, value, option_order AS optionOrder, raw, min(sample)
    FROM current_answer JOIN active_item AS item ON item.id = item_id JOIN rater ON rater.id = rater_id
    WHERE set_id = ? AND question = ? AND kind = 'model' AND state <> 'skipped' AND (state <> 'answered' OR value IS NOT NULL)
    GROUP BY rater_id, item_id${inEachOrder ? ', option_order ->> 0' : ''} ORDER BY rater_id, min(sample)`);
  return select.all(setId, question);
}
