import { PANEL_NAMES } from '../analysis/panel-names.ts';
import { countUnits } from '../analysis/units.ts';
import { detail, intervalText, type Statement, statement } from '../finding.ts';
import { formatNumber, type Interval, intervalOfFigure } from '../statistics/estimate.ts';
import { capitalised, formatCount, plural } from '../text.ts';
import { type BaselineRow, ranked, type Scores } from './baseline.ts';
import type { Decision } from './comparisons.ts';
import type { ScoreFigure } from './figures.ts';

/** The first in rank, which need not have the highest score where others left many replies unparsed. */
export function bestModel({ rows }: Pick<Scores, 'rows'>) {
  const best = ranked(rows).find(({ kind }) => kind === 'model');
  return best && best.score.value !== null ? { ...best, value: best.score.value } : null;
}

/** Whole numbers, unless rounding would put a limit on 0 or the margin, or make the scores not add up to the gap. */
function digitsFor({ gap, score, decision }: BaselineRow, people: number, margin: number): number {
  const [shown, near] = [intervalOfFigure(gap), decision?.equivalence];
  const readsTrue = (digits: number) => {
    const round = (value: number) => Number(value.toFixed(digits));
    const blurs = (limit: number, mark: number) => Math.abs(limit) !== mark && Math.abs(round(limit)) === mark;
    const addsUp = digits > 0 || round(score.value ?? 0) - round(people) === round(gap.value ?? 0);
    const atZero = shown && (blurs(shown.low, 0) || blurs(shown.high, 0));
    const atMargin =
      near && decision?.verdict === 'equivalent' && (blurs(near.low, margin) || blurs(near.high, margin));
    return addsUp && !atZero && !atMargin;
  };
  return [0, 1, 2].find(readsTrue) ?? 3;
}

/** "240 more items and 3 more people". More items in the same clusters would add little, so it counts new clusters. */
export function describeNeeds({ toSettle }: Decision, gap: ScoreFigure, panel: Scores['panel']): string {
  if (!toSettle) return '';
  const { member, members } = PANEL_NAMES[panel ?? 'human'];
  const { unit, count } = gap.resampled;
  const units = countUnits(unit, Math.ceil((toSettle.items * count) / gap.n)).replace(' ', ' new ');
  const items = toSettle.items > 0 && `${plural(toSettle.items, 'more item')}${unit === 'item' ? '' : ` in ${units}`}`;
  const people = toSettle.people > 0 && plural(toSettle.people, `more ${member}`, `more ${members}`);
  return [items, people].filter(Boolean).join(' and ');
}

function verdictSentences(row: BaselineRow, decision: Decision, scores: Scores, digits: number): Statement | string {
  const { gap, gapAtLeast } = row;
  const { panel, margin, voters, rows } = scores;
  const { member, members } = PANEL_NAMES[panel ?? 'human'];
  const { verdict, obstacle, comparisons } = decision;
  const [value, shown] = [gap.value ?? 0, intervalOfFigure(gap)];
  const size = (points: number) => formatNumber(Math.abs(points), { digits });
  const signed = (points: number) => formatNumber(points, { digits, signed: true });
  const range = ({ low, high }: Interval) => `${signed(low)} to ${signed(high)}`;
  const scope = [
    comparisons > 1 ? `, allowing for ${formatCount(comparisons)} models` : '',
    voters.covers === 'unnamed raters' ? ', for these raters' : '',
  ].join('');
  const withRange = (interval: Interval | null) =>
    interval ? intervalText(interval, { digits, signed: true }) + scope : 'no interval';
  const shared = gap.n < rows[0]!.items ? ` on the ${plural(gap.n, 'item')} scored for both` : '';
  const points = size(value) === '1' ? 'point' : 'points';
  const itsGap = `the model’s gap is ${signed(value)} ${points}${shared}`;
  if (verdict === 'interim') return `There is no verdict yet: ${itsGap}${shown ? ` (${withRange(shown)})` : ''}.`;
  if (obstacle === 'unparsed') {
    return (
      `The verdict is undecided, because it depends on unparsed replies: ${itsGap} (${withRange(shown)}), ` +
      `and ${signed(gapAtLeast?.value ?? 0)} with them counted wrong (${withRange(intervalOfFigure(gapAtLeast))}).`
    );
  }
  if (!shown) return `The verdict is undecided: ${itsGap}, with too few items for an interval.`;
  if (obstacle === 'one rater') {
    return (
      `Against this one ${member}, ${itsGap} (${withRange(shown)}). ` +
      `The verdict on ${members} in general is undecided: it takes at least one more ${member} to see how they vary.`
    );
  }
  if (verdict === 'equivalent')
    return `The two are equivalent, within ${margin} ${margin === 1 ? 'point' : 'points'}: ${itsGap} (90% interval ${range(decision.equivalence!)}${scope}).`;
  if (verdict === 'undecided') {
    const needs = describeNeeds(decision, gap, panel);
    return statement(
      `The verdict is undecided: ${itsGap} (${withRange(shown)}).`,
      detail(needs && `About ${needs} would settle it, if the gap stays as it is.`),
    );
  }
  const [nearer, farther] = verdict === 'lower' ? [shown.high, shown.low] : [shown.low, shown.high];
  return `The model is ${size(value)} ${points} ${verdict}${shared} (95% interval ${size(nearer)} to ${size(farther)}${scope}).`;
}

/** Only the best model's gap is given an interval, and that allows for the pick. */
function describeScores(scores: Scores): Statement {
  const { panel, rows, metric, voters, margin } = scores;
  const best = bestModel(scores);
  const [together, alone] = rows;
  const digits = best && panel ? digitsFor(best, together!.score.value ?? 0, margin) : 0;
  const inWords = ({ value }: ScoreFigure) => formatNumber(value ?? 0, { digits }) + metric.unit;
  const opening = (text: string) => (metric.unit ? capitalised(text) : `In ${metric.name}, ${text}`);
  const models = rows.filter(({ kind }) => kind === 'model').length;
  const model = best && (models > 1 ? `${best.name}, the best of ${formatCount(models)} models,` : best.name);
  const ifUnparsed =
    best?.leavesMuchOut &&
    `With its ${plural(best.unparsed, 'unparsed reply', 'unparsed replies')} counted wrong, its ${metric.name} is ${inWords(best.atLeast)}.`;
  if (panel === null) {
    const leader = best && `${metric.unit ? '' : `In ${metric.name}, `}${model} scored ${inWords(best.score)}.`;
    return statement(
      leader,
      ifUnparsed,
      'No item with gold has enough raters’ answers yet, so there is no gap to measure.',
    );
  }
  const { member, members, individual } = PANEL_NAMES[panel];
  const scored = `${voters.covers === 'one rater' ? `one ${member}` : members} scored ${inWords(together!.score)}`;
  const whose = voters.hasMajority
    ? `The score of ${members} is that of their majority; the ${individual.toLowerCase()} scored ${inWords(alone!.score)}.`
    : voters.covers !== 'one rater' && `Each item was answered by one ${member}.`;
  if (!best || best.gap.value === null)
    return statement(opening(`${scored}.`), whose, 'No model has been scored on the same items.');
  return statement(
    opening(`${scored} and ${model} ${inWords(best.score)}.`),
    best.decision && verdictSentences(best, best.decision, scores, digits),
    ifUnparsed,
    whose,
  );
}

/** The result in a few sentences. */
export const headline = (scores: Scores): Statement => statement(scores.interim, describeScores(scores));
