import { expect, test } from 'vitest';
import { dealTurns } from '../../../../main/features/labelling/turns.ts';
import { listShortfalls } from '../../../../main/features/rounds/shortfalls.ts';
import { iterateAssignments } from '../../../../main/store/assignments.ts';
import { decide } from '../../../../shared/analysis/majority.ts';
import { isSettled } from '../../../../shared/rounds/stop-early.ts';
import { ownerOf, raterAt } from '../../../support/panel.ts';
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
