import { z } from 'zod';
import { AnswerState } from '../../shared/nouns/answer.ts';
import type { Stage } from '../../shared/people/steps.ts';
import type { RemarkText } from './assignments.ts';
import type { Study } from './study.ts';

/** Stands where a screening item's id would. */
export const QUESTIONNAIRE = 0;

/** One for each question on the card, which is named by its id or, in the questionnaire, its wording. */
const StoredResponses = z.array(z.object({ question: z.string(), state: AnswerState, value: z.string().nullable() }));

export interface ScreeningKey {
  raterId: number;
  stage: Stage;
  screeningId: number;
}

export interface ScreeningAnswer extends ScreeningKey {
  sequence: number;
  device: string;
  /** Null where there is no right answer, or no answer yet. */
  correct: boolean | null;
  activeMs: number;
  outcomes: z.infer<typeof StoredResponses>;
}

type Row = Omit<ScreeningAnswer, 'correct' | 'outcomes'> & { correct: number | null; outcomes: string };

const COLUMNS = `rater_id AS raterId, stage, screening_id AS screeningId, sequence, device, correct,
  active_ms AS activeMs, outcomes`;

const toAnswer = (row: Row): ScreeningAnswer => ({
  ...row,
  correct: row.correct === null ? null : row.correct === 1,
  outcomes: StoredResponses.parse(JSON.parse(row.outcomes)),
});

/** A row that is already there is not added again. */
export function insertScreeningAnswer(study: Study, answer: ScreeningAnswer, fileId: number | null = null): void {
  const { raterId, stage, screeningId, sequence, device, correct, activeMs, outcomes } = answer;
  const insert = study.sql('INSERT INTO screening_answer VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING');
  const graded = correct === null ? null : Number(correct);
  insert.run(raterId, stage, screeningId, sequence, device, graded, activeMs, fileId, JSON.stringify(outcomes));
}

/** Every row under one key, with the one that counts last. */
export function screeningHistory(study: Study, { raterId, stage, screeningId }: ScreeningKey): ScreeningAnswer[] {
  const select = study.sql<Row>(`
    SELECT ${COLUMNS} FROM screening_answer WHERE rater_id = ? AND stage = ? AND screening_id = ? ORDER BY sequence, device`);
  return select.all(raterId, stage, screeningId).map(toAnswer);
}

/** Every row of the log. */
export const listScreeningAnswers = (study: Study): ScreeningAnswer[] =>
  study.sql<Row>(`SELECT ${COLUMNS} FROM screening_answer`).all().map(toAnswer);

/** Rewrites the labels and grade of every answer to a screening item, after the item has been corrected. */
export function mapScreeningAnswers(
  study: Study,
  screeningId: number,
  change: (answer: ScreeningAnswer) => ScreeningAnswer,
): void {
  const select = study.sql<Row & { row: number }>(
    `SELECT rowid AS row, ${COLUMNS} FROM screening_answer WHERE screening_id = ?`,
  );
  for (const stored of select.all(screeningId)) {
    const { correct, outcomes } = change(toAnswer(stored));
    const update = study.sql('UPDATE screening_answer SET correct = ?, outcomes = ? WHERE rowid = ?');
    update.run(correct === null ? null : Number(correct), JSON.stringify(outcomes), stored.row);
  }
}

/** By rater, what each now says to one question of the questionnaire. */
export function backgroundAnswers(study: Study, prompt: string): Map<number, string> {
  const select = study.sql<Row>(
    `SELECT ${COLUMNS} FROM current_screening_answer WHERE stage = 'questionnaire' AND screening_id = ${QUESTIONNAIRE}`,
  );
  const given = select.all().map(toAnswer);
  return new Map(
    given.flatMap(({ raterId, outcomes }) =>
      outcomes.flatMap(({ question, value }) =>
        question === prompt && value !== null ? [[raterId, value] as const] : [],
      ),
    ),
  );
}

/** One row for each rater, stage and item, however often it was saved. Retired items do not count. */
export function listGradedAnswers(study: Study): ScreeningAnswer[] {
  const select = study.sql<Row>(`
    SELECT ${COLUMNS} FROM current_screening_answer
    WHERE correct IS NOT NULL AND screening_id IN (SELECT id FROM screening_item WHERE NOT retired)`);
  return select.all().map(toAnswer);
}

/** Active time on the questionnaire, practice, qualification and checks, in milliseconds. */
export function screeningTimeOf(study: Study, raterId: number): number {
  const select = study.sql<number>('SELECT total(active_ms) FROM current_screening_answer WHERE rater_id = ?');
  return select.pluck().get(raterId) ?? 0;
}

export function lastScreeningSequence(study: Study, raterId: number): number {
  const select = study.sql<number | null>('SELECT max(sequence) FROM screening_answer WHERE rater_id = ?');
  return select.pluck().get(raterId) ?? 0;
}

export function saveScreeningRemark(
  study: Study,
  raterId: number,
  screeningId: number,
  remark: RemarkText,
  at: string,
): void {
  const upsert = study.sql('INSERT OR REPLACE INTO screening_remark VALUES (?, ?, ?, ?, ?)');
  upsert.run(screeningId, raterId, remark.note, Number(remark.flagged), at);
}

export function remarksOnScreeningItem(study: Study, screeningId: number) {
  const select = study.sql<{ raterId: number; note: string; flagged: number; at: string }>(
    'SELECT rater_id AS raterId, note, flagged, updated_at AS at FROM screening_remark WHERE screening_id = ?',
  );
  return select.all(screeningId).map((row) => ({ ...row, flagged: row.flagged === 1 }));
}
