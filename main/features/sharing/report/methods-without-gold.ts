import { WEIGHTING } from '../../../../shared/baseline/words.ts';
import { FEWEST_IN_SHARED_GROUP } from '../../../../shared/people/groups.ts';
import { sentences } from '../../../../shared/report.ts';
import { andList, quoted } from '../../../../shared/text.ts';
import type { WithoutGold } from '../../../../shared/without-gold/without-gold.ts';
import { describeIntervalsWithoutGold, describeLeaveOneOut } from '../../../../shared/without-gold/words.ts';
import type { QuestionResults } from '../../results/baseline/report-question.ts';
import { describeMarking } from '../../results/marks.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { lowerFirst, statingOf, type Topic, UNITS, when } from './methods-topic.ts';

const describeWithoutGold = (result: WithoutGold) =>
  sentences(
    lowerFirst(describeLeaveOneOut({ ...result, isScale: result.range !== null })),
    result.person.match.onItemsDrawn ? WEIGHTING : 'Every item has the same weight.',
    describeIntervalsWithoutGold(result),
    `The intervals are closed forms on the variance over ${UNITS[result.person.match.score.resampled.unit]}.`,
    result.coversNewRaters && 'They add the variance between raters, from a jackknife over each item’s raters.',
  );

/** How answers are scored where no gold label settles it, and how they are grouped. */
export function beyondGoldLabels({ study, byGroup }: ReportContext, questions: readonly QuestionResults[]): Topic[] {
  const written = questions.map(({ question }) => question).filter(({ kind, hasGold }) => kind === 'text' && hasGold);
  return [
    {
      title: 'Without gold',
      facts: statingOf(questions)(({ withoutGold }) => withoutGold && describeWithoutGold(withoutGold)),
    },
    {
      title: 'Free text',
      facts: written.map((question) => `In ${quoted(question.title)}: ${describeMarking(study, question)}`),
    },
    {
      title: 'Groups of raters',
      facts: when(
        byGroup.length,
        `People are grouped by their own answers to ${andList(byGroup.map((question) => quoted(question)))}. A group's figures count its people alone, and no group of fewer than ${FEWEST_IN_SHARED_GROUP} is shown.`,
      ),
    },
  ];
}
