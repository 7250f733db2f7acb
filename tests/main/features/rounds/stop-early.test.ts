import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dealTurns } from '../../../../main/features/labelling/turns.ts';
import { issuePackets } from '../../../../main/features/packets/issue.ts';
import { listShortfalls } from '../../../../main/features/rounds/shortfalls.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { iterateAssignments } from '../../../../main/store/assignments.ts';
import { readIssue } from '../../../../main/store/packets.ts';
import { decide, DEFAULT_RULE } from '../../../../shared/analysis/majority.ts';
import { isSettled } from '../../../../shared/analysis/stop-early.ts';
import { seededRandom } from '../../../../shared/random.ts';
import { expectedSaving } from '../../../../shared/rounds/saving.ts';
import { load, storedAnswers } from '../../../support/importing.ts';
import { deckOf, fillIn, ownerOf, raterAt } from '../../../support/panel.ts';
import { answerInWaves, openIn, studyWithRounds } from '../../../support/rounds.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';

function drawn({ items = 1, names = ['Ana', 'Ben', 'Cy'], answersPerItem = names.length, fields = {} } = {}) {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 'stories', Array(items).fill({ gold: 'help' }), fields);
  const raters = names.map((name) => addRater(study, name));
  const owner = ownerOf(study);
  const raterIds = raters.map(({ id }) => id);
  const request = { answersPerItem, raterIds, balanceBy: [], seed: 1, relaxFamilies: false, stopEarly: true };
  const roundId = owner('drawRound', { ...request, sets: [{ setId, size: items }] });
  const open = () => [...iterateAssignments(study)].filter(({ state }) => state === 'open');
  const asked = () => raters.filter(({ id }) => open().some(({ raterId }) => raterId === id));
  const say = (rater, label) => raterAt(study, rater).answerAll(() => label);
  return { study, owner, setId, itemIds, roundId, raters, open, asked, say };
}

test('a majority is settled exactly when no way of casting or skipping the remaining votes changes it', () => {
  const tallies = (most) =>
    Array.from({ length: (most + 1) ** 4 }, (_, at) =>
      [0, 1, 2, 3].map((digit) => Math.floor(at / (most + 1) ** digit) % (most + 1)),
    ).filter((counts) => counts.reduce((a, b) => a + b) <= most);
  const votesOf = ([abstained, ...options]) => ({
    options,
    abstained,
    total: options.reduce((a, b) => a + b, abstained),
  });
  const wrong = [];
  for (const bits of [0, 1, 2, 3, 4, 5, 6, 7]) {
    const rule = { strict: !!(bits & 1), ignoreAbstain: !!(bits & 2), minVotes: bits & 4 ? 4 : 1 };
    for (const remaining of [0, 1, 2, 3]) {
      const futures = tallies(remaining);
      for (const now of tallies(5)) {
        const ends = new Set(futures.map((more) => decide(votesOf(now.map((count, at) => count + more[at])), rule)));
        if (isSettled(votesOf(now), remaining, rule) !== (ends.size === 1)) wrong.push({ rule, remaining, now });
      }
    }
  }
  expect(wrong).toEqual([]);
});

test('the third rater is asked only while the first two differ, and keeps an answer to an item settled on their screen', () => {
  const { study, raters, asked, say } = drawn();
  const [first, second] = asked();
  const third = raters.find((rater) => !asked().includes(rater));
  const [{ card }] = say(first, 'help');
  expect(asked()).toEqual([second]);
  say(second, 'help');
  expect(asked()).toEqual([]);

  raterAt(study, first).answer(card, 'harm');
  const onScreen = raterAt(study, third).open().card;
  raterAt(study, first).answer(card, 'help');
  expect(asked()).toEqual([]);
  expect(raterAt(study, third).answer(onScreen, 'harm')).toMatchObject({ done: 1, total: 1 });
});

