import { extentOf, scoreDomain } from '../analysis/chart-style.ts';
import { intervalChart } from '../analysis/intervals.ts';
import { PANEL_NAMES } from '../analysis/panel-names.ts';
import { describeNeeds } from '../baseline/finding.ts';
import { cautionsOn, SCORE_FORMAT, WEIGHTING } from '../baseline/words.ts';
import { cautions, type ChartBlock, findings, fold, method, type ReportBlock, SIMULATED } from '../report.ts';
import { formatInterval, formatNumber } from '../statistics/estimate.ts';
import { figureCell, type ResultCell, type ResultColumn, resultTable } from '../tables/result-table.ts';
import { asDistance, asShare } from './units.ts';
import type { RowWithoutGold, WithoutGold } from './without-gold.ts';
import {
  describeIntervalsWithoutGold,
  describeLeaveOneOut,
  DISTANCE_FORMAT,
  headlineWithoutGold,
  leadOf,
  SPREAD_METHOD,
} from './words.ts';

/** Names the items behind a row's figures. */
export interface RowLink {
  title: string;
  row: string;
}

const linkOf = ({ name, key }: RowWithoutGold): RowLink => ({ title: `${name}: set against the others`, row: key });

const VERDICTS = {
  higher: 'closer',
  lower: 'further',
  equivalent: 'equivalent',
  undecided: 'undecided',
  interim: 'interim',
};

const WHO: ResultColumn<RowWithoutGold, RowLink> = [
  'Who',
  ({ name, kind }) => ({ content: name, style: kind === 'model' ? 'model' : 'individual' }),
];

function chartOf(result: WithoutGold, rows: readonly RowWithoutGold[]): ChartBlock<RowLink> {
  const { scoreOf, format } = leadOf(result);
  const values = rows.flatMap((row) => extentOf(scoreOf(row)));
  const isScale = result.range !== null;
  const domain: [number, number] = isScale ? [0, 1.1 * Math.max(...values) || 1] : scoreDomain(values);
  const axis = `${isScale ? 'Less is closer' : 'Percent'}, with 95% intervals`;
  const layout = { axis, domain, format, band: extentOf(scoreOf(result.person)) };
  return {
    kind: 'chart',
    title: isScale ? 'Distance from the others’ mean' : 'Match with the others’ majority',
    options: (width, open) =>
      intervalChart(
        rows.map((row) => ({ ...row, estimate: scoreOf(row), open: open && (() => open(linkOf(row))) })),
        layout,
        width,
      ),
  };
}

/** The verdict, with whatever it rests on that the gap's own cell does not show. */
function verdictCell(result: WithoutGold, { gap, decision }: RowWithoutGold): ResultCell {
  if (!gap || !decision) return '';
  const { verdict, equivalence, obstacle } = decision;
  const { gapOf, gapFormat } = leadOf(result);
  const near = gapOf({ ...gap, ...equivalence });
  if (verdict === 'equivalent' && near.value !== null)
    return { content: verdict, basis: `90%: ${formatInterval(near, gapFormat)}` };
  const needs = describeNeeds(decision, gap, result.panel);
  const why = obstacle === 'unparsed' ? 'turns on replies off the scale' : (obstacle ?? (needs && `needs ${needs}`));
  return { content: VERDICTS[verdict], basis: why };
}

function leadTable(result: WithoutGold, rows: readonly RowWithoutGold[]) {
  const { range, panel, models, person } = result;
  const { name, scoreOf, gapOf, format, gapFormat } = leadOf(result);
  const unweighted = ({ match, closeness }: RowWithoutGold) =>
    closeness ? asDistance(closeness.onItemsDrawn!, range!) : match.onItemsDrawn!;
  const hasModels = models.length > 0;
  return resultTable<RowWithoutGold, RowLink>('Against the same others', rows, [
    WHO,
    ['Items', (row) => ({ content: scoreOf(row).n, link: linkOf(row) })],
    [name, (row) => ({ ...figureCell(scoreOf(row), format, linkOf(row)), style: 'strong' })],
    rows.some(({ leavesMuchOut }) => leavesMuchOut) && [
      'If off the scale is farthest',
      (row) => figureCell(asDistance(row.closenessAtLeast!, range!), format),
    ],
    person.match.onItemsDrawn !== null && ['On the items drawn', (row) => figureCell(unweighted(row), format)],
    range !== null && ['Match', (row) => figureCell(row.match.score, SCORE_FORMAT, linkOf(row))],
    hasModels && [
      `Gap to a ${PANEL_NAMES[panel].member}`,
      (row) => (row.gap ? figureCell(gapOf(row.gap), gapFormat, linkOf(row)) : ''),
    ],
    hasModels && ['Verdict', (row) => verdictCell(result, row)],
  ]);
}

const spreadTable = ({ models }: WithoutGold) =>
  resultTable<RowWithoutGold, RowLink>({ title: 'Distance between spreads of answers', note: SPREAD_METHOD }, models, [
    WHO,
    ['Samples an item', ({ spread }) => formatNumber(spread!.samples, { digits: 1 })],
    ['Jensen-Shannon distance', (row) => figureCell(asShare(row.spread!.distance), DISTANCE_FORMAT, linkOf(row))],
  ]);

export function withoutGoldBlocks(result: WithoutGold): ReportBlock<RowLink>[] {
  const { person, models, panel, range } = result;
  const rows = [person, ...models];
  return [
    ...cautions(panel === 'simulated' && SIMULATED),
    ...findings(headlineWithoutGold(result).full),
    ...cautions(...cautionsOn({ ...result, rows: rows.map(({ match }) => match) })),
    chartOf(result, rows),
    leadTable(result, rows),
    method(
      describeLeaveOneOut({ ...result, isScale: range !== null }),
      person.match.onItemsDrawn && WEIGHTING,
      describeIntervalsWithoutGold(result),
    ),
    fold('Whether models vary as people do', [spreadTable(result)], 'spread'),
  ];
}
