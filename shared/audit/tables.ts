import { memberOf, membersOf } from '../analysis/panel-names.ts';
import { inWords } from '../finding.ts';
import { sentences } from '../report.ts';
import { type Estimate, formatNumber, type NumberFormat } from '../statistics/estimate.ts';
import { figureCell, type ResultColumn, resultTable } from '../tables/result-table.ts';
import type { JudgeReading, JudgeSummary, Reading } from './reading.ts';
import type { CasesBehind } from './request.ts';
import { boundsText, type CriterionRow, majorityName, PERCENT } from './words.ts';

/** Names the cases behind a figure. `dimension` is a name, where it is not the one in view. */
export interface CasesLink {
  title: string;
  behind: CasesBehind;
  dimension?: string;
  heat?: number;
}

export type LinkedRow = { link?: CasesLink };

const CASES: ResultColumn<{ items: number } & LinkedRow, CasesLink> = [
  'Cases',
  ({ items, link }) => ({ content: items, link: items > 0 ? link : undefined }),
];

/** A column of figures that open their row's cases. */
export const figureColumn = <Row extends LinkedRow>(
  title: string,
  pick: (row: Row) => Estimate,
  format?: NumberFormat,
): ResultColumn<Row, CasesLink> => [
  title,
  (row) => figureCell(pick(row), format, pick(row).value === null ? undefined : row.link),
];

export const judgeLink = (judge: string): CasesLink => ({ title: `Labelled cases of ${judge}`, behind: { judge } });

type JudgeRow = JudgeSummary & LinkedRow;

function standInText({ standsIn, altTest }: JudgeSummary): string {
  if (standsIn) return 'yes';
  return altTest.passed === null ? 'not tested' : 'not shown';
}

function unresolvedCell({ unresolved, bounds, scale }: JudgeSummary) {
  const basis = scale
    ? scale.bounds && `bias ${boundsText(scale.bounds, { signed: true }, 'to')}`
    : bounds && boundsText(bounds, PERCENT, 'to');
  return { content: unresolved, basis: basis ?? undefined };
}

/** The columns that some row has a figure for. */
function agreementColumns(rows: readonly JudgeRow[], hasMajority: boolean) {
  const column = (
    title: string,
    pick: (row: JudgeRow) => Estimate | false | undefined,
    format?: NumberFormat,
  ): ResultColumn<JudgeRow, CasesLink> | false =>
    rows.some(pick) && [
      title,
      (row) => {
        const estimate = pick(row);
        return estimate ? figureCell(estimate, format, estimate.value === null ? undefined : row.link) : '';
      },
    ];
  const cases: ResultColumn<JudgeRow, CasesLink> = ['Cases', (row) => CASES[1]({ ...row, ...row.scale })];
  return [
    cases,
    column(hasMajority ? 'Accuracy' : 'Agreement with one rater', (row) => !row.scale && row.accuracy, PERCENT),
    column('Cohen’s kappa', (row) => !row.scale && row.cohen),
    column('Macro F1', (row) => !row.scale && row.macro.f1, PERCENT),
    column('Spearman', ({ scale }) => scale?.spearman),
    column('Kendall', ({ scale }) => scale?.kendall),
    column('Pearson', ({ scale }) => scale?.pearson),
    column('Spearman by system', ({ scale }) => scale?.bySystem?.spearman),
    column('Mean bias', ({ scale }) => scale?.bias, { signed: true }),
    rows.some(({ unresolved }) => unresolved > 0) && (['Unresolved (bounds)', unresolvedCell] as const),
  ];
}

const STANDS_IN: ResultColumn<JudgeSummary> = ['Stands in', standInText];

const columnNotes = (rows: readonly JudgeSummary[]) =>
  sentences(
    rows.some(({ scale }) => !scale) &&
      'Macro F1 is the mean over the labels, so that a rare label counts as much as a common one.',
    rows.some(({ scale }) => scale) && 'Bias is the judge’s score minus the raters’ mean.',
  );

function criteriaTable(title: string, criteria: readonly CriterionRow[]) {
  const rows = criteria.map((row) => ({
    ...row,
    link: {
      title: `${row.question}: labelled cases of ${row.name}`,
      behind: { judge: row.name },
      dimension: row.question,
    },
  }));
  const hasSeveral = new Set(rows.map(({ name }) => name)).size > 1;
  const head = { title, note: columnNotes(rows), textColumns: hasSeveral ? 2 : 1 };
  return resultTable<(typeof rows)[number], CasesLink>(head, rows, [
    ['Criterion', ({ question }) => question],
    hasSeveral && ['Judge', ({ name }) => name],
    ...agreementColumns(
      rows,
      rows.every(({ hasMajority }) => hasMajority),
    ),
    STANDS_IN,
  ]);
}

/** Scales and categories have different figures, and so a table each. */
export function criteriaTables(criteria: readonly CriterionRow[]) {
  const kinds = [...Map.groupBy(criteria, ({ scale }) => (scale ? 'Criteria on a scale' : 'Criteria in categories'))];
  return kinds.map(([title, own]) => criteriaTable(kinds.length > 1 ? title : 'Every criterion', own));
}

