import { AuditRequest, type Settlement } from '../../shared/audit/request.ts';
import type { CaseVerdict } from '../../shared/audit/source.ts';
import { UserError } from '../../shared/errors.ts';
import { TextList } from '../../shared/nouns/answer.ts';
import type { Study } from './study.ts';

export interface Audit {
  id: number;
  name: string;
  createdAt: string;
  request: AuditRequest;
  /** Null where people's labels were already there. */
  sample: { setId: number; roundId: number } | null;
}

export function insertAudit(
  study: Study,
  { name, request, sample }: Omit<Audit, 'id' | 'createdAt'>,
  frame: readonly string[] | null,
): number {
  const insert = study.sql(
    'INSERT INTO audit (name, created_at, request, set_id, draw_id, frame) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const { setId = null, roundId = null } = sample ?? {};
  const added = insert.run(
    name,
    new Date().toISOString(),
    JSON.stringify(request),
    setId,
    roundId,
    frame && JSON.stringify(frame),
  );
  return Number(added.lastInsertRowid);
}

export function listAudits(study: Study, { removed = false } = {}): Audit[] {
  type Row = Omit<Audit, 'request' | 'sample'> & { request: string; setId: number | null; roundId: number | null };
  const select = study.sql<Row>(`
    SELECT id, name, created_at AS createdAt, request, set_id AS setId, draw_id AS roundId
    FROM audit WHERE removed = ? ORDER BY id`);
  return select.all(Number(removed)).map(({ request, setId, roundId, ...head }) => ({
    ...head,
    request: AuditRequest.parse(JSON.parse(request)),
    sample: setId === null || roundId === null ? null : { setId, roundId },
  }));
}

export function getAudit(study: Study, id: number): Audit {
  const audit = listAudits(study).find((each) => each.id === id);
  if (!audit) throw new UserError('not-found', 'That audit is not in this study.');
  return audit;
}

/** A removed audit keeps its settlements and its judge's versions, so that it can be restored. */
export function setAuditRemoved(study: Study, id: number, removed: boolean): void {
  study.sql('UPDATE audit SET removed = ? WHERE id = ?').run(Number(removed), id);
}

export function frameOf(study: Study, id: number): Set<string> | null {
  const frame = study.sql<string | null>('SELECT frame FROM audit WHERE id = ?').pluck().get(id);
  return frame ? new Set(TextList.parse(JSON.parse(frame))) : null;
}

/** Each rater's share of the labelling of a set. */
export function workOnSet(study: Study, setId: number) {
  const select = study.sql<{ raterId: number; done: number; total: number }>(`
    SELECT rater_id AS raterId, sum(done) AS done, count(*) AS total FROM assignment JOIN item ON item.id = item_id
    WHERE set_id = ? GROUP BY rater_id ORDER BY rater_id`);
  return select.all(setId);
}

/** For each item of a set, its raters' names in the order in which they first answered it. */
export function ratersInTurn(study: Study, setId: number): Map<number, string[]> {
  const select = study.sql<{ itemId: number; name: string }>(`
    SELECT item_id AS itemId, rater.name FROM item JOIN answer ON item.id = item_id JOIN rater ON rater.id = rater_id
    WHERE set_id = ? AND kind <> 'model' GROUP BY item_id, rater_id ORDER BY min(answer.id)`);
  const byItem = Map.groupBy(select.all(setId), ({ itemId }) => itemId);
  return new Map(Array.from(byItem, ([itemId, own]) => [itemId, own.map(({ name }) => name)]));
}

export function openAssignments(study: Study) {
  const select = study.sql<{ raterId: number; itemId: number }>(
    'SELECT rater_id AS raterId, item_id AS itemId FROM assignment WHERE NOT done',
  );
  return select.all();
}

export interface SettledCase {
  auditId: number;
  key: string;
  dimension: string;
}

/** Null reopens the disagreement. */
export function insertSettlement(
  study: Study,
  { auditId, key, dimension }: SettledCase,
  settlement: Settlement | null,
): void {
  const insert = study.sql(`
    INSERT INTO settlement (audit_id, case_key, dimension, in_the_right, label, reason, created_at)
    VALUES (?, ?, ?, ?, ?, ?, ?)`);
  const { right = null, label = null, reason = '' } = settlement ?? {};
  insert.run(auditId, key, dimension, right, label, reason, new Date().toISOString());
}

/** By the case's key. */
export function settlementsOf(study: Study, auditId: number, dimension: string): Map<string, Settlement> {
  const select = study.sql<Settlement & { key: string }>(`
    SELECT case_key AS key, in_the_right AS "right", label, reason FROM settlement
    WHERE in_the_right IS NOT NULL AND id IN (
      SELECT max(id) FROM settlement WHERE audit_id = ? AND dimension = ? GROUP BY case_key)`);
  return new Map(select.all(auditId, dimension).map(({ key, ...settlement }) => [key, settlement]));
}

export type VersionVerdict = CaseVerdict & { key: string };

export function versionVerdictsOf(study: Study, auditId: number): VersionVerdict[] {
  const select = study.sql<VersionVerdict & { askedTwice: number }>(`
    SELECT judge, case_key AS key, dimension, label, reasoning, asked_twice AS askedTwice, swapped
    FROM version_verdict WHERE audit_id = ? ORDER BY rowid`);
  return select
    .all(auditId)
    .map(({ askedTwice, swapped, ...verdict }) => (askedTwice ? { ...verdict, swapped } : verdict));
}

/** Replaces all that is held under this version's name. */
export function saveVersion(
  study: Study,
  auditId: number,
  judge: string,
  verdicts: readonly Omit<VersionVerdict, 'judge'>[],
): void {
  study.sql('DELETE FROM version_verdict WHERE audit_id = ? AND judge = ?').run(auditId, judge);
  const insert = study.sql('INSERT INTO version_verdict VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  for (const { key, dimension, label, reasoning, swapped } of verdicts)
    insert.run(auditId, judge, key, dimension, label, reasoning, Number(swapped !== undefined), swapped ?? null);
}
