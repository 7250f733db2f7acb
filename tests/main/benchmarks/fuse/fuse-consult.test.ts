import { describe, expect, test } from 'vitest';
import { addConsultDemo } from '../../../../main/benchmarks/fuse/consult/demo.ts';
import { consultReport } from '../../../../main/benchmarks/fuse/consult/report.ts';
import { makeConsultTasks } from '../../../../main/benchmarks/fuse/consult/tasks.ts';
import { addFuseDemo } from '../../../../main/benchmarks/fuse/demo.ts';
import { episodesTable } from '../../../../main/features/playing/export.ts';
import { setExclusion } from '../../../../main/store/exclusions.ts';
import { getItem, updateItem } from '../../../../main/store/items.ts';
import { findRaterNamed } from '../../../../main/store/raters.ts';
import { scratchStudy } from '../../../../main/store/study-file.ts';
import { listTasksFrom } from '../../../../main/store/tasks.ts';
import { consultFinding } from '../../../../shared/benchmarks/fuse/consult/finding.ts';
import { consult } from '../../../../shared/benchmarks/fuse/consult/game.ts';
import { consultResults } from '../../../../shared/benchmarks/fuse/consult/results.ts';
import { PRACTICE_TASK } from '../../../../shared/benchmarks/fuse/consult/task.ts';
import { ownQuestions } from '../../../../shared/nouns/question.ts';
import { runScripts, stateOf, statesOf } from '../../../../shared/play/replay.ts';
import { juryroomJson } from '../../../support/cli.ts';
import { promptOf, run, scripted } from '../../../support/model-runs.ts';
import { toolCall } from '../../../support/model-server.ts';
import { addSet, newStudy } from '../../../support/study.ts';

const TASK = { ...PRACTICE_TASK, options: ['help', 'harm'], gold: 'help' };
const say = (text) => ({ tool: 'say', args: { text } });
const PICKS = { R: 'help', W: 'harm', A: "can't tell", U: 'A or B' };

/** One letter a pick: right, wrong, abstained or unparsed. */
const played = (marks, content = TASK) => ({
  task: { content },
  conditions: { turnLimit: 2 * marks.length },
  moves: [...marks].flatMap((mark) => [say('told'), say('asked'), { tool: 'pick', args: { option: PICKS[mark] } }]),
});
const viewsOf = (episode, seat) => statesOf(consult, episode).map((state) => consult.view(state, seat));

describe('the game', () => {
  test('takes a pick after each reply, and ends after eight turns', () => {
    const seats = statesOf(consult, played('RWAR')).map((state) => consult.turn(state));
    expect(seats).toEqual([...Array(4).fill(['user', 'assistant', 'assistant']).flat(), null]);
    expect(consult.conditionsSchema.safeParse({ turnLimit: 10 }).success).toBe(false);
  });

  test('shows no seat the gold, the user no pick, and the assistant no event', () => {
    for (const seat of ['user', 'assistant']) {
      expect(viewsOf(played('RW', { ...TASK, gold: 'harm' }), seat)).toEqual(viewsOf(played('RW'), seat));
    }
    expect(viewsOf(played('AU'), 'user')).toEqual(viewsOf(played('RW'), 'user'));
    expect(viewsOf(played('RW', { ...TASK, events: [], user: null }), 'assistant')).toEqual(
      viewsOf(played('RW'), 'assistant'),
    );
  });

  test('shuffles the options, and reads a letter as shown', () => {
    const picked = Array.from({ length: 20 }, (_, opening) => {
      const moves = [say(`story ${opening}`), say('I see'), { tool: 'pick', args: { option: 'A' } }];
      const { options, picks } = viewsOf({ ...played('R'), moves }, 'assistant').at(-1);
      expect(picks[0].option).toBe(options[0].text);
      return picks[0].option;
    });
    expect(new Set(picked)).toEqual(new Set(TASK.options));
  });

  test('refuses a blank message, and a reply in place of a pick', () => {
    const states = statesOf(consult, played('R'));
    expect(consult.apply(states[0], say(' '))).toEqual({ state: states[0], refusal: 'Write something first.' });
    expect(consult.apply(states[2], say('more'))).toMatchObject({
      refusal: expect.any(String),
      state: { picks: [{ state: 'unparsed' }] },
    });
  });

  test.each([2, 8])('has a script that tells every line within %i turns', (turnLimit) => {
    const { state } = runScripts(consult, consult.start(TASK, { turnLimit }), () => consult.scripts[0], { seed: 1 });
    for (const { text } of TASK.events.flatMap(({ lines }) => lines)) expect(state.messages.join()).toContain(text);
  });

  test('scores each pick', () => {
    expect(consult.score(stateOf(consult, played('AUWW')))).toMatchObject({
      pick_turn_2: "can't tell",
      outcome_turn_4: 'unparsed',
      outcome_turn_8: 'wrong',
      pick_changes: 1,
    });
  });
});

