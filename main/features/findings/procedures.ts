import type { Finding } from '../../../shared/finding.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { auditFindings } from '../audits/findings.ts';
import { NoInput, readingJob } from '../procedure.ts';
import { questionFindings } from '../results/findings.ts';
import { REPORT_EXTENSIONS } from '../results/report-request.ts';

/** The default of every screen and of the report, so that all give the same intervals. */
const SEED = 1;

const findingsOf = keptUntilChanged((study): Finding[] =>
  [questionFindings, auditFindings, ...REPORT_EXTENSIONS.flatMap(({ findings }) => findings ?? [])].flatMap((find) =>
    find(study, SEED),
  ),
);

export const findingProcedures = {
  /** The questions' findings with nothing resampled, to show while the rest is worked out. */
  previewFindings: readingJob(NoInput, ({ study }) => study.snapshot(() => questionFindings(study, SEED, 0))),
  describeFindings: readingJob(NoInput, ({ study }) => findingsOf(study)),
};
