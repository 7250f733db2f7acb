import { type AnswerKey, type AnswerRow, TextList, type Verdict } from '../../shared/nouns/answer.ts';
import type { FilePlace } from './items.ts';
import type { Study } from './study.ts';

export type StoredAnswer = AnswerRow & { id: number; fileId: number | null; fileRow: number | null };
type Row = Omit<StoredAnswer, 'optionOrder' | 'abstainOffered'> & {
  optionOrder: string | null;
  abstainOffered: number;
};

const COLUMNS = `id, uid, item_id AS itemId, rater_id AS raterId, question, sample, sequence, device, state, value,
  position, active_ms AS activeMs, told_credit AS toldCredit, option_order AS optionOrder, source,
  abstain_offered AS abstainOffered, created_at AS createdAt, raw, guidelines, file_id AS fileId, file_row AS fileRow`;

const toAnswer = (row: Row): StoredAnswer => ({
  ...row,
  abstainOffered: row.abstainOffered === 1,
  optionOrder: row.optionOrder === null ? null : TextList.parse(JSON.parse(row.optionOrder)),
});

/** Adds a row to the log, and returns its id. A row whose uid is already there is not added again, and gives null. */
export function insertAnswer(study: Study, answer: AnswerRow, from?: FilePlace): number | null {
  const insert = study.sql(`
    INSERT INTO answer (uid, item_id, rater_id, question, sample, sequence, device, state, value, position, active_ms,
      told_credit, abstain_offered, option_order, source, created_at, raw, guidelines, file_id, file_row)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (uid) WHERE uid IS NOT NULL DO NOTHING`);
  const { changes, lastInsertRowid } = insert.run(
    answer.uid,
    answer.itemId,
    answer.raterId,
    answer.question,
    answer.sample,
    answer.sequence,
    answer.device,
    answer.state,
    answer.value,
    answer.position,
    answer.activeMs,
    answer.toldCredit,
    Number(answer.abstainOffered),
    answer.optionOrder && JSON.stringify(answer.optionOrder),
    answer.source,
    answer.createdAt,
    answer.raw,
    answer.guidelines ?? null,
    from?.fileId ?? null,
    from?.row ?? null,
  );
  return changes === 0 ? null : Number(lastInsertRowid);
}

export function answersOnItem(study: Study, itemId: number): StoredAnswer[] {
  const select = study.sql<Row>(`SELECT ${COLUMNS} FROM current_answer WHERE item_id = ? ORDER BY rater_id, sample`);
  return select.all(itemId).map(toAnswer);
}

export function answersByRaterOnItem(study: Study, raterId: number, itemId: number): StoredAnswer[] {
  // The plus keeps SQLite to the item's few rows, and off the rater's thousands.
  const select = study.sql<Row>(`SELECT ${COLUMNS} FROM current_answer WHERE item_id = ? AND +rater_id = ?`);
  return select.all(itemId, raterId).map(toAnswer);
}

/** Every row ever written on an item, changes and undos included, with the one that counts last. */
export function answerHistory(study: Study, itemId: number): StoredAnswer[] {
  const select = study.sql<Row>(`SELECT ${COLUMNS} FROM live_answer WHERE item_id = ? ORDER BY sequence, device`);
  return select.all(itemId).map(toAnswer);
}

export function lastSequenceOf(study: Study, raterId: number): number {
  return study.sql<number | null>('SELECT max(sequence) FROM answer WHERE rater_id = ?').pluck().get(raterId) ?? 0;
}

export interface StoredVerdict {
  answerId: number;
  judgeId: number;
  /** Null where the judge's reply could not be read. */
  verdict: Verdict | null;
  reasoning: string | null;
}

export function insertVerdict(study: Study, row: StoredVerdict, from?: FilePlace): void {
  const insert = study.sql(
    'INSERT INTO verdict (answer_id, judge_id, verdict, reasoning, file_id, file_row) VALUES (?, ?, ?, ?, ?, ?)',
  );
  insert.run(row.answerId, row.judgeId, row.verdict, row.reasoning, from?.fileId ?? null, from?.row ?? null);
}

/** `given` is what the judge said, where a corrected gold has since rescored it. */
type RescorableVerdict = StoredVerdict & { given: Verdict | null };

/** Each judge's latest verdict on an answer. The judge who came first is first, and is the one that scores it. */
export function verdictsOn(study: Study, answerId: number): RescorableVerdict[] {
  const select = study.sql<RescorableVerdict>(`
    SELECT answer_id AS answerId, judge_id AS judgeId, verdict, reasoning, given FROM current_verdict
    WHERE answer_id = ? ORDER BY judge_id`);
  return select.all(answerId);
}

/** The judge's latest row on an answer that gives this verdict. */
export function verdictIdOf(study: Study, answerId: number, judgeId: number, verdict: Verdict | null): number | null {
  const select = study.sql<number | null>(
    'SELECT max(id) FROM live_verdict WHERE answer_id = ? AND judge_id = ? AND coalesce(given, verdict) IS ?',
  );
  return select.pluck().get(answerId, judgeId, verdict) ?? null;
}

/** Every row ever written under one key, with the one that counts last. */
export function historyOf(study: Study, { itemId, question, raterId, sample }: AnswerKey): StoredAnswer[] {
  const select = study.sql<Row>(`
    SELECT ${COLUMNS} FROM live_answer WHERE item_id = ? AND question = ? AND rater_id = ? AND sample = ?
    ORDER BY sequence, device`);
  return select.all(itemId, question, raterId, sample).map(toAnswer);
}

/** The ids of the item's questions that have an answer. */
export function answeredQuestions(study: Study, itemId: number, among: 'current' | 'live' = 'current'): string[] {
  return study.sql<string>(`SELECT DISTINCT question FROM ${among}_answer WHERE item_id = ?`).pluck().all(itemId);
}

/** Every current answer in the study, an item at a time. */
export function* iterateAnswers(study: Study): Generator<StoredAnswer> {
  const select = study.sql<Row>(`SELECT ${COLUMNS} FROM current_answer ORDER BY item_id, question, rater_id, sample`);
  for (const row of select.iterate()) yield toAnswer(row);
}

/** A condition for people's and simulated raters' answers. By id, so that the table is read in its own order and not a rater at a time. */
export const IS_PANEL_ANSWER = `answer.id IN (
  SELECT id FROM main.answer WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model'))`;
