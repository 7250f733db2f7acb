import type { Study } from './study.ts';

export interface Ruling {
  itemId: number;
  question: string;
  label: string;
  reason: string;
}

const SELECT = 'SELECT item_id AS itemId, question, label, reason FROM ruling';

export const listRulings = (study: Study): Ruling[] => study.sql<Ruling>(SELECT).all();

export const rulingsOnItem = (study: Study, itemId: number): Ruling[] =>
  study.sql<Ruling>(`${SELECT} WHERE item_id = ?`).all(itemId);

export function saveRuling(study: Study, { itemId, question, label, reason }: Ruling): void {
  study
    .sql('INSERT OR REPLACE INTO ruling VALUES (?, ?, ?, ?, ?)')
    .run(itemId, question, label, reason, new Date().toISOString());
}

export function deleteRuling(study: Study, itemId: number, question: string): void {
  study.sql('DELETE FROM ruling WHERE item_id = ? AND question = ?').run(itemId, question);
}
