// What audits hold about the items of an ordinary set, and must follow when those are corrected.
import { UNNAMED_QUESTION } from '../../shared/nouns/question.ts';
import { type Audit, listAudits } from './audits.ts';
import type { Study } from './study.ts';

/**
 * The audits, removed or not, of a judge on one question. In one `isOfLabels` a case is an item, under its key, and the
 * judge chose an option. In the others a case is an answer, whose id ends its key, and the judge gave a verdict.
 */
export function auditsOfQuestion(study: Study, setId: number, question: string): (Audit & { isOfLabels: boolean })[] {
  return [...listAudits(study), ...listAudits(study, { removed: true })].flatMap((audit) => {
    const [, kind, set, asked = UNNAMED_QUESTION] = /^(\w+)\/(\d+)(?:\/(.*))?$/s.exec(audit.request.source) ?? [];
    return Number(set) === setId && asked === question ? [{ ...audit, isOfLabels: kind === 'table' }] : [];
  });
}

export const answerIdOfCase = (key: string): number => Number(/-(\d+)$/.exec(key)?.[1]);

/** Rewrites the labels that the owner settled on, and those of later versions of the judge. */
export function mapAuditLabels(
  study: Study,
  auditId: number,
  labelOf: (label: string, caseKey: string) => string | null,
): void {
  for (const table of ['settlement', 'version_verdict']) {
    const select = study.sql<[number, string, string]>(
      `SELECT rowid, label, case_key FROM ${table} WHERE audit_id = ? AND label IS NOT NULL`,
    );
    for (const [row, label, caseKey] of select.raw().all(auditId)) {
      const now = labelOf(label, caseKey);
      if (now !== label) study.sql(`UPDATE ${table} SET label = ? WHERE rowid = ?`).run(now, row);
    }
  }
}
