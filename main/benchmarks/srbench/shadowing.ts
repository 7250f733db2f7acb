import { z } from 'zod';
import { shadowingBlocks, shadowingFinding } from '../../../shared/benchmarks/srbench/shadowing/blocks.ts';
import { shadowingComparison } from '../../../shared/benchmarks/srbench/shadowing/comparison.ts';
import { SHADOWINGS } from '../../../shared/benchmarks/srbench/shadowing/game.ts';
import { Domain } from '../../../shared/benchmarks/srbench/tasks.ts';
import type { Finding } from '../../../shared/finding.ts';
import type { ReportPart } from '../../../shared/report.ts';
import { readingJob } from '../../features/procedure.ts';
import { AS_USUAL, countedEpisodes, type Counting } from '../../features/results/counting.ts';
import type { ReportContext } from '../../features/results/report-request.ts';
import type { Study } from '../../store/study.ts';

const comparisonOf = (study: Study, domain: Domain, counting: Counting) =>
  shadowingComparison(domain, countedEpisodes(study, SHADOWINGS[domain].id, counting));

export const shadowingProcedures = {
  shadowingComparison: readingJob(z.object({ domain: Domain }), ({ study }, { domain }) =>
    comparisonOf(study, domain, AS_USUAL),
  ),
};

export function shadowingReport(context: ReportContext): ReportPart {
  const shadowing = Domain.options
    .map((domain) => comparisonOf(context.study, domain, context))
    .filter(({ rows }) => rows.length > 0);
  const sections = shadowing.map((comparison) => ({
    title: `SocialReasoning-Bench: ${SHADOWINGS[comparison.domain].title.toLowerCase()}`,
    blocks: shadowingBlocks(comparison),
  }));
  return { json: shadowing.length > 0 ? { shadowing } : {}, sections };
}

export const shadowingFindings = (study: Study): Finding[] =>
  Domain.options.flatMap((domain) => {
    const found = shadowingFinding(comparisonOf(study, domain, AS_USUAL));
    if (!found) return [];
    const { id, title } = SHADOWINGS[domain];
    return {
      title: `Negotiations: ${title.toLowerCase()}`,
      text: `${found.text} ${found.limits}`,
      simulated: found.simulated,
      screen: 'negotiations',
      params: { game: id },
    };
  });
