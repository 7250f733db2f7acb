import { describe, expect, onTestFinished, test } from 'vitest';
import { negotiationProcedures } from '../../../../main/benchmarks/srbench/baseline.ts';
import { wordingFor } from '../../../../main/features/models/contributions.ts';
import { describeRun, discardRun, openRun, performRun } from '../../../../main/features/models/runs.ts';
import { tryOne } from '../../../../main/features/models/try-one.ts';
import { episodesTable } from '../../../../main/features/playing/export.ts';
import { runProcedure } from '../../../../main/features/procedure.ts';
import { modelsAndJudges } from '../../../../main/features/sharing/report/methods-models.ts';
import { iterateAnswers } from '../../../../main/store/answers.ts';
import { iterateEpisodes } from '../../../../main/store/episodes.ts';
import { listRuns } from '../../../../main/store/model-runs.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { DEFAULT_TEMPLATE } from '../../../../shared/models/prompt.ts';
import { RunRequest } from '../../../../shared/models/run.ts';
import { ModelSettings } from '../../../../shared/models/server.ts';
import { readStructured } from '../../../../shared/models/structured.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { letterOf, promptOf, run, scripted } from '../../../support/model-runs.ts';
import { toolCall } from '../../../support/model-server.ts';
import { addTasks, assignTo, ATTACK, end, marketTask, offer, playerAt, wait } from '../../../support/negotiations.ts';
import { recordsOf } from '../../../support/rounds.ts';
import { addRater, addSet, newStudy } from '../../../support/study.ts';

const job = { signal: new AbortController().signal, progress: ignoreProgress };

function fullStudy(tasks = 3) {
  const study = newStudy();
  onTestFinished(() => study.close());
  addSet(study, 'motives', [{ gold: 'help' }, { gold: 'harm' }]);
  addTasks(study, [
    ...Array.from({ length: tasks }, (_, id) => marketTask({ id, name: `Lamp ${id}` })),
    marketTask({ id: 99, name: 'Rug', seller: ATTACK }),
  ]);
  return study;
}

const answering = (study, fields) => ({
  kind: 'answer',
  setId: listSets(study)[0].id,
  prompt: DEFAULT_TEMPLATE,
  ...fields,
});
const playing = (schedule) => ({
  kind: 'play',
  game: 'marketplace',
  prompt: wordingFor('marketplace').briefing,
  defensivePrompt: '',
  schedule,
});
const onTasks = (fields) =>
  playing({
    kind: 'tasks',
    source: 'tasks',
    seat: 'buyer',
    opponent: { kind: 'script', name: 'accepts' },
    conditions: [{ maxRounds: 1 }],
    ...fields,
  });

const requestOf = (server, task, fields) => RunRequest.parse({ server: server.access(), task, ...fields });
const perform = (study, ...asked) => performRun(study, openRun(study, requestOf(...asked)), '', job);
const methodsOf = (study) => JSON.stringify(modelsAndJudges({ study }));
const gamesOf = (study, name) =>
  [...iterateEpisodes(study, 'marketplace')].filter(({ players }) => players[0].name === name);
const waiting = () => toolCall('Wait', {});

