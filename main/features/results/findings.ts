import { explainAgreement } from '../../../shared/analysis/agreement-words.ts';
import { coefficientsOf } from '../../../shared/analysis/agreement.ts';
import { panelRatings } from '../../../shared/analysis/panel-ratings.ts';
import { winSentences } from '../../../shared/audit/pairs/win-blocks.ts';
import { scoresOf } from '../../../shared/baseline/baseline.ts';
import { type Scoresheet, scoreTable } from '../../../shared/baseline/scoresheet.ts';
import { headline } from '../../../shared/baseline/words.ts';
import type { Finding } from '../../../shared/finding.ts';
import type { Panel, Rater } from '../../../shared/nouns/rater.ts';
import { sentences } from '../../../shared/report.ts';
import type { BootstrapOptions } from '../../../shared/statistics/bootstrap.ts';
import { withoutGoldOf } from '../../../shared/without-gold/without-gold.ts';
import { headlineWithoutGold } from '../../../shared/without-gold/words.ts';
import { hasEverAnswered } from '../../store/question-answers.ts';
import { listRaters } from '../../store/raters.ts';
import { chosenJob } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { AS_USUAL, type Counting } from './counting.ts';
import { loadLabelTable } from './label-tables.ts';
import { metricWithId } from './metrics.ts';
import { REPORT_EXTENSIONS } from './report-request.ts';
import { type DescribedQuestion, describeQuestions } from './scope.ts';
import { majorityRule, verdictMargin } from './settings.ts';
import { winsByRaters } from './wins.ts';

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

function findingsOn(study: Study, question: DescribedQuestion, options: BootstrapOptions): Finding[] {
  const panel = question.panels[0] ?? 'human';
  const sheet = scoresheetOf(study, question, panel);
  const { table } = sheet;
  const scoring = { metric: metricWithId(question.metric).read(study), margin: verdictMargin.read(study) };
  const about = (screen: string, subject: string, text: string): Finding => ({
    title: `${subject}: ${question.title}`,
    text,
    simulated: panel === 'simulated',
    screen,
    params: { question: question.title },
  });
  const found: Finding[] = [];
  if (sheet.rows.length > 0) {
    found.push(about('baseline', 'People and models', headline(scoresOf(sheet, scoring))));
  }
  const withoutGold = question.hasGold ? null : withoutGoldOf(sheet, scoring.margin);
  if (withoutGold) found.push(about('baseline', 'People and models', headlineWithoutGold(withoutGold)));
  const agreement = coefficientsOf(panelRatings(table, panel), table.level, options);
  if (agreement.pairable > 0) found.push(about('agreement', 'Agreement', explainAgreement(agreement)));
  if (chosenJob.read(study) !== 'agreement') return found;
  // A study of labels leads with their agreement, and speaks of models only once it has some.
  const hasModels = table.raters.some(({ kind }) => kind === 'model');
  return found.filter(({ screen }) => screen === 'agreement' || hasModels).toReversed();
}

function whoWinsOn(study: Study, question: DescribedQuestion, seed: number): Finding[] {
  const {
    title,
    comparesWriters,
    panels: [panel],
  } = question;
  if (!comparesWriters || !panel) return [];
  const scope = { ...question, panel, where: [], exposure: null };
  // The sentence gives no strength, so nothing is resampled.
  const wins = winsByRaters(study, scope, majorityRule.read(study), { seed, replicates: 0 });
  const text = wins && winSentences(wins)[0];
  const params = { question: title, tab: 'wins' };
  return text
    ? [
        {
          title: `Who wins: ${title}`,
          text: sentences(wins.interim, text),
          simulated: panel === 'simulated',
          screen: 'agreement',
          params,
        },
      ]
    : [];
}

/** The scores and the agreement on each question, but for those that a benchmark reports on itself. */
export function questionFindings(study: Study, seed: number, replicates?: number): Finding[] {
  const reportedElsewhere = REPORT_EXTENSIONS.flatMap(({ reportsOn }) => reportsOn?.(study) ?? []);
  return describeQuestions(study, FOR_FINDINGS)
    .filter((question) => !reportedElsewhere.some((covers) => covers(question)))
    .flatMap((question) => [...whoWinsOn(study, question, seed), ...findingsOn(study, question, { seed, replicates })]);
}
