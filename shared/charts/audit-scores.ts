import { dot, gridX, type PlotOptions, ruleY } from '@observablehq/plot';
import type { Correction } from '../audit/correction.ts';
import { extentOf, labelWidth, MODEL_COLOUR, PANEL_COLOUR, shorten } from './baseline-style.ts';

export const SIDES = [
  { side: 'judged', text: 'As judged (circle)', colour: MODEL_COLOUR, symbol: 'circle', dy: -7 },
  { side: 'corrected', text: 'Corrected (diamond)', colour: PANEL_COLOUR, symbol: 'diamond', dy: 7 },
] as const;

/** Each model's score as the judge gave it, above the same score corrected. */
export function correctionChart({ models, score }: Correction) {
  const names = models.map(({ model }) => shorten(model, 30));
  const values = models.flatMap(({ judged, corrected }) => [...extentOf(judged), ...extentOf(corrected)]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least) / 20 || 0.05;
  return (width: number): PlotOptions => ({
    marginLeft: Math.min(labelWidth(names), width / 2),
    marginTop: 4,
    marginBottom: 40,
    height: 44 + 56 * models.length,
    x: {
      domain: [least - margin, most + margin],
      label: `${score.name}, with 95% intervals`,
      labelAnchor: 'center',
      labelArrow: 'none',
      ticks: width / 120,
      tickSize: 0,
      tickFormat: score.format.percent ? '.0%' : undefined,
    },
    y: {
      type: 'point',
      domain: [...models.keys()],
      tickFormat: (place: number) => names[place]!,
      tickSize: 0,
      label: null,
      padding: 0.6,
    },
    marks: [
      gridX({ ticks: width / 120, stroke: 'var(--line)', strokeOpacity: 1 }),
      ...SIDES.flatMap(({ side, colour, symbol, dy }) => {
        const points = models.flatMap((model, place) =>
          model[side].value === null ? [] : [{ ...model[side], place }],
        );
        return [
          ruleY(points, {
            y: 'place',
            x1: 'low',
            x2: 'high',
            dy,
            stroke: colour,
            strokeWidth: 2.5,
            strokeOpacity: 0.8,
            strokeLinecap: 'round',
          }),
          dot(points, { y: 'place', x: 'value', dy, fill: colour, symbol, r: 5.5, stroke: 'var(--background)' }),
        ];
      }),
    ],
  });
}