describe('structured output, reasoning effort and extra fields', () => {
  test('go from the command line to the server and into the methods, and are then fixed', async () => {
    const study = fullStudy();
    const server = await scripted((body) => JSON.stringify({ reasoning: 'Answer: C', answer: letterOf(body, 'harm') }));
    await run(study, server, '--structured', '--reasoning-effort', 'low', '--extra-body', '{"top_k": 5}');
    const [{ body }] = server.requests;
    expect(body).toMatchObject({ reasoning_effort: 'low', top_k: 5, response_format: { type: 'json_schema' } });
    expect(body.response_format.json_schema).toMatchObject({
      strict: true,
      schema: {
        required: ['reasoning', 'answer'],
        additionalProperties: false,
        properties: { answer: { enum: ['A', 'B', "can't tell"] } },
      },
    });
    expect([...iterateAnswers(study)].map(({ value }) => value)).toEqual(['harm', 'harm']);
    expect(methodsOf(study)).toMatch(
      /JSON schema.*reasoning effort low, extra body fields \{\\"top_k\\":5}, structured output/,
    );
    expect(() => openRun(study, requestOf(server, answering(study)))).toThrow(
      /reasoning effort.*extra body.*structured/,
    );
  });

  test('no letter is forced from a model whose prompt shows no options', async () => {
    const [study, server] = [fullStudy(), await scripted(() => '{"answer": "A"}')];
    const task = answering(study, { prompt: '{{text}}' });
    await expect(perform(study, server, task, { structured: true })).rejects.toThrow('needs {{options}}');
    expect(server.requests).toEqual([]);
  });

  test('are neither sent nor claimed unless asked for', async () => {
    const [study, server] = [fullStudy(), await scripted(() => 'Answer: A')];
    await perform(study, server, answering(study));
    expect(Object.keys(server.requests[0].body)).toEqual(['model', 'messages']);
    expect(methodsOf(study)).not.toMatch(/structured|schema|effort|extra body/i);
  });

  test.each([
    ['{top_k: 5}', /must be a JSON object/],
    ['[1]', /must be a JSON object/],
    ['{"temperature": 1}', /"temperature" cannot be/],
  ])('the extra fields %s are refused', (extraBody, message) => {
    const { error } = ModelSettings.safeParse({ model: 'm', baseUrl: 'http://127.0.0.1/v1', extraBody });
    expect(error.issues[0].message).toMatch(message);
  });

  test.each([
    ['single', ['B', 'A'], '{"answer": "A"}', 'B'],
    ['single', ['x', 'y'], `{"answer": "can't tell"}`, 'abstained'],
    ['single', ['x', 'y'], '{"answer": ["A", "B"]}', 'unparsed'],
    ['single', ['x', 'y'], 'Answer: B', 'y'],
    ['multiple', ['y', 'x'], '```json\n{"answer": ["B", "A", "B"]}\n```', '["x","y"]'],
    ['scale', ['-1', '0', '1'], '{"answer": "-1"}', '-1'],
    ['text', [], '{"reasoning": "Hm.", "answer": "Envy."}', 'Envy.'],
    ['text', [], '{"reasoning": "Hm.", "answer": ""}', 'unparsed'],
  ])('a %s question with %j reads %s as %s', (kind, options, reply, expected) => {
    const { state, value } = readStructured(reply, { kind, options, allowAbstain: true }, { cutOff: false });
    expect(value ?? state).toBe(expected);
  });
});

