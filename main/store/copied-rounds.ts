// A round's rows, as they are read from one copy of a study and written to another.
import type { DrawStep, RoundRequest, RoundState } from '../../shared/rounds/request.ts';
import { appendAssignments } from './assignments.ts';
import type { Study } from './study.ts';

/** Its time tells a round from every other, in any copy. */
export const roundBegunAt = (study: Study, createdAt: string): number | undefined =>
  study.sql<number>('SELECT id FROM draw WHERE created_at = ?').pluck().get(createdAt);

export function insertCopiedRound(study: Study, createdAt: string, request: RoundRequest, state: RoundState): number {
  const insert = study.sql('INSERT INTO draw (created_at, request, state) VALUES (?, ?, ?)');
  return Number(insert.run(createdAt, JSON.stringify(request), state).lastInsertRowid);
}

/** Adds a step unless the round has one of that time, and returns its place. */
export function placeOfStep(study: Study, roundId: number, step: Omit<DrawStep, 'latestRound'>): number {
  const find = study.sql<number>("SELECT key FROM draw, json_each(steps) WHERE draw.id = ? AND value ->> 'at' = ?");
  const add = study.sql<number>(`
    UPDATE draw SET steps = json_insert(steps, '$[#]', json_set(?, '$.latestRound', (SELECT max(id) FROM draw)))
    WHERE id = ? RETURNING json_array_length(steps) - 1`);
  return find.pluck().get(roundId, step.at) ?? add.pluck().get(JSON.stringify(step), roundId)!;
}

export interface DrawnRow {
  itemId: number;
  roundId: number;
  stratum: string;
  probability: number;
  step: number;
  needed: number | null;
  firstUnheld: number;
}

export function drawnRowsOf(study: Study, roundId: number): DrawnRow[] {
  const select = study.sql<DrawnRow>(`
    SELECT item_id AS itemId, draw_id AS roundId, stratum, probability, step, needed, first_unheld AS firstUnheld
    FROM draw_item WHERE draw_id = ?`);
  return select.all(roundId);
}

export function insertDrawnRow(study: Study, row: DrawnRow): void {
  const insert = study.sql(`
    INSERT OR IGNORE INTO draw_item (item_id, draw_id, stratum, probability, step, needed, first_unheld)
    VALUES (:itemId, :roundId, :stratum, :probability, :step, :needed, :firstUnheld)`);
  insert.run(row);
}

/** An item as one rater's, in a round. `place` and `isFirst` are their turn, if the round stops early. */
export interface DealtRow {
  itemId: number;
  raterId: number;
  roundId: number;
  state: 'open' | 'done' | 'waiting' | 'withdrawn';
  place: number | null;
  isFirst: number | null;
}

/** In the order of each rater's work. */
export function dealtRowsOf(study: Study, roundId: number): DealtRow[] {
  const select = study.sql<DealtRow>(`
    SELECT item_id AS itemId, rater_id AS raterId, dealing.draw_id AS roundId, place, is_first AS isFirst,
      CASE WHEN done THEN 'done' WHEN NOT done THEN 'open' WHEN withdrawn.draw_id IS NULL THEN 'waiting' ELSE 'withdrawn' END AS state
    FROM dealing LEFT JOIN assignment USING (item_id, rater_id) LEFT JOIN turn USING (item_id, rater_id)
      LEFT JOIN withdrawn_assignment AS withdrawn USING (item_id, rater_id)
    WHERE dealing.draw_id = ? ORDER BY rater_id, position`);
  return select.all(roundId);
}

export const roundDealtIn = (study: Study, itemId: number, raterId: number): number | undefined =>
  study.sql<number>('SELECT draw_id FROM dealing WHERE item_id = ? AND rater_id = ?').pluck().get(itemId, raterId);

/** An assignment is written as open. The import closes those that have their answers. */
export function insertDealtRow(study: Study, { itemId, raterId, roundId, state, place, isFirst }: DealtRow): void {
  if (place !== null) {
    const insert = study.sql('INSERT INTO turn (item_id, rater_id, draw_id, place, is_first) VALUES (?, ?, ?, ?, ?)');
    insert.run(itemId, raterId, roundId, place, isFirst);
  }
  if (state === 'withdrawn') {
    const insert = study.sql('INSERT INTO withdrawn_assignment (rater_id, item_id, draw_id) VALUES (?, ?, ?)');
    insert.run(raterId, itemId, roundId);
  } else if (state !== 'waiting') appendAssignments(study, raterId, roundId, [itemId]);
}
