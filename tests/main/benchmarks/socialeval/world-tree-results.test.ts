import { expect, test } from 'vitest';
import { abilityResults } from '../../../../main/benchmarks/socialeval/results.ts';
import { readTree } from '../../../../shared/benchmarks/socialeval/files/tree-file.ts';
import { boardFinding } from '../../../../shared/benchmarks/socialeval/results/finding.ts';
import { goalAttempts } from '../../../../shared/benchmarks/socialeval/results/goal.ts';
import { resultsOf } from '../../../../shared/benchmarks/socialeval/results/results.ts';
import { twinsTable } from '../../../../shared/benchmarks/socialeval/results/tables.ts';
import { seededRandom } from '../../../../shared/random.ts';
import { load } from '../../../support/importing.ts';
import { newStudy } from '../../../support/study.ts';
import { ending, node, option, rawTree, treeFile } from '../../../support/world-trees.ts';

const task = (id, orientation, language = 'en', family = `f${id}`) => ({
  id,
  name: `t${id}`,
  family,
  content: readTree({ data: rawTree({ orientation }), language }, 'a.json').tree,
});

const WAYS = { success: [0, 0], partial: [0, 1], failure: [1], unscored: [] };
const play = (taskId, name, kind, outcome) => ({
  taskId,
  name,
  kind,
  outcome,
  steps: WAYS[outcome].map((place, id) => ({ node: id, place })),
});
const goal = (tasks, plays, options = {}) => resultsOf(goalAttempts(tasks, plays), { seed: 1, ...options });

const scoreOf = ({ rows }, name, measure) =>
  rows.find((row) => row.name === name).scores.find((score) => score.measure === measure);

function expectScores(board, expected) {
  for (const [name, measure, value] of expected)
    expect(scoreOf(board, name, measure).value, `${name}, ${measure}`).toBeCloseTo(value, 12);
}

test('goal achievement, worked by hand', () => {
  const tasks = [task(1, [1, 1]), task(2, [1, 1]), task(3, [1, -1]), task(4, [1, -1])];
  const {
    boards: [people, simulated, all],
  } = goal(tasks, [
    ...['success', 'success', 'failure'].map((outcome, at) => play(at + 1, 'Ann', 'human', outcome)),
    play(1, 'Bea', 'human', 'partial'),
    play(3, 'Bea', 'human', 'success'),
    play(1, 'Cy', 'human', 'failure'),
    play(4, 'Sim', 'simulated', 'success'),
    ...['success', 'failure', 'failure', 'unscored'].map((outcome) => play(1, 'm', 'model', outcome)),
    play(2, 'm', 'model', 'failure'),
    play(3, 'm', 'model', 'failure'),
    play(4, 'm', 'model', 'success'),
  ]);
  expect([people, simulated, all].map(({ panel, problems }) => [panel, problems])).toEqual([
    ['human', 3],
    ['simulated', 1],
    [null, 4],
  ]);
  expectScores(people, [
    // Ann has 1 and 0 in the two orientations, Bea 0 and 1, and Cy 0 in the first alone.
    ['Human (avg)', 'cooperation', 1 / 3],
    ['Human (avg)', 'mean of orientations', (1 / 2 + 1 / 2 + 0) / 3],
    ['Human (avg)', 'weighted by trees', (2 / 3 + 1 / 3 + 0) / 3],
    ['Human (best)', 'weighted by trees', 2 / 3],
    // In tree 1 most take node 1, and then tie. Tree 2 is won, and tree 3 ties at the root.
    ['Human majority', 'cooperation', (1 / 2 + 1) / 2],
    ['Human majority', 'competition', 1 / 2],
    ['m', 'cooperation', 1 / 4],
    ['m', 'mean of orientations', 1 / 8],
    ['m', 'weighted by trees', 1 / 6],
    ['Chance', 'prosocial', 1 / 4],
  ]);
  expectScores(all, [['m', 'mean of orientations', (1 / 4 + 1 / 2) / 2]]);
  expect(scoreOf(people, 'Human (best)', 'mean of orientations').who).toEqual(['Ann', 'Bea']);
  expect(scoreOf(people, 'm', 'conflict')).toMatchObject({ value: null, n: 0 });
  expect(people.rows.find(({ name }) => name === 'm').unscored).toBe(1);
  // The model has 1/3 on tree 1 and 0 on the others: so 1/12 on Ann's trees, 1/6 on Bea's and 1/3 on Cy's.
  expect(people.gaps[0].scores[0].value).toBeCloseTo((1 / 12 + 1 / 6 + 1 / 3) / 3 - 1 / 3, 12);
});

