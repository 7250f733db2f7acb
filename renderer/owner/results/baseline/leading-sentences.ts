import type { Comparison } from '../../../../shared/baseline/comparisons.ts';
import type { Contrast } from '../../../../shared/baseline/contrast.ts';
import type { ScoreFigure } from '../../../../shared/baseline/figures.ts';
import type { Metric } from '../../../../shared/baseline/metric.ts';
import type { RowName } from '../../../../shared/baseline/scoresheet.ts';
import { GAP_FORMAT, SCORE_FORMAT } from '../../../../shared/baseline/words.ts';
import { intervalText } from '../../../../shared/finding.ts';
import { sentences } from '../../../../shared/report.ts';
import { excludesZero, formatNumber, intervalOfFigure } from '../../../../shared/statistics/estimate.ts';
import { andList, plural } from '../../../../shared/text.ts';

const MOST_SPELLED_OUT = 3;

const scoreText = (value: number, { unit }: Pick<Metric, 'unit'>) => formatNumber(value, SCORE_FORMAT) + unit;
const signed = (value: number) => formatNumber(value, GAP_FORMAT);

interface Part {
  title: string;
  rows: readonly (RowName & { score: ScoreFigure })[];
}

/** The lowest and highest part, for the people and for the model that varies most. Empty where nobody has two parts. */
export function describeBreakdown(parts: readonly Part[], metric: Metric): string {
  const scores = parts.flatMap(({ title, rows }) =>
    rows.flatMap(({ score: { value }, ...row }) => (value === null ? [] : [{ ...row, title, value }])),
  );
  const ranges = [...Map.groupBy(scores, ({ key }) => key).values()]
    .filter((own) => own.length > 1)
    .map((own) => {
      const sorted = own.toSorted((a, b) => a.value - b.value);
      const [low, high] = [sorted[0]!, sorted.at(-1)!];
      const text =
        low.value === high.value
          ? `scored ${scoreText(low.value, metric)} on every kind of item`
          : `scored from ${scoreText(low.value, metric)} (${low.title}) to ${scoreText(high.value, metric)} (${high.title})`;
      return { name: low.name, isModel: low.kind === 'model', width: high.value - low.value, text };
    });
  const people = ranges.find(({ isModel }) => !isModel);
  const [widest, another] = ranges.filter(({ isModel }) => isModel).sort((a, b) => b.width - a.width);
  return sentences(
    people && `${people.name} ${people.text}.`,
    widest && `${widest.name}${another && widest.width > 0 ? ', the model that varies most,' : ''} ${widest.text}.`,
    ranges.some(({ width }) => width > 0) && 'Such differences can be chance: a contrast, below, tests one.',
  );
}

/** The first row's change, and which models changed by more or less than the people. */
export function describeContrast({ rows, metric, interim }: Contrast, [before, after]: readonly string[]): string {
  const lead = rows.find(({ change }) => change.value !== null);
  if (!lead || lead.first.value === null || lead.second.value === null || lead.change.value === null) return '';
  const limits = intervalOfFigure(lead.change);
  const interval = limits ? intervalText(limits, GAP_FORMAT) : 'no interval';
  const models = rows.flatMap(({ kind, name, beyondMajority }) => {
    const hasInterval = intervalOfFigure(beyondMajority) !== null;
    return kind === 'model' && hasInterval ? [{ name, differs: excludesZero(beyondMajority) }] : [];
  });
  const differing = models.filter(({ differs }) => differs).map(({ name }) => name);
  return sentences(
    interim,
    `${lead.name} scored ${scoreText(lead.first.value, metric)} on ${before} and ${scoreText(lead.second.value, metric)} on ${after}.`,
    `That is a change of ${signed(lead.change.value)} points (${interval}).`,
    !interim &&
      models.length > 0 &&
      (differing.length === 0
        ? 'No model’s change is clearly different from that.'
        : `The change is different for ${andList(differing)}${models.length > 1 ? ', taking each model by itself' : ''}.`),
  );
}

function verdictSentence({ first, second, difference, decision: { verdict } }: Comparison): string {
  if (verdict === 'equivalent') return `${first.name} and ${second.name} are equivalent.`;
  const points = formatNumber(Math.abs(difference.value ?? 0), SCORE_FORMAT);
  return `${first.name} is ${points} points ${verdict} than ${second.name}.`;
}

export function describeComparisons(comparisons: readonly Comparison[]): string {
  if (comparisons.some(({ decision }) => decision.verdict === 'interim'))
    return 'These are interim, and have no verdicts until the locked plan’s sample is in.';
  const decided = comparisons.filter(({ decision }) => decision.verdict !== 'undecided');
  const isOrAre = (count: number, noun: string) => `${plural(count, noun)} ${count === 1 ? 'is' : 'are'}`;
  const [more, open] = [decided.length - MOST_SPELLED_OUT, comparisons.length - decided.length];
  return sentences(
    ...decided.slice(0, MOST_SPELLED_OUT).map(verdictSentence),
    more > 0 && `${isOrAre(more, 'more pair')} decided.`,
    open > 0 && `${isOrAre(open, 'pair')} undecided.`,
  );
}
