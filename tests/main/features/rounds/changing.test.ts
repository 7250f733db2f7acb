import { expect, test } from 'vitest';
import { issuePackets } from '../../../../main/features/packets/issue.ts';
import { agreementOfFile } from '../../../../main/features/results/agreement/file-agreement.ts';
import { roundsTable } from '../../../../main/features/sharing/export/rounds-table.ts';
import { readIssue } from '../../../../main/store/packets.ts';
import { getSet } from '../../../../main/store/sets.ts';
import { FileSettings } from '../../../../shared/import-settings.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { chancesOver } from '../../../../shared/rounds/inclusion.ts';
import { jsonIn, runIn } from '../../../support/commands.ts';
import { scratchFile, scratchFolder } from '../../../support/folders.ts';
import { jsonl, load, preview, storedAnswers } from '../../../support/importing.ts';
import { choosing, deckOf, fillIn, raterAt, submissionOf } from '../../../support/panel.ts';
import { answerInWaves, assignmentsOf, openIn, recordsOf, studyWithRounds } from '../../../support/rounds.ts';
import { addRater } from '../../../support/study.ts';
import { readFileSync } from 'node:fs';
import { editSet } from '../../../../main/features/items/edit-set.ts';

/** Thirty items whose gold is "help", and ten whose gold is "harm". Someone who always says "help" is right on 3 in 4. */
const SKEWED = Array.from({ length: 40 }, (_, at) => ({ gold: at < 30 ? 'help' : 'harm' }));
const isRare = (key) => Number(key.split('-')[1]) >= 30;
const countBy = (rows, key) => Object.fromEntries([...Map.groupBy(rows, key)].map(([name, own]) => [name, own.length]));
const majorityIn = ({ sets }) => sets[0].baselines.find(({ kind }) => kind === 'human-majority');
const packetFor = (study, rater) => readIssue(study, issuePackets(study, rater)[0]).packet;
const merge = (study, ballot) => load(study, { 'ballot.json': readFileSync(ballot.save()) });

test('a pilot stays out of the results and the weights until it is asked for', async () => {
  const { study, draw, report, methods } = studyWithRounds(SKEWED);
  draw(8, ['Ana', 'Ben'], { pilot: true, balanceBy: ['gold'] });
  await answerInWaves(study, (_, rater) => (rater === 'Ana' ? 'harm' : 'help'));
  expect(report().sets[0]).toMatchObject({ baselines: [], agreement: { labels: 0 } });

  // The pilot took 4 of each gold, so a random 16 of the other 32 hold 13 of the 30 and 3 of the 10, on average.
  draw(16, ['Ana', 'Ben']);
  await answerInWaves(study, () => 'help');
  const main = assignmentsOf(study).filter(({ round, rater }) => round === 2 && rater === 'Ana');
  const [common, rare] = [false, true].map((wanted) => main.filter(({ item }) => isRare(item) === wanted).length);
  const expected = (common * 30) / 13 / ((common * 30) / 13 + (rare * 10) / 3);
  expect(rare).toBeGreaterThan(0);
  expect(majorityIn(report())).toMatchObject({ items: 16, accuracy: { value: expect.closeTo(expected, 6) } });
  expect(majorityIn(report({ withPilot: true })).items).toBe(24);
  expect(report().sets[0].agreementByRound).toMatchObject([
    { round: 1, kind: 'pilot', items: 8, percent: { value: 0 } },
    { round: 2, kind: 'main', items: 16, percent: { value: 1 } },
  ]);
  expect(methods()).toContain('It was a pilot, and its answers are left out');
  expect(methods({ withPilot: true })).not.toContain('answers are left out');

  const exported = jsonl(storedAnswers(study));
  const settings = { ...FileSettings.parse({}), set: 'stories', question: 'answer', seed: 1 };
  expect(JSON.stringify(await agreementOfFile(scratchFile('answers.jsonl', exported), settings))).toContain(
    '"labels":32',
  );
  expect(JSON.stringify((await preview(study, { 'answers.jsonl': exported })).files)).toContain('answers of a pilot');
});

test('other raters get a pilot’s items again, and each round keeps its own answers', async () => {
  const { study, draw, report, owner } = studyWithRounds(SKEWED);
  draw(10, ['Ana'], { pilot: true });
  await answerInWaves(study, () => 'harm');
  expect(owner('describeStanding')).toMatchObject({ pilot: { done: 10 }, work: { total: 0 }, awaitsMainRound: true });
  expect(() => draw(40, ['Ana'])).toThrow('has 30 items left');
  draw(40, ['Ana', 'Ben'], { answersPerItem: 1 });
  await answerInWaves(study, () => 'help');
  expect(countBy(assignmentsOf(study), ({ round, inclusion }) => `${round} ${inclusion}`)).toEqual({
    '1 0.25': 10,
    '2 1': 40,
  });
  expect(majorityIn(report())).toMatchObject({ items: 40, accuracy: { value: expect.closeTo(0.75, 6) } });
  expect(owner('describeProgress').sets).toMatchObject([{ done: 40, total: 40 }]);
});

