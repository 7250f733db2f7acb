import { explainAgreement, UNNAMED_RATERS } from '../../../shared/analysis/agreement-words.ts';
import { coefficientsOf } from '../../../shared/analysis/agreement.ts';
import type { Coefficients } from '../../../shared/analysis/coefficients.ts';
import { panelRatings } from '../../../shared/analysis/panel-ratings.ts';
import { type Scores, scoresOf } from '../../../shared/baseline/baseline.ts';
import { type Scoresheet, scoreTable } from '../../../shared/baseline/scoresheet.ts';
import { headline } from '../../../shared/baseline/words.ts';
import { fewPeople, type Finding, limit, type Statement, statement } from '../../../shared/finding.ts';
import type { Panel, Rater } from '../../../shared/nouns/rater.ts';
import type { BootstrapOptions } from '../../../shared/statistics/bootstrap.ts';
import { sumOf } from '../../../shared/sums.ts';
import { andList, formatCount, plural } from '../../../shared/text.ts';
import { type WithoutGold, withoutGoldOf } from '../../../shared/without-gold/without-gold.ts';
import { headlineWithoutGold } from '../../../shared/without-gold/words.ts';
import { hasEverAnswered } from '../../store/question-answers.ts';
import { listRaters } from '../../store/raters.ts';
import { chosenJob } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { AS_USUAL, type Counting } from './counting.ts';
import { loadLabelTable } from './label-tables.ts';
import { metricWithId } from './metrics.ts';
import { coverageFinder } from './report-request.ts';
import { type DescribedQuestion, describeQuestions } from './scope.ts';
import { majorityRule, verdictMargin } from './settings.ts';
import { winFindings, winsByRaters } from './wins.ts';

const MOST_MODELS_NAMED = 3;
const FOR_FINDINGS = { forFindings: true };

/** From the panel's items alone, where that gives the same finding: there is a majority, and no model is missed. */
function scoresheetOf(study: Study, question: DescribedQuestion, panel: Panel): Scoresheet {
  const scored = (counting: Counting) =>
    scoreTable(loadLabelTable(study, question, counting), panel, majorityRule.read(study));
  const sheet = scored(FOR_FINDINGS);
  const isMissed = ({ id, kind }: Rater) =>
    kind === 'model' && !sheet.models.some(({ key }) => key === `model-${id}`) && hasEverAnswered(study, question, id);
  return sheet.hasPanel && !listRaters(study).some(isMissed) ? sheet : scored(AS_USUAL);
}

function unparsedLimit({ rows, metric }: Scores): Statement {
  const models = rows.filter(({ kind, unparsed }) => kind === 'model' && unparsed > 0);
  const counts = models.map(({ name, unparsed }) => `${formatCount(unparsed)} from ${name}`);
  const listed =
    models.length > MOST_MODELS_NAMED
      ? `${formatCount(sumOf(models, ({ unparsed }) => unparsed))} from ${models.length} models`
      : andList(counts);
  return limit(
    models.length > 0 &&
      `Unparsed replies, in which no answer could be found, ${metric.scoresUnparsed ? 'count as wrong' : 'are left out'}: ${listed}.`,
  );
}

interface Results {
  scores: Scores;
  withoutGold: WithoutGold | null;
  agreement: Coefficients;
  hasModels: boolean;
}

/** The findings on a question's results, by the section that has each. A study of labels leads with their agreement. */
export function findingsOn(study: Study, question: DescribedQuestion, results: Results) {
  const { scores, withoutGold, agreement, hasModels } = results;
  const simulated = question.panels[0] === 'simulated';
  // Labels that name nobody do not show how many people gave them.
  const few = (people: number) => !simulated && !agreement.warnings.includes(UNNAMED_RATERS) && fewPeople(people);
  const about = (screen: string, subject: string, words: Statement): Finding[] => [
    {
      title: `${subject}: ${question.title}`,
      ...words,
      simulated,
      screen,
      params: { question: question.title },
      rubric: `${subject} ${question.setId}`,
    },
  ];
  const onItems =
    scores.panel !== null && scores.rows.length > 0 && `This rests on ${plural(scores.rows[0]!.items, 'item')}.`;
  const agreementLeads = chosenJob.read(study) === 'agreement';
  // Such a study speaks of models only once it has some.
  const onModels = (words: Statement) =>
    agreementLeads && !hasModels ? [] : about('baseline', 'People and models', words);
  return {
    agreementLeads,
    scores:
      scores.rows.length > 0
        ? onModels(statement(headline(scores), onItems, few(scores.rows[0]!.people), unparsedLimit(scores)))
        : [],
    withoutGold:
      withoutGold && !question.hasGold
        ? onModels(statement(headlineWithoutGold(withoutGold), few(withoutGold.raters)))
        : [],
    agreement:
      agreement.pairable > 0
        ? about('agreement', 'Agreement', statement(explainAgreement(agreement), few(agreement.raters)))
        : [],
  };
}

/** Works out no more than the findings need. */
function quickFindings(study: Study, question: DescribedQuestion, options: BootstrapOptions): Finding[] {
  const panel = question.panels[0] ?? 'human';
  const sheet = scoresheetOf(study, question, panel);
  const { table } = sheet;
  const scoring = { metric: metricWithId(question.metric).read(study), margin: verdictMargin.read(study) };
  const { agreementLeads, scores, withoutGold, agreement } = findingsOn(study, question, {
    scores: scoresOf(sheet, scoring),
    withoutGold: question.hasGold ? null : withoutGoldOf(sheet, scoring.margin),
    agreement: coefficientsOf(panelRatings(table, panel), table.level, options),
    hasModels: table.raters.some(({ kind }) => kind === 'model'),
  });
  return agreementLeads ? [...agreement, ...scores, ...withoutGold] : [...scores, ...withoutGold, ...agreement];
}

function whoWinsOn(study: Study, question: DescribedQuestion, seed: number): Finding[] {
  const [panel] = question.panels;
  if (!question.comparesWriters || !panel) return [];
  const scope = { ...question, panel, where: [], exposure: null };
  // The sentence gives no strength, so nothing is resampled.
  const wins = winsByRaters(study, scope, majorityRule.read(study), { seed, replicates: 0 });
  return wins ? winFindings(question.title, wins) : [];
}

/** Who wins, the scores and the agreement on each question, but for those that a benchmark reports on itself. */
export function questionFindings(study: Study, seed: number, replicates?: number): Finding[] {
  const coverageOf = coverageFinder(study);
  const questions = describeQuestions(study, FOR_FINDINGS).filter((question) => !coverageOf(question));
  return [
    ...questions.flatMap((question) => whoWinsOn(study, question, seed)),
    ...questions.flatMap((question) => quickFindings(study, question, { seed, replicates })),
  ];
}
