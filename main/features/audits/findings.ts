import { swapSentence } from '../../../shared/audit/pairs/bias-blocks.ts';
import { winSentences } from '../../../shared/audit/pairs/win-blocks.ts';
import { hasMajority, headlineOf } from '../../../shared/audit/reading.ts';
import { judgedRows } from '../../../shared/audit/sheet.ts';
import { accuracySentence } from '../../../shared/audit/words.ts';
import { UserError } from '../../../shared/errors.ts';
import type { Finding } from '../../../shared/finding.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { ignoreProgress } from '../../../shared/progress.ts';
import { sentences } from '../../../shared/report.ts';
import { listAudits } from '../../store/audits.ts';
import type { Study } from '../../store/study.ts';
import { stepOf } from './describe.ts';
import { type OpenAudit, openAudit, openSample } from './open.ts';
import { readingOf } from './results.ts';

function findingsOn(study: Study, open: OpenAudit, seed: number): Finding[] {
  // The owner may be one of the raters, and must not learn how the judge is doing.
  if (stepOf(study, open) === 'label') return [];
  const { id, name } = open.audit;
  const { dimensions } = open.source;
  return dimensions.flatMap((dimension) => {
    const sheet = open.sheetOf(dimension);
    if (sheet.rows.length === 0) return [];
    const figures = headlineOf(judgedRows(sheet, open.judge), sheet, { seed });
    return {
      title: dimensions.length > 1 ? `${name}: ${dimension.question.name}` : name,
      text: sentences(
        accuracySentence({ name: open.judge, ...figures }, { ...sheet, hasMajority: hasMajority(sheet) }),
        ...sheet.notes,
      ),
      simulated: sheet.panel === 'simulated',
      screen: 'audit',
      params: { audit: id, dimension: dimension.question.id },
    };
  });
}

/** The first judge's position bias, and who wins. These rest on all of its verdicts, and not on the sample's alone. */
function pairFindings(study: Study, sample: OpenAudit, found: Finding, seed: number): Finding[] {
  const dimension = String(found.params['dimension']);
  if (!asksPair(sample.dimensionNamed(dimension).question)) return [found];
  const view = { dimension, where: null };
  const { judges, wins } = readingOf(openAudit(study, sample.audit.id), view, seed, ignoreProgress);
  const whoWins = wins ? sentences(...winSentences(wins).slice(0, 2)) : '';
  return [
    { ...found, text: sentences(found.text, swapSentence(judges[0]!)) },
    ...(whoWins ? [{ ...found, title: `Who wins: ${found.title}`, text: whoWins }] : []),
  ];
}

export const auditFindings = (study: Study, seed: number): Finding[] =>
  listAudits(study).flatMap(({ id }) => {
    try {
      const sample = openSample(study, id);
      return findingsOn(study, sample, seed).flatMap((found) => pairFindings(study, sample, found, seed));
    } catch (error) {
      // Its verdicts have left the study, which its own screen says.
      if (error instanceof UserError && error.code === 'not-found') return [];
      throw error;
    }
  });