test('a round that could draw a counted pilot’s items again joins it as an independent draw', () => {
  const items = Array.from({ length: 20 }, (_, id) => ({ id, family: null, facets: {} }));
  const round = (size, more) => ({ balancedBy: null, sets: [{ itemIds: new Set(items.keys()), size }], ...more });
  const chance = (...rounds) => chancesOver(items, rounds).get(0);
  expect(chance(round(5), round(10, { reused: [1] }))).toBeCloseTo(1 - (15 / 20) * (10 / 20), 9);
  expect(chance(round(5, { isLeftOut: true }), round(10), round(2))).toBeCloseTo(12 / 20, 9);
});

test('a balanced round takes more items, answers and raters, and its weights follow', async () => {
  const { study, setId, owner, idsOf, draw, report, methods } = studyWithRounds(SKEWED);
  const id = draw(8, ['Ana', 'Ben'], { balanceBy: ['gold'] });
  await answerInWaves(study, () => 'help');
  expect(methods()).not.toMatch(/Items were added|It was closed|pilot|withdrawn|stopped early|always asked/);
  owner('growRound', { id, sets: [{ setId, size: 4 }] });
  expect(owner('growRound', { id, answersPerItem: 3 }).unassigned).toBe(12);
  expect(owner('growRound', { id, raterIds: idsOf(['Cy']) }).unassigned).toBe(0);
  await answerInWaves(study, () => 'help');
  expect(countBy(assignmentsOf(study), ({ round, inclusion }) => `${round} ${inclusion}`)).toEqual({
    '1 0.2': 18,
    '1 0.6': 18,
  });
  expect(majorityIn(report())).toMatchObject({ items: 12, accuracy: { value: expect.closeTo(0.75, 6) } });
  expect(methods()).toMatch(/took 12 of stories .* for 3 answers an item. Items were added to it after it began/);
  expect(() => owner('growRound', { id, answersPerItem: 2 })).toThrow('can only rise');
  expect(() => owner('growRound', { id, sets: [{ setId, size: 29 }] })).toThrow('28 items left');
});

test('items that were imported after a round began are stood for only by what was added to it since', async () => {
  const { study, setId, owner, draw } = studyWithRounds(SKEWED.slice(0, 10));
  const id = draw(10, ['Ana']);
  study.sql("UPDATE draw SET steps = json_set(steps, '$[0].at', '2020-01-01')").run();
  const late = Array.from({ length: 20 }, (_, at) => ({ id: `late-${at}`, text: `Late ${at}` }));
  await load(study, { 'late.jsonl': jsonl(late) }, { set: 'stories' });
  owner('growRound', { id, sets: [{ setId, size: 5 }] });
  expect(countBy(assignmentsOf(study), ({ inclusion }) => inclusion)).toEqual({ 1: 10, 0.25: 5 });
});

test.each([false, true])(
  'a new rater takes a share of the work that nobody has begun (stopping early: %s)',
  async (stopEarly) => {
    const { study, owner, idsOf, draw } = studyWithRounds(SKEWED);
    const id = draw(40, ['Ana', 'Ben', 'Cy'], { stopEarly });
    expect(owner('growRound', { id, raterIds: idsOf(['Dee']) }).moved).toBeGreaterThanOrEqual(28);
    expect(openIn(study)).toHaveLength(stopEarly ? 80 : 120);
    await answerInWaves(study, () => 'help');
    const done = assignmentsOf(study).filter(({ state }) => state === 'done');
    expect(new Set(Object.values(countBy(done, ({ item }) => item)))).toEqual(new Set([stopEarly ? 2 : 3]));
  },
);

test('closing takes back unfinished work and keeps what comes late; withdrawing keeps every answer out of the results', async () => {
  const { study, owner, draw, report, methods } = studyWithRounds(SKEWED);
  const id = draw(20, ['Ana', 'Ben'], { balanceBy: ['gold'] });
  const [ana, ben] = ['Ana', 'Ben'].map((name) => addRater(study, name));
  const ballot = fillIn(packetFor(study, ben));
  for (let position = 0; position < 8; position++) ballot.answer(position, 'help');
  const { card } = raterAt(study, ana).open();

  owner('changeRoundState', { id, state: 'closed' });
  expect([openIn(study), owner('countShortfall', { gone: [] }).answers]).toEqual([[], 0]);
  expect(raterAt(study, ana).answer(card, 'help')).toMatchObject({ done: 1, total: 1 });
  await merge(study, ballot);
  // However many of each gold were answered, each stratum stands for its share of the set.
  expect(majorityIn(report()).accuracy.value).toBeCloseTo(0.75, 6);
  expect(methods()).toContain('It was closed');
  expect(() => owner('growRound', { id, answersPerItem: 3 })).toThrow('is closed');

  owner('changeRoundState', { id, state: 'open' });
  expect(openIn(study)).toHaveLength(31);
  owner('changeRoundState', { id, state: 'withdrawn' });
  expect(report().sets[0].baselines).toEqual([]);
  expect(countBy(storedAnswers(study), (row) => row.round_kind)).toEqual({ withdrawn: 9 });

  draw(40, ['Cy']);
  await answerInWaves(study, () => 'harm');
  expect(majorityIn(report())).toMatchObject({ items: 40, accuracy: { value: 0.25 } });
  expect(() => owner('changeRoundState', { id, state: 'open' })).toThrow('must stay withdrawn');
});

