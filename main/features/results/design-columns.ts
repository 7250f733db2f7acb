import type { AnswerRow } from '../../../shared/nouns/answer.ts';
import type { Cell } from '../../../shared/report.ts';
import { DESIGN_COLUMNS, ROUND_COLUMNS } from '../../../shared/tables/own-export.ts';
import { listDealings, listDrawnItems, listRounds } from '../../store/rounds.ts';
import type { Study } from '../../store/study.ts';
import { inclusionsOf } from './counting.ts';

/** An export's columns for each item's stratum and inclusion probability in the main rounds. A study with no round has none. */
export function designColumns(study: Study): { header: readonly string[]; cellsOf(itemId: number): Cell[] } {
  const inclusions = inclusionsOf(study);
  if (listDrawnItems(study).length === 0) return { header: [], cellsOf: () => [] };
  return {
    header: DESIGN_COLUMNS,
    cellsOf: (itemId) => [inclusions.get(itemId)?.stratum ?? null, inclusions.get(itemId)?.probability ?? null],
  };
}

/** The columns that say which round asked for an answer, and on what terms. */
export function roundColumns(study: Study): { header: readonly string[]; cellsOf(answer: AnswerRow): Cell[] } {
  const kinds = new Map(listRounds(study).map(({ id, kind }) => [id, kind]));
  if (kinds.size === 0) return { header: [], cellsOf: () => [] };
  const dealings = listDealings(study);
  function cellsOf({ itemId, raterId, guidelines = null }: AnswerRow): Cell[] {
    const dealing = dealings.get(itemId)?.get(raterId);
    if (!dealing) return [null, null, guidelines, null];
    const { roundId, isFirst } = dealing;
    return [roundId, kinds.get(roundId)!, guidelines, isFirst === null ? null : isFirst ? 'first' : 'later'];
  }
  return { header: ROUND_COLUMNS, cellsOf };
}
