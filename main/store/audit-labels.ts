// What audits hold about the items of an ordinary set, and must follow when those are corrected.
import { UNNAMED_QUESTION } from '../../shared/nouns/question.ts';
import { type Audit, listAudits } from './audits.ts';
import type { Study } from './study.ts';

/** A rubric's source names all its questions, so that an audit keeps those that it began with. */
export const BETWEEN_QUESTIONS = '\t';

/**
 * The audits, removed or not, of a judge on one question. In one `isOfLabels` a case is an item, under its key, and the
 * judge chose an option. In the others a case is an answer, whose id ends its key, and the judge gave a verdict.
 */
export function auditsOfQuestion(study: Study, setId: number, question: string): (Audit & { isOfLabels: boolean })[] {
  return [...listAudits(study), ...listAudits(study, { removed: true })].flatMap((audit) => {
    const [, kind, set, asked = UNNAMED_QUESTION] = /^(\w+)\/(\d+)(?:\/(.*))?$/s.exec(audit.request.source) ?? [];
    return Number(set) === setId && asked.split(BETWEEN_QUESTIONS).includes(question)
      ? [{ ...audit, isOfLabels: kind === 'table' }]
      : [];
  });
}

export const answerIdOfCase = (key: string): number => Number(/-(\d+)$/.exec(key)?.[1]);

/** Rewrites the labels that the owner settled on, and those of later versions of the judge: on one dimension, or on all. */
export function mapAuditLabels(
  study: Study,
  auditId: number,
  labelOf: (label: string, caseKey: string) => string | null,
  dimension: string | null = null,
): void {
  for (const [table, column] of [
    ['settlement', 'label'],
    ['version_verdict', 'label'],
    ['version_verdict', 'swapped'],
  ]) {
    const select = study.sql<[number, string, string]>(
      `SELECT rowid, ${column}, case_key FROM ${table}
      WHERE audit_id = ? AND ${column} IS NOT NULL AND dimension = coalesce(?, dimension)`,
    );
    for (const [row, label, caseKey] of select.raw().all(auditId, dimension)) {
      const now = labelOf(label, caseKey);
      if (now !== label) study.sql(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`).run(now, row);
    }
  }
}
