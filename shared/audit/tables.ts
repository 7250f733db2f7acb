import type { Panel } from '../nouns/rater.ts';
import { type Estimate, formatNumber, type NumberFormat } from '../statistics/estimate.ts';
import { formatCount } from '../text.ts';
import type { Correction } from './correction.ts';
import type { JudgeReading, Reading } from './reading.ts';
import type { ScaleFigures } from './scales.ts';
import { majorityName, membersOf, PERCENT, withRivals } from './words.ts';

export type FigureCell = string | { estimate: Estimate; format?: NumberFormat };

/** A table for the screen, the report and the terminal alike. Its first `textColumns` (one) are text, and the rest figures. */
export interface FigureTable {
  title: string;
  header: string[];
  rows: FigureCell[][];
  textColumns?: number;
}

const share = (estimate: Estimate) => ({ estimate, format: PERCENT });
const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function scalesTable(
  title: string,
  first: string,
  scales: readonly (ScaleFigures & { name: string })[],
): FigureTable {
  return {
    title,
    header: [first, 'Cases', 'Pearson r', 'Mean bias', 'Sigma', 'Within one sigma'],
    rows: scales.map(({ name, items, pearson, bias, sigma, withinSigma }) => [
      name,
      formatCount(items),
      { estimate: pearson },
      { estimate: bias, format: { signed: true } },
      sigma === null ? 'undefined' : formatNumber(sigma),
      share(withinSigma),
    ]),
  };
}

export function judgesTable({ judges, panel, isScale }: Reading): FigureTable {
  if (isScale) {
    return scalesTable(
      `Against the mean score of ${membersOf(panel)}`,
      'Judge',
      judges.map(({ name, scale }) => ({ name, ...scale! })),
    );
  }
  return {
    title: `Against ${majorityName(panel)}`,
    header: ['Judge', 'Cases', 'Accuracy', 'Cohen’s kappa', 'Macro precision', 'Macro recall', 'Macro F1'],
    rows: judges.map(({ name, items, accuracy, cohen, macro }) => [
      name,
      formatCount(items),
      share(accuracy),
      { estimate: cohen },
      ...[macro.precision, macro.recall, macro.f1].map(share),
    ]),
  };
}

export const confusionTitle = ({ isScale, panel }: Reading): string =>
  isScale
    ? `The judge’s score, by the step nearest to the mean of ${membersOf(panel)}`
    : `The judge’s verdict, by ${majorityName(panel)}`;

export function confusionTable({ confusion }: JudgeReading, reading: Reading): FigureTable[] {
  if (!confusion) return [];
  const rows = confusion.cells.map((cells, place) => [
    confusion.labels[place]!,
    ...cells.map(
      (cell) => formatCount(cell.items) + (reading.isWeighted ? ` (${formatNumber(cell.share, PERCENT)})` : ''),
    ),
  ]);
  return [
    {
      title: confusionTitle(reading) + (reading.isWeighted ? ', with weighted shares' : ''),
      header: ['Judge', ...confusion.labels],
      rows,
    },
  ];
}

/** By label, by rater, and then by each thing that the judge's errors might follow. */
export function detailTables({ labels, leaveOneOut, breakdowns }: JudgeReading, { isScale, panel }: Reading) {
  const format = isScale ? {} : PERCENT;
  const byLabel = {
    title: 'Precision and recall',
    header: ['Label', 'By the judge', 'By the majority', 'Precision', 'Recall'],
    rows: isScale
      ? []
      : labels.map((each) => [
          each.label,
          formatCount(each.judged),
          formatCount(each.majority),
          share(each.precision),
          share(each.recall),
        ]),
  };
  const byRater = {
    title: isScale ? 'Distance from the mean of the others' : 'Agreement with the majority of the others',
    header: [
      'Left out',
      'Cases',
      panel === 'human' ? 'This person' : 'This simulated rater',
      'The judge',
      'Difference',
    ],
    rows: leaveOneOut.map(({ rater, items, person, judge, difference }) => [
      rater,
      formatCount(items),
      { estimate: person, format },
      { estimate: judge, format },
      { estimate: difference, format: { ...format, signed: true } },
    ]),
  };
  const errors = breakdowns.map(({ title, parts }): FigureTable => ({
    title,
    header: ['Part', 'Cases', isScale ? 'Mean distance' : 'Overturned'],
    rows: parts.map(({ part, items, error }) => [part, formatCount(items), { estimate: error, format }]),
  }));
  return { overall: [byLabel, byRater].filter(({ rows }) => rows.length > 0) satisfies FigureTable[], errors };
}

const aloneTitle = (byPeople: string | null, panel: Panel) =>
  (panel === 'human' && byPeople) || `${capital(membersOf(panel))} alone`;

export function correctionTables({ models, score, panel }: Correction, gapTo: string): FigureTable[] {
  const { format } = score;
  const ranked = new Set(withRivals(models).map(({ setting }) => setting));
  const [hasBounds, hasRanks] = [models.some(({ bounds }) => bounds), ranked.size > 0];
  const names = ['Model', ...(models.some(({ setting }) => setting !== null) ? ['Conditions'] : [])];
  const textColumns = names.length;
  const namesOf = (model: string, setting: string | null) => [model, setting ?? ''].slice(0, textColumns);
  const rankText = ({ judged, corrected }: Correction['models'][number]['rank']) =>
    corrected === null || corrected === judged ? String(judged) : `${judged} → ${corrected}`;
  const scores = {
    title: score.name,
    textColumns,
    header: [
      ...names,
      'Cases',
      'Resolved',
      'As judged',
      'Corrected',
      aloneTitle(score.byPeople, panel),
      ...(hasBounds ? ['Bounds'] : []),
      ...(hasRanks ? ['Rank'] : []),
    ],
    rows: models.map(({ model, setting, cases, labelled, judged, corrected, peopleAlone, bounds, rank }) => [
      ...namesOf(model, setting),
      formatCount(cases),
      formatCount(labelled),
      ...[judged, corrected, peopleAlone].map((estimate) => ({ estimate, format })),
      ...(hasBounds
        ? [bounds ? `${formatNumber(bounds.low, format)} to ${formatNumber(bounds.high, format)}` : '']
        : []),
      ...(hasRanks ? [ranked.has(setting) ? rankText(rank) : ''] : []),
    ]),
  };
  const gaps = models.flatMap(({ model, setting, gap }) =>
    gap
      ? [
          [
            ...namesOf(model, setting),
            ...[gap.judged, gap.corrected].map((estimate) => ({ estimate, format: { ...format, signed: true } })),
          ],
        ]
      : [],
  );
  return gaps.length > 0
    ? [scores, { title: `Gap to ${gapTo}`, header: [...names, 'As judged', 'Corrected'], rows: gaps, textColumns }]
    : [scores];
}
