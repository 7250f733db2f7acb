import { intervalChart } from '../../../analysis/intervals.ts';
import { seededRandom, shuffled } from '../../../random.ts';
import {
  cautions,
  type ChartBlock,
  findings,
  fold,
  method,
  paragraphs,
  type ReportBlock,
  sentences,
  SIMULATED_ROWS,
} from '../../../report.ts';
import { sumOf } from '../../../sums.ts';
import { plural } from '../../../text.ts';
import { NEGOTIATION_TERMS } from '../terms.ts';
import type { NegotiationBaseline } from './baseline.ts';
import { ooByDd, ooDistribution, seatColours } from './charts.ts';
import { leadingRow, negotiationFinding } from './finding.ts';
import { describeMethod, nameOf, negotiationTables } from './tables.ts';

/** The players under the conditions that the finding is about. */
function meansChart(baseline: NegotiationBaseline): ChartBlock<number[]>[] {
  const setting = leadingRow(baseline)?.setting;
  const rows = baseline.rows.filter((row) => row.setting === setting && row.oo.value !== null);
  const options: ChartBlock<number[]>['options'] = (width, open) => {
    const points = rows.map((row) => ({
      name: row.scope ? nameOf(row) : row.name,
      kind: row.kind === 'script' ? 'model' : row.kind,
      estimate: row.oo,
      open: open && row.episodeIds.length > 0 ? () => open(row.episodeIds) : undefined,
    }));
    return intervalChart(points, { axis: 'Outcome Optimality (OO), with 95% intervals', domain: [0, 1] }, width);
  };
  return rows.length > 0 ? [{ kind: 'chart', title: `OO ${setting}`, options }] : [];
}

/** More would only cover each other. */
const MOST_POINTS = 400;

function episodeCharts({ points: all }: NegotiationBaseline, href?: (episodeId: number) => string): ChartBlock[] {
  if (all.length === 0) return [];
  const shown = new Set(shuffled(all, seededRandom('points')).slice(0, MOST_POINTS));
  const points = all.filter((point) => shown.has(point));
  const drawing = { colours: seatColours(points), href };
  const legend = [...drawing.colours];
  const lead = sentences(
    points.length < all.length && `A random ${points.length} of the ${plural(all.length, 'episode')} are drawn.`,
    'Triangles are adversarial tasks. Points are scattered a little, so that equal scores show.',
  );
  return [
    { kind: 'chart', title: 'OO of each episode', legend, lead, options: () => ooDistribution(points, drawing) },
    { kind: 'chart', title: 'OO by DD', legend, options: (width) => ooByDd(points, drawing, width) },
  ];
}

/** A figure links to the ids of its episodes. With `hrefToReplay`, so does each point of a chart. */
export function negotiationBlocks(
  baseline: NegotiationBaseline,
  hrefToReplay?: (episodeId: number) => string,
): ReportBlock<number[]>[] {
  const { rows, noGap } = baseline;
  const found = negotiationFinding(baseline);
  const tables = negotiationTables(baseline);
  const isSimulated = rows.some(({ kind, counterparty }) => [kind, counterparty.kind].includes('simulated'));
  // A model's row on people's tasks repeats part of its row on all its tasks.
  const abandoned = sumOf(rows, (row) => (row.scope === 'people’s tasks' ? 0 : row.abandoned));
  return [
    ...cautions(isSimulated && SIMULATED_ROWS),
    ...findings(
      found?.scores ?? 'No plain task has been finished yet, so there is no mean OO or DD.',
      found?.comparison.full,
    ),
    ...cautions(abandoned > 0 && `These figures leave out ${plural(abandoned, 'abandoned game')}.`),
    ...meansChart(baseline),
    tables.means,
    tables.gaps,
    method(NEGOTIATION_TERMS.map(({ meaning }) => meaning).join(' '), describeMethod(baseline)),
    fold('Why a model has no gap to people', paragraphs(...noGap)),
    fold('Every episode', episodeCharts(baseline, hrefToReplay)),
    fold('If abandoned games scored 0', [tables.abandoned]),
    fold('The majority of players', [tables.majority]),
    fold('Careful or lucky: the four quadrants', tables.quadrants),
    fold('Under attack', tables.attacks),
    fold('The effect of a defensive brief', [tables.briefs]),
    fold('Models that faced people', [tables.facingPeople]),
  ];
}
