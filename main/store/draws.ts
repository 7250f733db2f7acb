import { DrawRequest } from '../../shared/sampling/request.ts';
import type { Study } from './study.ts';

export interface DrawnItem {
  itemId: number;
  stratum: string;
  /** The item's chance of being drawn. */
  probability: number;
}

export function insertDraw(study: Study, request: DrawRequest, items: readonly DrawnItem[]): number {
  const insert = study.sql('INSERT INTO draw (created_at, request) VALUES (?, ?)');
  const drawId = Number(insert.run(new Date().toISOString(), JSON.stringify(request)).lastInsertRowid);
  const insertItem = study.sql('INSERT INTO draw_item VALUES (?, ?, ?, ?)');
  for (const { itemId, stratum, probability } of items) insertItem.run(itemId, drawId, stratum, probability);
  return drawId;
}

export function seedOfDraw(study: Study, drawId: number): number {
  return study.sql<number>("SELECT request ->> 'seed' FROM draw WHERE id = ?").pluck().get(drawId) ?? 0;
}

export function listDrawnItems(study: Study): (DrawnItem & { drawId: number })[] {
  const select = study.sql<DrawnItem & { drawId: number }>(
    'SELECT item_id AS itemId, draw_id AS drawId, stratum, probability FROM draw_item',
  );
  return select.all();
}

export function listDraws(study: Study) {
  const select = study.sql<{ id: number; createdAt: string; request: string; done: number; total: number }>(`
    SELECT id, created_at AS createdAt, request, coalesce(sum(done), 0) AS done, count(draw_id) AS total
    FROM draw LEFT JOIN assignment ON draw_id = id GROUP BY id ORDER BY id`);
  return select.all().map((draw) => ({ ...draw, request: DrawRequest.parse(JSON.parse(draw.request)) }));
}
