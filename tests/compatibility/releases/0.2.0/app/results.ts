// The routes that this release adds for reading a study.
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';

const RULE = { strict: false, ignoreAbstain: false, minVotes: 1 };
const MAJORITY = 'human-majority';
const scopeOf = (setId) => ({ setId, question: 'answer', option: null, panel: 'human' });
const majorityIn = (rows) => rows.find(({ key }) => key === MAJORITY);
const about = (value) => ({ value: expect.closeTo(value, 9) });

export async function readStanding({ owner }, { sets }) {
  expect(await owner.describeContents()).toMatchObject({ hasJoinLinks: true, hasAudits: true, job: null });
  expect(await owner.describeStanding()).toMatchObject({ hasPlan: true, isWorkOpen: true });
  expect((await owner.listConcerns()).ballotsOut).toContain('Gus');
  expect(await owner.hasPilot()).toBe(true);
  expect(await owner.listGroupings()).toEqual(['Language?']);
  expect((await owner.listMetrics()).map(({ id }) => id)).toEqual(expect.arrayContaining(['accuracy', 'msr']));
  expect(await owner.plannedTerms()).toMatchObject({
    sets: [{ setId: sets.moods, items: 10 }],
    note: 'Calm is easier.',
  });

  const kinds = (await owner.describeRounds()).rounds.slice(0, 5).map(({ kind, state }) => `${kind} ${state}`);
  expect(kinds).toEqual(['pilot open', 'main open', 'main open', 'main open', 'main closed']);
  // The first two raters of each item agreed, so the third was not asked.
  expect((await owner.listAllRounds())[1]).toMatchObject({ id: 2, done: 8, saving: { saved: 4, planned: 12 } });
  for (const findings of [await owner.previewFindings(), await owner.describeFindings()]) {
    expect(findings.map(({ params }) => params?.question)).toContain('tone');
  }
}

export async function readScores({ owner }, { sets }) {
  const [scope, rule] = [scopeOf(sets.tone), RULE];
  // Of twelve items, the majority is wrong on t08 and cannot tell on t12. Both are about work.
  const counts = { items: 12, correct: 10, abstained: 1, wrong: 1 };
  expect(majorityIn((await owner.scores({ scope, rule })).rows)).toMatchObject({ ...counts, score: about(1000 / 12) });
  const { parts } = await owner.scoreBreakdown({ scope, rule, facet: 'topic' });
  expect(parts.map(({ value, rows }) => `${value} ${majorityIn(rows).correct}`)).toEqual(['home 6', 'work 4']);
  const [first, second] = ['home', 'work'].map((value) => ({ ...scope, where: [{ facet: 'topic', value }] }));
  expect(majorityIn((await owner.scoreContrast({ first, second, rule })).rows).change).toMatchObject(about(-200 / 6));
  // The three people gave 29 right answers of 36.
  const { comparisons } = await owner.scoreComparisons({ scope, rule, pairs: null });
  expect(comparisons[0]).toMatchObject({ first: { key: 'human-individual' }, difference: about(-100 / 36) });
  expect(await owner.scoredItems({ scopes: [scope], rule, row: MAJORITY, outcome: 'correct' })).toHaveLength(10);
  expect(await owner.itemsOfPanel(scope)).toHaveLength(12);
  // This model's replies were all settled as "can't tell".
  const rambler = (await owner.modelDisagreements({ scope, rule })).find(({ name }) => name === 'rambler');
  expect([rambler.shared.length, rambler.differing.length]).toEqual([12, 11]);

  const moods = scopeOf(sets.moods);
  const [pilot, main] = await owner.agreementByRound({ scope: moods });
  expect([pilot, main]).toMatchObject([
    { kind: 'pilot', items: 2, guidelines: [1] },
    { kind: 'main', items: 4, guidelines: [2] },
  ]);
  expect((await owner.figuresByGroup({ scope: moods, question: 'Language?' })).groups).toMatchObject([
    { answer: 'Chinese', people: 4 },
  ]);
  expect(await owner.describeMarking({ setId: sets.reasons, question: 'answer', option: null })).toMatch(/\b1\b/);
}

export async function readPairs({ owner }, { sets }) {
  const [scope, rule] = [scopeOf(sets.pairs), RULE];
  // People prefer alpha's text in four pairs of six, and the judge differs from them on the last.
  const [alpha] = (await owner.whoWins({ scope })).people.writers;
  expect(alpha).toMatchObject({ writer: 'alpha', wins: 4, losses: 2, winRate: about(4 / 6) });
  expect(await owner.readRubric({ id: 1 })).toMatchObject([{ name: 'arbiter', items: 6, accuracy: about(5 / 6) }]);
  const [judge] = (await owner.scoresWithoutGold({ scope, rule })).result.models;
  expect(judge).toMatchObject({ name: 'arbiter', match: { score: about(500 / 6) } });
  expect(await owner.itemsWithoutGold({ scope, rule, row: judge.key })).toHaveLength(6);

  await owner.stateOwnFamily({ judge: 'arbiter', writers: ['alpha'], among: ['alpha', 'beta'] });
  const [{ prefersOwnFamily }] = (await owner.readAudit({ id: 1 })).judges;
  expect(prefersOwnFamily).toMatchObject({ judge: about(5 / 6), people: about(4 / 6) });
}

export async function forecastAndShare({ owner, download, send }, _, { fields }) {
  // Half a 95% interval for a percentage near 50, on 100 items, is about 10 points.
  const spread = { deviation: 40, clusterShare: 0, clusters: 0 };
  expect((await owner.forecastPrecision({ spread, power: 0.8, items: 100 })).margin).toBeCloseTo(10, 0);
  expect(await owner.forecastSaving({ answersPerItem: 3, agreement: 1, options: 2 })).toBeCloseTo(1 / 3, 9);

  const { file } = await owner.prepareReplication();
  expect(Object.keys(unzipSync(await download(file)))).toContain('replication/reproduce.py');
  expect(fields('GET /api/manual', await (await send('/api/manual?path=README.md')).text())).toContain('Juryroom');
}