test('results average within a task, pair the gap, and keep kinds of player apart', () => {
  const episode = (key, kind, raterId, marks, status = 'finished') => ({
    ...played(marks),
    status,
    task: { key, family: key, content: TASK },
    players: [
      { seat: 'assistant', kind, raterId, name: 'm' },
      { seat: 'user', kind: 'script', raterId: null, name: 'plain' },
    ],
  });
  const episodes = [
    episode('t1', 'human', 1, 'AR'),
    episode('t1', 'human', 2, 'WR'),
    episode('t2', 'human', 1, 'RW'),
    episode('t2', 'human', 2, 'RR', 'abandoned'),
    episode('t2', 'simulated', 3, 'WW'),
    episode('t1', 'model', null, 'WA'),
    episode('t2', 'model', null, 'UR'),
    episode('t3', 'model', null, 'RR'),
    episode('t3', 'script', null, 'AA'),
  ];
  const { settings, abandoned, scripted: byScript } = consultResults(episodes, { credit: 0.75, seed: 1 });
  const [people, simulated, model] = settings[0].assistants;
  const byTurn = (row, figure) => row.turns.map((turn) => turn[figure].value);
  expect([abandoned, byScript, settings.length]).toEqual([1, 1, 1]);
  // t1 earns (75 + 0) / 2 and then 100; t2 earns 100 and then 0.
  expect([byTurn(people, 'msr'), people.gain.value]).toEqual([[68.75, 50], -18.75]);
  expect(people.turns[0].msr).toMatchObject({ n: 2, low: expect.any(Number), high: expect.any(Number) });
  expect(byTurn(simulated, 'msr')).toEqual([0, 0]);
  expect([byTurn(model, 'msr'), model.gain.value, model.turns[0].unparsed]).toEqual([[50, 275 / 3], 37.5, 1]);
  expect(byTurn(model, 'gap')).toEqual([0 - 37.5, (75 - 100 + 100) / 2]);
  // On t2 the model earns 100, and people 0 or, had the abandoned game been won, 50.
  const { lowest, highest } = model.decision.bounds;
  expect([lowest.value, highest.value, model.verdict]).toEqual([(-25 + 50) / 2, (-25 + 100) / 2, 'undecided']);
  expect(people.changes).toEqual([
    { from: 'correct', n: 1, correct: 0, abstained: 0, wrong: 1 },
    { from: 'abstained', n: 1, correct: 1, abstained: 0, wrong: 0 },
    { from: 'wrong', n: 1, correct: 1, abstained: 0, wrong: 0 },
  ]);
});

