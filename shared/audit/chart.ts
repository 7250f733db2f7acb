import { dot, gridX, ruleY, text } from '@observablehq/plot';
import { extentOf, labelWidth, MODEL_COLOUR, opensOnClick, PANEL_COLOUR } from '../analysis/chart-style.ts';
import type { ChartBlock } from '../report.ts';
import { shorten } from '../text.ts';
import { modelLink } from './correction-tables.ts';
import type { Correction } from './correction.ts';
import type { CasesLink } from './tables.ts';

const SERIES = [
  { field: 'judged', text: 'As judged (circle)', colour: MODEL_COLOUR, symbol: 'circle', dy: -7 },
  { field: 'corrected', text: 'Corrected (diamond)', colour: PANEL_COLOUR, symbol: 'diamond', dy: 7 },
] as const;

const [ROW_HEIGHT, HEADING_HEIGHT] = [48, 28];

/** How far down each row lies, in pixels, with a heading above the first row of each setting. */
function layOut(models: Correction['models']) {
  const headings: { setting: string; place: number }[] = [];
  let depth = 0;
  const take = (height: number) => (depth += height) - height / 2;
  const places = models.map(({ setting }) => {
    if (setting !== null && setting !== headings.at(-1)?.setting)
      headings.push({ setting, place: take(HEADING_HEIGHT) });
    return take(ROW_HEIGHT);
  });
  return { places, headings, depth };
}

/** Each model's score as the judge gave it, above the same score corrected. */
export function correctionChart({ models, score, judge }: Correction): ChartBlock<CasesLink> {
  const names = models.map(({ model }) => shorten(model, 30));
  const values = models.flatMap(({ judged, corrected }) => [...extentOf(judged), ...extentOf(corrected)]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least) / 20 || 0.05;
  const { places, headings, depth } = layOut(models);
  const leftOf = (width: number) => Math.min(labelWidth(names), width / 2);
  const clickTargets = (open?: (link: CasesLink) => void) => {
    const rows = open
      ? models.map((model, row) => ({ place: places[row], open: () => open(modelLink(judge, model)) }))
      : [];
    return ruleY(rows, { y: 'place', stroke: 'transparent', strokeWidth: ROW_HEIGHT, ...opensOnClick(rows) });
  };
  const options: ChartBlock<CasesLink>['options'] = (width, open) => ({
    marginLeft: leftOf(width),
    marginTop: 4,
    marginBottom: 40,
    height: 44 + depth,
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
      domain: [depth, 0],
      ticks: places,
      tickFormat: (_: number, row: number) => names[row]!,
      tickSize: 0,
      label: null,
    },
    marks: [
      gridX({ ticks: width / 120, stroke: 'var(--line)', strokeOpacity: 1 }),
      text(headings, {
        y: 'place',
        text: ({ setting }: { setting: string }) => shorten(setting, Math.floor(width / 6.2)),
        frameAnchor: 'left',
        dx: -leftOf(width),
        dy: 6,
        fill: 'var(--muted)',
        stroke: 'var(--background)',
        strokeWidth: 6,
      }),
      ...SERIES.flatMap(({ field, colour, symbol, dy }) => {
        const points = models.flatMap((model, row) =>
          model[field].value === null ? [] : [{ ...model[field], place: places[row] }],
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
      clickTargets(open),
    ],
  });
  const legend = SERIES.map((series) => [series.text, series.colour] as const);
  return { kind: 'chart', title: `${score.name}, as judged and corrected`, legend, options };
}
