import { expect, test } from 'vitest';
import { drawAudit } from '../../../../main/features/audits/draw.ts';
import { sampleOfSet } from '../../../../main/features/results/counting.ts';
import { drawRound } from '../../../../main/features/rounds/draw-round.ts';
import { listShortfalls } from '../../../../main/features/rounds/shortfalls.ts';
import { loadLabelTable } from '../../../../main/features/results/label-tables.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { insertVerdict } from '../../../../main/store/answers.ts';
import { listAssignments } from '../../../../main/store/assignments.ts';
import { retiredItems } from '../../../../main/store/retirement.ts';
import { listRounds } from '../../../../main/store/rounds.ts';
import { AuditRequest } from '../../../../shared/audit/request.ts';
import { RoundRequest } from '../../../../shared/rounds/request.ts';
import { jsonl, load, storedAnswers, storedItems } from '../../../support/importing.ts';
import { ownerOf, raterAt } from '../../../support/panel.ts';
import { addAnswer, addRater, addSet, assign, newStudy } from '../../../support/study.ts';

const draw = (study, sets, raters, balanceBy = []) =>
  drawRound(
    study,
    RoundRequest.parse({
      sets,
      answersPerItem: 1,
      raterIds: raters.map(({ id }) => id),
      balanceBy,
      seed: 1,
      relaxFamilies: false,
    }),
  );
const workOf = (study, rater) => listAssignments(study, rater.id).map(({ itemId }) => itemId);

function started() {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 'stories', [{ gold: 'help' }, { gold: 'help' }, { gold: 'help' }]);
  const [ann, bo, model] = [addRater(study, 'Ann'), addRater(study, 'Bo'), addRater(study, 'm', 'model')];
  assign(study, [ann, bo], itemIds);
  raterAt(study, ann).answerAll(({ blocks }) => (blocks[0].text === 'Story 0' ? 'harm' : 'help'));
  for (const id of itemIds) addAnswer(study, id, model, id === itemIds[0] ? 'harm' : 'help');
  return { study, setId, itemIds, bo, owner: ownerOf(study) };
}

test('a retired item is dealt no further and leaves the results, keeps its answers, and comes back', () => {
  const { study, setId, itemIds, bo, owner } = started();
  const scored = () => loadLabelTable(study, { setId, question: 'answer', option: null }, {}).items.length;
  expect(assembleReport(study).json.methods.changes).toEqual([]);
  owner('retireItem', { id: itemIds[0], reason: 'Two right answers.' });

  expect(raterAt(study, bo).open()).toMatchObject({ total: 2, card: { blocks: [{ text: 'Story 1' }] } });
  expect(listShortfalls(study)).toEqual([]);
  expect(scored()).toBe(2);
  expect(owner('listModelAnswers').counts).toMatchObject([{ answered: 2 }]);
  const marked = storedAnswers(study).filter(({ retired }) => retired);
  expect(marked.map(({ item, rater }) => `${item} ${rater}`)).toEqual(['stories-0 Ann', 'stories-0 m']);
  const { methods } = assembleReport(study).json;
  expect(methods.changes).toMatchObject([{ item: 'stories-0', change: 'Retired. Two right answers.', answers: 2 }]);
  expect(methods.topics.find(({ title }) => title === 'Corrections').text).toContain('1 item of stories');

  owner('retireItem', { id: itemIds[0], retired: false });
  expect(workOf(study, bo)).toEqual([itemIds[1], itemIds[2], itemIds[0]]);
  expect(scored()).toBe(3);
  expect(storedAnswers(study)[0]).not.toHaveProperty('retired');
});

test('an export brings its retired items into another study as retired', async () => {
  const { study, itemIds, owner } = started();
  owner('retireItem', { id: itemIds[1] });
  const other = newStudy();
  await load(other, { 'items.jsonl': jsonl(storedItems(study)), 'answers.jsonl': jsonl(storedAnswers(study)) });
  expect([...retiredItems(other)]).toEqual([2]);
  expect(storedAnswers(other)).toHaveLength(6);
  expect(owner('describeItem', { id: 1 }).item.facets).toEqual({});
});

