import { type MajorityRule, nameRule } from '../analysis/majority.ts';
import { type Figure, formatInterval, formatNumber } from '../statistics/estimate.ts';
import { type DetailedCell, figureCell, type ResultColumn, resultTable } from '../tables/result-table.ts';
import { capitalised, formatCount } from '../text.ts';
import { type Baseline, type BaselineRow, type Basis, ranked, type Score, withoutRepeats } from './baseline.ts';
import type { Comparison, Decision } from './comparisons.ts';
import type { Contrast, ContrastRow } from './contrast.ts';
import type { ScoreFigure } from './figures.ts';
import { describeNeeds } from './finding.ts';
import { type Metric, type Outcome, OUTCOMES } from './metric.ts';
import type { RowName } from './scoresheet.ts';
import { GAP_FORMAT, isWeighted, referenceName, SCORE_FORMAT } from './words.ts';

/** Names the items behind a figure. */
export interface ScoreLink {
  title: string;
  row?: string;
  minus?: string;
  outcome?: Outcome;
  among?: 'all' | 'curve';
  rule?: MajorityRule;
  /** The one side of a contrast that is meant. */
  side?: 0 | 1;
}

type ScoreColumn<Row> = ResultColumn<Row, ScoreLink>;

export const isMajority = ({ kind }: RowName) => kind.endsWith('majority');

const nameCell = (row: RowName): DetailedCell<never> => ({
  content: row.name,
  style: row.kind === 'model' ? 'model' : isMajority(row) ? 'majority' : 'individual',
});

const scoreCell = (figure: Figure, link: ScoreLink, format = SCORE_FORMAT) =>
  figureCell(figure, format, figure.value === null ? undefined : link);

export const scoreLink = ({ name, key }: RowName, what = 'scored'): ScoreLink => ({
  title: `${name}: ${what}`,
  row: key,
});

/** The items, how they were answered, and the score. */
export function scoreColumns<Row extends Score>(
  rows: readonly Row[],
  metric: Metric,
  linkOf: (row: Row, what?: string) => ScoreLink = scoreLink,
): (ScoreColumn<Row> | false)[] {
  function outcomeColumn(outcome: Outcome): ScoreColumn<Row> {
    const countOf = ({ scored }: Row) => (outcome === 'abstained' ? scored.abstained - scored.tied : scored[outcome]);
    // Unparsed replies that are not among the scored items are no share of them.
    const hasShares = (outcome !== 'unparsed' || metric.scoresUnparsed) && rows.some((row) => countOf(row) > 0);
    return [
      capitalised(outcome),
      (row) => {
        const content = countOf(row);
        const share = content > 0 ? formatNumber(content / row.scored.items, { percent: true, digits: 0 }) : '';
        return {
          content,
          aside: hasShares ? share : undefined,
          link: content > 0 ? { ...linkOf(row, outcome), outcome } : undefined,
        };
      },
    ];
  }
  return [
    ['Items', (row) => row.scored.items && { content: row.scored.items, link: linkOf(row) }],
    ...OUTCOMES.map(outcomeColumn),
    [capitalised(metric.name), (row) => ({ ...scoreCell(row.score, linkOf(row)), style: 'strong' })],
    rows.some(isWeighted) && [
      'On the items drawn',
      ({ onItemsDrawn, score }) => figureCell(onItemsDrawn ?? score, SCORE_FORMAT),
    ],
    rows.some((row) => row.leavesMuchOut) && ['If unparsed is wrong', (row) => figureCell(row.atLeast, SCORE_FORMAT)],
  ];
}

export function gapColumn(basis: Basis, linkOf = scoreLink): ScoreColumn<BaselineRow> | false {
  const reference = referenceName(basis);
  const link = (row: RowName) => ({ ...linkOf(row, `scored for ${reference} too`), minus: `${basis.panel}-majority` });
  const title = `Gap to ${reference.replace(/^the /, '')}`;
  return basis.panel !== null && [title, (row) => (isMajority(row) ? '' : scoreCell(row.gap, link(row), GAP_FORMAT))];
}

/** The verdict, with whatever it rests on that the gap's own cell does not show. */
function verdictCell(decision: Decision, gap: ScoreFigure, { panel }: Basis): DetailedCell<never> {
  const { verdict, equivalence, obstacle } = decision;
  if (verdict === 'equivalent')
    return { content: verdict, basis: `90%: ${formatInterval({ value: 0, ...equivalence! }, GAP_FORMAT)}` };
  const needs = describeNeeds(decision, gap, panel);
  const why = obstacle === 'unparsed' ? 'turns on unparsed replies' : (obstacle ?? (needs && `needs ${needs}`));
  return { content: verdict, basis: why };
}

const atLeastColumn = <Row>(rows: readonly Row[], gapOf: (row: Row) => ScoreFigure | null): ScoreColumn<Row> | false =>
  rows.some(gapOf) && [
    'Gap if unparsed is wrong',
    (row) => {
      const gap = gapOf(row);
      return gap ? figureCell(gap, GAP_FORMAT) : '';
    },
  ];

