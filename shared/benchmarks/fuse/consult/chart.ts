import { dot, gridY, line, type PlotOptions, ruleX, text } from '@observablehq/plot';
import {
  extentOf,
  labelWidth,
  MODEL_COLOUR,
  opensOnClick,
  PANEL_COLOUR,
  scoreDomain,
  spreadOut,
} from '../../../analysis/chart-style.ts';
import { shorten } from '../../../text.ts';
import type { ConsultSetting } from './results.ts';

const HEIGHT = 320;
const MODEL_SHAPES = ['circle', 'square', 'triangle', 'star', 'wye', 'cross'];

/** A line an assistant, named at its end. They are set a little apart, so that the intervals do not hide each other. */
export function turnsChart(
  { assistants, turnLimit }: ConsultSetting,
  width: number,
  open?: (episodeIds: number[]) => void,
): PlotOptions {
  const step = Math.min(0.1, 0.6 / assistants.length);
  const series = assistants.map(({ name, kind, turns, episodeIds }, place) => {
    const [colour, shape] =
      kind === 'model' ? [MODEL_COLOUR, MODEL_SHAPES[place % MODEL_SHAPES.length]] : [PANEL_COLOUR, 'diamond'];
    const shift = step * (place - (assistants.length - 1) / 2);
    return turns.flatMap(({ turn, msr }) =>
      msr.value === null
        ? []
        : [{ ...msr, x: turn + shift, name: shorten(name, 28), place, colour, shape, open: () => open?.(episodeIds) }],
    );
  });
  const points = series.flat();
  const domain = scoreDomain(points.flatMap(extentOf));
  const ends = series.flatMap((own) => own.slice(-1));
  const heights = spreadOut(
    ends.map(({ value }) => value),
    (18 * (100 - domain[0])) / HEIGHT,
    100,
  );
  const atEnd = { x: () => turnLimit + 0.5, y: (_: unknown, index: number) => heights[index] };
  const targets = open ? points : [];
  return {
    width: Math.min(width, 760),
    height: HEIGHT,
    marginTop: 28,
    marginBottom: 40,
    marginRight: labelWidth(ends.map(({ name }) => name)) + 12,
    x: {
      domain: [1.5, turnLimit + 0.5],
      ticks: assistants[0]?.turns.map(({ turn }) => turn),
      tickFormat: 'd',
      label: 'Turn',
      labelAnchor: 'center',
      labelArrow: false,
    },
    y: { domain, label: 'MSR', labelArrow: false },
    color: { type: 'identity' },
    symbol: { type: 'identity' },
    marks: [
      gridY(),
      ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke: 'colour', strokeOpacity: 0.5 }),
      line(points, { x: 'x', y: 'value', z: 'place', stroke: 'colour' }),
      dot(points, { x: 'x', y: 'value', fill: 'colour', symbol: 'shape', r: 4 }),
      dot(ends, { ...atEnd, fill: 'colour', symbol: 'shape', r: 4 }),
      text(ends, { ...atEnd, text: 'name', textAnchor: 'start', dx: 10 }),
      dot(targets, { x: 'x', y: 'value', fill: 'transparent', r: 9, ...opensOnClick(targets) }),
    ],
  };
}