test('the drawn items that are left stand for just the items of their stratum that are not retired', () => {
  const study = newStudy();
  const golds = Array.from({ length: 40 }, (_, at) => ({ gold: at < 10 ? 'help' : 'harm' }));
  const { setId, itemIds } = addSet(study, 'stories', golds);
  const owner = ownerOf(study);
  owner('retireItem', { id: itemIds[39] });
  draw(study, [{ setId, size: 10 }], [addRater(study, 'Ann')], ['gold']);
  const isDrawn = (id) => sampleOfSet(study, setId).drawn.has(id);
  owner('retireItem', { id: itemIds.slice(0, 10).find(isDrawn) });
  owner('retireItem', { id: itemIds.slice(10).find((id) => !isDrawn(id)) });
  const chances = () => [...sampleOfSet(study, setId).drawn.values()].map(({ probability }) => probability);
  // 4 of the 9 "help" that are left, and 5 of the 28 "harm".
  const expected = [...Array(4).fill(4 / 9), ...Array(5).fill(5 / 28)].map((chance) => expect.closeTo(chance, 8));
  expect(chances().sort((a, b) => b - a)).toEqual(expected);

  // It could not have been drawn, so the sample says nothing of it.
  owner('retireItem', { id: itemIds[39], retired: false });
  expect(sampleOfSet(study, setId)).toMatchObject({ covered: 37, uncovered: 1 });
});

test('a set with answers is retired whole, and one with none is deleted with its part in a round', () => {
  const { study, setId, itemIds, bo, owner } = started();
  const spare = addSet(study, 'spare', [{}, {}]);
  draw(study, [{ setId: spare.setId, size: 2 }], [bo]);
  expect(() => owner('deleteSet', { id: setId })).toThrow(/Retire it instead/);
  owner('deleteSet', { id: spare.setId });
  expect(listRounds(study)).toHaveLength(1);
  expect(workOf(study, bo)).toEqual(itemIds);

  owner('retireItem', { id: itemIds[0] });
  owner('retireSet', { id: setId });
  expect([owner('listSets'), workOf(study, bo), assembleReport(study).sections]).toEqual([[], [], []]);
  expect(storedAnswers(study).map(({ retired }) => retired)).toEqual(Array(6).fill(true));
  owner('retireSet', { id: setId, retired: false });
  expect(workOf(study, bo).sort()).toEqual(itemIds.slice(1));
});

test('neither a further question nor a round that stops early deals a retired item', () => {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 'stories', [{}]);
  const raters = ['Ann', 'Bo', 'Cy'].map((name) => addRater(study, name));
  const request = { sets: [{ setId, size: 1 }], answersPerItem: 3, balanceBy: [], seed: 1, relaxFamilies: false };
  drawRound(study, { ...request, raterIds: raters.map(({ id }) => id), stopEarly: true });
  const atWork = () => raters.filter((rater) => raterAt(study, rater).open().card);
  for (const [at, rater] of atWork().entries()) raterAt(study, rater).answerAll(() => ['help', 'harm'][at]);
  const [third, owner] = [atWork(), ownerOf(study)];
  expect(third).toHaveLength(1);
  owner('retireItem', { id: itemIds[0] });
  expect(atWork()).toEqual([]);
  owner('retireItem', { id: itemIds[0], retired: false });
  expect(atWork()).toEqual(third);

  owner('retireItem', { id: itemIds[0] });
  const [set] = owner('listSets');
  owner('editSet', { ...set, questions: [...set.questions, { ...set.questions[0], id: 'more', name: 'more' }] });
  expect(atWork()).toEqual([]);
});

test('an audit’s case that shows a model’s reply is retired with the item, and comes back with it', () => {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 'stories', Array(3).fill({ gold: 'help' }));
  const [ann, model, judge] = [addRater(study, 'Ann'), addRater(study, 'm', 'model'), addRater(study, 'j', 'model')];
  for (const [at, itemId] of itemIds.entries()) {
    const answerId = addAnswer(study, itemId, model, 'help', { raw: `Reply ${at}` });
    insertVerdict(study, { answerId, judgeId: judge.id, verdict: 'correct', reasoning: null });
  }
  const request = { source: `replies/${setId}`, judge: 'j', size: 3, strata: [], seed: 1, epsilon: 0.1 };
  drawAudit(study, AuditRequest.parse({ ...request, raterIds: [ann.id], answersPerItem: 1 }));
  const page = raterAt(study, ann);
  const dealt = () =>
    workOf(study, ann).map((_, position) => page.call('openCard', { position }).card.blocks.at(-1).text);
  ownerOf(study)('retireItem', { id: itemIds[1] });
  expect(dealt().sort()).toEqual(['Reply 0', 'Reply 2']);
  ownerOf(study)('retireItem', { id: itemIds[1], retired: false });
  expect(dealt().sort()).toEqual(['Reply 0', 'Reply 1', 'Reply 2']);
});
