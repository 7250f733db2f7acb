import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { askForMarks } from '../../../main/features/audits/marking.ts';
import { IMPORTERS } from '../../../main/features/importing/importer.ts';
import { importFiles } from '../../../main/features/importing/import-files.ts';
import { undoImport } from '../../../main/features/importing/undo-import.ts';
import { issuePackets } from '../../../main/features/packets/issue.ts';
import { erasePerson } from '../../../main/features/people/erase.ts';
import { sampleOfSet } from '../../../main/features/results/counting.ts';
import { drawRound } from '../../../main/features/rounds/draw-round.ts';
import { listAssignments } from '../../../main/store/assignments.ts';
import { copyStudy } from '../../../main/store/backups.ts';
import { listImports } from '../../../main/store/imports.ts';
import { readIssue } from '../../../main/store/packets.ts';
import { listRaters } from '../../../main/store/raters.ts';
import { listRounds } from '../../../main/store/rounds.ts';
import { listGradedAnswers } from '../../../main/store/screening-answers.ts';
import { listSets } from '../../../main/store/sets.ts';
import { consentsOf, insertConsentText } from '../../../main/store/steps.ts';
import { openStudy } from '../../../main/store/study-file.ts';
import { choiceQuestion } from '../../../shared/nouns/question.ts';
import { scratchFolder } from '../../support/folders.ts';
import { load, preview, storedAnswers, storedItems } from '../../support/importing.ts';
import { addScreening, deckOf, fillIn, ownerOf, raterAt } from '../../support/panel.ts';
import { addAnswer, addRater, addSet, assign, newStudy } from '../../support/study.ts';

function copyOf(study) {
  const path = join(scratchFolder(), 'copy.jury');
  copyStudy(study, path);
  return openStudy(path);
}

/** The other study's file as it would be sent. */
function fileOf(study) {
  const path = join(scratchFolder(), 'sent.jury');
  copyStudy(study, path);
  return { 'theirs.jury': readFileSync(path) };
}

const merge = (study, other, settings) => load(study, fileOf(other), settings);
const notesOn = async (study, files) => (await preview(study, files)).files.flatMap((file) => file.warnings).join('\n');
const labelsIn = (study) =>
  storedAnswers(study)
    .map(({ item, rater, label }) => `${item} ${rater} ${label}`)
    .sort();
const draw = (study, size, rater, more = {}) =>
  drawRound(study, {
    sets: [{ setId: 1, size }],
    answersPerItem: 1,
    raterIds: [rater.id],
    balanceBy: [],
    seed: 1,
    relaxFamilies: false,
    ...more,
  });
const packetFor = (study, rater) => readIssue(study, issuePackets(study, rater)[0]).packet;
const ballotOf = (page) => ({ 'ballot.json': readFileSync(page.save(), 'utf8') });

function forked(items = 3, before = () => {}) {
  const ours = newStudy();
  const { itemIds } = addSet(ours, 's', Array(items).fill({ gold: 'help' }));
  before(ours, itemIds);
  return { ours, theirs: copyOf(ours), itemIds };
}

test('copies that gave the same ids to different raters and rounds merge, both ways and again, and undo', async () => {
  const { ours, theirs } = forked(10, (study, [first]) => addAnswer(study, first, addRater(study, 'Old'), 'help'));
  for (const [study, name, label, seed] of [
    [ours, 'Ann', 'help', 1],
    [theirs, 'Bo', 'harm', 2],
  ]) {
    const rater = addRater(study, name);
    draw(study, 4, rater, { seed });
    raterAt(study, rater).answerAll(() => label);
  }
  const [own, all] = [labelsIn(ours), [...new Set([...labelsIn(ours), ...labelsIn(theirs)])].sort()];
  expect((await merge(ours, theirs)).added).toMatchObject({ answers: 4, raters: 1, rounds: 1 });
  await merge(theirs, ours);
  expect([labelsIn(ours), labelsIn(theirs)]).toEqual([all, all]);
  expect(listRounds(ours).map(({ done, total }) => [done, total])).toEqual(Array(2).fill([4, 4]));
  const drawn = new Set(all.filter((label) => !label.includes('Old')).map((label) => label.split(' ')[0])).size;
  for (const study of [ours, theirs]) {
    const chances = [...sampleOfSet(study, 1).drawn.values()].map(({ probability }) => probability);
    expect(chances).toEqual(Array(drawn).fill(expect.closeTo(drawn / 10, 8)));
  }

  undoImport(ours, 1);
  expect([labelsIn(ours), listRounds(ours).length, listRaters(ours).length]).toEqual([own, 1, 2]);
  await merge(ours, theirs);
  expect(await merge(ours, theirs)).toMatchObject({ kept: 0, superseded: 0, skipped: 9 });
  expect(labelsIn(ours)).toEqual(all);
});

