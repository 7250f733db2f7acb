import { expect, test } from 'vitest';
import { listWorkers } from '../../../main/panel/shortfalls.ts';
import { listAssignments } from '../../../main/store/assignments.ts';
import { setExclusion } from '../../../main/store/exclusions.ts';
import { addScreening, ownerOf, raterAt, submissionOf } from '../../support/panel.ts';
import { addRater, addSet, assign, newStudy } from '../../support/study.ts';

function drawn(items, people, answersPerItem, prepare = (_owner) => {}) {
  const study = newStudy();
  const { setId } = addSet(study, 'stories', items);
  const raters = Array.from({ length: people }, (_, at) => addRater(study, `r${at + 1}`));
  const owner = ownerOf(study);
  prepare(owner);
  owner('makeDraw', {
    sets: [{ setId, size: items.length }],
    answersPerItem,
    raterIds: raters.map(({ id }) => id),
    balanceBy: [],
    seed: 1,
    relaxFamilies: false,
  });
  const short = (...gone) => owner('countShortfall', { gone }).answers;
  return { study, setId, owner, short, pages: raters.map((rater) => raterAt(study, rater)) };
}

const textsOf = (sent) => sent.flatMap(({ card }) => card?.blocks[0].text ?? []).sort();

test('of 4 items wanting 2 answers, one rater did 4 and one did 1 and left: a third is offered the missing 3', () => {
  const {
    study,
    owner,
    short,
    pages: [first, second],
  } = drawn([{}, {}, {}, {}], 2, 2);
  const all = textsOf(first.answerAll(() => 'help'));
  const { card } = second.open();
  const { card: onScreen } = second.answer(card, 'help');
  expect(listWorkers(study).map(({ gone }) => gone)).toEqual([null, null]);
  expect(listWorkers(study, Date.now() + 25 * 3_600_000).map(({ gone }) => gone)).toEqual([null, 'idle']);
  expect([short(), short(2)]).toEqual([0, 3]);

  const third = addRater(study, 'third');
  expect(owner('reissue', { from: [2], to: [1, third.id] })).toEqual({ takenBack: 3, given: 3, left: 0 });
  expect(listWorkers(study).map(({ gone }) => gone)).toEqual([null, 'taken-back', null]);
  expect(() => second.answer(onScreen, 'help')).toThrow('not in your work');
  expect(second.open()).toMatchObject({ done: 1, total: 1, card: null });
  expect(textsOf(raterAt(study, third).answerAll(() => 'help'))).toEqual(
    all.filter((text) => text !== card.blocks[0].text),
  );
  expect(study.sql('SELECT count(*) FROM current_answer GROUP BY item_id').pluck().all()).toEqual([2, 2, 2, 2]);
});

test('an excluded rater’s work and a skip are shortfalls, and an exclusion can be undone', () => {
  const {
    study,
    owner,
    short,
    pages: [first, second],
  } = drawn([{}, {}], 2, 2);
  first.answerAll(() => 'help');
  second.call('submitCard', { submission: submissionOf(second.open().card, [{ state: 'skipped' }]), next: null });
  expect(short()).toBe(1);
  setExclusion(study, 1, 'Careless');
  expect(short()).toBe(3);
  setExclusion(study, 1, null);
  expect(short()).toBe(1);
  setExclusion(study, 1, 'Careless');
  expect(owner('reissue', { from: [], to: [1, 2, addRater(study, 'third').id] })).toEqual({
    takenBack: 0,
    given: 2,
    left: 1,
  });
});

test('caps and families hold in a draw and in a reissue', () => {
  const items = ['a', 'a', 'b', 'c', 'd', 'e'].map((family) => ({ family }));
  const { study, owner, short } = drawn(items, 2, 1, (call) => {
    call('saveProtocol', { protocol: { cap: 2 }, consent: { en: '', zh: '' } });
    call('setCap', { id: 2, cap: 1 });
  });
  expect([1, 2].map((id) => listAssignments(study, id).length)).toEqual([2, 1]);
  expect(short()).toBe(3);
  const third = addRater(study, 'third');
  owner('setCap', { id: third.id, cap: 100 });
  expect(owner('reissue', { from: [1, 2], to: [third.id] })).toEqual({ takenBack: 3, given: 5, left: 1 });
});

test('taking work back leaves no gap and no stray check', () => {
  const {
    study,
    setId,
    owner,
    pages: [page],
  } = drawn(
    Array.from({ length: 60 }, () => ({})),
    1,
    1,
  );
  for (const text of ['Check 1', 'Check 2', 'Check 3']) addScreening(study, setId, 'check', text);
  const seen = Array.from({ length: 25 }, () => {
    const { card } = page.open();
    page.answer(card, 'help');
    return card.version;
  });
  owner('reissue', { from: [1], to: [] });
  expect(page.open()).toMatchObject({ done: 25, total: 25, card: null });
  expect(seen.map((_, position) => page.call('openCard', { position }).card.version)).toEqual(seen);
});

test('a simulated rater does not fill a place that people could take', () => {
  const study = newStudy();
  assign(study, [addRater(study, 'stand-in', 'simulated')], addSet(study, 'stories', [{}, {}]).itemIds);
  expect(ownerOf(study)('reissue', { from: [], to: [addRater(study, 'Ann').id] })).toMatchObject({ given: 2, left: 0 });
});
