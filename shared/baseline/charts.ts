import { areaY, dot, gridY, line, ruleX, ruleY, text } from '@observablehq/plot';
import { extentOf, MODEL_COLOUR, opensOnClick, PANEL_COLOUR, scoreDomain } from '../analysis/chart-style.ts';
import { intervalChart, type ReferenceMark } from '../analysis/intervals.ts';
import type { ChartBlock } from '../report.ts';
import { capitalised, shorten } from '../text.ts';
import { type Baseline, type Score, withoutRepeats } from './baseline.ts';
import type { Contrast } from './contrast.ts';
import { bestModel } from './finding.ts';
import type { Metric } from './metric.ts';
import { CURVE_LINK, isMajority, type ScoreLink, scoreLink } from './tables.ts';
import { GAP_FORMAT, referenceName, SCORE_FORMAT } from './words.ts';

export type ScoreChart = ChartBlock<ScoreLink>;

export const LINE_FRAME = { marginTop: 28, marginBottom: 40, marginLeft: 36 };
export const LINE_AXIS = { labelArrow: 'none', tickSize: 0, tickPadding: 6 } as const;
export const UNSEEN_STRIP = { stroke: 'transparent', strokeWidth: 12 };
export const lineGrid = () => gridY({ ticks: 5, stroke: 'var(--line)', strokeOpacity: 1 });

interface Surroundings {
  marks?: readonly ReferenceMark[];
  published?: readonly ReferenceMark[];
  /** Further values that the axis must hold, so that several charts share one. */
  span?: readonly number[];
}

/** Each row's score and interval. The majority's interval runs down the chart as a band. */
export function scoresChart(rows: readonly Score[], metric: Metric, surroundings: Surroundings): ScoreChart {
  const { marks = [], published = [], span = [] } = surroundings;
  const title = capitalised(metric.name);
  const values = [
    ...rows.flatMap(({ score }) => extentOf(score)),
    ...[...marks, ...published].map(({ value }) => value),
  ];
  const band = rows.filter(isMajority).flatMap(({ score }) => extentOf(score));
  const frame = { axis: `${title}, with 95% intervals`, domain: scoreDomain([...values, ...span]) };
  return {
    kind: 'chart',
    title,
    options(width, open) {
      const points = withoutRepeats(rows).map((row) => ({
        ...row,
        estimate: row.score,
        open: open && (() => open(scoreLink(row))),
      }));
      return intervalChart(points, { ...frame, format: SCORE_FORMAT, marks, published, band }, width);
    },
  };
}

/** Each row's change from one side to the other, and then that change minus the majority's. */
export function contrastCharts(contrast: Contrast, [first, second]: string[]): ScoreChart[] {
  const { rows, metric, panel } = contrast;
  function chartOf(field: 'change' | 'beyondMajority', axis: string, minus?: string): ScoreChart['options'] {
    const values = rows.flatMap((row) => extentOf(row[field]));
    const [least, most] = [5 * Math.floor(Math.min(-1, ...values) / 5), 5 * Math.ceil(Math.max(1, ...values) / 5)];
    return (width, open) => {
      const points = rows.map((row) => {
        const link = { ...scoreLink(row, `${first} and ${second}`), minus };
        return { ...row, estimate: row[field], open: open && (() => open(link)) };
      });
      return intervalChart(points, { axis, domain: [least, most], format: GAP_FORMAT }, width);
    };
  }
  const change: ScoreChart = {
    kind: 'chart',
    title: `Change in ${metric.name}`,
    lead: `How each row’s ${metric.name} moves from ${first} to ${second}.`,
    options: chartOf('change', `${capitalised(metric.name)}, ${second} minus ${first}`),
  };
  const beyond: ScoreChart = {
    kind: 'chart',
    title: `Minus the change for ${referenceName(contrast)}`,
    lead: `A negative value means that the row lost more than ${referenceName(contrast)} did, or gained less.`,
    options: chartOf('beyondMajority', 'Change in the gap', `${panel}-majority`),
  };
  return panel === null ? [change] : [change, beyond];
}

/** The score against the size of the panel, with the best model as a level line. */
export function curveChart(baseline: Baseline): ScoreChart {
  const best = bestModel(baseline);
  const points = baseline.curve.points.flatMap(({ size, score }) => (score.value === null ? [] : [{ size, ...score }]));
  const models = best ? [best] : [];
  const domain = scoreDomain([...points.flatMap(extentOf), ...models.map(({ value }) => value)]);
  const ticks = points.map(({ size }) => size).filter((size) => points.length <= 15 || size % 2 === 1);
  // The model's name keeps clear of the curve: under the line where the curve ends above it, else at its start.
  const [atStart = 0, atEnd = 0] = [points[0], points.at(-1)].map((point) => (point?.value ?? 0) - (best?.value ?? 0));
  const isAtStart = atEnd < 0;
  const options: ScoreChart['options'] = (_, open) => {
    const pointTargets = open ? points.map(({ size }) => ({ size, open: () => open(CURVE_LINK) })) : [];
    const modelTargets = open ? models.map((row) => ({ ...row, open: () => open(scoreLink(row)) })) : [];
    return {
      ...LINE_FRAME,
      height: 300,
      x: { ...LINE_AXIS, label: 'Votes on an item (k)', labelAnchor: 'center', ticks, tickFormat: 'd', inset: 12 },
      y: { ...LINE_AXIS, label: capitalised(baseline.metric.name), domain, ticks: 5 },
      marks: [
        lineGrid(),
        areaY(points, { x: 'size', y1: 'low', y2: 'high', fill: PANEL_COLOUR, fillOpacity: 0.1 }),
        ruleY(models, { y: 'value', stroke: MODEL_COLOUR, strokeWidth: 1.5, strokeDasharray: '5 4' }),
        line(points, { x: 'size', y: 'value', stroke: PANEL_COLOUR, strokeWidth: 2 }),
        dot(points, {
          x: 'size',
          y: 'value',
          fill: PANEL_COLOUR,
          symbol: 'diamond',
          r: 4,
          stroke: 'var(--background)',
        }),
        text(models, {
          y: 'value',
          text: ({ name }: { name: string }) => `Best model: ${shorten(name, 30)}`,
          frameAnchor: isAtStart ? 'left' : 'right',
          dy: (isAtStart ? atStart : atEnd) < 0 ? -9 : 11,
        }),
        ruleX(pointTargets, { x: 'size', ...UNSEEN_STRIP, strokeWidth: 24, ...opensOnClick(pointTargets) }),
        ruleY(modelTargets, { y: 'value', ...UNSEEN_STRIP, ...opensOnClick(modelTargets) }),
      ],
    };
  };
  return { kind: 'chart', title: 'Majority of k', options };
}
