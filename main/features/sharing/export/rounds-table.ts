import { firstVotesOf } from '../../../../shared/analysis/stop-early.ts';
import type { ExportTable } from '../../../../shared/report.ts';
import { describeDesign } from '../../../../shared/rounds/words.ts';
import { countAnswersByGuidelines, listGuidelines } from '../../../store/guidelines.ts';
import { listRounds } from '../../../store/rounds.ts';
import { getSet } from '../../../store/sets.ts';
import type { Study } from '../../../store/study.ts';

const HEADER =
  'round kind state started set items drawn seed answers_per_item stop_early first_votes guidelines answers instructions study_instructions_en study_instructions_zh';

/** One row for each round, set and version of the guidelines that answers were given under. */
export function roundsTable(study: Study): ExportTable {
  const counts = countAnswersByGuidelines(study);
  const rows = listRounds(study).flatMap(({ id, kind, state, createdAt, balancedBy, request }) => {
    const { seed, answersPerItem, stopEarly = false } = request;
    const terms = [
      describeDesign(balancedBy),
      seed,
      answersPerItem,
      stopEarly,
      stopEarly ? firstVotesOf(answersPerItem) : null,
    ];
    return request.sets.flatMap(({ setId, size }) => {
      const own = counts.filter((count) => count.roundId === id && count.setId === setId);
      return (own.length > 0 ? own : [{ version: null, answers: 0 }]).map(({ version, answers }) => {
        const text = listGuidelines(study, setId).find((each) => each.version === version);
        const wording = [text?.ofSet, text?.ofStudy.en, text?.ofStudy.zh].map((each) => each || null);
        return [id, kind, state, createdAt, getSet(study, setId).name, size, ...terms, version, answers, ...wording];
      });
    });
  });
  return { header: HEADER.split(' '), rows };
}
