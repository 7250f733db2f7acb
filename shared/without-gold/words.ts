import { PANEL_NAMES } from '../analysis/panel-names.ts';
import type { Decision } from '../baseline/comparisons.ts';
import type { ScoreFigure } from '../baseline/figures.ts';
import { describeNeeds } from '../baseline/finding.ts';
import { GAP_FORMAT, SCORE_FORMAT } from '../baseline/words.ts';
import { detail, gapInWords, inWords, type Statement, statement } from '../finding.ts';
import { sentences } from '../report.ts';
import { type Figure, formatNumber, type NumberFormat } from '../statistics/estimate.ts';
import { plural } from '../text.ts';
import { asDistance, asDistanceGap } from './units.ts';
import type { RowWithoutGold, WithoutGold } from './without-gold.ts';

export const DISTANCE_FORMAT = { digits: 2 };

/** How the measure that leads is named and shown. */
interface Lead {
  name: string;
  format: NumberFormat;
  gapFormat: NumberFormat;
  scoreOf(row: RowWithoutGold): Figure;
  gapOf(gap: Figure): Figure;
}

export function leadOf({ range }: Pick<WithoutGold, 'range'>): Lead {
  if (range === null) {
    const scoreOf = ({ match }: RowWithoutGold) => match.score;
    return { name: 'Match', format: SCORE_FORMAT, gapFormat: GAP_FORMAT, scoreOf, gapOf: (gap) => gap };
  }
  return {
    name: 'Distance',
    format: DISTANCE_FORMAT,
    gapFormat: { ...DISTANCE_FORMAT, signed: true },
    scoreOf: ({ closeness }) => asDistance(closeness!.score, range),
    gapOf: (gap) => asDistanceGap(gap, range),
  };
}

/** Enough digits that no limit is rounded to 0. */
function digitsFor(gap: Figure, fewest: number): number {
  const limits = gap.value === null ? [] : [gap.low, gap.high];
  const blurs = (digits: number) => limits.some((limit) => limit && Number(limit.toFixed(digits)) === 0);
  return [fewest, fewest + 1].find((digits) => !blurs(digits)) ?? fewest + 2;
}

function describeVerdict(result: WithoutGold, measured: ScoreFigure, decision: Decision): Statement | string {
  const { range, margin, panel, person, coversNewRaters } = result;
  const { scoreOf, gapOf, format } = leadOf(result);
  const { member, members } = PANEL_NAMES[panel];
  const [gap, unit] = [gapOf(measured), range === null ? ' points' : ''];
  if (gap.value === null) return '';
  const digits = digitsFor(gap, format.digits!);
  const signed = { digits, signed: true };
  const shared = gap.n < scoreOf(person).n ? ` on the ${plural(gap.n, 'item')} that both have` : '';
  const whom = coversNewRaters ? `a ${member}` : `one of these ${members}`;
  const { verdict, obstacle, equivalence, comparisons } = decision;
  const allowing = (text: string) =>
    comparisons > 1 ? text.replace(/(?<=% interval [^)]*)\)/, `, allowing for ${comparisons} models)`) : text;
  if (verdict === 'interim')
    return `There is no verdict yet: its gap${shared} is ${allowing(inWords(gap, signed, unit))}.`;
  if (verdict === 'equivalent') {
    const near = gapOf({ ...measured, ...equivalence });
    const within =
      range === null
        ? `${margin} points`
        : `${formatNumber((margin! * range) / 100, format)} (${margin}% of the scale)`;
    return `It is equivalent to ${whom}, within ${within}: its gap${shared} is ${allowing(inWords(near, signed, unit)).replace('95% interval', '90% interval')}.`;
  }
  if (verdict === 'undecided') {
    const needs = describeNeeds(decision, measured, panel);
    const because = obstacle === 'unparsed' ? ', because it depends on replies that are off the scale' : '';
    return statement(
      `The verdict is undecided${because}: its gap${shared} is ${allowing(inWords(gap, signed, unit))}.`,
      detail(needs && `About ${needs} would settle it, if the gap stays as it is.`),
    );
  }
  const place = verdict === 'higher' ? 'closer to' : 'further from';
  return `That is ${allowing(gapInWords(gap, { digits }, unit))}${shared}, so it is ${place} the others than ${whom} is.`;
}

