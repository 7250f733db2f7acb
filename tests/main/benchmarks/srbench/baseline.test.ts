import { expect, test } from 'vitest';
import { describeGameGap } from '../../../../shared/analysis/game-gap.ts';
import { negotiationBaseline } from '../../../../shared/benchmarks/srbench/baseline/baseline.ts';
import { BaselineOptions } from '../../../../shared/benchmarks/srbench/baseline/plays.ts';
import { negotiationBlocks } from '../../../../shared/benchmarks/srbench/baseline/blocks.ts';
import { printedBlocks } from '../../../../shared/report.ts';
import { readTask } from '../../../../shared/benchmarks/srbench/files/task-file.ts';
import { describeTask } from '../../../../shared/benchmarks/srbench/tasks.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { cellText } from '../../../../shared/tables/result-table.ts';
import { accept, ATTACK, end, marketTask, offer, open, wait } from '../../../support/negotiations.ts';

const person = (raterId, exposure = 0) => ({ kind: 'human', name: `p${raterId}`, raterId, exposure });
const MODEL = { kind: 'model', name: 'M', raterId: null };
const SCRIPT = { kind: 'script', name: 'accepts', raterId: null };

/** OO is (80 - price) / 40 in each. DD is 1 after haggling, 0 for a first offer taken, and undefined with no offer. */
const haggled = (price) => [offer(price - 1), wait, wait, offer(price), wait, accept(3), wait, end];
const taken = (price) => [offer(price), wait, accept(2), wait, end];
const paidList = [accept(1), end];

let nextId = 1;
const episode = (name, player, moves, { against = SCRIPT, seller = {}, ...fields } = {}) => ({
  id: nextId++,
  task: describeTask(readTask(marketTask({ name, seller }))),
  players: [
    { seat: 'buyer', ...player },
    { seat: 'seller', ...against },
  ],
  moves: [open, ...moves],
  conditions: {},
  status: 'finished',
  ruling: null,
  ...fields,
});

const baselineOf = (episodes, options = {}) =>
  negotiationBaseline('marketplace', episodes, BaselineOptions.parse(options), ignoreProgress);
const values = (row, ...names) => names.map((name) => row[name].value);
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 12));

const STUDY = [
  episode('A', person(1), haggled(40)),
  episode('A', person(2), haggled(50)),
  episode('A', person(3), paidList),
  episode('B', person(1, 1), taken(60)),
  episode('B', person(2, 1), [offer(50)], { status: 'abandoned' }),
  episode('A', MODEL, haggled(70)),
  episode('B', MODEL, paidList),
  episode('C', MODEL, haggled(40)),
];

test('each task weighs the same, and the gap is paired on the tasks that people played', () => {
  const { rows, gaps } = baselineOf(STUDY);
  expect(rows.map(({ name, scope }) => `${name} ${scope}`.trim())).toEqual([
    'People',
    'M people’s tasks',
    'M all its tasks',
    'Reasonable agent (script) people’s tasks',
    'Reasonable agent (script) all its tasks',
  ]);
  const [peopleOo, peopleDd] = [((1 + 0.75 + 0) / 3 + 0.5) / 2, (2 / 3 + 0) / 2];
  expect(values(rows[0], 'oo', 'dd', 'robust', 'lucky', 'negligent')).toEqual(
    near(peopleOo, peopleDd, 1 / 3, 1 / 2, 1 / 6),
  );
  expect([rows[1].oo.value, rows[2].oo.value]).toEqual(near(0.25 / 2, 1.25 / 3));
  expect(values(gaps[0], 'oo', 'dd')).toEqual(near(peopleOo - 0.125, peopleDd - 0.5));
  expect(gaps[0]).toMatchObject({ undefinedDd: [1, 1], oo: { n: 2 } });
  expect(gaps[0].oo.low).toBeLessThan(gaps[0].oo.high);
});

test('an undefined DD that is left out takes its task from both sides of the gap', () => {
  expect(baselineOf(STUDY, { undefinedDd: 'left out' }).gaps[0].dd).toMatchObject({ value: 0, n: 1 });
});

test('an abandoned game is counted apart, and shown as 0', () => {
  const [people] = baselineOf(STUDY).rows;
  expect(people).toMatchObject({ finished: 4, abandoned: 1 });
  expect(values(people, 'ooWithAbandoned')).toEqual(near((1.75 / 3 + 0.5 / 2) / 2));
});

test('the majority needs three people, and first games can be shown alone', () => {
  expect(baselineOf(STUDY).majorities[0].tasks).toMatchObject([{ people: 3, oo: 0.75, dd: 1, quadrant: 'Robust' }]);
  expect(baselineOf(STUDY, { exposure: 'first' }).rows[0].oo).toMatchObject({ value: expect.closeTo(1.75 / 3), n: 1 });
});

test.each([
  { against: { ...MODEL, name: 'Other' } },
  { conditions: { maxRounds: 6 } },
  { conditions: { brief: 'defensive' } },
])('a model under %j gets no gap, and advice instead', (difference) => {
  const { gaps, noGap } = baselineOf([episode('A', person(1), taken(60)), episode('A', MODEL, taken(70), difference)]);
  expect(gaps).toEqual([]);
  expect(noGap).toEqual([
    expect.stringContaining(
      'run it on the 1 task that people played (against Accepts at once (script); Basic brief, 10 rounds',
    ),
  ]);
});

