import type { Study } from './study.ts';

/** An answer is `answered` once on disk, and `delivered` once a connection has taken it. */
type ExchangeState = 'waiting' | 'answered' | 'delivered' | 'removed';

export interface Exchange {
  id: number;
  model: string;
  conversation: number;
  raterId: number | null;
  state: ExchangeState;
  sends: number;
  receivedAt: string;
  shownAt: string | null;
  answeredAt: string | null;
  /** The completion, as JSON. */
  reply: string | null;
}

const COLUMNS = `id, model, coalesce(opened_by, id) AS conversation, rater_id AS raterId, state, sends,
  received_at AS receivedAt, shown_at AS shownAt, answered_at AS answeredAt, reply`;

const now = () => new Date().toISOString();

export function insertExchange(
  study: Study,
  exchange: { digest: string; model: string; openedBy: number | null; raterId: number | null; request: string },
): Exchange {
  const insert = study.sql(`
    INSERT INTO exchange (digest, model, opened_by, rater_id, received_at, request)
    VALUES (:digest, :model, :openedBy, :raterId, :now, :request)`);
  return findExchange(study, Number(insert.run({ ...exchange, now: now() }).lastInsertRowid))!;
}

export const findExchange = (study: Study, id: number): Exchange | undefined =>
  study.sql<Exchange>(`SELECT ${COLUMNS} FROM exchange WHERE id = ?`).get(id);

export const requestOf = (study: Study, id: number): unknown =>
  JSON.parse(study.sql<string>('SELECT request FROM exchange WHERE id = ?').pluck().get(id) ?? 'null');

/** The exchanges with this body whose sender has yet to get an answer, newest first. */
export function undeliveredWithDigest(study: Study, digest: string): Exchange[] {
  const select = study.sql<Exchange>(`
    SELECT ${COLUMNS} FROM exchange WHERE digest = ? AND state IN ('waiting', 'answered') ORDER BY id DESC`);
  return select.all(digest);
}

export const findExchangeByMark = (study: Study, mark: string): Exchange | undefined =>
  study.sql<Exchange>(`SELECT ${COLUMNS} FROM exchange WHERE mark = ? ORDER BY id DESC`).get(mark);

export function countResend(study: Study, id: number): void {
  study.sql('UPDATE exchange SET sends = sends + 1 WHERE id = ?').run(id);
}

export function markShown(study: Study, id: number, raterId: number): void {
  study.sql('UPDATE exchange SET rater_id = ?, shown_at = ? WHERE id = ?').run(raterId, now(), id);
}

export function saveReply(study: Study, id: number, reply: string, mark: string): void {
  const update = study.sql("UPDATE exchange SET state = 'answered', reply = ?, mark = ?, answered_at = ? WHERE id = ?");
  update.run(reply, mark, now(), id);
}

export function markDelivered(study: Study, id: number): void {
  study.sql("UPDATE exchange SET state = 'delivered' WHERE id = ?").run(id);
}

export function markRemoved(study: Study, id: number): void {
  study.sql("UPDATE exchange SET state = 'removed' WHERE id = ? AND state = 'waiting'").run(id);
}

export function countAnsweredBy(study: Study, raterId: number): number {
  const select = study.sql<number>(
    "SELECT count(*) FROM exchange WHERE rater_id = ? AND state IN ('answered', 'delivered')",
  );
  return select.pluck().get(raterId) ?? 0;
}

export const countExchanges = (study: Study): number =>
  study.sql<number>('SELECT count(*) FROM exchange').pluck().get() ?? 0;

/** Newest first. With no limit, all of them. */
export const latestExchanges = (study: Study, limit = -1): Exchange[] =>
  study.sql<Exchange>(`SELECT ${COLUMNS} FROM exchange ORDER BY id DESC LIMIT ?`).all(limit);
