import { extentOf } from '../analysis/chart-style.ts';
import { intervalChart } from '../analysis/intervals.ts';
import { inWords } from '../finding.ts';
import {
  cautions,
  type ChartBlock,
  findings,
  fold,
  method,
  paragraphs,
  type ReportBlock,
  sentences,
  SIMULATED,
} from '../report.ts';
import { formatNumber } from '../statistics/estimate.ts';
import { correctionChart } from './chart.ts';
import { correctionTables } from './correction-tables.ts';
import { correctionMethodSentence, correctionSentences } from './correction-words.ts';
import type { Correction } from './correction.ts';
import type { JudgeReading, Reading } from './reading.ts';
import {
  type CasesLink,
  confusionTable,
  criteriaTables,
  errorTables,
  judgeLink,
  judgesTable,
  labelsTable,
  leaveOneOutTable,
  systemsTable,
} from './tables.ts';
import {
  accuracySentence,
  apartSentence,
  comparisonSentence,
  type CriterionRow,
  methodSentence,
  PERCENT,
  rubricSentence,
  standInMethod,
  standInSentence,
  standInsSentence,
  warningOf,
} from './words.ts';

type Blocks = ReportBlock<CasesLink>[];

function judgesChart({ judges, isScale, hasMajority }: Reading): ChartBlock<CasesLink> {
  const reference = !hasMajority ? 'one rater' : isScale ? 'the raters' : 'the majority';
  const title = `${isScale ? 'Rank correlation' : 'Agreement'} with ${reference}`;
  const rows = judges.map(({ name, accuracy, scale }) => ({
    name,
    kind: 'model',
    estimate: scale?.spearman ?? accuracy,
  }));
  const least = Math.min(0, ...rows.flatMap(({ estimate }) => extentOf(estimate)));
  const options: ChartBlock<CasesLink>['options'] = (width, open) =>
    intervalChart(
      rows.map((row) => ({ ...row, open: open && (() => open(judgeLink(row.name))) })),
      { axis: `${title}, with 95% intervals`, domain: [least, 1], format: isScale ? undefined : PERCENT },
      width,
    );
  return { kind: 'chart', title, options };
}

const sigmaSentence = ({ scale }: JudgeReading) =>
  scale !== null &&
  scale.sigma !== null &&
  `The judge’s differences from the raters’ mean have a standard deviation (sigma) of ${formatNumber(scale.sigma)}. It is within one sigma of them on ${inWords(scale.withinSigma, PERCENT, ' of cases')}.`;

/** All that the opening of the result does not say of one judge. */
function judgeFold(judge: JudgeReading, reading: Reading): ReportBlock<CasesLink> {
  const hasSeveral = reading.judges.length > 1;
  const tables = [
    ...(hasSeveral ? [confusionTable(judge, reading)] : []),
    ...[systemsTable, labelsTable, leaveOneOutTable].map((tableOf) => tableOf(judge, reading)),
    ...errorTables(judge, reading),
  ];
  const blocks = [
    ...paragraphs(hasSeveral && standInSentence(judge, reading), standInMethod(judge, reading), sigmaSentence(judge)),
    ...tables.map((table) => (hasSeveral ? { ...table, title: `${judge.name}: ${table.title}` } : table)),
  ];
  return fold(`${judge.name} in detail`, blocks, 'detail');
}

/**
 * Is the first judge right, how do the others differ from it, and which can stand in for a person? `notes` say what the
 * sample cannot speak for. A screen, where any judge can be put first, asks for the details of that one alone.
 */
export function readingBlocks(reading: Reading & { notes?: readonly string[] }, { firstOnly = false } = {}): Blocks {
  const { judges, comparisons, labelled, panel, notes = [] } = reading;
  const [first, ...others] = judges;
  if (!first || labelled === 0)
    return [
      ...findings('There are too few labels to say anything of the judge: no case has one yet.'),
      ...cautions(...notes),
    ];
  return [
    ...cautions(panel === 'simulated' && SIMULATED),
    ...findings(accuracySentence(first, reading).full, standInsSentence(reading)),
    ...cautions(
      ...notes,
      sentences(...others.map(({ finding, name }) => warningOf(finding, name))),
      sentences(...judges.map(apartSentence)),
    ),
    others.length > 0 ? judgesChart(reading) : confusionTable(first, reading),
    judgesTable(reading),
    ...paragraphs(...comparisons.map((comparison) => comparisonSentence(comparison, reading))),
    method(methodSentence(reading)),
    ...(firstOnly ? [first] : judges).map((judge) => judgeFold(judge, reading)),
  ];
}

/** The rows of `rubricBlocks`, from each criterion's whole reading. */
export const criterionRows = (question: string, { judges, panel, hasMajority }: Reading): CriterionRow[] =>
  judges.map((judge) => ({ ...judge, question, panel, hasMajority }));

/** Every judge on every criterion. */
export const rubricBlocks = (rows: readonly CriterionRow[]): Blocks => [
  ...cautions(rows.some(({ panel }) => panel === 'simulated') && SIMULATED),
  ...findings(...Array.from(Map.groupBy(rows, ({ name }) => name).values(), rubricSentence)),
  ...criteriaTables(rows),
];

export function correctionBlocks(correction: Correction & { gapTo: string; limits?: readonly string[] }): Blocks {
  const { models, gapTo, limits = [] } = correction;
  return [
    ...findings(
      sentences(
        'A corrected score is what a model would have got if the raters had judged all its cases.',
        ...correctionSentences(correction, gapTo),
      ),
    ),
    ...cautions(...limits),
    ...(models.length > 0 ? [correctionChart(correction)] : []),
    ...correctionTables(correction, gapTo),
    fold('How scores are corrected', paragraphs(correctionMethodSentence(correction))),
  ];
}
