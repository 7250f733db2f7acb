import type { ReferenceMark } from '../analysis/intervals.ts';
import { describeRule } from '../analysis/majority.ts';
import { PANEL_NAMES } from '../analysis/panel-names.ts';
import { countUnits } from '../analysis/units.ts';
import { inWords } from '../finding.ts';
import { sentences } from '../report.ts';
import { FEW_UNITS } from '../statistics/bootstrap.ts';
import { formatNumber } from '../statistics/estimate.ts';
import { formatCount, plural } from '../text.ts';
import type { Baseline, Basis, Score, Scores } from './baseline.ts';
import type { Contrast } from './contrast.ts';
import type { ScoreFigure } from './figures.ts';
import { earned, type Metric } from './metric.ts';

export { headline } from './finding.ts';

export const SCORE_FORMAT = { digits: 1 };
export const GAP_FORMAT = { digits: 1, signed: true };

/** The least difference that shows in a printed score. */
const VISIBLE = 0.05;

/** The metric and the rule, which are printed with every result. */
export const describeScoring = ({ panel, rule, metric, voters }: Basis): string =>
  sentences(metric.formula, panel !== null && voters.hasMajority && describeRule(rule, metric.earns.tied));

/** What the others are set against, inside a sentence. */
export function referenceName({ panel, voters }: Basis): string {
  const { member, members } = PANEL_NAMES[panel ?? 'human'];
  if (voters.hasMajority) return panel === 'simulated' ? 'the simulated majority' : 'the majority';
  return voters.covers === 'one rater' ? `the one ${member}` : members;
}

/** The change for the panel, and its range among the models. A contrast has no verdict, so this claims no direction. */
export function contrastFinding(contrast: Contrast, [first, second]: string[]): string {
  const { rows, metric, panel } = contrast;
  const together = panel !== null && rows.find(({ kind, change }) => kind !== 'model' && change.value !== null);
  const models = rows.filter(({ kind, change }) => kind === 'model' && change.value !== null);
  const changes = models.map(({ change }) => change.value!);
  const [least, most] = [Math.min(...changes), Math.max(...changes)].map((each) => formatNumber(each, GAP_FORMAT));
  const parts = [
    together && `${inWords(together.change, GAP_FORMAT, ' points')} for ${referenceName(contrast)}`,
    models.length === 1 && `${inWords(models[0]!.change, GAP_FORMAT, ' points')} for ${models[0]!.name}`,
    models.length > 1 && `between ${least} and ${most} points for the ${formatCount(models.length)} models`,
  ].filter(Boolean);
  return parts.length > 0
    ? `From “${first}” to “${second}”, ${metric.name} changes by ${parts.join(', and by ')}.`
    : '';
}

export function warningsOf(figures: readonly ScoreFigure[]): string[] {
  const warnings = new Set(figures.flatMap((figure) => figure.warnings));
  return [
    warnings.has('one_unit') && 'A figure that rests on one item or cluster has no interval.',
    warnings.has('few_units') && `An interval that rests on under ${FEW_UNITS} independent items or clusters is rough.`,
  ].filter((text) => text !== false);
}

export const isWeighted = ({ score, onItemsDrawn }: Score): boolean =>
  Math.abs((onItemsDrawn?.value ?? score.value ?? 0) - (score.value ?? 0)) >= VISIBLE;

/** What limits the finding, and belongs beside it. */
export const cautionsOn = ({
  rows,
  shortfalls,
  unrepresented,
}: Pick<Scores, 'unrepresented'> & {
  shortfalls: readonly string[];
  rows: readonly Pick<Score, 'score'>[];
}): string[] => [
  ...shortfalls,
  ...(unrepresented > 0
    ? [
        `The figures leave out ${formatNumber(unrepresented, { percent: true })} of the set, which lies in strata where no drawn item has been answered yet.`,
      ]
    : []),
  ...warningsOf(rows.map(({ score }) => score)),
];

/** Whom the intervals of the panel's scores, and of the gaps to them, speak of. */
function describeRaters({ panel, voters }: Basis): string {
  if (panel === null) return '';
  const { member, members } = PANEL_NAMES[panel];
  return {
    'new raters': `Those of the scores of ${members}, and of gaps to them, also cover new ${members} like these ${formatCount(voters.count)}.`,
    'one rater': `They hold for this one ${member}, and say nothing of how ${members} vary.`,
    'unnamed raters': `They hold for these raters only, because unnamed labels do not show how ${members} vary.`,
  }[voters.covers];
}

export const WEIGHTING =
  'Scores are weighted back to the set: a drawn item counts 1 / its inclusion probability, scaled within its stratum for ' +
  'items not yet answered. Counts, and figures “on the items drawn”, are not weighted.';

