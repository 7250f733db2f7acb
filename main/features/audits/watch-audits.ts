import { type Audit, listAudits, settlementsOf } from '../../store/audits.ts';
import { listItemHeads } from '../../store/items.ts';
import type { Study } from '../../store/study.ts';
import { findSource } from './sources.ts';

function judgedCases(study: Study, { request }: Audit) {
  const source = findSource(study, request.source);
  const cases = source?.cases() ?? [];
  const keysOf = (judge: string | null) =>
    new Set(
      cases
        .filter(({ verdicts }) => verdicts.some((each) => judge === null || each.judge === judge))
        .map(({ key }) => key),
    );
  return { dimensions: source?.dimensions ?? [], keysOf };
}

/**
 * Call before verdicts are taken away. The function that it returns then finds an audit that has lost all its verdicts,
 * or one on a case that was drawn or settled.
 */
export function watchAudits(study: Study): () => Audit | undefined {
  const watched = listAudits(study).map((audit) => {
    const { dimensions, keysOf } = judgedCases(study, audit);
    // Once the judge has been renamed, any verdict may be theirs.
    const judge = keysOf(audit.request.judge).size > 0 ? audit.request.judge : null;
    const judged = keysOf(judge);
    const worked = audit.sample
      ? listItemHeads(study, audit.sample.setId).map(({ key }) => key)
      : dimensions.flatMap(({ question }) => [...settlementsOf(study, audit.id, question.id).keys()]);
    return { audit, judge, hadAny: judged.size > 0, needed: worked.filter((key) => judged.has(key)) };
  });
  return () =>
    watched.find(({ audit, judge, hadAny, needed }) => {
      const judged = judgedCases(study, audit).keysOf(judge);
      return (hadAny && judged.size === 0) || needed.some((key) => !judged.has(key));
    })?.audit;
}