test('no completion code is told while a rater may yet be asked for more', () => {
  const { study, owner, raters, say } = drawn({ items: 6 });
  owner('saveProtocol', { protocol: { completion: { kind: 'shared', code: 'DONE' } }, consent: { en: '', zh: '' } });
  const rater = raters.find((each) => raterAt(study, each).open().total < 6 && raterAt(study, each).open().card);
  say(rater, 'help');
  expect(raterAt(study, rater).open()).toMatchObject({ card: null, mayGetMore: true });
  expect(raterAt(study, rater).call('myCompletionCode')).toBeNull();
  for (const other of raters) say(other, 'help');
  expect(raterAt(study, rater).call('myCompletionCode')).toBe('DONE');
});

test('a skip, an exclusion and a stricter rule each reopen an item', () => {
  const skipped = drawn();
  const [first, second] = skipped.asked();
  skipped.say(first, 'help');
  addAnswer(skipped.study, skipped.itemIds[0], second, null, { state: 'skipped' });
  dealTurns(skipped.study);
  expect(skipped.asked().filter((rater) => rater !== second)).toHaveLength(1);

  const { study, owner, asked, say } = drawn();
  const pair = asked();
  for (const rater of pair) say(rater, 'help');
  owner('excludeRater', { id: pair[0].id, reason: 'Too fast' });
  expect([asked().length, listShortfalls(study)]).toMatchObject([1, [{ missing: 1, due: 0 }]]);
  owner('excludeRater', { id: pair[0].id, reason: null });
  expect([asked(), listShortfalls(study)]).toEqual([[], []]);
  owner('saveMajorityRule', { minVotes: 3 });
  expect(asked()).toHaveLength(1);
});

test('someone who replaces a rater is asked in their stead', () => {
  const { study, owner, open, asked } = drawn();
  const [leaver, stayer] = asked();
  const newcomer = addRater(study, 'Dee');
  expect(owner('reissue', { from: [leaver.id], to: [newcomer.id] })).toMatchObject({ given: 1, takenBack: 1 });
  expect(open().map(({ raterId }) => raterId)).toEqual([stayer.id, newcomer.id]);
});

test('items that others disagreed on are mixed into a rater’s work, and the one on screen stays', () => {
  const { study, raters, open, say } = drawn({ items: 60 });
  const itemsOfCy = () => open().flatMap(({ raterId, itemId }) => (raterId === raters[2].id ? [itemId] : []));
  const [before, onScreen] = [itemsOfCy(), raterAt(study, raters[2]).open().card];
  say(raters[0], 'help');
  say(raters[1], 'harm');
  expect(itemsOfCy()).toHaveLength(60);
  expect(raterAt(study, raters[2]).open().card).toEqual(onScreen);
  const addedLast = itemsOfCy()
    .slice(before.length)
    .filter((id) => !before.includes(id));
  expect(addedLast.length).toBeLessThan((60 - before.length) * 0.7);
});

const NAMES = ['Ana', 'Ben', 'Cy', 'Dee', 'Eli'];
const itemsOfHelp = (count) => Array.from({ length: count }, () => ({ gold: 'help' }));
const labelOf = (item, rater) => (seededRandom(item, rater)() < 0.7 ? 'help' : 'harm');
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

test('the majority is that of all five, and every other figure is that of the first three', async () => {
  const { study, draw, report, methods, owner } = studyWithRounds(itemsOfHelp(40));
  draw(40, NAMES, { stopEarly: true });
  const first = [...Map.groupBy(openIn(study), ({ item }) => item).values()].map(
    (own) => own.filter(({ item, rater }) => labelOf(item, rater) === 'help').length,
  );
  const waves = await answerInWaves(study, labelOf);
  const ofAll = Array.from(
    { length: 40 },
    (_, at) => NAMES.filter((name) => labelOf(`stories-${at}`, name) === 'help').length,
  );

  const [{ baselines, agreement, majorityOfK }] = report().sets;
  expect(baselines.map(({ accuracy }) => accuracy.value)).toEqual([
    expect.closeTo(mean(ofAll.map((right) => +(right > 2))), 6),
    expect.closeTo(mean(first) / 3, 6),
  ]);
  expect(agreement).toMatchObject({ labels: 120, firstVotesOnly: true });
  expect(agreement.percent.value).toBeCloseTo(mean(first.map((right) => (right % 3 === 0 ? 1 : 1 / 3))), 9);
  expect([majorityOfK.points.length, majorityOfK.endsBecause]).toEqual([3, 'stopped early']);
  const saved = 200 - waves.reduce((a, b) => a + b);
  expect(storedAnswers(study).filter(({ asked }) => asked === 'later')).toHaveLength(80 - saved);
  expect(owner('describeProgress').savings).toMatchObject([{ settled: 40, saved }]);
  expect(methods()).toMatch(new RegExp(`saved ${saved} of the 200 .* no rater skipped an item`, 'is'));

  for (const id of [3, 2]) owner('undoImport', { id });
  expect(openIn(study)).toHaveLength(waves[1]);
});

