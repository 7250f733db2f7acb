import { AuditView } from '../../../shared/audit/request.ts';
import { comparisonSentence } from '../../../shared/audit/words.ts';
import { openSample } from '../../features/audits/open.ts';
import { auditProcedures, SEED } from '../../features/audits/procedures.ts';
import { readingOf, scalesOf } from '../../features/audits/results.ts';
import { readingJob } from '../../features/procedure.ts';
import { withResult } from './with-result.ts';

/** Release 0.1.0 has a place of its own for later versions of a judge, and gives every scale with each dimension. */
export const releasedAuditProcedures = {
  describeAudit: withResult(auditProcedures.describeAudit, (audit) => ({
    ...audit,
    drawId: audit.roundId,
    hasVersions: audit.tried.length > 0,
  })),

  readAudit: withResult(auditProcedures.readAudit, (reading, { study }, { id, where }) => ({
    ...reading,
    scales: scalesOf(openSample(study, id), where, SEED),
  })),

  compareJudges: readingJob(AuditView, ({ study, progress }, view) => {
    const reading = readingOf(openSample(study, view.id), view, SEED, progress);
    return reading.comparisons.map((comparison) => comparisonSentence(comparison, reading));
  }),

  /** For each judge: of the settled cases that it has a verdict on, how many it gets right. */
  listDisagreements: withResult(auditProcedures.listDisagreements, (found, { study }, { id }) => {
    const regression = openSample(study, id).judges.map((judge) => {
      const outcomes = found.disputed.flatMap(({ settlement, verdicts }) => {
        const verdict = verdicts.find((each) => each.judge === judge);
        return settlement?.label && verdict ? [verdict.label === settlement.label] : [];
      });
      return { judge, cases: outcomes.length, right: outcomes.filter(Boolean).length };
    });
    return { ...found, regression };
  }),
};
