import { z } from 'zod';
import type { MajorityRule } from '../../../shared/analysis/majority.ts';
import type { Finding } from '../../../shared/finding.ts';
import type { TermEntry } from '../../../shared/glossary.ts';
import { RaterGroup } from '../../../shared/people/groups.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { ReportPart } from '../../../shared/report.ts';
import type { Study } from '../../store/study.ts';
import type { DescribedQuestion } from './scope.ts';
import { Credit, Margin } from './settings.ts';

/** Where the credit, the margin or a part of the rule is not given, the study's own is used. */
export const ReportRequest = z.object({
  seed: z.int().default(1),
  credit: Credit.optional(),
  margin: Margin.optional(),
  rule: z
    .object({ strict: z.boolean(), ignoreAbstain: z.boolean(), minVotes: z.int().min(1) })
    .partial()
    .default({}),
  /** The facets to break down by; null for all that have few enough values to read. */
  facets: z.array(z.string()).nullable().default(null),
  exposure: z.int().min(0).nullable().default(null),
  withExcluded: z.boolean().default(false),
  withPilot: z.boolean().default(false),
  group: RaterGroup.optional(),
  /** Questions of the questionnaire, for each of which the figures are also given group by group. */
  byGroup: z.array(z.string()).default([]),
  methods: z.boolean().default(true),
  published: z.boolean().default(false),
  /** Only the JSON has figures in metrics other than a set's own, so a report for reading can do without them. */
  everyMetric: z.boolean().default(true),
});
export type ReportRequest = z.infer<typeof ReportRequest>;

export interface ReportContext extends Omit<ReportRequest, 'rule'> {
  study: Study;
  progress: ReportProgress;
  rule: MajorityRule;
  margin: number;
  questions: DescribedQuestion[];
}

/** A benchmark's own part of the report. */
export interface ReportExtension {
  /** Results beyond agreement and the baseline, which every ordinary set has. */
  report?(context: ReportContext): ReportPart;
  /** What those results come to, for Home and the summary. It must be quick, so it works out no breakdown. The report's sections carry the same. */
  findings?(study: Study, seed: number): Finding[];
  /** What its own report gives of a question. Such a question has no ordinary finding, and no second section on that. */
  reportsOn?(study: Study): (measured: { setId: number; question: string }) => 'everything' | 'scores' | false;
  /** The words in its findings that the summary must explain. */
  terms?: readonly TermEntry[];
}

/** Filled by `addBenchmark`. */
export const REPORT_EXTENSIONS: ReportExtension[] = [];

export function coverageFinder(study: Study) {
  const finders = REPORT_EXTENSIONS.flatMap(({ reportsOn }) => reportsOn?.(study) ?? []);
  return (question: DescribedQuestion) => finders.map((covers) => covers(question)).find(Boolean) ?? false;
}