const describeTogether = (comparisons: number) =>
  comparisons > 1 && `The intervals of the ${formatCount(comparisons)} gaps of models hold all at once (Bonferroni).`;

export const describeVerdicts = (margin: number, comparisons: number): string =>
  sentences(
    'The verdict is higher or lower where the 95% interval of the gap excludes 0. Otherwise it is equivalent where the 90%',
    `interval lies within ±${margin} points, and else undecided.`,
    describeTogether(comparisons),
  );

export function describeIntervals(scores: Scores): string {
  const { rows, margin, voters } = scores;
  const figure = rows.find(({ score }) => score.n > 0)?.score;
  if (!figure) return '';
  const judged = rows.filter(({ decision }) => decision !== null);
  return sentences(
    rows.some(isWeighted) && WEIGHTING,
    `Intervals are 95%, and cover new items, going by how these ${countUnits(figure.resampled.unit, figure.resampled.count)} vary.`,
    describeRaters(scores),
    judged.length > 0 &&
      (voters.covers === 'one rater'
        ? sentences('So every verdict is undecided, whatever its interval.', describeTogether(judged.length))
        : describeVerdicts(margin, judged.length)),
    judged.some(({ gapAtLeast }) => gapAtLeast) &&
      'Where over 5% of a model’s replies are unparsed, its gap with those counted wrong must give the same verdict.',
    rows.some((row) => row.leavesMuchOut) && 'Models are ranked with unparsed replies counted wrong.',
  );
}

/** Empty where raters were told nothing, and the metric gives nothing for "can't tell". */
export function describeTold(told: readonly (number | null)[], { earns }: Metric): string {
  const credits = told.filter((credit) => credit !== null);
  if (credits.length === 0)
    return earns.abstained === earns.wrong ? '' : 'There is no record that raters were told what "can\'t tell" earns.';
  const others = credits.length < told.length ? '; for some answers there is no such record' : '';
  return `Raters were told that "can't tell" earns ${credits.join(' or ')}${others}.`;
}

/** Empty where more voters score higher, as one would expect. */
function describeNoRise({ curve: { points }, metric }: Baseline): string {
  const scores = points.map(({ size, score }) => ({ size, value: score.value ?? 0 }));
  const falls = scores.flatMap((fewer, at) =>
    scores.slice(at + 1).map((more) => ({ fewer, more, by: fewer.value - more.value })),
  );
  const [steepest] = falls.sort((a, b) => b.by - a.by);
  if (steepest && steepest.by >= VISIBLE) {
    const [fewer, more] = [steepest.fewer, steepest.more].map(
      ({ size, value }) => `${formatNumber(value, SCORE_FORMAT)}${metric.unit} at k = ${size}`,
    );
    const credit = typeof metric.earns.tied === 'number' && metric.earns.tied > (1 + metric.earns.wrong) / 2;
    const why = credit && steepest.fewer.size % 2 === 0 ? 'With the credit for a tie, fewer' : 'Here fewer';
    return `The majority-of-k curve is not rising: it falls from ${fewer} to ${more}. ${why} voters can outscore more.`;
  }
  const isFlat = scores.length > 1 && scores.at(-1)!.value - scores[0]!.value < VISIBLE;
  return isFlat ? 'The majority-of-k curve is not rising: more voters score no higher than one.' : '';
}

export function describeCurve(baseline: Baseline): string {
  const { curve, panel, metric } = baseline;
  const { members } = PANEL_NAMES[panel ?? 'human'];
  return sentences(
    `The ${metric.name} that k ${members} drawn at random would have under this rule, on ${plural(curve.items, 'item')}.`,
    metric.earns.tied === 'by lot'
      ? 'An even k can tie, so it may add nothing to the k before it.'
      : `An even k can tie, and a tie earns ${metric.earns.tied}.`,
    baseline.stopsEarly && 'The curve ends with the first votes, because later ones were asked for only on hard items.',
    describeNoRise(baseline),
  );
}

/** What one guesser would score, and a majority of guessers. */
export const chanceScores = ({ chance, metric }: Baseline): (number | null)[] =>
  [chance.single, chance.majority].map((shares) => shares && 100 * earned(metric, shares));

/** What can be scored without reading anything. */
export function referenceMarks(baseline: Baseline): ReferenceMark[] {
  const [alone, together] = chanceScores(baseline);
  const marks = baseline.metric.marks ?? [];
  if (typeof alone !== 'number') return marks;
  if (typeof together !== 'number' || Math.abs(together - alone) < 0.05)
    return [...marks, { label: 'Chance', value: alone }];
  return [...marks, { label: 'Chance, one guess', value: alone }, { label: 'Chance, by majority', value: together }];
}

export const describeMarks = (marks: readonly ReferenceMark[]): string =>
  marks.map(({ label, value }) => `${label}: ${formatNumber(value, SCORE_FORMAT)}.`).join(' ');
