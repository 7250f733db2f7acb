import { pseudonymOf } from '../../../../shared/nouns/rater.ts';
import { FLAG_TITLES } from '../../../../shared/people/flags.ts';
import type { BackgroundQuestion } from '../../../../shared/people/protocol.ts';
import { type ExportColumn, type ExportTable, exportTableOf } from '../../../../shared/report.ts';
import { protocol } from '../../../store/enrolment.ts';
import { listActivity } from '../../../store/oversight.ts';
import { screeningTimeOf } from '../../../store/screening-answers.ts';
import { seatsOf } from '../../../store/seats.ts';
import type { Study } from '../../../store/study.ts';
import { summariseRaters } from '../../../store/summaries.ts';
import { flagRaters } from '../../people/flags.ts';
import { recordOf } from '../../people/records.ts';
import type { ExportOptions } from './tables.ts';

function describePanel(study: Study) {
  const conduct = new Map(flagRaters(study).map((each) => [each.raterId, each]));
  const work = new Map(summariseRaters(study).map((each) => [each.id, each]));
  return listActivity(study).map((rater) => ({
    ...rater,
    ...work.get(rater.id)!,
    ...conduct.get(rater.id)!,
    ...recordOf(study, rater.id),
    games: seatsOf(study, rater.id).filter(({ practice }) => !practice),
    screeningMs: screeningTimeOf(study, rater.id),
  }));
}
type Member = ReturnType<typeof describePanel>[number];
type Column = ExportColumn<Member>;

const listed = (parts: readonly string[]) => parts.join('; ') || null;

/** A code leads back to a name on the site that paid for it, and what someone wrote may say who they are. */
function columnsOf(pseudonyms: boolean): Column[] {
  const unlessHidden = (text: string | null) => (pseudonyms ? null : text || null);
  return [
    ['rater', (member) => (pseudonyms ? pseudonymOf(member) : member.name)],
    ['pseudonym', pseudonymOf],
    ['kind', ({ kind }) => kind],
    ['consent_version', ({ consents }) => consents.at(-1)?.version ?? null],
    ['consent_language', ({ consents }) => consents.at(-1)?.language ?? null],
    ['consented_at', ({ consents }) => consents.at(-1)?.at ?? null],
    ['qualification', ({ qualification: { status } }) => (status === 'none' ? null : status)],
    ['qualification_scores', (member) => listed(member.qualification.grades.map((at) => `${at.right} of ${at.total}`))],
    ['checks_met', ({ checks }) => checks.total],
    ['checks_right', ({ checks }) => checks.right],
    ['flags', ({ flags }) => listed(flags.map(({ kind }) => FLAG_TITLES[kind]))],
    ['items_assigned', ({ total }) => total],
    ['items_done', ({ done }) => done],
    ['answers', ({ answers }) => answers],
    ['games_assigned', ({ games }) => games.length],
    ['games_finished', ({ games }) => games.filter(({ status }) => status === 'finished').length],
    ['active_seconds', ({ activeMs }) => activeMs / 1000],
    ['screening_seconds', ({ screeningMs }) => screeningMs / 1000],
    ['last_answer_at', ({ lastAnswerAt }) => lastAnswerAt],
    ['completion_code', ({ kind, completionCode }) => unlessHidden(kind === 'human' ? completionCode : null)],
    ['excluded', ({ excludedBecause }) => excludedBecause !== null],
    ['excluded_because', ({ excludedBecause }) => unlessHidden(excludedBecause)],
    ['questionnaire_note', ({ note }) => unlessHidden(note)],
  ];
}

/** Questions that have been reworded or removed keep their column, after those now asked. */
function backgroundColumns(panel: Member[], asked: readonly BackgroundQuestion[], pseudonyms: boolean): Column[] {
  const optionsOf = new Map(asked.map(({ prompt, options }) => [prompt, options]));
  const answered = panel.flatMap(({ background }) => background.map(({ question }) => question));
  return Array.from(new Set([...optionsOf.keys(), ...answered]), (prompt) => [
    `background: ${prompt}`,
    ({ background }) => {
      const value = background.find(({ question }) => question === prompt)?.value;
      return value === undefined || (pseudonyms && !optionsOf.get(prompt)?.includes(value)) ? null : value;
    },
  ]);
}

/** One row for each person and simulated rater: what it takes to pay them, and to describe the panel. */
export function ratersTable(study: Study, { pseudonyms }: ExportOptions): ExportTable {
  const panel = study.snapshot(() => describePanel(study));
  const { questionnaire } = protocol.read(study);
  const columns = [...columnsOf(pseudonyms), ...backgroundColumns(panel, questionnaire, pseudonyms)];
  return exportTableOf(panel, columns);
}
