import { type LabelTable, OMITTED, UNPARSED, voteAt } from '../../../../shared/analysis/label-table.ts';
import { countVotes, describeRule } from '../../../../shared/analysis/majority.ts';
import { PANEL_NAMES } from '../../../../shared/analysis/panel-names.ts';
import { ONLY_FIRST_VOTES, stopsEarly } from '../../../../shared/analysis/stop-early.ts';
import { sampleOf } from '../../../../shared/baseline/figures.ts';
import { samePlaces } from '../../../../shared/baseline/scoresheet.ts';
import { describeTold, describeVerdicts, WEIGHTING } from '../../../../shared/baseline/words.ts';
import type { RaterKind } from '../../../../shared/nouns/rater.ts';
import { sentences } from '../../../../shared/report.ts';
import { sum, sumOf } from '../../../../shared/sums.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import type { QuestionResults } from '../../results/baseline/report-question.ts';
import { countingOf } from '../../results/counting.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { loadLabelTable } from '../../results/label-tables.ts';
import { lowerFirst, statingOf, type Topic, UNITS } from './methods-topic.ts';

const COUNT = { isCount: true };

const isScored = ({ sheet }: QuestionResults) => sheet.rows.length > 0;

function countAnswers(table: LabelTable, kind: RaterKind, wanted: number): number {
  const { items, rater, raters } = table;
  let count = 0;
  for (const { start, end } of items)
    for (let row = start; row < end; row++)
      if (voteAt(table, row) === wanted && raters[rater[row]!]!.kind === kind) count++;
  return count;
}

function describeVotes({ sheet: { table, panel } }: QuestionResults): string | null {
  const votes = table.items.map((item) => countVotes(table, item, panel).total).filter((total) => total > 0);
  if (votes.length === 0) return null;
  const [fewest, most] = [votes.reduce((a, b) => Math.min(a, b)), votes.reduce((a, b) => Math.max(a, b))];
  const each =
    fewest === most
      ? `${plural(most, 'vote')} an item`
      : `${formatCount(fewest)} to ${formatCount(most)} votes an item (mean ${(sumOf(votes, Number) / votes.length).toFixed(1)})`;
  return `${PANEL_NAMES[panel].members} answered ${plural(votes.length, 'item')}, with ${each}.`;
}

function answersCounted(context: ReportContext, questions: readonly QuestionResults[]): Topic {
  const { study, exposure } = context;
  // The options of a multiple choice only repeat its answers.
  const stating = statingOf(questions.filter(({ question }) => question.option === null));
  const facts = [
    ...stating(describeVotes, COUNT),
    ...stating(({ sheet: { table } }) => stopsEarly(table) && lowerFirst(ONLY_FIRST_VOTES)),
    ...stating(({ question, sheet: { panel } }) => {
      if (question.kind === 'text' || question.panels.length === 0) return null;
      // Before any exposure filter, which leaves answers out in the same way.
      const skips = countAnswers(loadLabelTable(study, question, countingOf(context)), panel, OMITTED);
      return skips === 0 ? 'no rater skipped an item.' : `raters skipped ${plural(skips, 'time')}. A skip is no vote.`;
    }, COUNT),
    ...stating(({ question, sheet: { table } }) => {
      if (!question.hasModels) return null;
      const unparsed = countAnswers(table, 'model', UNPARSED);
      return `${unparsed === 0 ? 'none' : formatCount(unparsed)} of the models’ replies ${unparsed > 1 ? 'are' : 'is'} unparsed.`;
    }, COUNT),
    ...stating(({ question: { panels, highestExposure } }) => {
      if (panels.length === 0) return null;
      if (exposure === 0) return 'only answers to the first item that a rater met of each cluster are counted.';
      if (exposure !== null)
        return `only answers given after ${plural(exposure, 'earlier item')} of the same cluster are counted.`;
      return highestExposure > 0
        ? `there is no exposure filter: an answer counts even after ${plural(highestExposure, 'earlier item')} of the same cluster.`
        : 'there is no exposure filter.';
    }),
  ];
  return { title: 'Answers counted', facts };
}

