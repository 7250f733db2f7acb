import { z } from 'zod';
import type { MajorityRule } from '../../shared/analysis/majority.ts';
import type { ReportContext } from '../benchmarks/benchmark.ts';
import { Credit } from '../baseline/settings.ts';

/** Where d or a part of the rule is not given, the study's own is used. */
export const ReportRequest = z.object({
  seed: z.int().default(1),
  credit: Credit.optional(),
  rule: z
    .object({ strict: z.boolean(), ignoreAbstain: z.boolean(), minVotes: z.int().min(1) })
    .partial()
    .default({}),
  /** The facets to break down by; null for all that have few enough values to read. */
  facets: z.array(z.string()).nullable().default(null),
  exposure: z.int().min(0).nullable().default(null),
  withExcluded: z.boolean().default(false),
  methods: z.boolean().default(true),
  published: z.boolean().default(false),
});
export type ReportRequest = z.infer<typeof ReportRequest>;

export interface StudyReportContext
  extends ReportContext, Pick<ReportRequest, 'facets' | 'exposure' | 'published' | 'withExcluded'> {
  credit: number;
  rule: MajorityRule;
}
