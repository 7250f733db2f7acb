import { pseudonymOf } from '../../../../shared/nouns/rater.ts';
import type { Cell, ExportTable } from '../../../../shared/report.ts';
import { ASSIGNMENT_COLUMNS } from '../../../../shared/tables/own-export.ts';
import { iterateAssignments } from '../../../store/assignments.ts';
import { listRaters } from '../../../store/raters.ts';
import { listRounds } from '../../../store/rounds.ts';
import type { Study } from '../../../store/study.ts';
import { inclusionsOf } from '../../results/counting.ts';
import { type ExportOptions, setsToExport } from './tables.ts';

/** One row for each item dealt to each rater, in the order of their work. */
export function assignmentsTable(study: Study, { pseudonyms, set }: ExportOptions): ExportTable {
  const setNames = new Map(setsToExport(study, set).map(({ id, name }) => [id, name]));
  const names = new Map(listRaters(study).map((rater) => [rater.id, pseudonyms ? pseudonymOf(rater) : rater.name]));
  // A pilot's or a withdrawn round's items have the chance of being drawn by that round.
  const byRound = new Map(
    listRounds(study).map(({ id, kind }) => [id, inclusionsOf(study, kind === 'main' ? {} : { roundId: id })]),
  );
  function* rows() {
    for (const { itemId, key, setId, raterId, roundId, state } of iterateAssignments(study)) {
      if (!setNames.has(setId)) continue;
      const inclusions = byRound.get(roundId)!;
      const row: Record<(typeof ASSIGNMENT_COLUMNS)[number], Cell> = {
        item: key,
        rater: names.get(raterId)!,
        state,
        stratum: inclusions.get(itemId)?.stratum ?? null,
        inclusion: inclusions.get(itemId)?.probability ?? null,
        round: roundId,
        set: setNames.get(setId)!,
      };
      yield ASSIGNMENT_COLUMNS.map((column) => row[column]);
    }
  }
  return { header: [...ASSIGNMENT_COLUMNS], rows: rows() };
}