test('a label that differs between the copies is shown, and the same one counts in both', async () => {
  const { ours, theirs } = forked();
  const same = { 'same.csv': 'item,rater,label\ns-1,Ann,help\n' };
  await load(ours, { ...same, 'a.csv': 'item,rater,label\ns-0,Ann,help\n' });
  await load(theirs, { ...same, 'b.csv': 'item,rater,label\ns-0,Ann,harm\n' });
  const [fromOurs, fromTheirs] = [fileOf(ours), fileOf(theirs)];
  expect(await notesOn(ours, fromTheirs)).toContain('"Ann" answered "s-0" with "help" here and "harm" in the copy');
  await load(ours, fromTheirs);
  await load(theirs, fromOurs);
  expect(await merge(theirs, ours)).toMatchObject({ skipped: 2 });
  expect([labelsIn(ours), labelsIn(theirs)]).toEqual(Array(2).fill(['s-0 Ann harm', 's-1 Ann help']));
});

test('two people whose sheets have the same rows and dates stay two', async () => {
  const { ours, theirs } = forked(1);
  const sheetOf = (name) => ({ 'sheet.csv': `item,rater,label,answered_at\ns-0,${name},help,2026-03-01\n` });
  await load(ours, sheetOf('Ann'));
  await load(theirs, sheetOf('Bo'));
  await merge(ours, theirs);
  expect(labelsIn(ours)).toEqual(['s-0 Ann help', 's-0 Bo help']);
  expect(await notesOn(ours, fileOf(theirs))).toBe('');
});

test('edits, new items and new names on either side are followed, and another text is refused', async () => {
  const { ours, theirs, itemIds } = forked(3, (study) => addRater(study, 'Ann'));
  const [set, owner] = [listSets(theirs)[0], ownerOf(theirs)];
  await load(theirs, { 'more.csv': 'id,text\nnew,More\ns-2,Another story\n' }, { set: 's' });
  await load(ours, { 'own.csv': 'id,text\nours,Ours\n' }, { set: 's' });
  owner('editSet', { ...set, name: 'tales', questions: [{ ...set.questions[0], options: ['Help!', 'harm'] }] });
  owner('editItem', { id: itemIds[0], blocks: [{ kind: 'prose', text: 'Story nought' }] });
  owner('editItem', { id: itemIds[1], questions: { answer: { prompt: null, options: null, gold: 'harm' } } });
  owner('renameRater', { id: 1, name: 'Anna' });
  await load(theirs, { 'l.csv': 'item,rater,label\ns-0,Anna,Help!\ns-2,Anna,harm\nnew,Anna,harm\n' });

  const notes = await notesOn(ours, fileOf(theirs));
  for (const note of ['the text of "s-0" differs', '"help" here and "harm" in the copy', '"Anna" is "Ann" here'])
    expect(notes).toContain(note);
  await expect(merge(ours, theirs)).rejects.toThrow(/"s-2" has another text in the copy/);
  await merge(ours, theirs, { skipBad: true });
  expect(labelsIn(ours)).toEqual(['new Ann harm', 's-0 Ann help']);
  expect(storedItems(ours).map(({ id, set: name }) => `${name} ${id}`)).toEqual(
    ['s-0', 's-1', 's-2', 'ours', 'new'].map((id) => `s ${id}`),
  );
});

test('a question that each copy added under one id is not taken for the other', async () => {
  const { ours, theirs } = forked(1);
  for (const [study, prompt] of [
    [ours, 'Is it kind?'],
    [theirs, 'Is it true?'],
  ]) {
    const [set] = listSets(study);
    const added = choiceQuestion({ id: 'question 2', prompt, options: ['yes', 'no'] });
    ownerOf(study)('editSet', { ...set, questions: [...set.questions, added] });
  }
  addAnswer(theirs, 1, addRater(theirs, 'Ann'), 'yes', { question: 'question 2' });
  await expect(merge(ours, theirs)).rejects.toThrow(/the copy asks "Is it true\?", and "s" here does not/);
});

test('neither a copy nor a ballot brings back someone who was erased, and the other copy is told', async () => {
  const { ours, theirs } = forked(1, (study, itemIds) => assign(study, [addRater(study, 'Annabel')], itemIds));
  const [annabel] = listRaters(ours);
  const page = fillIn(packetFor(theirs, annabel));
  page.answer(0, 'help');
  await load(theirs, ballotOf(page));
  erasePerson({ study: ours, transfers: { clear: () => [] } }, annabel);
  await merge(ours, theirs);
  await expect(load(ours, ballotOf(page))).rejects.toThrow(/its rater was erased/);
  expect([listRaters(ours), labelsIn(ours)]).toEqual([[], []]);
  expect(await notesOn(theirs, fileOf(ours))).toContain('"Annabel" seems to have been erased from the copy');
});

