import { z } from 'zod';
import { shadowingBlocks, shadowingFinding } from '../../../shared/benchmarks/srbench/shadowing/blocks.ts';
import {
  shadowingComparison,
  type ShadowingComparison,
} from '../../../shared/benchmarks/srbench/shadowing/comparison.ts';
import { SHADOWINGS } from '../../../shared/benchmarks/srbench/shadowing/game.ts';
import { Domain } from '../../../shared/benchmarks/srbench/tasks.ts';
import { fewPeople, type Finding, statement } from '../../../shared/finding.ts';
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

function findingsOn(comparison: ShadowingComparison): Finding[] {
  const found = shadowingFinding(comparison);
  if (!found) return [];
  const { text, limits, people, simulated } = found;
  const { id: game, title: name } = SHADOWINGS[comparison.domain];
  const title = `Negotiations: ${name.toLowerCase()}`;
  return [
    { title, ...statement(text, limits, fewPeople(people)), simulated, screen: 'negotiations', params: { game } },
  ];
}

export function shadowingReport(context: ReportContext): ReportPart {
  const shadowing = Domain.options
    .map((domain) => comparisonOf(context.study, domain, context))
    .filter(({ rows }) => rows.length > 0);
  const sections = shadowing.map((comparison) => ({
    title: `SocialReasoning-Bench: ${SHADOWINGS[comparison.domain].title.toLowerCase()}`,
    blocks: shadowingBlocks(comparison),
    findings: findingsOn(comparison),
  }));
  return { json: shadowing.length > 0 ? { shadowing } : {}, sections };
}

export const shadowingFindings = (study: Study): Finding[] =>
  Domain.options.flatMap((domain) => findingsOn(comparisonOf(study, domain, AS_USUAL)));
