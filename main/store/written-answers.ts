import type { Verdict } from '../../shared/nouns/answer.ts';
import { FILES } from './import-undo.ts';
import type { Study } from './study.ts';

/** The origin of a set in which people mark written answers. */
export const MARKING_ORIGIN = 'marking';

interface OfQuestion {
  setId: number;
  question: string;
}

const WITH_GOLD =
  'SELECT item_id FROM item_question WHERE set_id = :setId AND question = :question AND gold IS NOT NULL';
const OF_QUESTION = `answer.question = :question AND answer.item_id IN (SELECT id FROM active_item WHERE set_id = :setId)`;

/** Whether a free-text question has a reference answer to mark against, or verdicts that came with an import. */
export function canBeMarked(study: Study, { setId, question }: OfQuestion): boolean {
  const select = study.sql<number>(`
    SELECT EXISTS (${WITH_GOLD}) OR EXISTS (
      SELECT 1 FROM answer WHERE ${OF_QUESTION} AND EXISTS (SELECT 1 FROM live_verdict WHERE answer_id = answer.id))`);
  return select.pluck().get({ setId, question }) === 1;
}

export interface WrittenAnswer {
  id: number;
  itemId: number;
  raterId: number;
  sample: number;
  length: number;
  hasGold: 0 | 1;
}

/** The current answers to a free-text question, people's and models' alike. */
export function listWrittenAnswers(study: Study, { setId, question }: OfQuestion): WrittenAnswer[] {
  const select = study.sql<WrittenAnswer>(`
    SELECT id, item_id AS itemId, rater_id AS raterId, sample, length(coalesce(value, raw, '')) AS length,
      item_id IN (${WITH_GOLD}) AS hasGold
    FROM current_answer AS answer WHERE ${OF_QUESTION} AND state = 'answered' ORDER BY id`);
  return select.all({ setId, question });
}

export function writtenText(study: Study, answerId: number): string {
  return study.sql<string>('SELECT coalesce(value, raw) FROM answer WHERE id = ?').pluck().get(answerId) ?? '';
}

interface JudgesVerdict {
  answerId: number;
  judge: string;
  verdict: Verdict | null;
  reasoning: string | null;
}

/** The judge who came first is first. */
export function listVerdicts(study: Study, { setId, question }: OfQuestion): JudgesVerdict[] {
  const select = study.sql<JudgesVerdict>(`
    SELECT answer_id AS answerId, judge.name AS judge, verdict, reasoning
    FROM current_verdict JOIN answer ON answer.id = answer_id JOIN rater AS judge ON judge.id = judge_id
    WHERE ${OF_QUESTION} ORDER BY judge_id`);
  return select.all({ setId, question });
}

export function linkItemToAnswer(study: Study, itemId: number, answerId: number): void {
  study.sql('INSERT INTO shown_answer VALUES (?, ?)').run(itemId, answerId);
}

const markingItems = (items: string) => `shown_answer AS shown JOIN answer ON answer.id = shown.answer_id
  JOIN ${items} AS item ON item.id = shown.item_id JOIN item_set ON item_set.id = item.set_id AND item_set.content ->> 'origin' = '${MARKING_ORIGIN}'`;
const MARKING_ITEMS = markingItems('active_item');

/** What people who are not excluded have said of each answer that they marked. */
export function listMarks(study: Study, { setId, question }: OfQuestion) {
  const select = study.sql<{ answerId: number; mark: string }>(`
    SELECT shown.answer_id AS answerId, mark.value AS mark FROM ${MARKING_ITEMS}
      JOIN current_answer AS mark ON mark.item_id = item.id JOIN rater ON rater.id = mark.rater_id
    WHERE ${OF_QUESTION} AND mark.value IS NOT NULL AND rater.kind = 'human' AND excluded_because IS NULL`);
  return select.all({ setId, question });
}

/** The item in which each answer is marked, and how many people who are not excluded still have it to do. */
export function listMarkingItems(study: Study, { setId, question }: OfQuestion) {
  const select = study.sql<{ answerId: number; itemId: number; setId: number; open: number }>(`
    SELECT shown.answer_id AS answerId, item.id AS itemId, item.set_id AS setId, coalesce(open, 0) AS open
    FROM ${MARKING_ITEMS} LEFT JOIN (
      SELECT item_id, count(*) AS open FROM assignment JOIN rater ON rater.id = rater_id
      WHERE NOT done AND excluded_because IS NULL GROUP BY item_id
    ) AS awaited ON awaited.item_id = item.id WHERE ${OF_QUESTION}`);
  return select.all({ setId, question });
}

/**
 * Whether a rater's work has come to a card that shows the reference of this item or of one of its family, or they have
 * been sent one in a packet. With `before`, only a card that was dealt before that time counts.
 */
export function hasReachedReference(
  study: Study,
  raterId: number,
  itemId: number,
  question: string,
  before: string | null = null,
): boolean {
  const select = study.sql(`
    SELECT 1 FROM (
      SELECT item_id, draw_id FROM assignment WHERE rater_id = :raterId
        AND (done OR position = (SELECT min(position) FROM assignment WHERE rater_id = :raterId AND done = 0))
      UNION ALL SELECT item_id, draw_id FROM seen_item JOIN assignment USING (rater_id, item_id) WHERE rater_id = :raterId
      UNION ALL SELECT item_id, draw_id FROM seen_item JOIN withdrawn_assignment USING (rater_id, item_id) WHERE rater_id = :raterId
    ) JOIN shown_answer AS shown USING (item_id) JOIN answer ON answer.id = answer_id JOIN draw ON draw.id = draw_id
      JOIN item AS marked ON marked.id = answer.item_id JOIN item AS own ON own.id = :itemId
    WHERE question = :question AND (marked.id = own.id OR marked.family = own.family) AND coalesce(draw.created_at < :before, 1)`);
  return select.get({ raterId, itemId, question, before }) !== undefined;
}

/** Whether people have marked, or are to mark, an answer that came with this import. */
export function hasMarkedAnswers(study: Study, importId: number): boolean {
  const select = study.sql(`
    SELECT 1 FROM ${markingItems('item')} WHERE answer.file_id IN ${FILES} AND (
      EXISTS (SELECT 1 FROM assignment WHERE item_id = item.id) OR EXISTS (SELECT 1 FROM answer AS mark WHERE mark.item_id = item.id))`);
  return select.get({ importId }) !== undefined;
}