test('an interval over 100 stories is close to the binomial one', () => {
  const tasks = Array.from({ length: 100 }, (_, id) => task(id, [1, 1]));
  const { boards } = goal(
    tasks,
    tasks.map(({ id }) => play(id, 'm', 'model', id % 2 ? 'success' : 'failure')),
  );
  const { low, high } = scoreOf(boards[0], 'm', 'cooperation');
  expect(Math.abs(low - 0.402) + Math.abs(high - 0.598)).toBeLessThan(0.025);
});

test('languages are compared on twins alone', () => {
  const twins = [0, 1, 2, 3, 4, 5].flatMap((at) => [
    task(at, [1, 1], 'zh', `s${at}`),
    task(at + 10, [1, 1], 'en', `s${at}`),
  ]);
  const tasks = [...twins, task(20, [1, 1], 'zh')];
  const plays = tasks.map(({ id }) => play(id, 'm', 'model', id <= 10 ? 'success' : 'failure'));
  const results = goal(tasks, plays, { linked: true });
  const { languages } = results;
  const [zh, en] = [
    [0, 1, 2, 3, 4, 5],
    [10, 11, 12, 13, 14, 15],
  ];
  expect(
    twinsTable(results)
      .rows[0].slice(1, 4)
      .map(({ link }) => link),
  ).toEqual([zh, en, [...zh, ...en]]);
  // Five pairs differ, all one way: 2 of the 32 patterns of signs are as extreme.
  expect(languages).toMatchObject([{ name: 'm', pairs: 6, zh: 1, p: 2 / 32 }]);
  expect(languages[0].difference.value).toBeCloseTo(5 / 6, 12);
});

test('abilities, worked by hand from imported answers', async () => {
  const study = newStudy();
  const labels = [['Teamwork Skill', 'Adaptability'], ['teamwork skill'], ['Capacity for Trust'], ['Nonsense']];
  const nodes = [
    node(
      0,
      labels.map((skills, at) => option(at + 1, skills)),
    ),
    ...[1, 2, 3, 4].map((id) => ending(id, 2)),
  ];
  await load(study, {
    'a.json': treeFile({ nodes }),
    'model.csv':
      'item,model,label,sample\na#0-1,m,Say 1,1\na#0-2,m,Say 2,1\na#0-2,m,Wrong one,2\na#0-2,m,Eh,3\na#0-3,m,Wrong one,1\na#0-4,m,Say 4,1\n',
    'people.csv': 'item,rater,label\na#0-1,Ann,Say 1\na#0-1,Bea,Wrong one\na#0-3,Ann,Say 3\n',
  });
  const [
    {
      boards: [people, all],
      unknownLabels,
    },
  ] = abilityResults(study, { seed: 1 });
  expectScores(all, [
    ['m', 'teamwork skill', 3 / 4],
    ['m', 'cooperation', 3 / 8],
    ['m', 'mean of abilities', (3 / 4 + 0 + 1) / 3],
    ['m', 'aspects weighted by labels', (3 * (3 / 8) + 1) / 4],
    ['Chance', 'mean of abilities', 1 / 3],
  ]);
  expectScores(people, [
    ['m', 'teamwork skill', 1],
    ['Human (avg)', 'mean of abilities', 1 / 2],
    ['Human (best)', 'mean of abilities', 1],
    ['Human majority', 'mean of abilities', (1 / 2 + 1 / 2 + 1) / 3],
  ]);
  expect(all.rows[0].unscored).toBe(1);
  expect(unknownLabels).toEqual([{ label: 'Nonsense', questions: 1 }]);
});

const trees = (count) => Array.from({ length: count }, (_, id) => task(id, [1, 1]));
const won = (isWon) => (isWon ? 'success' : 'failure');

