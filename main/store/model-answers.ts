import type { AnswerKey, AnswerState } from '../../shared/nouns/answer.ts';
import type { Question } from '../../shared/nouns/question.ts';
import type { Study } from './study.ts';

const OF_SET = 'item_id IN (SELECT id FROM active_item WHERE set_id = ?)';

/** A set's items, beginning with those that were drawn or that people have answered. */
export function itemsPeopleFirst(study: Study, setId: number): { id: number; forPeople: 0 | 1 }[] {
  const select = study.sql<{ id: number; forPeople: 0 | 1 }>(`
    SELECT id, id IN (
      SELECT item_id FROM draw_item
      UNION SELECT item_id FROM live_answer WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model')
    ) AS forPeople FROM active_item WHERE set_id = ? ORDER BY forPeople DESC, id`);
  return select.all(setId);
}

type Given = Omit<AnswerKey, 'raterId'> & { state: AnswerState };

export function answersGivenIn(study: Study, setId: number, raterId: number): Given[] {
  const select = study.sql<Given>(
    `SELECT item_id AS itemId, question, sample, state FROM current_answer WHERE rater_id = ? AND +${OF_SET}`,
  );
  return select.all(raterId, setId);
}

/** How many of a set's items a rater has answered, and the fewest and most samples that one of them has. */
export function countSamples(study: Study, setId: number, raterId: number) {
  const select = study.sql<{ items: number; least: number; most: number }>(`
    SELECT count(*) AS items, coalesce(min(samples), 0) AS least, coalesce(max(samples), 0) AS most FROM (
      SELECT count(DISTINCT sample) AS samples FROM current_answer
      WHERE rater_id = ? AND +item_id IN (SELECT id FROM live_item WHERE set_id = ?) GROUP BY item_id)`);
  return select.get(raterId, setId)!;
}

/** The option orders that were shown on a question, as JSON lists: people's, then simulated raters'. */
export function ordersShown(study: Study, itemId: number, question: string): string[] {
  const select = study.sql<string>(`
    SELECT option_order FROM current_answer JOIN rater ON rater.id = +rater_id
    WHERE item_id = ? AND question = ? AND kind <> 'model' AND option_order IS NOT NULL ORDER BY kind, rater.id`);
  return select.pluck().all(itemId, question);
}

export function markUnjudgeable(study: Study, answerId: number): void {
  study.sql('INSERT INTO unjudgeable_answer VALUES (?)').run(answerId);
}

type FreeAnswer = AnswerKey & { judged: 0 | 1; unparsed: 0 | 1 };

/** People's and models' whole answers in words that have no label, on items with a gold, and what this judge has made of each. */
export function listFreeAnswers(study: Study, setId: number, { id, kind }: Question, judgeId: number): FreeAnswer[] {
  const isFree = kind === 'text' ? "state = 'answered'" : "value IS NULL AND state IN ('unparsed', 'answered')";
  const select = study.sql<FreeAnswer>(`
    SELECT item_id AS itemId, rater_id AS raterId, question, sample, verdict.id IS NOT NULL AS judged,
      verdict.id IS NOT NULL AND verdict.verdict IS NULL AS unparsed
    FROM active_answer AS answer LEFT JOIN current_verdict AS verdict ON answer_id = answer.id AND judge_id = ?
      AND (verdict.verdict IS NOT NULL OR given IS NULL)
    WHERE question = ? AND ${isFree} AND trim(coalesce(value, raw), char(9, 10, 13, 32)) <> ''
      AND answer.id NOT IN unjudgeable_answer
      AND item_id IN (SELECT item_id FROM item_question WHERE set_id = ? AND question = ? AND gold IS NOT NULL)`);
  return select.all(judgeId, id, setId, id);
}