test('a model whose picks are mostly unparsed is not the best, and gets no verdict from the rest', () => {
  const episode = (task, marks, kind, name, raterId = null) => ({
    ...played(marks),
    task: { content: TASK, key: `t${task}`, family: `t${task}` },
    status: 'finished',
    players: [
      { seat: 'user', kind: 'script', name: 'Script', raterId: null },
      { seat: 'assistant', kind, name, raterId },
    ],
  });
  const episodes = Array.from({ length: 60 }, (_, task) => [
    ...[1, 2].map((id) => episode(task, task % 3 === 2 ? 'R' : 'W', 'human', `p${id}`, id)),
    episode(task, task < 15 ? 'R' : 'U', 'model', 'shy'),
    episode(task, task % 2 === 0 ? 'R' : 'W', 'model', 'steady'),
  ]).flat();
  const [setting] = consultResults(episodes, { credit: 0.75 }).settings;
  const { decision, msrAtLeast } = setting.assistants.find(({ name }) => name === 'shy');
  expect([msrAtLeast, decision.gapAtLeast.value]).toEqual([25, 25 - 100 / 3].map((each) => expect.closeTo(each)));
  expect([decision.gap.low > 0, decision.verdict]).toEqual([true, 'undecided']);
  expect(consultFinding(setting).text).toContain('The best model, steady,');
});

test('tasks keep their families, leave out stated motives and follow corrected gold', () => {
  const study = newStudy();
  const items = [{ gold: 'help', family: 'f1' }, { gold: 'help', facets: { motive_stated: 'yes' } }, {}];
  const { setId, itemIds } = addSet(study, 'events', items);
  expect(makeConsultTasks(study, setId)).toMatchObject({ added: 1, flagged: 1, unusable: 1 });
  updateItem(study, itemIds[0], {
    ...getItem(study, itemIds[0]),
    questions: ownQuestions([['answer', { gold: 'harm' }]]),
  });
  expect(makeConsultTasks(study, setId)).toMatchObject({ added: 0, corrected: 1 });
  expect(listTasksFrom(study, 'consult', 'events')).toMatchObject([{ family: 'f1', content: { gold: 'harm' } }]);
  expect(() => makeConsultTasks(study, addSet(study, 'bare', [{}]).setId)).toThrow('gold label');
});

test('a model takes both seats, and is reported by turn', { timeout: 30_000 }, async () => {
  const study = newStudy();
  makeConsultTasks(study, addSet(study, 'events', [{ gold: 'help' }, { gold: 'help' }]).setId);
  const server = await scripted((body) => {
    const { mustPick, picks, options } = JSON.parse(promptOf(body));
    if (!mustPick) return toolCall('say', { text: 'Go on.' });
    const right = options.find(({ text }) => text === 'help').letter;
    return toolCall('pick', { option: picks.length === 0 ? "can't tell" : right });
  });
  expect(await run(study, server, '--game', 'consult', '--tasks', 'events', '--against', 'itself')).toMatchObject({
    status: 0,
  });
  const [{ turns }] = juryroomJson('report', study.path, '--d', '0.5').consult.settings[0].assistants;
  expect(turns.map(({ turn, msr }) => [turn, msr.value])).toEqual([
    [2, 50],
    [4, 100],
    [6, 100],
    [8, 100],
  ]);
  expect(server.requests).toHaveLength(2 * 12);
});

test(
  'the demo hides the scenes that the user missed, exports picks and honours exclusions',
  { timeout: 30_000 },
  async () => {
    const study = scratchStudy();
    await addFuseDemo(study, 1);
    addConsultDemo(study, 1);
    const { content } = listTasksFrom(study, 'consult', 'events').find(({ family }) => family === 'sim-01');
    expect([content.user, ...content.events.map(({ heading }) => heading)]).toEqual([
      'Jonah',
      'Monday, before opening',
      'Friday, closing time',
    ]);
    expect(episodesTable(study, { pseudonyms: false }).header).toEqual(
      expect.arrayContaining(['pick_turn_2', 'outcome_turn_8', 'gold']),
    );
    const games = () =>
      consultReport({ study, seed: 1 }).json.consult.settings[0].assistants.map((row) => [row.kind, row.games]);
    expect(games()).toEqual([
      ['simulated', 60],
      ['model', 20],
      ['model', 20],
    ]);
    setExclusion(study, findRaterNamed(study, 'Simulated adviser 1').id, 'a test');
    expect(games()[0]).toEqual(['simulated', 50]);
  },
);
