import { describe, expect, test } from 'vitest';
import { adoptLabels, drawAudit } from '../../../../main/features/audits/draw.ts';
import { auditFiles } from '../../../../main/features/audits/file-audit.ts';
import { openAudit } from '../../../../main/features/audits/open.ts';
import { stateOwnFamily } from '../../../../main/features/audits/own-families.ts';
import { readingOf } from '../../../../main/features/audits/results.ts';
import { listSources } from '../../../../main/features/audits/sources.ts';
import { addVersion } from '../../../../main/features/audits/versions.ts';
import { questionFindings } from '../../../../main/features/results/findings.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { readTable } from '../../../../main/files/document.ts';
import { listItemHeads } from '../../../../main/store/items.ts';
import { insertRound } from '../../../../main/store/rounds.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { biasBlocks } from '../../../../shared/audit/pairs/bias-blocks.ts';
import { ownFamilyOf } from '../../../../shared/audit/pairs/own-family.ts';
import { winBlocks } from '../../../../shared/audit/pairs/win-blocks.ts';
import { TableSettings } from '../../../../shared/import-settings.ts';
import { pairTexts } from '../../../../shared/nouns/pair.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { stratumName } from '../../../../shared/rounds/select.ts';
import { labelSet } from '../../../support/audit.ts';
import { scratchFile } from '../../../support/folders.ts';
import { load, storedAnswers } from '../../../support/importing.ts';
import { promptOf, run, scripted } from '../../../support/model-runs.ts';
import { addAnswer, addRater, newStudy } from '../../../support/study.ts';

/** Each group is a count, and the cells after the id. */
const csv = (header, groups) =>
  [
    `id,${header}`,
    ...groups.flatMap(([count, cells], group) => Array.from({ length: count }, (_, at) => `${group}-${at},${cells}`)),
  ].join('\n');
const mapOf = (roles) => Object.entries(roles).map(([role, column]) => ({ role, column }));
const valuesOf = (...figures) => figures.map(({ value }) => value);
const near = (...values) => values.map((value) => expect.closeTo(value, 7));
const recordOf = ({ writer, opponent, wins, losses, ties }) => [writer, opponent, wins, losses, ties];

const TEXTS = { first: 'one', second: 'two', 'first-by': 'one_by', 'second-by': 'two_by' };
const HEADER = 'one,two,one_by,two_by,ann,gpt-4,turned';
const BIASED = csv(HEADER, [
  [4, 'Long text,Short,gpt-4o,llama,A,A,A'],
  [3, 'Short,Long text,llama,gpt-4o,A,B,B'],
  [2, 'Short,Long text,gpt-4o,llama,B,A,B'],
  [1, 'Same,Size,llama,gpt-4o,tie,,'],
]);

const audit = (text, { roles = { ...TEXTS, rater: 'ann' }, ...settings } = {}) =>
  auditFiles([scratchFile('t.csv', text)], {
    ...TableSettings.parse({ map: mapOf(roles) }),
    judge: ['gpt-4'],
    swapped: ['turned'],
    pair: ['A', 'B', 'tie'],
    epsilon: 0.2,
    seed: 1,
    ...settings,
  });

function expectBiased({ judges: [{ swap, prefersLonger, prefersOwnFamily, ownFamily }], wins }) {
  const { asGiven, swapped, bothRight, consistent, prefersFirst } = swap;
  expect(valuesOf(asGiven, swapped, bothRight, consistent, prefersFirst)).toEqual(near(0.4, 0.6, 0.4, 0.7, 11 / 18));
  expect(valuesOf(prefersLonger.judge, prefersLonger.people, prefersLonger.difference)).toEqual(
    near(16 / 18, 6 / 9, 2 / 9),
  );
  expect(ownFamily).toEqual({ writers: ['gpt-4o'], isGuessed: true });
  expect(valuesOf(prefersOwnFamily.judge, prefersOwnFamily.people)).toEqual(near(16 / 18, 4 / 9));
  expect(wins.people.pairings.map(recordOf)).toEqual([['gpt-4o', 'llama', 4, 5, 1]]);
  expect(wins.people.writers.map(({ strength }) => strength.value)).toEqual(
    near(Math.log(5.5 / 4.5) / 2, Math.log(4.5 / 5.5) / 2),
  );
  // The two pairs on which the orders disagree are ties.
  expect(wins.judges[0].pairings.map(recordOf)).toEqual([['gpt-4o', 'llama', 7, 0, 2]]);
}