export const scoresTable = (title: string, rows: readonly BaselineRow[], basis: Basis, linkOf = scoreLink) =>
  resultTable(title, withoutRepeats(rows), [
    ['Who', nameCell],
    ...scoreColumns(rows, basis.metric, linkOf),
    gapColumn(basis, linkOf),
    atLeastColumn(rows, (row) => row.gapAtLeast),
    rows.some(({ decision }) => decision) && [
      'Verdict',
      ({ decision, gap }) => (decision ? verdictCell(decision, gap, basis) : ''),
    ],
  ]);

/** It has no rows where the main table's intervals are for these raters already. */
export function theseRatersTable(baseline: Baseline) {
  const { rows, metric, panel } = baseline;
  const note = 'These intervals cover new items for the same raters. They support no claim about raters in general.';
  const cellOf = (figure: ScoreFigure, format = SCORE_FORMAT) =>
    figureCell({ ...figure, ...figure.forTheseRaters }, format);
  const applies = panel !== null && rows.some(({ score }) => score.forTheseRaters);
  return resultTable({ title: 'For these raters', note }, applies ? ranked(rows) : [], [
    ['Who', nameCell],
    [capitalised(metric.name), ({ score }) => cellOf(score)],
    [
      `Gap to ${referenceName(baseline).replace(/^the /, '')}`,
      (row) => (isMajority(row) ? '' : cellOf(row.gap, GAP_FORMAT)),
    ],
  ]);
}

export function rulesTable({ rules, rule: inForce, metric, voters }: Baseline) {
  const absent =
    rules.length < 4 ? ' A rule that is not listed would need votes that stopping early did not ask for.' : '';
  const note = `The rule decides which items tie, so it can move the majority’s ${metric.name}.${absent}`;
  return resultTable({ title: 'The majority under each rule', note }, voters.hasMajority ? rules : [], [
    ['Rule', ({ rule }) => ({ content: nameRule(rule), tag: nameRule(rule) === nameRule(inForce) ? 'in force' : '' })],
    ...scoreColumns(rules, metric, ({ rule, ...row }, what) => ({
      ...scoreLink({ ...row, name: `${row.name} (${nameRule(rule)})` }, what),
      rule,
    })),
  ]);
}

export function allItemsTable({ allItems, metric }: Baseline) {
  const note = 'These include items that too few raters answered, so they have no gap.';
  return resultTable({ title: 'Models on all their items', note }, ranked(allItems), [
    ['Model', nameCell],
    ...scoreColumns(allItems, metric, (row, what) => ({ ...scoreLink(row, what), among: 'all' })),
  ]);
}

export const CURVE_LINK: ScoreLink = { title: 'Majority of k', among: 'curve' };

export const curveTable = ({ curve, metric }: Baseline) =>
  resultTable('Majority of k', curve.points, [
    ['k', ({ size }) => size],
    ['Tied', ({ tied }) => formatNumber(tied, { percent: true })],
    [capitalised(metric.name), ({ score }) => scoreCell(score, CURVE_LINK)],
  ]);

const pairLink = ({ first, second }: Comparison): ScoreLink => ({
  title: `Scored for ${first.name} and ${second.name}`,
  row: first.key,
  minus: second.key,
});

export const comparisonsTable = (comparisons: readonly Comparison[], basis: Basis) =>
  resultTable({ title: 'Paired comparisons', textColumns: 2 }, comparisons, [
    ['First', ({ first }) => nameCell(first)],
    ['Second', ({ second }) => nameCell(second)],
    ['Items', ({ difference }) => difference.n],
    [
      `${capitalised(basis.metric.name)}, first minus second`,
      (row) => scoreCell(row.difference, pairLink(row), GAP_FORMAT),
    ],
    atLeastColumn(comparisons, (row) => row.differenceAtLeast),
    ['The first is', ({ decision, difference }) => verdictCell(decision, difference, basis)],
  ]);

export function contrastTable(contrast: Contrast, [first, second]: string[]) {
  const { rows, metric, panel } = contrast;
  const both = (row: RowName) => scoreLink(row, `${first} and ${second}`);
  const beyond = (row: ContrastRow) =>
    isMajority(row) ? '' : scoreCell(row.beyondMajority, { ...both(row), minus: `${panel}-majority` }, GAP_FORMAT);
  const note =
    'Where a set has a draw, its scores are weighted back to it. Each interval stands by itself, so among many some will miss 0 by chance.';
  return resultTable({ title: `Change in ${metric.name}`, note }, rows, [
    ['Who', nameCell],
    ['Items', (row) => `${formatCount(row.first.n)} and ${formatCount(row.second.n)}`],
    [first!, (row) => scoreCell(row.first, { ...scoreLink(row, first), side: 0 })],
    [second!, (row) => scoreCell(row.second, { ...scoreLink(row, second), side: 1 })],
    [`${second} minus ${first}`, (row) => scoreCell(row.change, both(row), GAP_FORMAT)],
    panel !== null && [`Minus the change for ${referenceName(contrast)}`, beyond],
  ]);
}
