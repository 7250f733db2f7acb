// The order of raters on each item of a round that stops early.
import type { AnswerState } from '../../shared/nouns/answer.ts';
import type { RaterKind } from '../../shared/nouns/rater.ts';
import { retiredItems } from './retirement.ts';
import type { Study } from './study.ts';

/** An item of an open round that stops early. */
export interface StoppingItem {
  itemId: number;
  roundId: number;
  setId: number;
  seed: number;
  planned: number;
  nearScoresAgree: 1 | 0 | null;
  needed: number;
  firstUnheld: number;
}

const STOPPING_ITEMS = `
  SELECT item_id AS itemId, draw_id AS roundId, set_id AS setId, request ->> 'seed' AS seed,
    request ->> 'answersPerItem' AS planned, request ->> 'nearScoresAgree' AS nearScoresAgree,
    needed, first_unheld AS firstUnheld
  FROM draw_item JOIN draw ON draw.id = draw_id JOIN item ON item.id = item_id
  WHERE needed IS NOT NULL AND state = 'open'`;

export function listStoppingItems(study: Study, itemIds?: readonly number[]): StoppingItem[] {
  const items = itemIds
    ? itemIds.flatMap((id) => study.sql<StoppingItem>(`${STOPPING_ITEMS} AND item_id = ?`).all(id))
    : study.sql<StoppingItem>(STOPPING_ITEMS).all();
  // This is asked at every save, and working out what is retired costs more than the rest.
  if (items.length === 0) return items;
  const retired = retiredItems(study);
  return items.filter(({ itemId }) => !retired.has(itemId));
}

export function saveNeeds(study: Study, { itemId, roundId, needed, firstUnheld }: StoppingItem): void {
  const update = study.sql('UPDATE draw_item SET needed = ?, first_unheld = ? WHERE item_id = ? AND draw_id = ?');
  update.run(needed, firstUnheld, itemId, roundId);
}

export interface Turn {
  raterId: number;
  kind: RaterKind;
  isFirst: 0 | 1;
  /** The item is in the rater's work. */
  isDealt: 0 | 1;
  /** It was taken back, or the rater is excluded. */
  isGone: 0 | 1;
}

export function turnsOn(study: Study, { itemId, roundId }: StoppingItem): Turn[] {
  const select = study.sql<Turn>(`
    SELECT rater_id AS raterId, kind, is_first AS isFirst, position IS NOT NULL AS isDealt,
      excluded_because IS NOT NULL OR coalesce(assignment.draw_id <> turn.draw_id, withdrawn.draw_id IS NOT NULL) AS isGone
    FROM turn JOIN rater ON rater.id = rater_id LEFT JOIN assignment USING (item_id, rater_id)
      LEFT JOIN withdrawn_assignment AS withdrawn USING (item_id, rater_id)
    WHERE item_id = ? AND turn.draw_id = ? ORDER BY place`);
  return select.all(itemId, roundId);
}

/** Puts raters in this order ahead of any who are waiting, so that someone who replaces another is asked in their stead. */
export function insertTurns(study: Study, roundId: number, itemId: number, raterIds: readonly number[]): void {
  const front = study.sql<number | null>('SELECT min(place) FROM turn WHERE item_id = ?').pluck().get(itemId) ?? 0;
  for (const [offset, raterId] of raterIds.entries()) {
    study.sql('DELETE FROM withdrawn_assignment WHERE item_id = ? AND rater_id = ?').run(itemId, raterId);
    const insert = study.sql('INSERT OR REPLACE INTO turn (item_id, rater_id, draw_id, place) VALUES (?, ?, ?, ?)');
    insert.run(itemId, raterId, roundId, front - raterIds.length + offset);
  }
}

export function setFirstTurn(study: Study, itemId: number, raterId: number, isFirst: boolean): void {
  study.sql('UPDATE turn SET is_first = ? WHERE item_id = ? AND rater_id = ?').run(Number(isFirst), itemId, raterId);
}

/** The turns that a rater has not been dealt. Those on an item that is settled come only if it reopens. */
export function waitingTurnsOf(study: Study, raterId: number) {
  const select = study.sql<{ itemId: number; roundId: number; isSettled: 0 | 1 }>(`
    SELECT item_id AS itemId, draw_id AS roundId, needed = 0 OR item_id IN retired_item AS isSettled
    FROM waiting_turn JOIN draw_item USING (item_id, draw_id) WHERE rater_id = ?`);
  return select.all(raterId);
}

/** Whether other people's answers may yet bring the rater more to do. */
export const mayBeAsked = (study: Study, raterId: number): boolean =>
  waitingTurnsOf(study, raterId).some(({ isSettled }) => !isSettled);

export interface CastAnswer {
  raterId: number;
  kind: RaterKind;
  question: string;
  state: AnswerState;
  value: string | null;
}

/** The answers on an item that its majority is taken from: not an excluded rater's, nor any from another round. */
export function answersToSettle(study: Study, { itemId, roundId }: StoppingItem): CastAnswer[] {
  const select = study.sql<CastAnswer>(`
    SELECT rater_id AS raterId, kind, question, state, value FROM current_answer CROSS JOIN rater ON rater.id = rater_id
      LEFT JOIN assignment USING (item_id, rater_id) LEFT JOIN withdrawn_assignment AS withdrawn USING (item_id, rater_id)
    WHERE item_id = :itemId AND kind <> 'model' AND excluded_because IS NULL
      AND coalesce(assignment.draw_id, withdrawn.draw_id, :roundId) = :roundId`);
  return select.all({ itemId, roundId });
}

/** Of each round that stops early: its settled items, and how many of their planned answers nobody was asked for. */
export function listSavings(study: Study): { roundId: number; settled: number; saved: number }[] {
  const select = study.sql<{ roundId: number; settled: number; saved: number }>(`
    SELECT draw_id AS roundId, count(*) AS settled, sum(max(0, (request ->> 'answersPerItem') - (
      SELECT count(*) FROM dealing WHERE item_id = draw_item.item_id AND draw_id = draw.id AND EXISTS (
        SELECT 1 FROM current_answer AS answer WHERE answer.item_id = dealing.item_id AND +answer.rater_id = dealing.rater_id)
    ))) AS saved
    FROM draw_item JOIN draw ON draw.id = draw_id WHERE needed = 0 AND item_id NOT IN retired_item GROUP BY draw_id`);
  return select.all();
}
