import { expect, test } from 'vitest';
import { mergeRaters } from '../../../main/features/importing/merge-raters.ts';
import { undoImport } from '../../../main/features/importing/undo-import.ts';
import { sampleOfSet } from '../../../main/features/results/counting.ts';
import { iterateAssignments } from '../../../main/store/assignments.ts';
import { setExclusion } from '../../../main/store/exclusions.ts';
import { getItem, updateItem } from '../../../main/store/items.ts';
import { findRaterNamed } from '../../../main/store/raters.ts';
import { insertRound, listRounds } from '../../../main/store/rounds.ts';
import { describeCoverage } from '../../../shared/rounds/inclusion.ts';
import { jsonl, load } from '../../support/importing.ts';
import { ownerOf } from '../../support/panel.ts';
import { addRater, newStudy } from '../../support/study.ts';

const REQUEST = { answersPerItem: 1, raterIds: [], balanceBy: [], seed: 1, relaxFamilies: false };
const skewed = (id) => ({ options: ['yes', 'no'], gold: id < 90 ? 'yes' : 'no' });

const rowsOf = (count, describe, from = 0) =>
  jsonl(
    Array.from({ length: count }, (_, at) => ({ id: from + at, text: `Story ${from + at}`, ...describe(from + at) })),
  );

async function studyOf(describe, count = 100) {
  const study = newStudy();
  await load(study, { 'items.jsonl': rowsOf(count, describe) }, { set: 'stories' });
  return study;
}

/** A round as release 0.1.0 recorded it: its request names neither cluster nor gold. Item ids are keys plus 1. */
function releasedRound(study, keys, recordOf) {
  const items = keys.map((key) => ({ itemId: key + 1, ...recordOf(key) }));
  insertRound(study, { ...REQUEST, sets: [{ setId: 1, size: keys.length }] }, items);
}
const byGold = (yes, no) => (key) => ({ stratum: `gold=${skewed(key).gold}`, probability: key < 90 ? yes : no });
const probabilities = (study) => [...sampleOfSet(study, 1).drawn.values()].map(({ probability }) => probability);
const closeTo = (...values) => values.map((value) => expect.closeTo(value, 8));

test('gold that differs on every item was recorded as certain, and had the chance 4 in 100', async () => {
  const study = await studyOf((id) => ({ options: [`a${id}`, `b${id}`], gold: `a${id}` }));
  releasedRound(study, [3, 20, 41, 77], (key) => ({ stratum: `gold=a${key}`, probability: 1 }));
  expect(probabilities(study)).toEqual([0.04, 0.04, 0.04, 0.04]);
  expect(describeCoverage(sampleOfSet(study, 1))).toEqual([]);
});

test('a second round recorded its share of what was left, and the two combine', async () => {
  const study = await studyOf(skewed);
  releasedRound(study, [0, 1, 90, 91], byGold(2 / 90, 2 / 10));
  releasedRound(study, [2, 92], byGold(1 / 88, 1 / 8));
  expect(probabilities(study).sort()).toEqual(closeTo(3 / 90, 3 / 90, 3 / 90, 0.3, 0.3, 0.3));
  expect(listRounds(study).map(({ balancedBy }) => balancedBy)).toEqual([['gold'], ['gold']]);
});

test('an item whose gold is corrected keeps the stratum that it was drawn from', async () => {
  const study = await studyOf(skewed);
  releasedRound(study, [0, 1, 90, 91], byGold(2 / 90, 2 / 10));
  const item = getItem(study, 91);
  const questions = { answer: { ...item.questions.answer, gold: 'yes' } };
  study.write(() => updateItem(study, item.id, { ...item, questions }));
  expect(sampleOfSet(study, 1).drawn.get(91)).toEqual({ stratum: 'gold=no', probability: 0.2 });
});

test('items imported after the draw are not covered, and the sample says so', async () => {
  const study = await studyOf(skewed);
  releasedRound(study, [0, 1, 90, 91], byGold(2 / 90, 2 / 10));
  study.sql("UPDATE draw SET created_at = '2020-01-02'").run();
  study.sql("UPDATE import SET started_at = '2020-01-01'").run();
  await load(study, { 'more.jsonl': rowsOf(50, skewed, 100) }, { set: 'stories' });
  expect(probabilities(study).sort()).toEqual(closeTo(2 / 90, 2 / 90, 0.2, 0.2));
  expect(describeCoverage(sampleOfSet(study, 1))).toEqual([expect.stringContaining('50 of its 150 items')]);
});

test('the released route still balances gold unasked, and the present one does not', async () => {
  const study = await studyOf(skewed);
  const request = { ...REQUEST, sets: [{ setId: 1, size: 10 }], raterIds: [addRater(study, 'Ana').id] };
  const goldCounts = (route) => ownerOf(study)(route, request).balance.find(({ facet }) => facet === 'gold');
  expect(goldCounts('previewDraw')).toMatchObject({ least: 5, most: 5 });
  expect(goldCounts('previewRound').most).toBeGreaterThan(5);
});

async function dealtTo(...names) {
  const study = await studyOf(skewed, 2);
  const raterIds = names.map((name) => addRater(study, name).id);
  ownerOf(study)('drawRound', { ...REQUEST, sets: [{ setId: 1, size: 2 }], answersPerItem: names.length, raterIds });
  const states = () =>
    [...iterateAssignments(study)].map(({ raterId, key, state }) => `${raterId} ${key} ${state}`).sort();
  return { study, states };
}

test('work that was taken back, or whose rater is excluded, is withdrawn', async () => {
  const { study, states } = await dealtTo('Ana', 'Ben');
  await load(study, { 'labels.csv': 'item,rater,label\n0,Ana,yes' });
  ownerOf(study)('reissue', { from: [1], to: [addRater(study, 'Cy').id] });
  setExclusion(study, 2, 'Too fast');
  expect(states()).toEqual(['1 0 done', '1 1 withdrawn', '2 0 withdrawn', '2 1 withdrawn', '3 1 open']);
});

test('an answer imported under another name closes its assignment once the two are merged', async () => {
  const { study, states } = await dealtTo('Ana');
  await load(study, { 'labels.csv': 'item,rater,label\n0,Anna,yes' });
  expect(states()).toEqual(['1 0 open', '1 1 open']);
  mergeRaters(study, 1, findRaterNamed(study, 'Anna').id);
  expect(states()).toEqual(['1 0 done', '1 1 open']);
});

test('an assignment closes only when every required question is answered, and an undo reopens it', async () => {
  const { study, states } = await dealtTo('Ana');
  await load(study, { 'mood.csv': 'item,rater,question,label\n0,Ana,answer,yes\n1,Ana,mood,glad\n1,Ben,mood,sad' });
  expect(states()).toEqual(['1 0 open', '1 1 open']);
  await load(study, { 'rest.csv': 'item,rater,question,label\n0,Ana,mood,glad' });
  expect(states()).toEqual(['1 0 done', '1 1 open']);
  undoImport(study, 3);
  expect(states()).toEqual(['1 0 open', '1 1 open']);
});