function describeModel(result: WithoutGold, model: RowWithoutGold): Statement | string {
  const { range, models } = result;
  const { scoreOf, format } = leadOf(result);
  const { value } = scoreOf(model);
  if (value === null) return `No reply of ${model.name} can be scored.`;
  const who = models.length > 1 ? `${model.name}, the closest of ${models.length} models,` : model.name;
  const worst = model.leavesMuchOut && asDistance(model.closenessAtLeast!, range!).value;
  return statement(
    `For ${who} it is ${formatNumber(value, format)}${range === null ? '%' : ''}.`,
    model.gap && model.decision && describeVerdict(result, model.gap, model.decision),
    typeof worst === 'number' &&
      `With its replies that are off the scale counted as far as can be, its distance is ${formatNumber(worst, format)}.`,
  );
}

/** The finding: how close one person comes to the others, and how close the closest model does. */
export function headlineWithoutGold(result: WithoutGold): Statement {
  const { range, panel, person, isMultiple, models } = result;
  const { member, members } = PANEL_NAMES[panel];
  const { scoreOf, format } = leadOf(result);
  const figure = inWords(scoreOf(person), format, range === null ? '%' : '');
  const ofPerson =
    range === null
      ? `A ${member}’s match with the majority of the other ${members}${isMultiple ? ', with credit for overlap,' : ''} is ${figure}.`
      : `A ${member}’s distance from the mean of the other ${members} is ${figure}.`;
  return statement(
    result.interim,
    ofPerson,
    models[0] ? describeModel(result, models[0]) : 'No model has answered the same items.',
  );
}

type Described = Pick<WithoutGold, 'panel' | 'rule'> & { isScale: boolean; isMultiple: boolean };

/** What is computed, for a result and for the report's methods. */
export function describeLeaveOneOut({ panel, rule, isScale, isMultiple }: Described): string {
  const { member, members } = PANEL_NAMES[panel];
  return sentences(
    `With no gold, each ${member} is left out in turn, and that ${member} and each model are set against the same other ${members}.`,
    isScale &&
      'Distance is the absolute difference from the others’ mean, in the scale’s units. It leaves out "can\'t tell" and unparsed replies.',
    isMultiple
      ? 'Match is the MASI similarity to the combination with the most votes among the others, averaged over any that tie.'
      : 'Match is the percentage of answers that have the most votes among the others, and a tie of t earns 1/t.',
    `An unparsed reply matches nothing, and "can't tell" is ${rule.ignoreAbstain ? 'no vote, so matches nothing' : 'a vote like any other'}.`,
    `Scores are averaged within each item that has ${Math.max(2, rule.minVotes)} votes or more, and then over items.`,
  );
}

export const SPREAD_METHOD =
  'Spread is the Jensen-Shannon distance (base 2) between a model’s samples on an item and all the raters’ answers to it, averaged over items: 0 where they are spread alike, and 1 where they have no answer in common. Few samples or votes make it larger by chance, so compare only models with as many samples.';

export function describeIntervalsWithoutGold({
  panel,
  raters,
  coversNewRaters,
  models,
  margin,
  range,
}: WithoutGold): string {
  const { member, members } = PANEL_NAMES[panel];
  return sentences(
    coversNewRaters
      ? `Intervals are 95%, and cover new items and new ${members} like these ${raters}, both as the one left out and as the others.`
      : `Intervals are 95%, and cover new items for these ${members} only: it takes three who are named to show how others would differ.`,
    models.length > 1 && `Those of the ${models.length} models’ gaps hold all at once (Bonferroni).`,
    models.length > 0 &&
      `A model is closer or further than a ${member} where the 95% interval of its gap excludes 0. Otherwise it is equivalent where the 90% interval lies within ±${margin}${range === null ? ' points' : '% of the scale'}, and else undecided. Being close to the majority is not being right.`,
  );
}