function describeMajority({ sheet, baseline: { metric } }: QuestionResults): string | false {
  return sheet.voters.hasMajority && lowerFirst(describeRule(sheet.rule, metric.earns.tied));
}

function describeTies({ sheet: { voters, majority } }: QuestionResults): string | false {
  const ties = sum(majority.tied);
  return voters.hasMajority && `the vote was tied on ${ties === 0 ? 'no item' : plural(ties, 'item')}.`;
}

function describeWeights({ sheet, baseline: { metric } }: QuestionResults): string {
  const places = samePlaces(sheet);
  const areUnequal = (sheet.hasPanel ? [sheet.majority] : sheet.models).some((row) => {
    const { values } = sampleOf({ sheet, row, places }, metric);
    return values.some(({ weight }) => Math.abs(weight / values[0]!.weight - 1) > 1e-6);
  });
  return areUnequal ? lowerFirst(WEIGHTING) : 'every scored item has the same weight.';
}

function describeItemIntervals({ baseline: { rows } }: QuestionResults): string | null {
  const figure = rows.map(({ score }) => score).find((score) => score.value !== null && score.low !== null);
  if (!figure) return 'there are too few items for an interval.';
  const { unit } = figure.resampled;
  return `the 95% intervals of scores and gaps cover new items. They use the ${unit === 'item' ? '' : 'cluster-robust '}variance over ${UNITS[unit]} with Student’s t, as Wilson’s interval on the effective number of items.`;
}

function describeRaterIntervals({ sheet: { hasPanel, panel, voters } }: QuestionResults): string | false {
  const { member, members } = PANEL_NAMES[panel];
  const texts = {
    'new raters': `the intervals of the scores of ${members}, and of gaps to them, also cover new ${members}: a t interval on the variance between raters, each weighed by their leverage on the figure, is added in quadrature.`,
    'one rater': `the intervals hold for the one ${member} only, so no model gets a verdict other than undecided.`,
    'unnamed raters': 'raters are unnamed, so the intervals hold for these raters only.',
  };
  return hasPanel && texts[voters.covers];
}

function intervalsAndTests(margin: number, stating: ReturnType<typeof statingOf>): Topic {
  const judged = ({ baseline: { rows } }: QuestionResults) => rows.filter(({ decision }) => decision);
  const facts = [
    ...stating((each) => isScored(each) && describeItemIntervals(each)),
    ...stating(describeRaterIntervals),
    ...stating(
      (each) =>
        judged(each).some(({ decision }) => decision?.obstacle !== 'one rater') &&
        sentences(
          lowerFirst(describeVerdicts(margin, 1)),
          'Equivalence is thus two one-sided tests at 5% (Schuirmann, 1987).',
        ),
    ),
    ...stating(
      (each) =>
        judged(each).length > 1 &&
        'the intervals of the models’ gaps hold all at once (Bonferroni), which allows for picking the best.',
    ),
    ...stating(
      (each) =>
        judged(each).some(({ gapAtLeast }) => gapAtLeast) &&
        'where over 5% of a model’s replies are unparsed, its gap with those counted wrong must give the same verdict.',
    ),
    ...stating(
      (each) =>
        each.hasBreakdowns &&
        'breakdowns have no verdicts, and their intervals are not corrected for how many there are.',
    ),
  ];
  return { title: 'Intervals and tests', facts };
}

/** Which answers count, and how those that have a gold or a verdict become scores, intervals and verdicts. */
export function scoringTopics(context: ReportContext, questions: readonly QuestionResults[]): Topic[] {
  const stating = statingOf(questions);
  const metrics = [
    ...stating(
      (each) => isScored(each) && `the metric is ${each.baseline.metric.name}. ${each.baseline.metric.formula}`,
    ),
    ...stating(describeMajority),
    ...stating(describeTies, COUNT),
    ...stating(({ sheet, told, baseline }) => sheet.hasPanel && lowerFirst(describeTold(told, baseline.metric))),
    ...stating((each) => isScored(each) && describeWeights(each)),
  ];
  return [
    answersCounted(context, questions),
    { title: 'Metrics and weights', facts: metrics },
    intervalsAndTests(context.margin, stating),
  ];
}