export function judgesTable({ judges, comparisons, panel, hasMajority, isScale }: Reading) {
  const rows = judges.map((judge) => ({ ...judge, link: judgeLink(judge.name) }));
  const first = judges[0]?.name;
  const reference = isScale ? `the mean score of ${membersOf(panel)}` : majorityName({ panel, hasMajority });
  const note = sentences(
    columnNotes(rows),
    comparisons.length > 0 &&
      `The difference in ${isScale ? 'Spearman’s rho' : 'agreement'} is paired, on the cases that both judged.`,
    comparisons.length > 1 &&
      'The differences’ intervals hold all at once (Bonferroni). Every other interval stands by itself, so the best of many judges is flattered by chance.',
  );
  const differenceOf = ({ name }: JudgeRow) => {
    const comparison = comparisons.find(({ second }) => second === name);
    return comparison ? figureCell(comparison.rankGain ?? comparison.gain, { percent: !isScale, signed: true }) : '';
  };
  const title = hasMajority ? `Against ${reference}` : 'Agreement with one rater';
  return resultTable<JudgeRow, CasesLink>({ title, note }, rows, [
    ['Judge', ({ name }) => name],
    ...agreementColumns(rows, hasMajority),
    comparisons.length > 0 && [`Difference from ${first}`, differenceOf],
    STANDS_IN,
  ]);
}

export function systemsTable({ scale }: JudgeReading, { panel }: Reading) {
  const { bySystem = null } = scale ?? {};
  const note = bySystem
    ? `Over these means, Spearman’s rho is ${inWords(bySystem.spearman)}, Kendall’s tau ${inWords(bySystem.kendall)} and Pearson’s r ${inWords(bySystem.pearson)}.`
    : undefined;
  return resultTable({ title: 'Mean score of each judged system', note }, bySystem?.systems ?? [], [
    ['System', ({ name }) => name],
    ['Cases', ({ items }) => items],
    ['By the judge', ({ judge }) => formatNumber(judge)],
    [`By ${membersOf(panel)}`, ({ people }) => formatNumber(people)],
  ]);
}

/** Agreement is shaded one way and disagreement the other, each cell by its share of the fullest. */
export function confusionTable(
  { name: judge, confusion }: JudgeReading,
  { isScale, isWeighted, panel, hasMajority }: Reading,
) {
  const { labels = [], cells = [] } = confusion ?? {};
  const largest = Math.max(...cells.flat().map(({ share }) => share));
  const title = isScale
    ? `The judge’s score, by the step nearest to the mean of ${membersOf(panel)}`
    : `The judge’s verdict, by ${majorityName({ panel, hasMajority })}`;
  const columns = labels.map((said, column): ResultColumn<number, CasesLink> => [
    said,
    (row) => {
      const [{ items, share }, judged] = [cells[row]![column]!, labels[row]!];
      const link = {
        title: `The judge said “${judged}”, and ${membersOf(panel)} “${said}”`,
        behind: { judge, judged, said },
        heat: (row === column ? 1 : -1) * (0.35 + (0.35 * share) / largest),
      };
      const basis = isWeighted ? formatNumber(share, PERCENT) : undefined;
      return { content: items, basis, link: items > 0 ? link : undefined };
    },
  ]);
  const note = `Each row is what the judge said, and each column what ${membersOf(panel)} said.${isWeighted ? ' A cell’s share is weighted, and stands for all the judge’s verdicts.' : ''}`;
  return resultTable({ title, note }, [...labels.keys()], [['Judge', (row) => labels[row]!], ...columns]);
}

export function labelsTable({ name: judge, labels, macro }: JudgeReading, { isScale, panel, hasMajority }: Reading) {
  const byJudge = (judged: string) => ({ title: `The judge said “${judged}”`, behind: { judge, judged } });
  const byPanel = (said: string) => ({ title: `The ${membersOf(panel)} said “${said}”`, behind: { judge, said } });
  const reference = hasMajority ? 'the majority' : 'the rater';
  const note = sentences(
    `Precision is how often ${reference} agrees when the judge gives a label. Recall is how often the judge agrees when ${reference} gives it.`,
    `Averaged over the labels, precision is ${inWords(macro.precision, PERCENT)} and recall ${inWords(macro.recall, PERCENT)}.`,
  );
  return resultTable<(typeof labels)[number], CasesLink>(
    { title: 'Precision and recall', note },
    isScale ? [] : labels,
    [
      ['Label', ({ label }) => label],
      ['By the judge', ({ judged }) => judged],
      [`By ${reference}`, ({ majority }) => majority],
      ['Precision', ({ label, precision }) => figureCell(precision, PERCENT, byJudge(label))],
      ['Recall', ({ label, recall }) => figureCell(recall, PERCENT, byPanel(label))],
    ],
  );
}

export function leaveOneOutTable({ name: judge, leaveOneOut }: JudgeReading, { isScale, panel }: Reading) {
  const format = isScale ? {} : PERCENT;
  const title = isScale ? 'Distance from the mean of the others' : 'Agreement with the majority of the others';
  const rows = leaveOneOut.map((row) => ({
    ...row,
    link: { title: `Labelled by ${row.rater}`, behind: { judge, rater: row.rater } },
  }));
  return resultTable<(typeof rows)[number], CasesLink>(title, rows, [
    ['Left out', ({ rater }) => rater],
    CASES,
    figureColumn(`This ${memberOf(panel)}`, ({ person }) => person, format),
    figureColumn('The judge', (row) => row.judge, format),
    figureColumn('Difference', ({ difference }) => difference, { ...format, signed: true }),
  ]);
}

/** One for each thing that the judge's errors might follow. */
export const errorTables = ({ name: judge, breakdowns }: JudgeReading, { isScale }: Reading) =>
  breakdowns.map(({ title, parts }) => {
    const rows = parts.map((row) => ({
      ...row,
      link: { title: `${title}: ${row.part}`, behind: { judge, part: { table: title, name: row.part } } },
    }));
    return resultTable<(typeof rows)[number], CasesLink>(title, rows, [
      ['Part', ({ part }) => part],
      CASES,
      figureColumn(isScale ? 'Mean distance' : 'Judge overturned', ({ error }) => error, isScale ? {} : PERCENT),
    ]);
  });
