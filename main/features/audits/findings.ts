import { swapSentence } from '../../../shared/audit/pairs/bias-blocks.ts';
import { winSentences } from '../../../shared/audit/pairs/win-blocks.ts';
import { countRaters, hasMajority, headlineOf } from '../../../shared/audit/reading.ts';
import { judgedRows } from '../../../shared/audit/sheet.ts';
import { accuracySentence } from '../../../shared/audit/words.ts';
import { UserError } from '../../../shared/errors.ts';
import { fewPeople, type Finding, limit, statement } from '../../../shared/finding.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { ignoreProgress } from '../../../shared/progress.ts';
import { listAudits } from '../../store/audits.ts';
import type { Study } from '../../store/study.ts';
import { stepOf } from './describe.ts';
import { type OpenAudit, openAudit, openSample } from './open.ts';
import { readingOf } from './results.ts';

type Headline = Parameters<typeof accuracySentence>[0];
type WholeReading = ReturnType<typeof readingOf>;

/** The owner may be one of the raters, and must not learn how the judge is doing. */
export const isBeingLabelled = (study: Study, open: OpenAudit): boolean => stepOf(study, open) === 'label';

/** With `ofPairs`, also the first judge's position bias and who wins, which rest on all of its verdicts. */
export function findingsOn(
  { audit, source }: OpenAudit,
  { question }: OpenAudit['source']['dimensions'][number],
  reading: Pick<WholeReading, 'panel' | 'hasMajority' | 'raters' | 'notes'> & { judge: Headline },
  ofPairs: WholeReading | null,
): Finding[] {
  const { judge, panel, raters, notes } = reading;
  const title = source.dimensions.length > 1 ? `${audit.name}: ${question.name}` : audit.name;
  const about = {
    simulated: panel === 'simulated',
    screen: 'audit',
    params: { audit: audit.id, dimension: question.id },
  };
  const words = statement(
    accuracySentence(judge, reading),
    ofPairs && swapSentence(ofPairs.judges[0]!),
    ...notes.map(limit),
    fewPeople(panel === 'human' ? raters : 0),
  );
  const whoWins = statement(...(ofPairs?.wins ? winSentences(ofPairs.wins).slice(0, 2) : []));
  return [
    { title, ...words, ...about, rubric: `Audit ${audit.id}` },
    ...(whoWins.text ? [{ title: `Who wins: ${title}`, ...whoWins, ...about, rubric: `Who wins ${audit.id}` }] : []),
  ];
}

/** Reads no more than the sample, where that is enough. */
function quickFindings(study: Study, sample: OpenAudit, seed: number): Finding[] {
  if (isBeingLabelled(study, sample)) return [];
  return sample.source.dimensions.flatMap((dimension) => {
    const sheet = sample.sheetOf(dimension);
    if (sheet.rows.length === 0) return [];
    const judge = { name: sample.judge, ...headlineOf(judgedRows(sheet, sample.judge), sheet, { seed }) };
    const view = { dimension: dimension.question.id, where: null };
    const ofPairs = asksPair(dimension.question)
      ? readingOf(openAudit(study, sample.audit.id), view, seed, ignoreProgress)
      : null;
    return findingsOn(
      sample,
      dimension,
      { ...sheet, judge, hasMajority: hasMajority(sheet), raters: countRaters(sheet) },
      ofPairs,
    );
  });
}

export const auditFindings = (study: Study, seed: number): Finding[] =>
  listAudits(study).flatMap(({ id }) => {
    try {
      return quickFindings(study, openSample(study, id), seed);
    } catch (error) {
      // Its verdicts have left the study, which its own screen says.
      if (error instanceof UserError && error.code === 'not-found') return [];
      throw error;
    }
  });
