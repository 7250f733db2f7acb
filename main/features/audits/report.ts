import { correctionBlocks, criterionRows, readingBlocks, rubricBlocks } from '../../../shared/audit/blocks.ts';
import { withPairBlocks } from '../../../shared/audit/pairs/blocks.ts';
import { UserError } from '../../../shared/errors.ts';
import { paragraphs, type ReportBlock, type ReportPart, type ReportSection } from '../../../shared/report.ts';
import { compareText, formatCount, plural } from '../../../shared/text.ts';
import { type Audit, listAudits } from '../../store/audits.ts';
import { pseudonymFinder } from '../../store/raters.ts';
import { countingOf } from '../results/counting.ts';
import type { ReportContext } from '../results/report-request.ts';
import { designSentence, strataOf } from './describe.ts';
import { findingsOn, isBeingLabelled } from './findings.ts';
import { type OpenAudit, openAudit } from './open.ts';
import { correctionOf, readingOf, scalesOf } from './results.ts';
import { isDisputed, reviewOf } from './settle.ts';

function dimensionPart({ study, seed, progress }: ReportContext, open: OpenAudit, id: string) {
  const [view, dimension] = [{ dimension: id, where: null }, open.dimensionNamed(id)];
  const reading = readingOf(open, view, seed, progress);
  const correction = reading.labelled === 0 ? null : correctionOf(open, { ...view, score: 0, judge: null }, seed);
  const disputed = reviewOf(study, open, dimension).filter(isDisputed);
  const [forJudge = 0, people = 0, neither = 0] = ['judge', 'people', 'neither'].map(
    (right) => disputed.filter(({ settlement }) => settlement?.right === right).length,
  );
  const pseudonymFor = pseudonymFinder(study);
  const judges = reading.judges.map((each) => ({
    ...each,
    leaveOneOut: each.leaveOneOut
      .map((row) => ({ ...row, rater: pseudonymFor(row.rater) }))
      .sort((a, b) => compareText(a.rater, b.rater)),
  }));
  const blocks: ReportBlock[] = [
    ...withPairBlocks(readingBlocks({ ...reading, judges }), reading),
    ...(correction ? correctionBlocks(correction) : []),
  ];
  if (disputed.length > 0) {
    const outcome = `${formatCount(forJudge)} for the judge, ${formatCount(people)} for the raters and ${formatCount(neither)} for neither`;
    blocks.push(
      ...paragraphs(
        `The owner has settled ${formatCount(forJudge + people + neither)} of ${plural(disputed.length, 'disagreement')} with ${open.judge}${forJudge + people + neither > 0 ? `: ${outcome}. That changes no figure above` : ''}.`,
      ),
    );
  }
  const settled = { disagreements: disputed.length, judge: forJudge, people, neither };
  const judge = reading.judges.find(({ name }) => name === open.judge) ?? reading.judges[0]!;
  const findings =
    reading.labelled === 0 || isBeingLabelled(study, open)
      ? []
      : findingsOn(open, dimension, { ...reading, judge }, reading.isPairwise ? reading : null);
  return {
    json: { dimension: dimension.question.name, ...reading, correction, settled },
    blocks,
    findings,
    reading,
    correction,
  };
}

/** What an audit's sections were written from. */
export interface AuditResults {
  design: string;
  dimensions: Pick<ReturnType<typeof dimensionPart>, 'reading' | 'correction'>[];
}

type AuditPart = ReportPart & { results: AuditResults[] };

function auditPart(context: ReportContext, { id, name, request }: Audit): AuditPart {
  const { study, credit, rule } = context;
  const open = openAudit(study, id, { credit, rule, ...countingOf(context) });
  const parts = open.source.dimensions.map(({ question }) => dimensionPart(context, open, question.id));
  const design = paragraphs(designSentence(open));
  const mark = parts.some(({ reading }) => reading.panel === 'simulated') ? ' (simulated raters)' : '';
  const criteria = parts.flatMap(({ json, reading }) => criterionRows(json.dimension, reading));
  const place = parts.some(({ findings }) => findings.length > 0) ? 'Results' : undefined;
  const sections: ReportSection[] =
    parts.length === 1
      ? [{ title: `${name}${mark}`, blocks: [...parts[0]!.blocks, ...design], findings: parts[0]!.findings }]
      : [
          { title: `${name}${mark}`, blocks: [...rubricBlocks(criteria), ...design], place },
          ...parts.map(({ json, blocks, findings }) => ({
            title: `${name}: ${json.dimension}${mark}`,
            blocks,
            findings,
          })),
        ];
  return {
    results: [{ design: designSentence(open), dimensions: parts }],
    json: {
      name,
      source: open.source.title,
      seed: request.seed,
      strata: strataOf(context.study, open),
      scales: scalesOf(open, null, context.seed),
      dimensions: parts.map(({ json }) => json),
    },
    sections,
  };
}

/** An audit whose verdicts have left the study says so, and the rest of the report stands. */
function partOrProblem(context: ReportContext, audit: Audit): AuditPart {
  try {
    return auditPart(context, audit);
  } catch (error) {
    if (!(error instanceof UserError && error.code === 'not-found')) throw error;
    return {
      results: [],
      json: { name: audit.name, problem: error.message },
      sections: [{ title: audit.name, blocks: paragraphs(error.message) }],
    };
  }
}

export function auditReport(context: ReportContext): AuditPart {
  const parts = listAudits(context.study).map((audit) => partOrProblem(context, audit));
  return {
    json: { audits: parts.map(({ json }) => json) },
    sections: parts.flatMap(({ sections }) => sections),
    results: parts.flatMap(({ results }) => results),
  };
}
