import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drawAudit } from '../../../../main/features/audits/draw.ts';
import { askForMarks } from '../../../../main/features/audits/marking.ts';
import { openAudit } from '../../../../main/features/audits/open.ts';
import { undoImport } from '../../../../main/features/importing/undo-import.ts';
import { issuePackets } from '../../../../main/features/packets/issue.ts';
import { arrange } from '../../../../main/features/sharing/report/arrange.ts';
import { listLateChanges } from '../../../../main/features/sharing/report/methods-changes.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { settlementsOf, insertSettlement } from '../../../../main/store/audits.ts';
import { readIssue } from '../../../../main/store/packets.ts';
import { listRulings } from '../../../../main/store/rulings.ts';
import { getScreeningItem } from '../../../../main/store/screening-items.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { formerSpellings, optionsSince, pairOptions } from '../../../../shared/respelling.ts';
import { load, preview, storedAnswers, storedItems } from '../../../support/importing.ts';
import { addScreening, fillIn, ownerOf, raterAt } from '../../../support/panel.ts';
import { addAnswer, addRater, addSet, assign, newStudy } from '../../../support/study.ts';

const labelsIn = (study) => storedAnswers(study).map(({ item, rater, label }) => `${item} ${rater} ${label}`);
const changesIn = (study) => listLateChanges(study).map(({ change }) => change);
const packetFor = (study, rater) => fillIn(readIssue(study, issuePackets(study, rater)[0]).packet);
const ballotOf = (page) => ({ 'ballot.json': readFileSync(page.save(), 'utf8') });
function reword(study, change, same) {
  const [set] = listSets(study);
  ownerOf(study)('editSet', { ...set, questions: [{ ...set.questions[0], ...change }], same });
}

test.each([
  [['hepl', 'harm'], ['harm', 'help'], [['hepl', 'help', true]]],
  [['kind', 'harm'], ['help', 'harm', 'neither'], [['kind', 'help', false]]],
  [['help', 'hlep', 'harm'], ['help', 'harm'], [['hlep', 'help', false]]],
  [['level 1', 'x'], ['level 2', 'x'], [['level 1', 'level 2', false]]],
  [['help', 'harm', 'neither'], ['harm', 'help'], []],
])('the options %j becoming %j are paired as %j', (before, after, pairs) => {
  expect(pairOptions(before, after).map(({ from, to, isTypo }) => [from, to, isTypo])).toEqual(pairs);
});

test('a spelling that has passed to another option is read by the list that it was shown in', () => {
  const respellings = [
    { from: 'a', to: 'b' },
    { from: 'c', to: 'a' },
  ];
  expect(optionsSince(['a', 'c'], respellings)).toEqual(['b', 'a']);
  expect(optionsSince(['b', 'a'], respellings)).toEqual(['b', 'a']);
  expect([...formerSpellings(['b', 'a'], respellings)]).toEqual([['c', 'a']]);
});

test('a set’s corrected option keeps gold, answers, rulings, practice, audits, ballots out and later files', async () => {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 's', [{ gold: 'help' }, { gold: 'harm' }]);
  const [ann, bo, cy] = ['Ann', 'Bo', 'Cy'].map((name) => addRater(study, name));
  const owner = ownerOf(study);
  assign(study, [ann, bo], itemIds);
  raterAt(study, ann).answerAll(() => 'help');
  const page = packetFor(study, bo);
  page.answer(0, 'help');
  for (const id of itemIds) addAnswer(study, id, addRater(study, 'judge', 'model'), 'help');
  const sample = { strata: [], size: 2, answersPerItem: 1, raterIds: [cy.id], seed: 1, epsilon: 0.2 };
  const auditId = drawAudit(study, { source: `table/${setId}/answer`, judge: 'judge', ...sample });
  raterAt(study, cy).answerAll(() => 'help');
  insertSettlement(study, { auditId, key: 's-0', dimension: 'answer' }, { right: 'judge', label: 'help', reason: '' });
  const practice = addScreening(study, setId, 'practice', 'Try');
  owner('ruleOnItem', { itemId: itemIds[0], question: 'answer', label: 'help' });

  const options = ['to help', 'harm'];
  const asked = owner('listRewordings', {
    ...listSets(study)[0],
    questions: [{ ...listSets(study)[0].questions[0], options }],
  });
  expect(asked).toMatchObject([{ answers: 4, changes: [{ from: 'help', to: 'to help' }] }]);
  reword(study, { options }, { answer: true });
  await load(study, { ...ballotOf(page), 'old.csv': 'item,rater,label\ns-1,Di,Help\n' });
  await load(study, { 'model.csv': 'item,model,response\ns-0,m,"Answer: help"\n' });

  expect(new Set(storedAnswers(study).map(({ label }) => label))).toEqual(new Set(['to help']));
  expect(storedAnswers(study)).toHaveLength(7);
  expect(storedAnswers(study).find(({ rater }) => rater === 'Bo').option_order).toContain('to help');
  expect(storedItems(study).map(({ gold }) => gold)).toEqual(['to help', 'harm']);
  expect(listRulings(study)[0].label).toBe('to help');
  expect(getScreeningItem(study, practice).questions.answer.gold).toBe('to help');
  expect(settlementsOf(study, auditId, 'answer').get('s-0').label).toBe('to help');
  const audit = openAudit(study, auditId);
  const votes = audit.sheetOf(audit.source.dimensions[0]).rows.flatMap((row) => row.votes.map(({ label }) => label));
  expect(votes).toEqual(['to help', 'to help']);
  expect(changesIn(study)).toEqual(['The option "help" became "to help", and kept its answers.']);
  const [summary] = arrange(assembleReport(study, { methods: false }).sections);
  expect(summary.blocks[0].text).toContain('1 change was made to items or questions after labelling began');
});

