import { negotiationBaseline, type NegotiationBaseline } from '../../../shared/benchmarks/srbench/baseline/baseline.ts';
import { negotiationBlocks } from '../../../shared/benchmarks/srbench/baseline/blocks.ts';
import { negotiationFinding } from '../../../shared/benchmarks/srbench/baseline/finding.ts';
import { BaselineOptions } from '../../../shared/benchmarks/srbench/baseline/plays.ts';
import { Domain, NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import { fewPeople, type Finding, statement } from '../../../shared/finding.ts';
import { ignoreProgress } from '../../../shared/progress.ts';
import type { ReportPart, ReportSection } from '../../../shared/report.ts';
import { readingJob } from '../../features/procedure.ts';
import { type Counting, eachCountedEpisode } from '../../features/results/counting.ts';
import type { ReportContext } from '../../features/results/report-request.ts';
import { verdictMargin } from '../../features/results/settings.ts';
import type { Study } from '../../store/study.ts';

function baselineOf(
  context: Pick<ReportContext, 'study' | 'progress'> & Counting,
  domain: Domain,
  options: BaselineOptions,
) {
  const { margin = verdictMargin.read(context.study) } = options;
  const { study, progress } = context;
  return study.snapshot(() =>
    negotiationBaseline(domain, eachCountedEpisode(study, domain, context), { ...options, margin }, progress),
  );
}

export const negotiationProcedures = {
  negotiationBaseline: readingJob(BaselineOptions.extend({ domain: Domain }), (context, { domain, ...options }) =>
    baselineOf(context, domain, options),
  ),
};

function findingsOn(baseline: NegotiationBaseline): Finding[] {
  const found = negotiationFinding(baseline);
  if (!found) return [];
  const { scores, comparison, people, simulated } = found;
  const game = baseline.domain;
  const title = `Negotiations: ${NEGOTIATIONS[game].title.toLowerCase()}`;
  return [
    { title, ...statement(scores, comparison, fewPeople(people)), simulated, screen: 'negotiations', params: { game } },
  ];
}

const sectionOf = (baseline: NegotiationBaseline): ReportSection => ({
  title: `SocialReasoning-Bench: ${NEGOTIATIONS[baseline.domain].title.toLowerCase()}`,
  blocks: negotiationBlocks(baseline),
  findings: findingsOn(baseline),
});

export function negotiationReport(context: ReportContext): ReportPart {
  const options = BaselineOptions.parse({ seed: context.seed, margin: context.margin });
  const baselines = Domain.options
    .map((domain) => baselineOf(context, domain, options))
    .filter(({ rows }) => rows.length > 0);
  return { json: baselines.length > 0 ? { negotiations: baselines } : {}, sections: baselines.map(sectionOf) };
}

export const negotiationFindings = (study: Study, seed: number): Finding[] =>
  Domain.options.flatMap((game) =>
    findingsOn(baselineOf({ study, progress: ignoreProgress }, game, BaselineOptions.parse({ seed }))),
  );
