// The order of raters on each item of a round that stops early.
import type { AnswerState } from '../../shared/nouns/answer.ts';
import type { RaterKind } from '../../shared/nouns/rater.ts';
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
  WHERE needed IS NOT NULL AND state = 'open' AND item_id NOT IN retired_item`;

export function listStoppingItems(study: Study, itemIds?: readonly number[]): StoppingItem[] {
  if (!itemIds) return study.sql<StoppingItem>(STOPPING_ITEMS).all();
  return itemIds.flatMap((id) => study.sql<StoppingItem>(`${STOPPING_ITEMS} AND item_id = ?`).all(id));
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
    SELECT item_id AS itemId, draw_id AS roundId, needed = 0 AS isSettled
    FROM waiting_turn JOIN draw_item USING (item_id, draw_id) WHERE rater_id = ?`);
  return select.all(raterId);
}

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

/** For each item of a round that stops early, how many votes it was to have. */
export function plannedVotes(study: Study): Map<number, number> {
  const select = study.sql<[number, number]>(
    "SELECT item_id, request ->> 'answersPerItem' FROM draw_item JOIN draw ON draw.id = draw_id WHERE needed IS NOT NULL",
  );
  return new Map(select.raw().all());
}

/** For each item, the raters whose vote is not one of its first. */
export function laterVotes(study: Study): Map<number, Set<number>> {
  const select = study.sql<[number, number]>('SELECT item_id, rater_id FROM turn WHERE NOT is_first');
  const byItem = Map.groupBy(select.raw().all(), ([itemId]) => itemId);
  return new Map(Array.from(byItem, ([itemId, own]) => [itemId, new Set(own.map(([, raterId]) => raterId))]));
}
