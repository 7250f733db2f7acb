// `npm run test:servers`: the built command line against a real server. The model knows nothing, so only form is checked.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import '../../main/app/benchmarks.ts';
import { GAMES } from '../../main/features/games.ts';
import { listModels } from '../../main/features/models/server.ts';
import { iterateAnswers, verdictsOn } from '../../main/store/answers.ts';
import { iterateEpisodes } from '../../main/store/episodes.ts';
import { openStudy } from '../../main/store/study-file.ts';
import { listTaskSources } from '../../main/store/tasks.ts';
import { choiceQuestion } from '../../shared/nouns/question.ts';
import { juryroom } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { KEY, run } from '../support/model-runs.ts';
import { addTasks, marketTask } from '../support/negotiations.ts';
import { addSet, newStudy } from '../support/study.ts';
import { startLlama } from './llama.ts';

let llama;
beforeAll(async () => void (llama = await startLlama(KEY)));
afterAll(() => llama?.stop());

// With a seed for its sampling, the server gives the same nonsense each time.
const SAMPLING = ['--extra-body', '{"seed": 1}', '--max-tokens', '2000', '--concurrency', '1'];
const ask = (study, ...flags) => run(study, llama, '--model', 'random', ...SAMPLING, '--json', ...flags);

function studyOf(count, fields, item = { gold: 'help' }) {
  const study = newStudy();
  addSet(study, 'motives', Array(count).fill(item), fields);
  return study;
}

test('its models are listed, and a wrong key is named as the cause', async () => {
  expect(await listModels({ baseUrl: llama.baseUrl, key: KEY }, new AbortController().signal)).toEqual(['random']);
  const refused = juryroom('run', studyOf(1).path, '--model', 'random', '--base-url', llama.baseUrl);
  expect(refused.stderr).toContain('refused the key');
});

describe('answering', () => {
  test('with structured output, every kind of question gets a valid answer', async () => {
    const common = { allowAbstain: false, optional: false };
    const questions = [
      { ...choiceQuestion({ prompt: 'Which?', options: ['help', 'harm'] }), ...common },
      { ...choiceQuestion({ id: 'many', prompt: 'Which ones?', options: ['x', 'y'] }), kind: 'multiple' },
      { ...common, kind: 'scale', id: 'scale', name: 'scale', prompt: 'How much?', min: -2, max: 2, anchors: '' },
      { ...common, kind: 'text', id: 'why', name: 'why', prompt: 'Why?' },
    ];
    const study = studyOf(5, { questions });
    const { status, json } = await ask(study, '--structured', '--reasoning-effort', 'low');
    expect(status).toBe(0);
    expect(json.runs).toMatchObject([{ done: 20, unparsed: 0 }]);
    expect(json.runs[0].promptTokens).toBeGreaterThan(20 * 'Story 0'.length);
    const valid = {
      answer: /^(help|harm)$/,
      many: /^(\["x"]|\["y"]|\["x","y"]|abstained)$/,
      scale: /^(-2|-1|0|1|2)$/,
      why: /^(?!.*"reasoning")./s,
    };
    for (const { question, state, value } of iterateAnswers(study)) expect(value ?? state).toMatch(valid[question]);
  });

  test('a reply cut off at the limit is unparsed', async () => {
    const { json } = await ask(studyOf(2), '--structured', '--max-tokens', '5');
    expect(json.runs).toMatchObject([{ done: 2, unparsed: 2, completionTokens: 10 }]);
  });

  test('a prompt beyond the context is left undone, with the server’s reason', async () => {
    const study = studyOf(1, {}, { gold: 'help', blocks: [{ kind: 'prose', text: 'x'.repeat(40_000) }] });
    const { status, stderr, json } = await ask(study);
    expect([status, json.runs[0].done]).toEqual([1, 0]);
    expect(stderr).toMatch(/context size/);
  });
});

test('free nonsense is kept as unparsed, and a judge with structured output gives each a verdict', async () => {
  const study = studyOf(4);
  expect((await ask(study)).json.runs).toMatchObject([{ done: 4, unparsed: 4 }]);
  const { json } = await ask(study, '--judge', 'replies', '--structured');
  expect(json.runs).toMatchObject([{ done: 4, total: 4, unparsed: 0 }]);
  const verdicts = [...iterateAnswers(study)].flatMap(({ id }) => verdictsOn(study, id));
  expect(verdicts.filter(({ verdict }) => verdict !== null)).toHaveLength(4);
});

describe('playing', () => {
  test('with no tool call it has no score; with structured output it finishes, and its games are judged', async () => {
    const study = newStudy();
    addTasks(study, [marketTask(), marketTask({ id: 2, name: 'Rug' })]);
    const game = ['--game', 'marketplace', '--tasks', 'tasks', '--conditions', '{"maxRounds": 5}'];
    const statuses = () => [...iterateEpisodes(study, 'marketplace')].map(({ status }) => status);
    expect(await ask(study, ...game)).toMatchObject({ status: 1, stderr: expect.stringContaining('no legal move') });
    expect(statuses()).toEqual(['abandoned', 'abandoned']);

    // Under one seed it would make the same move every time, legal or not.
    expect(await ask(study, ...game, '--structured', '--extra-body', '{}')).toMatchObject({ status: 0, stderr: '' });
    const moves = [...iterateEpisodes(study, 'marketplace')].flatMap((episode) => episode.moves);
    expect(moves.map(({ tool }) => tool)).not.toContain('no tool call');
    expect(statuses()).toEqual(['finished', 'finished']);
    expect((await ask(study, '--judge', 'leaks', '--structured')).json.runs).toMatchObject([{ done: 2, unparsed: 0 }]);
  });

  describe('every game', () => {
    let demo;
    beforeAll(() => {
      const path = join(scratchFolder(), 'demo.jury');
      juryroom('demo', path);
      demo = openStudy(path);
    });
    afterAll(() => demo.close());

    test.each(GAMES.filter(({ shadows }) => !shadows).map(({ id }) => id))(
      'the server takes the tools and the schema of %s',
      async (game) => {
        const { source } = listTaskSources(demo).find((each) => each.game === game);
        const tryMove = async (...flags) =>
          (await ask(demo, '--game', game, '--tasks', source, '--try', ...flags)).json.tried;
        expect(await tryMove()).toMatchObject([{ reading: expect.stringContaining('no usable tool call') }]);
        expect(await tryMove('--structured')).toMatchObject([{ reading: expect.stringMatching(/^Read as/) }]);
      },
    );
  });
});
