import { type LabelledItem, type LabelTable, OMITTED } from '../../../shared/analysis/label-table.ts';
import type { MeasuredQuestion } from '../../../shared/analysis/measured-question.ts';
import { UserError } from '../../../shared/errors.ts';
import { TextList } from '../../../shared/nouns/answer.ts';
import { levelOf, ownQuestion } from '../../../shared/nouns/question.ts';
import { describeCoverage } from '../../../shared/rounds/inclusion.ts';
import { compareText } from '../../../shared/text.ts';
import { listItemHeads } from '../../store/items.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { answersTo, loadExposures } from '../../store/question-answers.ts';
import { listRaters } from '../../store/raters.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { codingOf } from './codings.ts';
import { AS_USUAL, type Counting, sampleOfSet, plannedVotes, voteUses } from './counting.ts';
import { interimNotice } from './interim.ts';

function readLabelTable(study: Study, measured: MeasuredQuestion, counting: Counting): LabelTable {
  const { setId, question: questionId } = measured;
  const set = getSet(study, setId);
  const question = set.questions.find(({ id }) => id === questionId);
  if (!question) throw new UserError('not-found', 'That question is not in this set.');

  const heads = listItemHeads(study, setId);
  const { form, itemOf, codeOf } = codingOf(study, measured, question, heads);
  const sample = sampleOfSet(study, setId, counting);
  const [planned, voteUseOf] = [plannedVotes(study, counting), voteUses(study, counting)];
  const items: LabelledItem[] = [];
  for (const head of heads) {
    const asked = itemOf(head);
    if (!asked) continue;
    // A reference answer in words is no category to break down by.
    const gold = form === 'text' ? null : ownQuestion(head, questionId).gold;
    items.push({
      head: { ...head, gold },
      options: asked.options,
      gold: asked.gold,
      drawn: sample?.drawn.get(head.id),
      planned: planned.get(head.id),
      start: 0,
      end: 0,
    });
  }
  const itemsById = new Map(items.map((item) => [item.head.id, item]));

  const { most, byItem } = answersTo(study, measured, counting.forFindings);
  const exposures = counting.forFindings ? null : loadExposures(study);

  const table = {
    rater: new Int32Array(most),
    code: new Int32Array(most).fill(OMITTED),
    laterCode: planned.size > 0 ? new Int32Array(most).fill(OMITTED) : undefined,
    shownAt: new Int32Array(most).fill(-1),
    activeMs: new Int32Array(most),
    exposure: new Int32Array(most).fill(-1),
  };

  let row = 0;
  const answerers = new Set<number>();
  for (const answers of byItem()) {
    const item = itemsById.get(answers[0]![0]);
    if (!item) continue;
    const start = row;
    for (const answer of answers) {
      const { 0: itemId, 1: raterId, 3: value, 4: optionOrder, 5: activeMs } = answer;
      const use = voteUseOf(itemId, raterId);
      if (!use) continue;
      answerers.add(raterId);
      table.rater[row] = raterId;
      (use === 'later' ? table.laterCode! : table.code)[row] = codeOf(item, answer);
      if (optionOrder !== null && value !== null)
        table.shownAt[row] = TextList.parse(JSON.parse(optionOrder)).indexOf(value);
      table.activeMs[row] = activeMs ?? -1;
      table.exposure[row++] = exposures?.get(raterId)?.get(itemId) ?? -1;
    }
    if (row > start) [item.start, item.end] = [start, row];
  }

  const raters = listRaters(study).filter(({ id }) => answerers.has(id));
  const places = new Map(raters.map(({ id }, place) => [id, place]));
  for (let at = 0; at < row; at++) table.rater[at] = places.get(table.rater[at]!)!;
  items.sort((a, b) => compareText(a.head.key, b.head.key));
  const shortfalls = sample ? describeCoverage(sample) : [];
  return { ...table, level: levelOf(question), form, items, raters, shortfalls, interim: interimNotice(study, setId) };
}

const loadedTables = keptUntilChanged(() => new Map<string, LabelTable>());

/** Kept until the study changes, so that a slider does not read it again: never alter it. */
export function loadLabelTable(study: Study, measured: MeasuredQuestion, counting = AS_USUAL): LabelTable {
  const { withExcluded = false, withPilot = false, roundId, group, forFindings = false } = counting;
  const tables = loadedTables(study);
  const key = JSON.stringify([
    measured.setId,
    measured.question,
    measured.option,
    withExcluded,
    withPilot,
    roundId,
    group,
    forFindings,
  ]);
  const table = tables.get(key) ?? study.snapshot(() => readLabelTable(study, measured, counting));
  tables.set(key, table);
  return table;
}