describe('on tables', () => {
  test('both orders, length, own family and wins', async () => expectBiased((await audit(BIASED)).parts[0]));

  test('several judges, of which the first was asked twice, and the owner’s word on a family', async () => {
    const text = BIASED.replaceAll(/$/gm, ',A').replace(',turned,A', ',turned,other');
    const { judges, people } = await audit(text, { judge: ['gpt-4', 'other'], ownFamily: ['other=LLAMA', 'gpt-4='] });
    expect(people).toEqual(['ann']);
    expect(judges.map(({ swap }) => swap?.consistent.value ?? null)).toEqual([expect.closeTo(0.7), null]);
    expect(judges.map(({ prefersOwnFamily }) => prefersOwnFamily?.judge.value ?? null)).toEqual([
      null,
      expect.closeTo(0.4),
    ]);
  });

  test.each([
    [{ pair: undefined }, /--swapped needs the labels.*--pair/],
    [{ swapped: ['turnt'] }, /t\.csv: no rater or column is named "turnt"/],
    [{ swapped: ['turned', 'ann'] }, /2 columns for 1 judge/],
    [{ swapped: ['gpt-4'] }, /named twice/],
    [{ pair: ['A', 'B'] }, /item "3-0": the label "tie" by "ann" is not in --pair/],
    [{ level: 'ordinal' }, /they are no scale/],
    [{ ownFamily: ['gpt-5'] }, /"gpt-5" is not one of the writers\. They are "gpt-4o", "llama"/],
  ])('%j is refused', (settings, message) => expect(audit(BIASED, settings)).rejects.toThrow(message));

  test('swapped verdicts that name the place shown are pointed out', async () => {
    const said = async (text) => JSON.stringify(biasBlocks((await audit(text)).parts[0]));
    const byPlaceShown = csv(HEADER, [
      [10, 'a,b,x,y,A,A,B'],
      [10, 'a,b,x,y,B,B,A'],
    ]);
    expect(await said(byPlaceShown)).toContain('not by where it was shown');
    expect(await said(BIASED)).not.toContain('not by where it was shown');
  });

  test('a split is a tie, a pair with one writer is left out, and missing strengths are explained', async () => {
    const text = csv('one_by,two_by,ann,bo,gpt-4', [
      [3, 'x,y,A,A,A'],
      [2, 'y,x,A,B,A'],
      [2, 'z,y,B,B,B'],
      [1, "x,z,can't tell,can't tell,B"],
      [1, 'x,x,A,A,A'],
    ]);
    const roles = { 'first-by': 'one_by', 'second-by': 'two_by', rater: 'ann,bo' };
    const { wins } = (await audit(text, { roles, swapped: undefined })).parts[0];
    expect(wins).toMatchObject({ splits: 2, unresolved: 1, withoutWriters: 1 });
    expect(wins.people.pairings.map(recordOf)).toEqual([
      ['x', 'y', 3, 0, 2],
      ['y', 'z', 2, 0, 0],
    ]);
    expect(wins.judges[0].rankCorrelation).toEqual({ value: null, reason: 'there_are_no_strengths' });
    expect(JSON.stringify(winBlocks(wins))).toContain(
      'no Bradley-Terry strengths by people, because no other writer ever loses to or ties with z.',
    );
  });
});

test.each([
  ['openai/GPT-4.1', ['o3-mini', 'chatgpt', 'gpt-j-6b', 'cerebras-gpt', 'opt'], ['o3-mini', 'chatgpt']],
  ['claude-3.5 (prompt 2)', ['anthropic/Claude-2', 'llama'], ['anthropic/Claude-2']],
  ['Meta-Llama-3-70B', ['llama2-7b', 'vicuna'], ['llama2-7b']],
  ['model-a', ['model-a', 'model-b'], ['model-a']],
])('the family of %s is guessed from the names', (judge, writers, own) => {
  expect(ownFamilyOf(judge, writers, new Map()).writers).toEqual(own);
});