test.each([['ballot', 'copy'], ['copy', 'ballot'], ['both']].map((order) => [order]))(
  'a ballot from a copy’s packet and that copy come in as %j, with nothing doubled',
  async (order) => {
    const { ours, theirs } = forked(3, (study) => {
      insertConsentText(study, { en: 'You may stop.', zh: '' });
      addScreening(study, 1, 'check', 'Check');
    });
    addRater(ours, 'Ann');
    const bo = addRater(theirs, 'Bo');
    draw(theirs, 3, bo);
    const packet = packetFor(theirs, bo);
    const page = fillIn(packet);
    page.finish('consent');
    for (const position of deckOf(packet).keys()) page.answer(position, 'harm');
    await load(theirs, ballotOf(page));
    const files = { ballot: ballotOf(page), copy: fileOf(theirs), both: { ...ballotOf(page), ...fileOf(theirs) } };
    for (const [at, which] of order.entries()) {
      expect((await load(ours, files[which])).added.answers).toBe(at === 0 ? 3 : 0);
      expect(labelsIn(ours)).toEqual(labelsIn(theirs));
    }
    const imports = listImports(ours).length;
    await load(ours, files.both);
    expect(listImports(ours).length).toBeLessThanOrEqual(imports + 1);
    expect(listRaters(ours).map(({ name }) => name)).toEqual(['Ann', 'Bo']);
    expect(listAssignments(ours, 2).map(({ done }) => done)).toEqual([true, true, true]);
    expect([consentsOf(ours, 2).length, listGradedAnswers(ours).map(({ correct }) => correct)]).toEqual([1, [false]]);
  },
);

test('a ballot that needs the copy says so, and merges once that has', async () => {
  const { ours, theirs } = forked();
  const bo = addRater(theirs, 'Bo');
  draw(theirs, 1, bo, { pilot: true });
  const packet = packetFor(theirs, bo);
  const [page, released] = [fillIn(packet), fillIn({ ...packet, origin: undefined })];
  for (const each of [page, released]) each.answer(0, 'help');
  await expect(load(ours, ballotOf(page))).rejects.toThrow(/from a pilot.*Import that copy’s \.jury file/);
  await expect(load(ours, ballotOf(released))).rejects.toThrow(/ask for their copy of the study/);
  await merge(ours, theirs);
  await load(ours, ballotOf(released));
  expect(labelsIn(ours)).toEqual([expect.stringMatching(/ Bo help$/)]);
  expect(listRounds(ours)).toMatchObject([{ kind: 'pilot', done: 1 }]);
});

test('a copy of format 9 merges and is not changed, one that is open merges, and another study does not', async () => {
  const frozen = join(import.meta.dirname, '../../compatibility/releases/0.1.0/frozen');
  const bytes = readFileSync(
    join(
      frozen,
      readdirSync(frozen).find((name) => name.endsWith('.jury')),
    ),
  );
  const [own, sent] = ['own.jury', 'sent.jury'].map((name) => join(scratchFolder(), name));
  for (const path of [own, sent]) writeFileSync(path, bytes);
  const ours = openStudy(own);
  const before = labelsIn(ours);
  const importFile = (study, path) => importFiles(study, [path], { importers: IMPORTERS });
  expect(await importFile(ours, sent)).toMatchObject({ kept: 0, superseded: 0, refused: 0 });
  expect(labelsIn(ours)).toEqual(before);
  expect([readFileSync(sent).equals(bytes), readdirSync(dirname(sent))]).toEqual([true, ['sent.jury']]);

  const theirs = openStudy(sent);
  await load(theirs, { 'new.csv': 'id,text,rater,label\nz,Zed,Zoe,yes\n' });
  expect((await importFile(ours, sent)).added).toMatchObject({ items: 1, answers: 1, raters: 1 });
  await expect(importFile(newStudy(), sent)).rejects.toThrow(/is another study/);
});

test('an earlier packet cannot change a written answer once its rater has been sent the reference', async () => {
  const study = newStudy();
  const questions = [
    { kind: 'text', id: 'answer', name: 'answer', prompt: 'Why?', allowAbstain: true, optional: false },
  ];
  const { setId, itemIds } = addSet(study, 's', [{ gold: 'To be kind' }], { questions });
  const ann = addRater(study, 'Ann');
  assign(study, [ann], itemIds);
  addAnswer(study, itemIds[0], addRater(study, 'Bo'), 'Out of spite');
  const page = fillIn(packetFor(study, ann));
  const write = (text, at) =>
    page.mark({
      kind: 'answer',
      stage: 'work',
      position: 0,
      activeMs: 1,
      responses: [{ state: 'answered', chosen: [], text }],
      at,
    });
  write('No idea', '2020-01-01T00:00:00.000Z');
  await load(study, ballotOf(page));
  write('For money', '2020-01-02T00:00:00.000Z');
  askForMarks(study, setId, { raterIds: [ann.id], answersPerItem: 1, seed: 1 });
  expect(JSON.stringify(packetFor(study, ann))).toContain('To be kind');
  write('To be kind', '2999-01-01T00:00:00.000Z');
  expect(await notesOn(study, ballotOf(page))).toContain('after being given its reference');
  await load(study, ballotOf(page));
  expect(labelsIn(study)).toEqual(['s-0 Ann For money', 's-0 Bo Out of spite']);
});
