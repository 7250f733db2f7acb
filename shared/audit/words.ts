import { countMembers, memberOf, membersOf, PANEL_NAMES } from '../analysis/panel-names.ts';
import { inWords, limit, type Statement, statement } from '../finding.ts';
import type { Panel } from '../nouns/rater.ts';
import { sentences } from '../report.ts';
import { firstVotesOf } from '../analysis/stop-early.ts';
import {
  excludesZero,
  explainReason,
  formatEstimate,
  formatNumber,
  type NumberFormat,
} from '../statistics/estimate.ts';
import { formatCount, plural } from '../text.ts';
import {
  type Comparison,
  type Conclusion,
  type headlineOf,
  type JudgeReading,
  type JudgeSummary,
  LEAST_LABELS,
  type Reading,
} from './reading.ts';
import type { AuditRequest } from './request.ts';
import { LEAST_ITEMS_TESTED } from './stand-in.ts';

export const PERCENT = { percent: true };

const ONE_RATER =
  'This is agreement with one rater, and not accuracy: one label a case cannot tell the judge’s errors from that rater’s.';

export const majorityName = ({ panel, hasMajority }: Pick<Reading, 'panel' | 'hasMajority'>): string =>
  hasMajority ? `the ${PANEL_NAMES[panel].majority.toLowerCase()}` : 'one rater';

export function warningOf(finding: Conclusion, judge: string): string | null {
  if (finding === 'too_few_labels')
    return `There are too few labels to conclude anything about ${judge}: that takes at least ${LEAST_LABELS} resolved cases.`;
  return finding === 'no_better_than_chance'
    ? `On these labels ${judge} cannot be shown to be better than chance, so its scores are not corrected.`
    : null;
}

type Headline = ReturnType<typeof headlineOf> & { name: string };

export const boundsText = ({ low, high }: { low: number; high: number }, format: NumberFormat, word = 'and') =>
  `${formatNumber(low, format)} ${word} ${formatNumber(high, format)}`;

function unresolvedSentence({ unresolved, bounds, scale }: Headline, panel: Panel): string | false {
  const range = scale
    ? scale.bounds && `that average lies between ${boundsText(scale.bounds, { signed: true })}`
    : bounds && `agreement lies between ${boundsText(bounds, PERCENT)}`;
  return (
    range !== null &&
    `The figures leave out ${plural(unresolved, 'unresolved case')}, on which ${membersOf(panel)} ${scale ? '' : 'tie or '}cannot tell. Whatever the truth there, ${range}.`
  );
}

/** Is the judge right? */
export function accuracySentence(judge: Headline, reading: Pick<Reading, 'panel' | 'hasMajority'>): Statement {
  const { name, accuracy, cohen, scale, finding, unresolved } = judge;
  const { panel, hasMajority } = reading;
  const { items } = scale ?? judge;
  if (finding === 'too_few_labels') {
    const others = unresolved > 0 ? `, beside ${formatCount(unresolved)} unresolved` : '';
    return statement(warningOf(finding, name), `There ${items === 1 ? 'is' : 'are'} ${items}${others}.`);
  }
  const figures = scale
    ? `On ${plural(items, 'case')}, the rank correlation of ${name} with ${hasMajority ? membersOf(panel) : 'one rater'} is ${inWords(scale.spearman)}. Its score minus theirs averages ${inWords(scale.bias, { signed: true })}.`
    : `On ${plural(items, 'case')}, ${name} agrees with ${majorityName(reading)} ${inWords(accuracy, PERCENT, ' of the time')}. Cohen’s kappa, which allows for chance, is ${inWords(cohen)}.`;
  return statement(
    figures,
    limit(unresolvedSentence(judge, panel)),
    scale?.bySystem &&
      `Over the means of ${scale.bySystem.systems.length} judged systems, the rank correlation is ${inWords(scale.bySystem.spearman)}.`,
    !hasMajority && ONE_RATER,
    warningOf(finding, name),
  );
}