const FILES = {
  'items.csv': 'id,text,options,gold\n1,Oen,hepl|harm,hepl\n2,Two,hepl|harm,harm\n',
  'labels.csv': 'item,rater,label\n1,ann,hepl\n2,ann,hepl\n',
};

test.each([
  [false, ['1 ann help', '2 ann hepl']],
  [true, ['1 ann help', '2 ann help']],
])(
  'an item’s text and option are corrected (everywhere: %s), and its files undo nothing',
  async (everywhere, labels) => {
    const study = newStudy();
    await load(study, FILES);
    const questions = { answer: { prompt: null, options: ['help', 'harm'], gold: 'help' } };
    const edit = { id: 1, blocks: [{ kind: 'prose', text: 'One' }], questions, everywhere };
    expect(() => ownerOf(study)('editItem', edit)).toThrow(/Say whether it still asks the same/);
    ownerOf(study)('editItem', { ...edit, same: true });
    expect(await load(study, FILES)).toMatchObject({ read: 4, skipped: 4 });
    expect(storedItems(study)[0]).toMatchObject({ text: 'One', gold: 'help' });
    expect(labelsIn(study)).toEqual(labels);
    expect(listLateChanges(study).map(({ kind }) => kind)).toEqual(['spelling', 'text']);
  },
);

test('an item that no longer asks the same is retired with its answers, and the new text is a new item', async () => {
  const study = newStudy();
  await load(study, FILES);
  ownerOf(study)('editItem', { id: 1, blocks: [{ kind: 'prose', text: 'Other' }], same: false });
  expect(storedItems(study).map(({ id, text, retired }) => [id, text, retired])).toEqual([
    ['1', 'Oen', true],
    ['2', 'Two', false],
    ['1 (2)', 'Other', false],
  ]);
  expect(labelsIn(study)).toEqual(['1 ann hepl', '2 ann hepl']);
});

test('a question that is not the same starts afresh, and no earlier answer, ballot or file counts for it', async () => {
  const study = newStudy();
  const { itemIds } = addSet(study, 's', [{ gold: 'help' }]);
  const [ann, bo] = [addRater(study, 'Ann'), addRater(study, 'Bo')];
  const file = { 'old.csv': 'item,rater,label\ns-0,Di,help\n' };
  await load(study, file);
  assign(study, [ann, bo], itemIds);
  raterAt(study, ann).answerAll(() => 'help');
  const page = packetFor(study, bo);
  page.answer(0, 'harm');
  reword(study, { prompt: 'What do they fear?' }, { answer: false });
  await load(study, { ...ballotOf(page), ...file });

  raterAt(study, ann).answerAll(() => 'harm');
  expect(storedAnswers(study).map(({ question, rater, label, retired }) => [question, rater, label, retired])).toEqual([
    ['answer (version 1)', 'Ann', 'help', true],
    ['answer (version 1)', 'Bo', 'harm', true],
    ['answer (version 1)', 'Di', 'help', true],
    ['answer', 'Ann', 'harm', false],
  ]);
  expect(storedItems(study)).toMatchObject([{ question: 'What do they fear?', gold: 'help' }]);
  expect(ownerOf(study)('describeStudy').sets[0].answers.human).toBe(1);
  expect(changesIn(study)[0]).toMatch(/^Replaced by another question/);
});