test('a model that does just as people do has no gap, though most of them played only the easy tree', () => {
  const tasks = trees(10);
  const byAll = (name, kind) => tasks.map(({ id }) => play(id, name, kind, won(id === 0)));
  const onEasy = ['Bea', 'Cy', 'Di', 'Ed'].map((name) => play(0, name, 'human', 'success'));
  const [board] = goal(tasks, [...byAll('Ann', 'human'), ...onEasy, ...byAll('m', 'model')]).boards;
  // Unpaired, it would be 0.1 less (0.1 + 4) / 5.
  expect(board.gaps[0].scores[0].value).toBeCloseTo(0, 12);
});

test('one person is no majority, and gives no verdict', () => {
  const tasks = trees(30);
  const plays = tasks.flatMap(({ id }) => [play(id, 'Ann', 'human', 'success'), play(id, 'm', 'model', 'failure')]);
  const [board] = goal(tasks, plays).boards;
  expect(JSON.stringify(board.rows.map(({ name }) => name))).not.toMatch(/majority/);
  expect(board.gaps[0].verdict).toBe('undecided');
  expect(boardFinding(board, { problem: 'tree' }).text).toMatch(/one person scores.*against one player/);
});

test('people who abandon the trees that they would lose do not beat an equal model', () => {
  const tasks = trees(40);
  const byPeople = tasks.flatMap(({ id }) => [0, 1].map((who) => play(id, `p${who}`, 'human', won((id + who) % 2))));
  const [kept, left] = ['success', 'failure'].map((wanted) => byPeople.filter(({ outcome }) => outcome === wanted));
  const attempts = goalAttempts(tasks, [...kept, ...tasks.map(({ id }) => play(id, 'm', 'model', won(id % 2)))], left);
  const [board] = resultsOf(attempts, {}).boards;
  const { verdict, gap, bounds } = board.gaps[0].decision;
  expect([verdict, gap.high < 0]).toEqual(['undecided', true]);
  expect([bounds.lowest.value, bounds.highest.value]).toEqual([expect.closeTo(-0.5), expect.closeTo(0)]);
  expect(boardFinding(board, { problem: 'tree' }).text).toMatch(
    /40 of 120 games were abandoned.*from −50\.0 .* to 0\.0 /,
  );
});

test('the gaps to the average person and the majority cover the truth over new people', () => {
  const tasks = trees(60);
  const covered = [0, 0];
  for (let study = 0; study < 100; study++) {
    const random = seededRandom('people', study);
    // Skill is even about one half, so the average person and the majority both have one half, as the model does.
    const players = [...['a', 'b', 'c'].map((name) => [name, 'human', 0.2 + 0.6 * random()]), ['m', 'model', 0.5]];
    const plays = players.flatMap(([name, kind, skill]) =>
      tasks.map(({ id }) => play(id, name, kind, won(random() < skill))),
    );
    const [{ gaps }] = resultsOf(goalAttempts(tasks, plays), { brief: true, board: 'en-human' }).boards;
    gaps.forEach(({ scores: [{ low, high }] }, at) => (covered[at] += Number(low <= 0 && high >= 0)));
  }
  expect(Math.min(...covered)).toBeGreaterThanOrEqual(90);
});

test('a model that finishes few trees is not the best, and gets no verdict from those alone', () => {
  const tasks = trees(60);
  const plays = tasks.flatMap(({ id }) => [
    ...['ann', 'bo'].map((name) => play(id, name, 'human', won(id % 3 === 2))),
    play(id, 'shy', 'model', id < 15 ? 'success' : 'unscored'),
    play(id, 'steady', 'model', won(id % 2 === 0)),
  ]);
  const [board, modelsAlone] = goal(tasks, plays).boards;
  const { decision } = board.gaps.find(({ model }) => model === 'shy');
  // It won all 15 that it finished, where people won a third; of all 60 it won a quarter.
  expect([decision.gap.value, decision.gapAtLeast.value]).toEqual(
    [2 / 3, 1 / 4 - 1 / 3].map((each) => expect.closeTo(each)),
  );
  expect([decision.gap.low > 0, decision.verdict]).toEqual([true, 'undecided']);
  for (const each of [board, modelsAlone])
    expect(boardFinding(each, { problem: 'tree' }).text).toContain('best model, steady');
});