/** Can it stand in for people? */
export function standInSentence(judge: JudgeSummary, { panel }: Pick<Reading, 'panel'>): string {
  const { name, altTest, standsIn, scale } = judge;
  const one = memberOf(panel);
  if (altTest.passed === null) {
    const why = new Map([
      ['interim', 'it waits for the locked plan’s sample'],
      [
        'unequal_probabilities',
        'it needs a sample in which every case had the same chance, and this one is stratified. Start an audit with a random sample for it',
      ],
      [
        'too_few_raters',
        `there are too few labels. It needs a ${one} who shares at least ${LEAST_ITEMS_TESTED} cases with the judge and another ${one}`,
      ],
    ]);
    return `The test of whether ${name} can stand in for a ${one} was not run: ${why.get(altTest.reason) ?? explainReason(altTest.reason)}.`;
  }
  const { passed, tested } = altTest;
  const won = tested.filter((each) => each.won).length;
  const beyondChance = scale?.spearman ?? judge.cohen;
  const why =
    passed && !standsIn
      ? `It passes the alternative annotator test, but so can a judge that always gives the commonest label. Its ${scale ? 'rank correlation' : 'kappa'} must also be above 0 with its interval, and is ${inWords(beyondChance)}.`
      : `It does well enough beside ${won} of the ${countMembers(tested.length, panel)} tested, and half are needed.`;
  return `${name} ${standsIn ? 'can' : 'has not been shown to be able to'} stand in for a ${one}. ${why}`;
}

/** Which of several judges can stand in. Where none was tested, the reason is the first one's. */
export function standInsSentence(reading: Reading): string {
  const { judges, panel } = reading;
  if (judges.length === 1 || judges.every(({ altTest }) => altTest.passed === null))
    return standInSentence(judges[0]!, reading);
  const names = judges.filter(({ standsIn }) => standsIn).map(({ name }) => name);
  return names.length === 0
    ? `None of the ${judges.length} judges has been shown to be able to stand in for a ${memberOf(panel)}.`
    : `Of the ${judges.length} judges, ${names.length} can stand in for a ${memberOf(panel)}: ${names.join(', ')}.`;
}

/** One judge on one criterion of a rubric. */
export type CriterionRow = JudgeSummary & Pick<Reading, 'panel' | 'hasMajority'> & { question: string };

export function rubricSentence(own: readonly CriterionRow[]): string {
  const { name, panel } = own[0]!;
  const count = `${own.length} ${own.length === 1 ? 'criterion' : 'criteria'}`;
  const beyondChance = own.filter(({ finding }) => finding === 'better_than_chance').length;
  const agrees = `${name} agrees with ${own.every(({ hasMajority }) => hasMajority) ? membersOf(panel) : 'one rater'} beyond chance on ${beyondChance} of ${count}.`;
  if (own.every(({ altTest }) => altTest.passed === null)) return agrees;
  const able = own.filter(({ standsIn }) => standsIn).map(({ question }) => `“${question}”`);
  if (able.length === 0)
    return `${agrees} It has not been shown to be able to stand in for a ${memberOf(panel)} on any.`;
  return `${agrees} It can stand in for a ${memberOf(panel)} on ${able.length === own.length ? 'each' : `${able.join(', ')} only`}.`;
}

export function standInMethod({ altTest }: JudgeReading, { panel }: Reading): string {
  if (altTest.passed === null) return '';
  const { untested, winningRate, advantageProbability: value, advantageLimits, epsilon } = altTest;
  return sentences(
    `The alternative annotator test leaves out one rater at a time, and asks whether the judge is as close to the others as that rater is, within ε = ${epsilon}.`,
    `The judge’s winning rate is ${formatNumber(winningRate)}, where 0.50 passes. It is at least as close on ${inWords({ value, ...advantageLimits }, PERCENT, ' of cases')}.`,
    untested.length > 0 &&
      `The test leaves out ${countMembers(untested.length, panel)} with under ${LEAST_ITEMS_TESTED} shared cases.`,
  );
}

