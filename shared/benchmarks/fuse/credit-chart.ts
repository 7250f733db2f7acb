import { dot, link, ruleX, text } from '@observablehq/plot';
import { colourOf, labelWidth, opensOnClick, scoreDomain, spreadOut, symbolOf } from '../../analysis/chart-style.ts';
import { type Baseline, ranked } from '../../baseline/baseline.ts';
import { LINE_AXIS, LINE_FRAME, lineGrid, type ScoreChart, UNSEEN_STRIP } from '../../baseline/charts.ts';
import { scoreLink } from '../../baseline/tables.ts';
import { shorten } from '../../text.ts';

const LABEL_HEIGHT = 14;

/** Every row's MSR as d goes from 0 to 1. */
export function creditChart({ rows, metric }: Baseline): ScoreChart {
  const credit = metric.earns.abstained;
  const lines = ranked(rows).flatMap((row) => {
    const { value: now, perCredit } = row.score;
    if (now === null) return [];
    const [from, to] = [now - credit * perCredit, now + (1 - credit) * perCredit];
    return [{ row, name: shorten(row.name, 24), kind: row.kind, now, from, to }];
  });
  const [least, most] = scoreDomain(lines.map(({ from }) => Math.max(0, from)));
  const margins = LINE_FRAME.marginTop + LINE_FRAME.marginBottom;
  const height = Math.max(300, margins + 1.3 * LABEL_HEIGHT * lines.length);
  const ends = lines.map(({ to }) => to - least);
  const heights = spreadOut(ends, (LABEL_HEIGHT * (most - least)) / (height - margins), most - least);
  const labelled = lines.map((each, index) => ({ ...each, labelAt: least + heights[index]! }));
  const ticks = [0, 0.25, 0.5, 0.75, 1];
  const options: ScoreChart['options'] = (width, open) => {
    const targets = open ? lines.map((each) => ({ ...each, open: () => open(scoreLink(each.row)) })) : [];
    return {
      ...LINE_FRAME,
      height,
      marginRight: Math.min(labelWidth(lines.map(({ name }) => name)) + 16, width / 2),
      x: {
        ...LINE_AXIS,
        label: 'Credit for abstaining (d)',
        labelAnchor: 'center',
        domain: [0, 1],
        ticks,
        tickFormat: String,
      },
      y: { ...LINE_AXIS, label: 'MSR', domain: [least, most], ticks: 5 },
      symbol: { type: 'identity' },
      marks: [
        lineGrid(),
        ruleX([credit], { stroke: 'var(--muted)', strokeDasharray: '2 4' }),
        link(lines, { x1: 0, x2: 1, y1: 'from', y2: 'to', stroke: colourOf, strokeWidth: 1.5, strokeOpacity: 0.75 }),
        dot(lines, { x: credit, y: 'now', fill: colourOf, symbol: symbolOf, r: 4, stroke: 'var(--background)' }),
        link(labelled, { x1: 1.005, x2: 1.04, y1: 'to', y2: 'labelAt', stroke: 'var(--edge)', strokeWidth: 0.75 }),
        text(labelled, {
          x: 1.05,
          y: 'labelAt',
          text: 'name',
          textAnchor: 'start',
          ...(open && opensOnClick(targets)),
        }),
        link(targets, { x1: 0, x2: 1, y1: 'from', y2: 'to', ...UNSEEN_STRIP, ...opensOnClick(targets) }),
      ],
    };
  };
  const lead =
    'Those who often answer “can’t tell” gain most as d rises. Two rows change places where their lines cross.';
  return { kind: 'chart', title: 'How d moves the ranking', lead, options };
}