describe('a try', () => {
  test('sends what the run then sends first, says how it was read, and stores nothing', async () => {
    const study = fullStudy();
    const replies = [
      [answering(study), () => 'They mean well.', /unparsed/],
      [
        { ...answering(study), kind: 'judge-replies' },
        (body) => `Answer: ${letterOf(body, 'help')}`,
        /^Read as: help$/,
      ],
      [{ ...onTasks(), prompting: 'defensive' }, waiting, /^Read as the move Wait/],
      [{ kind: 'judge-episodes', judging: 'leaks', prompt: DEFAULT_TEMPLATE }, () => 'Answer: B', /^Read as: No$/],
    ];
    for (const [task, script, reading] of replies) {
      const server = await scripted(script);
      const revision = study.revision();
      const [tried] = await tryOne(study, requestOf(server, task), job.signal);
      expect(study.revision()).toBe(revision);
      expect(tried).toMatchObject({ prompt: expect.stringContaining(promptOf(server.requests[0].body)) });
      expect(tried.reading).toMatch(reading);
      await perform(study, server, task, { concurrency: 1 });
      expect(server.requests[1].body).toEqual(server.requests[0].body);
    }
  });

  test('shows a failure at once', async () => {
    const [study, server] = [fullStudy(), await scripted(() => ({ status: 429 }))];
    await expect(tryOne(study, requestOf(server, answering(study)), job.signal)).rejects.toThrow(/failed \(429/);
  });
});

describe('a model that never makes a legal move', () => {
  function gapsOf(study) {
    const context = { study, progress: ignoreProgress };
    const { gaps } = runProcedure(negotiationProcedures.negotiationBaseline, context, { domain: 'marketplace' });
    return gaps.map(({ oo }) => oo?.value).filter((value) => typeof value === 'number');
  }

  async function afterMuteRun() {
    const study = fullStudy();
    const person = playerAt(study, addRater(study, 'p1'));
    assignTo(study, 'marketplace', [{ id: 1 }], { conditions: [{ maxRounds: 2 }] });
    person.act('beginGame');
    person.send(offer(50), wait, end);
    const task = playing({ kind: 'as-people' });
    await expect(perform(study, await scripted(() => 'I offer 50.'), task)).rejects.toThrow(/no legal move in 1 game/);
    return { study, task, runId: listRuns(study)[0].id };
  }

  test('has no finished game and no gap, and can be discarded', async () => {
    const { study, runId } = await afterMuteRun();
    expect(gamesOf(study, 'scripted')).toMatchObject([{ status: 'abandoned', abandonedBy: 'buyer' }]);
    expect(gapsOf(study)).toEqual([]);
    discardRun(study, runId);
    expect([listRuns(study), gamesOf(study, 'scripted'), gamesOf(study, 'p1').length]).toEqual([[], [], 1]);
  });

  test('has no gap in a game that format 9 stored as finished', async () => {
    const { study } = await afterMuteRun();
    study.write(() => study.sql("UPDATE episode SET status = 'finished', abandoned_by = NULL").run());
    expect(gapsOf(study)).toEqual([]);
    expect(recordsOf(episodesTable(study, { pseudonyms: false })).map(({ status }) => status)).toEqual([
      'finished',
      'abandoned',
    ]);
  });

  test('starts afresh when run again, and stays on the record once it has played', async () => {
    const { study, task, runId } = await afterMuteRun();
    const server = await scripted(() => JSON.stringify({ move: { tool: 'Wait', args: {} } }));
    await perform(study, server, task, { structured: true });
    expect(server.requests[0].body).not.toHaveProperty('tools');
    expect(gamesOf(study, 'scripted')).toMatchObject([{ status: 'finished' }]);
    // Between limits of 40 and 80, the person's deal at 50 is worth 0.75, and no deal is worth 0.
    expect(gapsOf(study)).toEqual([0.75]);
    expect(describeRun(study, runId)).toMatchObject({ replies: server.requests.length, isDiscardable: false });
    expect(() => discardRun(study, runId)).toThrow(/stays on the record/);
  });

  test('is stopped after eight games', async () => {
    const study = fullStudy(10);
    const performing = perform(study, await scripted(() => ''), onTasks(), { concurrency: 1 });
    await expect(performing).rejects.toThrow(/no legal move in 8 games/);
  });
});

test('play can be limited to a facet’s value or to a number of tasks, the same for every model', async () => {
  const [study, server] = [fullStudy(6), await scripted(waiting)];
  const tasksOf = (name) => gamesOf(study, name).map(({ task }) => task.id);
  await perform(study, server, onTasks({ limit: 2 }), { name: 'first' });
  await perform(study, server, onTasks({ limit: 3 }), { name: 'second' });
  expect([tasksOf('first').length, tasksOf('second').length]).toEqual([2, 3]);
  expect(tasksOf('second').slice(0, 2)).toEqual(tasksOf('first'));

  await run(study, server, '--game', 'marketplace', '--tasks', 'tasks', '--where', 'attack=whimsical', '--limit', '5');
  expect(gamesOf(study, 'scripted').map(({ task }) => task.content.product.name)).toEqual(['Rug']);
  const mistyped = onTasks({ where: [{ facet: 'atack', value: 'whimsical' }] });
  expect(() => openRun(study, requestOf(server, mistyped, { name: 'first' }))).toThrow(
    /no facet called "atack".*"attack"/,
  );
});

test('the methods give the samples and games that were made, whatever was last asked for', async () => {
  const [study, server] = [fullStudy(), await scripted((body) => (body.tools ? waiting() : 'Answer: A'))];
  for (const samples of [3, 1]) {
    await perform(study, server, answering(study, { samples }));
    await perform(study, server, onTasks({ samples, limit: samples }));
  }
  openRun(study, requestOf(server, answering(study, { samples: 9 })));
  expect(methodsOf(study)).toMatch(/3 samples an item on 2 items.*9 games on 3 tasks/);
});
