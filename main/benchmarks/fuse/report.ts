import { SIMULATED_NOTICE } from '../../../shared/baseline/blocks.ts';
import { contrastCharts } from '../../../shared/baseline/charts.ts';
import { contrastOf, type ContrastSide, nameSides, type ReadyContrast } from '../../../shared/baseline/contrast.ts';
import { contrastTable } from '../../../shared/baseline/tables.ts';
import { contrastFinding, describeScoring, SCORE_FORMAT } from '../../../shared/baseline/words.ts';
import { fuseContrasts } from '../../../shared/benchmarks/fuse/contrasts.ts';
import { MSR } from '../../../shared/benchmarks/fuse/msr.ts';
import { PUBLISHED, PUBLISHED_LABEL } from '../../../shared/benchmarks/fuse/published.ts';
import {
  findings,
  fold,
  markedIfInterim,
  method,
  paragraph,
  paragraphs,
  type ReportBlock,
  type ReportPart,
} from '../../../shared/report.ts';
import { bareEstimate, formatNumber } from '../../../shared/statistics/estimate.ts';
import { resultTable } from '../../../shared/tables/result-table.ts';
import type { ReportContext } from '../../features/results/report-request.ts';
import { type DescribedQuestion, loadScoredItems } from '../../features/results/scope.ts';
import { consultReport } from './consult/report.ts';
import { abstainCredit, msr } from './metric.ts';

function contrastReport({ title, first, second, published }: ReadyContrast<DescribedQuestion>, context: ReportContext) {
  const { study, rule, credit, exposure, withExcluded } = context;
  const panels = [first, second].flatMap(({ question }) => question.panels);
  const panel = panels.includes('human') ? 'human' : (panels[0] ?? 'human');
  const sideOf = ({ question, where }: ContrastSide<DescribedQuestion>) =>
    loadScoredItems(study, { ...question, panel, exposure, withExcluded, where }, rule);
  const contrast = contrastOf(sideOf(first), sideOf(second), msr.read(study, credit));
  if (contrast.rows.every(({ change }) => change.value === null)) return [];
  const names = nameSides(first, second);
  const blocks = [
    ...(contrast.panel === 'simulated' ? [SIMULATED_NOTICE] : []),
    ...findings(contrastFinding(contrast, names)),
    contrastTable(contrast, names),
    ...paragraphs(context.published && published),
    fold('Chart', [contrastCharts(contrast, names)[0]!]),
    method(describeScoring(contrast)),
  ];
  const rows = contrast.rows.map((row) => ({
    name: row.name,
    kind: row.kind,
    items: [row.first.n, row.second.n],
    first: bareEstimate(row.first),
    second: bareEstimate(row.second),
    change: bareEstimate(row.change),
    [panel === 'human' ? 'changeInGap' : 'changeInSimulatedGap']: bareEstimate(row.beyondMajority),
  }));
  const json = { title, first: names[0], second: names[1], panel: contrast.panel, rows };
  return [{ json, section: { title, place: 'Results' as const, blocks: markedIfInterim(blocks, contrast) } }];
}

function publishedBlocks({ questions }: ReportContext): ReportBlock[] {
  if (!questions.some(({ metric }) => metric === MSR))
    return [paragraph('There are none for the metrics of this study’s sets.')];
  return [
    paragraph(`${PUBLISHED_LABEL} They are for reference, and are not results of this study.`),
    resultTable(`Published scores on ${PUBLISHED.about}`, PUBLISHED.scores, [
      ['Who', ({ name }) => name],
      ['MSR', (score) => formatNumber(score.msr, SCORE_FORMAT)],
    ]),
  ];
}

/** The contrasts that its sets allow, the published figures if they were asked for, and the consultations. */
export function fuseReport(context: ReportContext): ReportPart {
  const { study, questions, published, progress, credit = abstainCredit.read(study) } = context;
  const contrasts = fuseContrasts(questions).flatMap((contrast, done, all) => {
    progress({ step: contrast.title, done, total: all.length });
    return contrastReport(contrast, context);
  });
  const consult = consultReport(context, credit);
  return {
    json: {
      d: credit,
      contrasts: contrasts.map(({ json }) => json),
      ...(published && { published: { ...PUBLISHED, items: 'other items' } }),
      ...consult.json,
    },
    sections: [
      ...contrasts.map(({ section }) => section),
      ...(published ? [{ title: 'Published figures', blocks: publishedBlocks(context) }] : []),
      ...consult.sections,
    ],
  };
}
