import { dot, gridX, type PlotOptions, ruleX, ruleY, text } from '@observablehq/plot';
import { labelWidth, MODEL_COLOUR, PANEL_COLOUR, shorten } from '../../../charts/baseline-style.ts';
import { formatNumber } from '../../../statistics/estimate.ts';
import type { Board, ScoreRow } from './results.ts';

const ROW_HEIGHT = 28;
const SYMBOLS = { average: 'square', best: 'triangle', majority: 'diamond', model: 'circle', chance: 'circle' };

const colourOf = ({ kind }: Pick<ScoreRow, 'kind'>) => (kind === 'model' ? MODEL_COLOUR : PANEL_COLOUR);

/** Each player's first overall score with its interval, against chance. */
export function overallChart({ rows }: Board, width: number): PlotOptions {
  const scored = rows.flatMap(({ name, kind, scores: [score] }) =>
    !score || score.value === null ? [] : [{ ...score, name: shorten(name, 30), kind }],
  );
  const chance = scored.filter(({ kind }) => kind === 'chance');
  const points = scored.filter(({ kind }) => kind !== 'chance').map((point, place) => ({ ...point, place }));
  return {
    height: 64 + ROW_HEIGHT * points.length,
    marginLeft: Math.min(labelWidth(points.map(({ name }) => name)), width / 2),
    marginRight: 52,
    marginTop: 22,
    marginBottom: 42,
    x: {
      domain: [0, 1],
      ticks: 5,
      tickFormat: (share: number) => String(Math.round(100 * share)),
      label: `Per cent, ${rows[0]?.scores[0]?.measure}`,
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    y: {
      domain: [...points.keys()],
      type: 'point',
      tickFormat: (place: number) => points[place]!.name,
      tickSize: 0,
      label: null,
    },
    color: { type: 'identity' },
    symbol: { type: 'identity' },
    marks: [
      gridX({ ticks: 5 }),
      ruleX(chance, { x: 'value', stroke: 'var(--muted)', strokeDasharray: '3 3' }),
      text(chance, { x: 'value', text: 'name', frameAnchor: 'top', dy: -16, fill: 'var(--muted)' }),
      ruleY(points, { y: 'place', x1: 'low', x2: 'high', stroke: colourOf, strokeWidth: 2 }),
      dot(points, { x: 'value', y: 'place', r: 5, fill: colourOf, symbol: ({ kind }: ScoreRow) => SYMBOLS[kind] }),
      text(points, {
        y: 'place',
        text: ({ value }) => formatNumber(100 * value, { digits: 1 }),
        frameAnchor: 'right',
        dx: 48,
        textAnchor: 'end',
      }),
    ],
  };
}
