import { pseudonymOf } from '../../../../shared/nouns/rater.ts';
import { type ExportTable, exportTableOf } from '../../../../shared/report.ts';
import type { Study } from '../../../store/study.ts';
import { rosterOf } from '../../joining/roster.ts';
import { flagRaters } from '../../people/flags.ts';
import { FLAG_TITLES } from '../../../../shared/people/flags.ts';
import type { ExportOptions } from './tables.ts';

/** One row for each person in each round that they joined by its link. An id, a code or a time finds them on the site that paid. */
export function participantsTable(study: Study, { pseudonyms }: ExportOptions): ExportTable {
  const [roster, conduct] = study.snapshot(() => [rosterOf(study), flagRaters(study)] as const);
  const flagsOf = new Map(conduct.map(({ raterId, flags }) => [raterId, flags.map(({ kind }) => FLAG_TITLES[kind])]));
  const unlessHidden = (text: string | null) => (pseudonyms ? null : text);
  return exportTableOf(roster, [
    ['participant_id', ({ participantId }) => unlessHidden(participantId)],
    ['rater', ({ rater }) => (pseudonyms ? pseudonymOf(rater) : rater.name)],
    ['round', ({ roundId }) => roundId],
    ['state', ({ state }) => state],
    ['items_done', ({ done }) => done],
    ['flags', ({ raterId }) => flagsOf.get(raterId)?.join('; ') || null],
    ['excluded', ({ excluded }) => excluded],
    ['completion_code', ({ code }) => unlessHidden(code)],
    ['joined_at', ({ joinedAt }) => unlessHidden(joinedAt)],
    ['finished_at', ({ finishedAt }) => unlessHidden(finishedAt)],
  ]);
}