const JUDGED = {
  'items.csv': 'id,text,options,gold\n1,One,red|green|blue,red\n2,Two,red|green,red\n',
  'judged.csv':
    'item,model,response,verdict\n1,a,Hm.,correct\n1,b,Hm.,incorrect\n1,c,Answer: green,incorrect\n1,d,Hm.,not attempted\n2,b,Hm.,incorrect\n',
};
const verdictsIn = (study) => storedAnswers(study).map(({ verdict }) => verdict);
const AS_GIVEN = ['correct', 'incorrect', 'incorrect', 'not attempted', 'incorrect'];
const RESCORED = ['incorrect', 'unparsed', 'correct', 'not attempted', 'correct'];

test('a corrected gold rescores imported verdicts or says why it cannot, and putting it back restores them', async () => {
  const study = newStudy();
  await load(study, JUDGED);
  const setGold = (id, gold) => {
    const { options } = ownerOf(study)('describeItem', { id }).item;
    return ownerOf(study)('editItem', { id, questions: { answer: { prompt: null, options, gold } } }).notes;
  };
  expect(setGold(1, 'green')).toEqual([
    '2 verdicts were rescored.',
    expect.stringMatching(/^1 verdict cannot be rescored/),
  ]);
  setGold(2, 'green');
  await load(study, JUDGED);
  expect(verdictsIn(study)).toEqual(RESCORED);
  const later = { 'later.csv': 'item,model,response,verdict\n1,e,Hm.,correct\n' };
  expect((await preview(study, later)).files[0].warnings.join()).toContain('you corrected the gold of "1"');
  for (const id of [1, 2]) setGold(id, 'red');
  expect(verdictsIn(study)).toEqual(AS_GIVEN);
});

test('a gold that a file corrects rescores too, until that import is undone', async () => {
  const study = newStudy();
  await load(study, JUDGED);
  const corrected = { 'items.csv': JUDGED['items.csv'].replaceAll(',red\n', ',green\n') };
  expect((await preview(study, corrected)).files[0].warnings.join()).toContain('cannot be rescored');
  await load(study, corrected);
  expect([verdictsIn(study), changesIn(study).length]).toEqual([RESCORED, 2]);
  undoImport(study, 2);
  expect([verdictsIn(study), changesIn(study)]).toEqual([AS_GIVEN, []]);
});

test('a check whose right answer is corrected is graded again', () => {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 's', [{}, {}, {}]);
  const id = addScreening(study, setId, 'check', 'Check');
  const [ann, owner] = [addRater(study, 'Ann'), ownerOf(study)];
  assign(study, [ann], itemIds);
  raterAt(study, ann).answerAll(() => 'harm');
  expect(owner('listScreeningItems')).toMatchObject([{ answered: 1, right: 0 }]);
  const questions = { answer: { prompt: null, options: null, gold: 'harm' } };
  owner('saveScreeningItem', { ...getScreeningItem(study, id), questions });
  expect(owner('listScreeningItems')).toMatchObject([{ answered: 1, right: 1 }]);
});

test('marks against a reference that has changed are set aside, and can be asked for again', () => {
  const study = newStudy();
  const questions = [
    { kind: 'text', id: 'answer', name: 'answer', prompt: 'Why?', allowAbstain: true, optional: false },
  ];
  const { setId, itemIds } = addSet(study, 's', [{ gold: 'To be knid' }], { questions });
  addAnswer(study, itemIds[0], addRater(study, 'Bo'), 'Out of spite');
  const ann = addRater(study, 'Ann');
  function mark(verdict) {
    askForMarks(study, setId, { raterIds: [ann.id], answersPerItem: 1, seed: 1 });
    raterAt(study, ann).answerAll(() => verdict);
  }
  const setGold = (gold, sameReference) =>
    ownerOf(study)('editItem', {
      id: itemIds[0],
      questions: { answer: { prompt: null, options: null, gold } },
      sameReference,
    });
  mark('incorrect');
  setGold('To be kind', true);
  expect(verdictsIn(study)).toEqual(['incorrect']);
  expect(setGold('Spite', false).notes).toEqual([expect.stringContaining('Ask for marks again')]);
  expect(verdictsIn(study)).toEqual([null]);
  mark('correct');
  expect(verdictsIn(study)).toEqual(['correct']);
});