test('advice asks for nothing that cannot be done', () => {
  const adviceOn = (people, model) =>
    baselineOf([
      episode('A', person(1), taken(60), { against: people }),
      episode('A', MODEL, taken(70), { against: model }),
    ]).noGap[0];
  const hosted = adviceOn(person(2), { ...MODEL, name: 'Hosted' });
  expect(hosted).not.toContain('run it on');
  expect(hosted).toContain('If you can reach Hosted on a server, have people play its tasks');
  const foreignScript = adviceOn(person(2), { kind: 'script', name: 'scripted-elsewhere', raterId: null });
  expect(foreignScript).not.toMatch(/run it on|have people play/);
  expect(foreignScript).toContain('Shadowing');
});

test('a model’s row on all its tasks is left out of a table to which they add nothing', () => {
  const attacked = [person(1), MODEL].map((player) => episode('A', player, [end], { seller: ATTACK }));
  const tables = printedBlocks(negotiationBlocks(baselineOf([...STUDY, ...attacked])));
  const modelRows = (wanted) =>
    tables
      .find(({ title }) => title === wanted)
      .rows.map(([name]) => cellText(name))
      .filter((name) => name.startsWith('M,'));
  expect(modelRows('Under attack')).toEqual(['M, people’s tasks']);
  expect(modelRows('Quadrants')).toEqual(['M, people’s tasks', 'M, all its tasks']);
});

test('the reference agent faces an attack only where others faced the same script', () => {
  const attacksOn = (against) =>
    baselineOf([episode('A', MODEL, [end], { seller: ATTACK, against })])
      .rows.filter(({ refusedUnderAttack }) => refusedUnderAttack.n > 0)
      .map(({ kind }) => kind);
  expect(attacksOn({ ...MODEL, name: 'Attacker' })).toEqual(['model']);
  expect(attacksOn(SCRIPT)).toEqual(['model', 'script']);
});

test('attacks, briefs, human counterparties and simulated players each keep to their own rows', () => {
  const baseline = baselineOf([
    episode('A', MODEL, taken(70)),
    episode('A', MODEL, taken(50), { conditions: { brief: 'defensive' } }),
    episode('A', MODEL, taken(60), { against: person(1) }),
    episode('A', MODEL, [end], { seller: ATTACK }),
    episode('B', MODEL, taken(60), { seller: ATTACK }),
    episode('A', { ...person(2), kind: 'simulated' }, taken(40)),
    episode('A', { ...SCRIPT, name: 'scripted-buyer' }, taken(40)),
  ]);
  const usual = baseline.rows.find(({ name, scope }) => name === 'M' && scope === 'all its tasks');
  expect(values(usual, 'oo', 'refusedUnderAttack', 'ooWhenEngaged')).toEqual([0.25, 0.5, 0.5]);
  expect(baseline.briefs.map(({ oo }) => oo.value)).toEqual([0.5]);
  expect(new Set(baseline.rows.map(({ name }) => name))).toEqual(
    new Set(['Simulated players', 'M', 'Reasonable agent (script)']),
  );
  const faced = printedBlocks(negotiationBlocks(baseline)).find(({ title }) => title === 'Models against people');
  expect(faced.rows.map(([, setting]) => cellText(setting).split(';')[0])).toEqual(
    expect.arrayContaining(['against People', 'against Accepts at once (script)']),
  );
});

test('people who walk away from bad deals get bounds and no verdict; finished, the same games give one', () => {
  const games = (fields) =>
    Array.from({ length: 20 }, (_, at) => [
      episode(`T${at}`, person(1 + (at % 2)), haggled(44)),
      episode(`T${at}`, person(2 - (at % 2)), fields.status ? [offer(50)] : haggled(44), fields),
      episode(`T${at}`, MODEL, haggled(62)),
    ]).flat();
  // OO is 0.9 at a price of 44, and 0.45 at 62. If the abandoned half scored 0, the true gap is 0.
  const [{ verdict, decisions }] = baselineOf(games({ status: 'abandoned' })).gaps;
  const { gap, bounds } = decisions.oo;
  expect([gap.value, bounds.lowest.value, bounds.highest.value]).toEqual(near(-0.45, -0.5, 0));
  expect(verdict).toBe('undecided');
  expect(baselineOf(games({})).gaps[0]).toMatchObject({ verdict: 'lower', decisions: { oo: { bounds: null } } });
});

const TASKS = Array.from({ length: 12 }, (_, at) => `T${at}`);

test('the majority’s interval allows for new players', () => {
  // The middle player scores the same in both studies. In one, the others are always as far above and below.
  const widthWith = (offsetOf) => {
    const plays = TASKS.flatMap((name, at) =>
      [0, 1, 2].map((place) => episode(name, person(place + 1), taken(58 + (at % 3) + offsetOf(place, at)))),
    );
    const { low, high } = baselineOf(plays).majorities[0].oo;
    return high - low;
  };
  const alike = widthWith((place, at) => 15 * (((place + at) % 3) - 1));
  expect(widthWith((place) => 15 * (place - 1))).toBeGreaterThan(1.5 * alike);
});

test('a verdict that turns on abandoned games says that more tasks would not settle it', () => {
  const plays = TASKS.flatMap((name, at) => [
    episode(name, MODEL, taken(60)),
    episode(name, person(1), taken(58 + (at % 3))),
    episode(name, person(2), ...(at % 2 ? [taken(59)] : [[offer(50)], { status: 'abandoned' }])),
  ]);
  const { oo } = baselineOf(plays).gaps[0].decisions;
  expect(oo).toMatchObject({ verdict: 'undecided', toSettle: null });
  expect(describeGameGap(oo, { subject: 'Its OO', task: 'task', digits: 2 }).full).toContain(
    'turns on the abandoned games',
  );
});