test('an exclusion makes no later vote a first one, and more answers an item bring more first votes', async () => {
  const { study, draw, report, owner, idsOf } = studyWithRounds(itemsOfHelp(20));
  const id = draw(20, NAMES.slice(0, 3), { stopEarly: true });
  const firstOfAna = openIn(study).filter(({ rater }) => rater === 'Ana').length;
  await answerInWaves(study, labelOf);
  owner('excludeRater', { id: idsOf(['Ana'])[0], reason: 'Too fast' });
  expect(report().sets[0].agreement.labels).toBe(40 - firstOfAna);
  owner('excludeRater', { id: idsOf(['Ana'])[0], reason: null });

  owner('growRound', { id, answersPerItem: 5, raterIds: idsOf(['Dee', 'Eli']) });
  await answerInWaves(study, labelOf);
  const [{ agreement, baselines }] = report().sets;
  const isRight = (at) => NAMES.filter((name) => labelOf(`stories-${at}`, name) === 'help').length > 2;
  expect([agreement.labels, baselines[0].correct]).toEqual([60, [...Array(20).keys()].filter(isRight).length]);
});

test('packets go out in waves, and a retired item is in none', async () => {
  const { study, draw, owner, itemIds } = studyWithRounds(itemsOfHelp(13));
  draw(13, NAMES.slice(0, 3), { stopEarly: true });
  owner('retireItem', { id: itemIds[0] });
  const sizes = [];
  while (sizes.length < 3) {
    const packets = NAMES.slice(0, 3).flatMap((name) =>
      issuePackets(study, addRater(study, name)).map((id) => readIssue(study, id).packet),
    );
    sizes.push(packets.flatMap((packet) => deckOf(packet)).length);
    for (const packet of packets) {
      const ballot = fillIn(packet);
      for (const { position } of deckOf(packet)) ballot.answer(position, packet.raterName === 'Ana' ? 'harm' : 'help');
      await load(study, { 'ballot.json': readFileSync(ballot.save()) });
    }
  }
  const firstOfAna = storedAnswers(study).filter(({ rater, asked }) => rater === 'Ana' && asked === 'first').length;
  expect(sizes).toEqual([24, firstOfAna, 0]);
});

test('of three answers, the planner expects to save one wherever the first two agree', () => {
  for (const [agreement, options] of [
    [0.9, 2],
    [0.5, 4],
    [1, 2],
  ])
    expect(expectedSaving({ answersPerItem: 3, agreement, options }, DEFAULT_RULE)).toBeCloseTo(agreement / 3, 2);
});

test('a rule that would need votes never asked for is not tabled, and is flagged if it is chosen', async () => {
  const { study, draw, report } = studyWithRounds(itemsOfHelp(6));
  draw(6, NAMES.slice(0, 3), { stopEarly: true });
  expect(await answerInWaves(study, () => "can't tell")).toEqual([12]);
  expect(report().sets[0].majorityByRule.map(({ rule }) => rule.ignoreAbstain)).toEqual([false, false]);
  const wordsUnder = (rule) => JSON.stringify(assembleReport(study, { rule, methods: false }).sections);
  expect(wordsUnder({ ignoreAbstain: true })).toContain('On 6 items of a round that stops early');
  expect(wordsUnder({})).not.toContain('of a round that stops early');
});
