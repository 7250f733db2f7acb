import type { BaselineRow } from '../../../../shared/baseline/baseline.ts';
import { measureTerm } from '../../../../shared/baseline/figures.ts';
import { samePlaces } from '../../../../shared/baseline/scoresheet.ts';
import { placeholdersIn } from '../../../../shared/models/prompt.ts';
import type { Run } from '../../../../shared/models/run.ts';
import type { ItemSet } from '../../../../shared/nouns/set.ts';
import { smallestGapFound } from '../../../../shared/rounds/planning.ts';
import { intervalOfFigure } from '../../../../shared/statistics/estimate.ts';
import { andList, plural } from '../../../../shared/text.ts';
import { listRuns } from '../../../store/model-runs.ts';
import { countBySource, peoplesAnswers } from '../../../store/provenance.ts';
import { getSet } from '../../../store/sets.ts';
import type { QuestionResults } from '../../results/baseline/report-question.ts';
import { inCountedRounds } from '../../results/counting.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { type Topic, when } from './methods-topic.ts';

const POWER = 0.8;
const FEWEST_ITEMS_FOR_POWER = 10;

/** What raters have on their page and a run's prompt has no place for. */
function describeOmissions({ name, task }: Run, set: ItemSet, title: string): string[] {
  const used = placeholdersIn(task.prompt);
  const omitted = [
    ...when(set.instructions !== '' && !used.includes('instructions'), 'the instructions'),
    ...when(!used.includes('question'), 'the question'),
    ...when(!used.includes('options'), 'the options'),
    ...when(
      set.questions.some(({ allowAbstain }) => allowAbstain) && !used.includes('abstain'),
      `the offer of "can't tell"`,
    ),
  ];
  return when(
    omitted.length,
    `On ${title}, the prompt of ${name} does not take ${andList(omitted)} from the raters’ page.`,
  );
}

function sameConditions(context: ReportContext, compared: readonly QuestionResults[]): Topic {
  const { study } = context;
  const runs = listRuns(study);
  const described = compared.map(({ question: { setId, title }, sheet }) => {
    const own = runs.filter(({ task }) => task.kind === 'answer' && task.setId === setId);
    const allRanHere = sheet.models.every(({ name }) => own.some((run) => run.name === name));
    return { title, allRanHere, omissions: own.flatMap((run) => describeOmissions(run, getSet(study, setId), title)) };
  });
  const alike = described.flatMap(({ title, allRanHere, omissions }) =>
    when(allRanHere && omissions.length === 0, title),
  );
  const unknown = described.flatMap(({ title, allRanHere }) => when(!allRanHere, title));
  const counted = inCountedRounds(study, peoplesAnswers(study), context);
  const imported = countBySource(counted).find(({ source }) => source === 'import')?.answers ?? 0;
  return {
    title: 'Same items and conditions',
    facts: [
      'Models are scored on the items that enough raters answered, and each gap is paired on the items scored for both.',
      ...when(
        alike.length,
        `On ${andList(alike)}, every model was run on the text, question and options that Juryroom shows raters.`,
      ),
      ...described.flatMap(({ omissions }) => omissions),
    ],
    missing: [
      ...when(
        unknown.length,
        `whether the models were shown the same text, question and options as raters, on ${andList(unknown)}`,
      ),
      ...when(imported, `what people were shown, for ${plural(imported, 'imported answer')}`),
    ],
  };
}

/** No interval at all is less certain than any. */
function widthOf({ gap }: BaselineRow): number {
  const interval = intervalOfFigure(gap);
  return interval ? interval.high - interval.low : Number.MAX_VALUE;
}

/** Goes by the intervals that the report prints, so that a reader finds the same model to be the least certain. */
function describePower({ question: { title }, sheet, baseline: { rows, metric } }: QuestionResults): string[] {
  const gaps = rows.filter(({ kind, gap }) => kind === 'model' && gap.value !== null);
  const [widest] = gaps.toSorted((a, b) => widthOf(b) - widthOf(a) || a.gap.n - b.gap.n);
  if (!widest || sheet.voters.covers === 'one rater') return [];
  const row = sheet.models.find(({ key }) => key === widest.key)!;
  const { mean } = measureTerm({ sheet, places: samePlaces(sheet), row, minus: sheet.majority }, metric);
  const whose = gaps.length > 1 ? `the least certain gap is that of ${row.name}` : `the one gap is that of ${row.name}`;
  const opening = `On ${title}, ${whose} (${plural(widest.gap.n, 'item')}${sheet.panel === 'simulated' ? ', simulated raters' : ''})`;
  if (!mean || widest.gap.n < FEWEST_ITEMS_FOR_POWER || mean.overItems.independent < 1e-12)
    return [`${opening}: it has too few items, or too little variation, to work out the test’s power.`];
  const found = smallestGapFound(mean, sheet.models.length, POWER);
  return [
    found > mean.range
      ? `${opening}: there is too little data for ${100 * POWER}% power at any gap.`
      : `${opening}: the test behind its verdict has ${100 * POWER}% power for a gap of ${found.toFixed(1)} points of ${metric.name}.`,
  ];
}

export function comparability(context: ReportContext, questions: readonly QuestionResults[]): Topic[] {
  const compared = questions.filter(({ sheet }) => sheet.hasPanel && sheet.models.length > 0);
  if (compared.length === 0) return [];
  return [
    sameConditions(context, compared),
    { title: 'The smallest detectable gap', facts: compared.flatMap(describePower) },
  ];
}
