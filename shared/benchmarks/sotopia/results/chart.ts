import { dot, gridX, type PlotOptions, ruleY } from '@observablehq/plot';
import { labelWidth, MODEL_COLOUR, PANEL_COLOUR, shorten } from '../../../charts/baseline-style.ts';
import type { Dimension } from '../dimensions.ts';
import type { MeanScores } from './means.ts';

/** Each player's mean on one dimension, with its interval, along the whole of the scale. */
export function meansChart({ players }: MeanScores, { key, title, min, max }: Dimension, width: number): PlotOptions {
  const rows = players.flatMap(({ name, kind, means }, place) => {
    const estimate = means[key];
    const [colour, shape] = kind === 'model' ? [MODEL_COLOUR, 'circle'] : [PANEL_COLOUR, 'diamond'];
    return estimate.value === null ? [] : [{ ...estimate, name, place, colour, shape }];
  });
  const names = players.map(({ name }) => shorten(name, 36));
  return {
    width: Math.min(width, 760),
    height: 56 + 28 * players.length,
    marginLeft: labelWidth(names),
    marginBottom: 40,
    x: { domain: [min, max], label: title, labelAnchor: 'center', labelArrow: false },
    y: { type: 'point', domain: [...players.keys()], tickFormat: (at: number) => names[at], tickSize: 0, label: null },
    color: { type: 'identity' },
    symbol: { type: 'identity' },
    marks: [
      gridX(),
      ruleY(rows, { y: 'place', x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 2 }),
      dot(rows, { y: 'place', x: 'value', fill: 'colour', symbol: 'shape', r: 5 }),
    ],
  };
}
