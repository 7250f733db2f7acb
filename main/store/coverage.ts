import { IS_PANEL_ANSWER } from './answers.ts';
import type { Study } from './study.ts';

interface Cover {
  itemId: number;
  raterId: number;
  roundId: number;
  done: number;
}

/** Assignments and turns that have given an answer or still may: not those that were skipped, nor an excluded or simulated rater's. */
export function listCover(study: Study): Cover[] {
  const select = study.sql<Cover>(`
    SELECT item_id AS itemId, rater_id AS raterId, draw_id AS roundId, done FROM (
      SELECT item_id, rater_id, draw_id, done FROM assignment UNION ALL SELECT item_id, rater_id, draw_id, 0 FROM waiting_turn
    ) AS dealt JOIN rater ON rater.id = rater_id
    WHERE kind = 'human' AND excluded_because IS NULL AND (NOT done OR EXISTS (
      SELECT 1 FROM current_answer AS answer
      WHERE answer.item_id = dealt.item_id AND +answer.rater_id = dealt.rater_id AND state <> 'skipped'))`);
  return select.all();
}

/** When the rater last answered or was given something. */
export function lastActiveAt(study: Study, raterId: number): string | null {
  const select = study.sql<string | null>(`
    SELECT max(at) FROM (
      SELECT max(created_at) AS at FROM live_answer WHERE rater_id = :raterId
      UNION ALL SELECT max(issued_at) FROM packet WHERE rater_id = :raterId
      UNION ALL SELECT given_at FROM enrolment WHERE rater_id = :raterId)`);
  return select.pluck().get({ raterId }) ?? null;
}

/** Whether every packet that the rater holds has had its ballot, and yet an item of one is unfinished. */
export function hasStoppedShort(study: Study, raterId: number): boolean {
  const select = study.sql(`
    SELECT 1 FROM assignment JOIN seen_item USING (rater_id, item_id) WHERE rater_id = :raterId AND NOT done
    AND EXISTS (SELECT 1 FROM ballot WHERE rater_id = :raterId) AND NOT EXISTS (
      SELECT 1 FROM packet WHERE rater_id = :raterId AND NOT recalled AND id NOT IN (SELECT packet_id FROM ballot))`);
  return select.get({ raterId }) !== undefined;
}

/** Whether the rater began, had the rest of their work taken back, and has been given none since. */
export function wasRelieved(study: Study, raterId: number): boolean {
  const select = study.sql(
    'SELECT 1 FROM enrolment JOIN seen_item USING (rater_id) WHERE rater_id = ? AND given_at IS NULL',
  );
  return select.get(raterId) !== undefined;
}

/** The rater's unfinished items that have been in no packet of theirs. */
export function countUnsent(study: Study, raterId: number): number {
  const select = study.sql<number>(`
    SELECT count(*) FROM assignment LEFT JOIN seen_item USING (rater_id, item_id)
    WHERE rater_id = ? AND NOT done AND seen_item.item_id IS NULL`);
  return select.pluck().get(raterId) ?? 0;
}

export interface ShownAnswer {
  raterId: number;
  itemId: number;
  setId: number;
  question: string;
  activeMs: number | null;
  /** The place of the chosen option in the list shown, where that is known. */
  place: number | null;
  value: string | null;
}

/** The answers of people and simulated raters, with how they were given. */
export function listShownAnswers(study: Study): ShownAnswer[] {
  const select = study.sql<ShownAnswer>(`
    SELECT rater_id AS raterId, item_id AS itemId, set_id AS setId, question, active_ms AS activeMs, answer.value,
      (SELECT shown.key FROM json_each(option_order) AS shown WHERE shown.value = answer.value) AS place
    FROM current_answer AS answer CROSS JOIN item ON item.id = item_id
    WHERE ${IS_PANEL_ANSWER} AND state IN ('answered', 'abstained')`);
  return select.all();
}