describe('in a study', { timeout: 60_000 }, () => {
  const VIEW = { dimension: null, where: null, judge: null };
  const read = (study, id) => readingOf(openAudit(study, id), VIEW, 1, ignoreProgress);
  const adopt = (study, judge = 'gpt-4') =>
    adoptLabels(study, { source: listSources(study).at(-1).id, judge, epsilon: 0.2, seed: 1 });
  const methodsOf = (study) =>
    assembleReport(study)
      .json.methods.topics.map(({ text }) => text)
      .join(' ');

  async function studyOf(text, roles, settings = {}) {
    const study = newStudy();
    await load(
      study,
      { 'pairs.csv': text },
      { map: mapOf({ ...TEXTS, ...roles }), pair: ['A', 'B', 'tie'], ...settings },
    );
    return study;
  }

  test('a judge’s two columns give what they give as a table, and the owner can correct its family', async () => {
    const study = await studyOf(BIASED, { votes: 'ann', label: 'gpt-4', swapped: 'turned' }, { model: 'gpt-4' });
    const id = adopt(study);
    expectBiased(read(study, id));
    expect(methodsOf(study)).toMatch(
      /judged in both orders.*gpt-4, its own family is gpt-4o, as guessed.*two orders disagree is a tie/,
    );
    stateOwnFamily(study, 'gpt-4', ['llama'], ['gpt-4o', 'llama']);
    expect(read(study, id).judges[0].prefersOwnFamily.judge.value).toBeCloseTo(2 / 18);
    expect(methodsOf(study)).toContain('gpt-4, its own family is llama, as stated by the owner');
  });

  test('swapped verdicts can come later, in a file of their own', async () => {
    const study = await studyOf(BIASED, { votes: 'ann', label: 'gpt-4', ignore: 'turned' }, { model: 'gpt-4' });
    const id = adopt(study);
    expect(read(study, id).judges[0].swap).toBeNull();
    expect(methodsOf(study)).not.toMatch(
      /both orders|two orders disagree|split is a tie|weight each pair|corrected win rate/,
    );
    // A letter names a text by its original place, even in a verdict that is read as a reply.
    const later = csv('model,turned', [
      [4, 'gpt-4,[[A]]'],
      [3, 'gpt-4,B'],
      [2, 'gpt-4,B'],
    ]);
    await load(study, { 'later.csv': later }, { map: mapOf({ swapped: 'turned' }) });
    expect(read(study, id).judges[0].swap.consistent.value).toBeCloseTo(7 / 9);
  });

  test('a judge from a file can bring both orders', async () => {
    const study = await studyOf(BIASED, { votes: 'ann', label: 'gpt-4', ignore: 'turned' }, { model: 'gpt-4' });
    const id = adopt(study);
    const text = csv('verdict,swapped', [
      [4, 'A,A'],
      [3, 'B,'],
      [1, 'A,B'],
    ]);
    addVersion(
      study,
      openAudit(study, id),
      'next',
      await readTable(scratchFile('v.csv', text), TableSettings.parse({})),
    );
    const { swap } = read(study, id).judges[1];
    expect(valuesOf(swap.asGiven, swap.swapped, swap.consistent)).toEqual(near(4 / 8, 5 / 8, 4 / 8));
  });

  test('pairs that share a prompt are resampled together, in a table and in a study', async () => {
    // Ten prompts of six pairs each. On six of them x wins every pair.
    const groups = Array.from({ length: 10 }, (_, at) => [6, `same,Prompt ${at},a,b,x,y,${at < 6 ? 'A' : 'B'},A`]);
    const text = csv('topic,prompt,one,two,one_by,two_by,ann,gpt-4', groups);
    const inTable = (await audit(text, { swapped: undefined })).parts[0];
    const study = await studyOf(text, { text: 'prompt', votes: 'ann', label: 'gpt-4' }, { model: 'gpt-4' });
    for (const { wins, judges } of [inTable, read(study, adopt(study))]) {
      const { value, low, high } = wins.people.pairings[0].winRate;
      expect([judges[0].resampled, value]).toEqual(['10 clusters', expect.closeTo(0.6)]);
      // Wilson's interval is 0.24 wide on 36 of 60, and 0.52 on 6 of 10.
      expect(high - low).toBeGreaterThan(0.5);
    }
    const roles = { ...TEXTS, rater: 'ann', cluster: 'topic' };
    expect((await audit(text, { roles, swapped: undefined })).judges[0].resampled).toBe('60 items');
  });

  test('a flag called "swapped" is no verdict', async () => {
    const text = csv('one,two,one_by,two_by,judge,verdict,swapped,swap_label', [[3, 'a,b,x,y,j,A,true,yes']]);
    expect(storedAnswers(await studyOf(text, {}))).toHaveLength(3);
  });

  test('a sample drawn by verdict is weighted, for people, the correction and a judge that is run on it', async () => {
    // The judge gives x 40 of 50 pairs. In truth the first text is the better only where it says so.
    const text = csv('one,two,one_by,two_by,judge,verdict', [
      [40, 'Good,Poor,xeno,yara,j,A'],
      [10, 'Poor,Good,xeno,yara,j,B'],
    ]);
    const study = await studyOf(text, {});
    const [ann, { id: source, dimensions }] = [addRater(study, 'Ann'), listSources(study).at(-1)];
    const strata = [{ by: 'verdict', dimension: dimensions[0].question.id }];
    const id = drawAudit(study, {
      source,
      judge: 'j',
      strata,
      size: 20,
      seed: 1,
      raterIds: [ann.id],
      answersPerItem: 1,
      epsilon: 0.2,
    });
    const sample = listSets(study).at(-1);
    // Ann overturns two of the ten that were drawn from the forty.
    let overturned = 0;
    labelSet(study, sample.id, ann, sample.questions[0].id, ({ blocks }) =>
      pairTexts(blocks)[0] === 'Good' && ++overturned > 2 ? 'A' : 'B',
    );
    const server = await scripted((body) => (promptOf(body).includes('[Text A]\nGood') ? 'Answer: A' : 'Answer: B'));
    expect(await run(study, server, '--set', sample.name, '--vote')).toMatchObject({ status: 0 });
    expect(server.requests).toHaveLength(40);

    const { wins, judges } = read(study, id);
    const [people, [judge], [tried]] = [wins.people.pairings[0], ...wins.judges.map(({ pairings }) => pairings)];
    expect(recordOf(people)).toEqual(['xeno', 'yara', 8, 12, 0]);
    expect(valuesOf(people.winRate, judge.winRate, judge.corrected, tried.winRate)).toEqual(near(0.64, 0.8, 0.64, 0.8));
    expect(tried.corrected).toEqual({ value: null, reason: 'only_the_sample_was_judged' });
    expect(valuesOf(judges[1].swap.consistent, judges[1].swap.prefersFirst)).toEqual(near(1, 0.5));
    expect(methodsOf(study)).toMatch(/weight each pair.*by the stratified mean/);
  });

  test('a model that always takes the first text is found out, whatever order people had', async () => {
    const study = await studyOf(BIASED, { votes: 'ann', ignore: 'gpt-4,turned' });
    const [set] = listSets(study);
    for (const { id } of listItemHeads(study, set.id))
      addAnswer(study, id, addRater(study, 'Bo'), 'A', { optionOrder: ['B', 'A', 'tie'] });
    await run(study, await scripted(() => 'Answer: A'));
    const { swap } = read(study, adopt(study, 'scripted')).judges[0];
    expect(valuesOf(swap.consistent, swap.prefersFirst)).toEqual(near(0, 1));
  });

  test('with no judge, people’s win rates are weighted back to the set', async () => {
    const study = await studyOf(
      csv('one,two,one_by,two_by', [
        [18, 'a,b,x,y'],
        [2, 'c,d,y,x'],
      ]),
      {},
    );
    const [[set], ann] = [listSets(study), addRater(study, 'Ann')];
    const heads = listItemHeads(study, set.id);
    const drawn = [0, 1, 18, 19].map((at) => ({
      itemId: heads[at].id,
      stratum: stratumName(heads[at], ['first-by']),
      probability: at < 18 ? 1 / 9 : 1,
    }));
    const request = {
      sets: [{ setId: set.id, size: 4 }],
      answersPerItem: 1,
      raterIds: [ann.id],
      balanceBy: ['first-by'],
      seed: 1,
      relaxFamilies: false,
    };
    insertRound(study, request, drawn);
    for (const { itemId } of drawn) addAnswer(study, itemId, ann, 'A');
    const [{ people }] = assembleReport(study).json.wins;
    expect(people.pairings).toMatchObject([
      { writer: 'x', wins: 2, losses: 2, winRate: { value: expect.closeTo(0.9) } },
    ]);
    expect(people.writers[0].strength.value).toBeCloseTo(Math.log(9) / 2);
    expect(questionFindings(study, 1)[0].text).toMatch(/the win rate of x against y is 90\.0%/);
  });
});
