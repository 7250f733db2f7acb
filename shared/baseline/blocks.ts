import type { ReferenceMark } from '../analysis/intervals.ts';
import { ONLY_FIRST_VOTES } from '../analysis/stop-early.ts';
import { cautions, findings, fold, method, paragraph, paragraphs, type ReportBlock, SIMULATED } from '../report.ts';
import { resultTable } from '../tables/result-table.ts';
import { type Baseline, type BaselineRow, type Basis, ranked, withoutRepeats } from './baseline.ts';
import { curveChart, type ScoreChart, scoresChart } from './charts.ts';
import {
  allItemsTable,
  curveTable,
  gapColumn,
  rulesTable,
  scoreColumns,
  type ScoreLink,
  scoresTable,
  theseRatersTable,
} from './tables.ts';
import {
  cautionsOn,
  describeCurve,
  describeIntervals,
  describeMarks,
  describeScoring,
  describeTold,
  headline,
  referenceMarks,
  warningsOf,
} from './words.ts';

export const SIMULATED_NOTICE = paragraph(SIMULATED, 'caution');

const BAND_MEANING = 'The shaded band is the first row’s interval.';
const GAP_MEANING = 'A negative gap means that the row scored lower, on the items scored for both.';

/** What a benchmark's metric, or a screen, may add. */
export interface BaselineAdditions {
  charts?: readonly ScoreChart[];
  published?: readonly ReferenceMark[];
  /** What raters were told that "can't tell" earns. */
  told?: readonly (number | null)[];
}

export function baselineBlocks(baseline: Baseline, additions: BaselineAdditions): ReportBlock<ScoreLink>[] {
  const { charts = [], published, told } = additions;
  const [rows, marks] = [ranked(baseline.rows), referenceMarks(baseline)];
  const hasCurve = baseline.curve.points.length > 1;
  return [
    ...findings(headline(baseline).full),
    ...cautions(...cautionsOn(baseline)),
    { ...scoresChart(rows, baseline.metric, { marks, published }), lead: baseline.panel ? BAND_MEANING : undefined },
    { ...scoresTable('Baseline', rows, baseline), note: baseline.panel ? GAP_MEANING : undefined },
    method(
      describeScoring(baseline),
      baseline.stopsEarly && ONLY_FIRST_VOTES,
      describeIntervals(baseline),
      describeMarks(marks),
      baseline.panel && told && describeTold(told, baseline.metric),
    ),
    fold('Intervals for these raters only', [theseRatersTable(baseline)]),
    ...charts.map((chart) => fold(chart.title, [chart])),
    fold(
      'What a smaller or larger panel would score',
      hasCurve ? [curveChart(baseline), { ...curveTable(baseline), note: describeCurve(baseline) }] : [],
    ),
    fold('Other rules for the majority', [rulesTable(baseline)]),
    fold('Models on all their items', [allItemsTable(baseline)]),
  ];
}

export const EACH_PART_ALONE =
  'Each interval stands by itself, so among many some will miss 0 by chance. Verdicts are given on the whole set only.';

export function breakdownBlocks(facet: string, rows: (BaselineRow & { value: string })[], basis: Basis): ReportBlock[] {
  const warnings = warningsOf(rows.map(({ score }) => score));
  return [
    resultTable({ title: `Baseline by ${facet}`, textColumns: 2, note: EACH_PART_ALONE }, withoutRepeats(rows), [
      [facet, ({ value }) => value],
      ['Who', ({ name, score }) => (score.warnings.length > 0 ? `${name} †` : name)],
      ...scoreColumns(rows, basis.metric),
      gapColumn(basis),
    ]),
    ...paragraphs(warnings.length > 0 && `† ${warnings.join(' ')}`),
  ];
}