/** What is counted apart. Empty where there is nothing. */
export function apartSentence({ name, unparsed, unparsedInSample, notJudged }: JudgeReading): string {
  return sentences(
    unparsed > 0 &&
      `${name} gave ${plural(unparsed, 'unparsed reply', 'unparsed replies')}${unparsedInSample > 0 ? `, ${formatCount(unparsedInSample)} of them on labelled cases` : ''}. An unparsed reply counts as neither right nor wrong.`,
    notJudged > 0 && `${name} has no verdict on ${plural(notJudged, 'labelled case')}.`,
  );
}

/** "2 labels each, and a third where those differ". */
export function labelsWanted(
  { answersPerItem, stopEarly }: Pick<AuditRequest, 'answersPerItem' | 'stopEarly'>,
  noun: string,
) {
  const first = stopEarly ? firstVotesOf(answersPerItem) : answersPerItem;
  const rest = answersPerItem === 3 ? 'a third' : `up to ${answersPerItem}`;
  return `${plural(first, noun)} each${first < answersPerItem ? `, and ${rest} where those differ` : ''}`;
}

export const EXTRA_LABELS =
  'Labels that were asked for because earlier ones differed count towards the raters’ verdict. They fall on hard cases, so they are left out where the judge is set beside each rater.';

export function methodSentence(reading: Reading): string {
  const { labelled, labels, raters, withOneRater, extraLabels, rule, panel, isWeighted, judges } = reading;
  return sentences(
    `The figures rest on ${plural(labelled, 'case')}, with ${plural(labels, 'label')} from ${countMembers(raters, panel)}.`,
    withOneRater > 0 && withOneRater < labelled && `Only one rater labelled ${plural(withOneRater, 'case')}.`,
    extraLabels > 0 && EXTRA_LABELS,
    rule.replace(/(, which| for first place) abstains/, (_, before: string) => `${before} is unresolved`),
    isWeighted && 'Each case is weighted by one over its chance of being drawn and labelled.',
    `Intervals are 95%, from resampling ${judges[0]?.resampled}. The interval of a share is never narrower than its Jeffreys interval.`,
    judges.some(({ scale }) => scale?.bySystem) && 'The interval by judged system holds the systems fixed.',
  );
}

export function comparisonSentence(
  { first, second, items, missing, better, worse, gain, rankGain, pAdjusted: p }: Comparison,
  { panel, hasMajority, comparisons }: Reading,
): string {
  if (items < LEAST_LABELS)
    return `${second} and ${first} share ${plural(items, 'resolved case')}, too few to compare them.`;
  const change = rankGain
    ? `differs from ${first} in rank correlation by ${formatEstimate(rankGain, { signed: true })}. In nearness to the mean of ${membersOf(panel)}, it differs by ${formatEstimate(gain, { signed: true })}`
    : `differs from ${first} in ${hasMajority ? 'accuracy' : 'agreement'} by ${formatEstimate(gain, { ...PERCENT, signed: true })}`;
  const isClear = excludesZero(gain) && (p === null || p < 0.05);
  return sentences(
    `On the same ${plural(items, 'case')}, ${second} ${change}: it does better on ${formatCount(better)} and worse on ${formatCount(worse)}${p === null ? '' : ` (${comparisons.length > 1 ? 'corrected' : 'exact'} p ${p < 0.001 ? '< 0.001' : `= ${formatNumber(p, { digits: 3 })}`})`}.`,
    !isClear && `That does not show a difference${rankGain ? ' in nearness' : ''}.`,
    missing > 0 &&
      `It has no readable verdict on ${plural(missing, 'other case')}; if it was run only on disagreements, this flatters it.`,
  );
}
