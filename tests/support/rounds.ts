import { assembleReport } from '../../main/features/sharing/report/report.ts';
import { assignmentsTable } from '../../main/features/sharing/export/assignments-table.ts';
import { jsonl, load } from './importing.ts';
import { ownerOf } from './panel.ts';
import { addRater, addSet, newStudy } from './study.ts';

export const recordsOf = ({ header, rows }) =>
  Array.from(rows, (row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));

export const assignmentsOf = (study) => recordsOf(assignmentsTable(study, { pseudonyms: false }));

export const openIn = (study) => assignmentsOf(study).filter(({ state }) => state === 'open');

/** Imports an answer for each open assignment, again and again until none is open. Returns how many each wave had. */
export async function answerInWaves(study, labelOf) {
  const waves = [];
  for (let open = openIn(study); open.length > 0; open = openIn(study)) {
    const rows = open.map(({ item, rater }) => ({ item, rater, label: labelOf(item, rater) }));
    await load(study, { [`wave-${waves.push(rows.length)}.jsonl`]: jsonl(rows) });
  }
  return waves;
}

/** A study of one set, whose items are `stories-0` and so on, and ways to run rounds on it. */
export function studyWithRounds(items, fields = {}) {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 'stories', items, fields);
  const owner = ownerOf(study);
  const idsOf = (names) => names.map((name) => addRater(study, name).id);
  function draw(size, names, terms = {}) {
    const usual = { answersPerItem: names.length, balanceBy: [], seed: 1, relaxFamilies: false };
    return owner('drawRound', { ...usual, sets: [{ setId, size }], raterIds: idsOf(names), ...terms });
  }
  const report = (request = {}) => assembleReport(study, { facets: [], everyMetric: false, ...request }).json;
  const methods = (request) =>
    report(request)
      .methods.topics.map(({ text }) => text)
      .join(' ');
  return { study, setId, itemIds, owner, idsOf, draw, report, methods };
}