test('each answer records the guidelines that its rater saw, and raters are told of new ones once', async () => {
  const { study, setId, owner, draw, methods } = studyWithRounds(SKEWED, { instructions: 'Be quick.' });
  const reword = (instructions) => editSet(study, { ...getSet(study, setId), instructions });
  reword('Be fair.');
  draw(3, ['Ana', 'Ben', 'Cy']);
  const [ana, ben] = ['Ana', 'Ben'].map((name) => addRater(study, name));
  const page = raterAt(study, ana);
  const answer = (card) => {
    const submission = { ...submissionOf(card, choosing(card, 'help')), guidelines: card.guidelines };
    return page.call('submitCard', { submission, next: null }).card;
  };
  const ballot = fillIn(packetFor(study, ben));
  const second = answer(page.open().card);
  expect(methods()).toContain('had one version throughout');

  reword('Read to the end.');
  const third = answer(second);
  expect([second.newGuidelines, third.newGuidelines]).toEqual([undefined, {}]);
  answer(third);
  expect(page.call('openCard', { position: 0 }).card).not.toHaveProperty('newGuidelines');
  ballot.answer(0, 'help');
  await merge(study, ballot);
  await load(study, { 'cy.jsonl': jsonl([{ item: openIn(study)[0].item, rater: 'Cy', label: 'help' }]) });
  expect(countBy(storedAnswers(study), (row) => `${row.rater} ${row.guidelines}`)).toEqual({
    'Ana 1': 2,
    'Ana 2': 1,
    'Ben 1': 1,
    'Cy null': 1,
  });
  expect(methods()).toContain('version 1 for 3 answers of round 1 and version 2 for 1 answer of round 1');
  expect(recordsOf(roundsTable(study)).map((row) => [row.guidelines, row.answers, row.instructions])).toEqual([
    [1, 3, 'Be fair.'],
    [2, 1, 'Read to the end.'],
    [null, 1, null],
  ]);

  const instructions = { en: 'Think of the speaker.', zh: '' };
  owner('saveProtocol', { protocol: { instructions }, consent: { en: '', zh: '' } });
  draw(2, ['Ben', 'Cy']);
  expect(deckOf(packetFor(study, ben)).map((card) => card.newGuidelines)).toEqual([
    { ofStudy: instructions },
    undefined,
  ]);
  await answerInWaves(study, () => 'help');
  expect(
    countBy(
      storedAnswers(study).filter(({ round }) => round === 2),
      (row) => row.guidelines,
    ),
  ).toEqual({ 3: 4 });
});

test('undoing an import of optional answers leaves finished work finished', async () => {
  const asking = (id, optional) => ({
    ...choiceQuestion({ prompt: id, options: ['help', 'harm'] }),
    id,
    name: id,
    optional,
  });
  const { study, owner, draw } = studyWithRounds([{ questions: {} }], {
    questions: [asking('answer', false), asking('aside', true)],
  });
  draw(1, ['Ana']);
  for (const question of ['answer', 'aside'])
    await load(study, { [`${question}.jsonl`]: jsonl([{ item: 'stories-0', rater: 'Ana', question, label: 'help' }]) });
  owner('undoImport', { id: 2 });
  expect(openIn(study)).toHaveLength(0);
  owner('undoImport', { id: 1 });
  expect(openIn(study)).toHaveLength(1);
});

test('rounds are drawn, grown and ended from the command line', async () => {
  const { study } = studyWithRounds(SKEWED);
  study.close();
  const folder = scratchFolder();
  const run = (command, ...flags) => jsonIn(folder, command, study.path, ...flags);
  expect(await run('draw', '--raters', 'A,B,C', '--pilot')).toMatchObject({ items: 20, pilot: true });
  expect(await run('draw', '--raters', 'A,B,C', '--items', '5', '--stop-early')).toMatchObject({ metBefore: 20 });
  await run('round', '1', '--withdraw');
  await run('round', '2', '--add-items', '2', '--answers', '4', '--add-raters', 'D');
  expect((await run('round')).rounds).toMatchObject([
    { kind: 'withdrawn', dealt: 0 },
    { kind: 'main', answersPerItem: 4, raters: 4, dealt: 7 * 3 },
  ]);
  expect((await runIn(folder, 'round', study.path, '9', '--close')).stderr).toContain('has no round 9');
});
