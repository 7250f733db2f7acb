import { dot, gridX, type PlotOptions, rect, ruleX, ruleY, text } from '@observablehq/plot';
import { type Estimate, formatNumber, type NumberFormat } from '../statistics/estimate.ts';
import { shorten } from '../text.ts';
import { colourOf, labelWidth, type Openable, opensOnClick, PANEL_COLOUR, symbolOf } from './chart-style.ts';

export interface IntervalRow extends Openable {
  name: string;
  kind: string;
  estimate: Estimate;
}

/** A value to compare the rows with. */
export interface ReferenceMark {
  label: string;
  value: number;
}

const ROW_HEIGHT = 28;
const LONGEST_NAME = 30;
const MARK_LINE = 15;

/** Gives each label the first line on which it meets no other. */
function stackLabels(marks: readonly ReferenceMark[], pixelsPerPoint: number) {
  const ends: number[] = [];
  return marks
    .toSorted((a, b) => a.value - b.value)
    .map((mark) => {
      const [middle, half] = [mark.value * pixelsPerPoint, labelWidth([mark.label]) / 2];
      const free = ends.findIndex((end) => end <= middle - half);
      const line = free < 0 ? ends.length : free;
      ends[line] = middle + half;
      return { ...mark, line };
    });
}

/** An unseen strip along each row that can be opened. */
function clickTargets(rows: readonly IntervalRow[], [x1, x2]: [number, number]) {
  const targets = rows.flatMap(({ open, estimate }, place) =>
    open && estimate.value !== null ? [{ open, place }] : [],
  );
  return ruleY(targets, {
    y: 'place',
    x1,
    x2,
    stroke: 'transparent',
    strokeWidth: ROW_HEIGHT,
    ...opensOnClick(targets),
  });
}

interface Layout {
  axis: string;
  domain: [number, number];
  /** Differences, which are signed, get a line at zero. */
  format?: NumberFormat;
  marks?: readonly ReferenceMark[];
  published?: readonly ReferenceMark[];
  band?: number[];
}

/** Each row's value and interval. */
export function intervalChart(rows: readonly IntervalRow[], layout: Layout, width: number): PlotOptions {
  const { axis, domain, format, band = [] } = layout;
  const published = (layout.published ?? []).map((mark, index) => ({ ...mark, place: rows.length + index }));
  const places = [...rows.keys(), ...published.map(({ place }) => place)];
  const names = [
    ...rows.map(({ name }) => shorten(name, LONGEST_NAME)),
    ...published.map(({ label }) => `${label} (published)`),
  ];
  const points = rows.flatMap(({ estimate, kind }, place) =>
    estimate.value === null ? [] : [{ ...estimate, kind, place }],
  );
  const [marginLeft, marginRight] = [Math.min(labelWidth(names), width / 2), 52];
  const marks = stackLabels(layout.marks ?? [], (width - marginLeft - marginRight) / (domain[1] - domain[0]));
  const marginTop = 6 + MARK_LINE * Math.max(0, ...marks.map(({ line }) => line + 1));
  const bands = band.length > 0 ? [{ low: band[0], high: band[1] }] : [];
  return {
    marginLeft,
    marginRight,
    marginTop,
    marginBottom: 40,
    height: marginTop + 40 + ROW_HEIGHT * places.length,
    x: {
      domain,
      label: axis,
      labelAnchor: 'center',
      labelArrow: 'none',
      ticks: width / 120,
      tickSize: 0,
      tickPadding: 6,
      tickFormat: format?.percent ? '.0%' : undefined,
    },
    y: {
      type: 'point',
      domain: places,
      tickFormat: (place: number) => names[place]!,
      tickSize: 0,
      tickPadding: 10,
      label: null,
      padding: 0.6,
    },
    symbol: { type: 'identity' },
    marks: [
      gridX({ ticks: width / 120, stroke: 'var(--line)', strokeOpacity: 1 }),
      rect(bands, { x1: 'low', x2: 'high', fill: PANEL_COLOUR, fillOpacity: 0.1 }),
      ruleX(format?.signed ? [0] : [], { stroke: 'var(--edge)' }),
      ruleX(marks, { x: 'value', stroke: 'var(--muted)', strokeDasharray: '2 4' }),
      ...marks.map((mark) =>
        text([mark], {
          x: 'value',
          text: 'label',
          frameAnchor: 'top',
          lineAnchor: 'bottom',
          dy: -5 - MARK_LINE * mark.line,
          fill: 'var(--muted)',
        }),
      ),
      ruleY(points, {
        y: 'place',
        x1: 'low',
        x2: 'high',
        stroke: colourOf,
        strokeWidth: 2.5,
        strokeLinecap: 'round',
        strokeOpacity: 0.8,
      }),
      dot(points, { y: 'place', x: 'value', fill: colourOf, symbol: symbolOf, r: 5.5, stroke: 'var(--background)' }),
      clickTargets(rows, domain),
      dot(published, { y: 'place', x: 'value', r: 4, stroke: 'var(--muted)' }),
      text(published, {
        y: 'place',
        x: 'value',
        text: ({ value }: ReferenceMark) => `${formatNumber(value, format)}, other items`,
        textAnchor: 'end',
        dx: -10,
        fill: 'var(--muted)',
      }),
      text(points, {
        y: 'place',
        text: ({ value }: { value: number }) => formatNumber(value, format),
        frameAnchor: 'right',
        dx: marginRight - 2,
        fontVariant: 'tabular-nums',
        fontWeight: 600,
      }),
    ],
  };
}
