import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import '../../../../main/app/benchmarks.ts';
import { listRatingSets, loadRatedEpisodes } from '../../../../main/benchmarks/sotopia/load.ts';
import { wordingFor } from '../../../../main/features/models/contributions.ts';
import { openRun, performRun } from '../../../../main/features/models/runs.ts';
import { GAMES } from '../../../../main/features/games.ts';
import { iterateEpisodes } from '../../../../main/store/episodes.ts';
import { openStudy } from '../../../../main/store/study-file.ts';
import { addTaskSource, listTasksFrom, listTaskSources } from '../../../../main/store/tasks.ts';
import { DEFAULT_TEMPLATE } from '../../../../shared/models/prompt.ts';
import { RunRequest } from '../../../../shared/models/run.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { juryroom } from '../../../support/cli.ts';
import { scratchFolder } from '../../../support/folders.ts';
import { scripted, viewOf } from '../../../support/model-runs.ts';
import { toolCall } from '../../../support/model-server.ts';

/** Only people shadow. */
const FOR_MODELS = GAMES.filter(({ shadows }) => !shadows);

let study;
beforeAll(() => {
  const path = join(scratchFolder(), 'demo.jury');
  juryroom('demo', path);
  study = openStudy(path);
  for (const { id } of FOR_MODELS) {
    const { source } = listTaskSources(study).find(({ game }) => game === id);
    addTaskSource(study, listTasksFrom(study, id, source)[0].id, 'one task');
  }
}, 60_000);
afterAll(() => study.close());

async function perform(name, server, task) {
  const run = openRun(study, RunRequest.parse({ name, server: server.access(), task }));
  const job = { signal: new AbortController().signal, progress: ignoreProgress };
  expect(await performRun(study, run, 'made-up-key', job)).toEqual([]);
}

async function play(game, name, script, fields = {}) {
  const server = await scripted(script);
  const { briefing: prompt, defensive: defensivePrompt } = wordingFor(game.id);
  const schedule = { kind: 'tasks', source: 'one task', seat: game.seats[0].id, opponent: null };
  await perform(name, server, { kind: 'play', game: game.id, prompt, defensivePrompt, schedule, ...fields });
  return { ...[...iterateEpisodes(study, game.id)].at(-1), requests: server.requests };
}

/** Calls the first tool on offer, knowing only its schema and the view. */
function obliging(body) {
  const { name, parameters } = body.tools[0].function;
  const valueFor = (schema, field) =>
    schema.enum?.[0] ??
    (schema.type === 'string' ? (field === 'choice' && viewOf(body).choices?.[0]?.id) || 'A' : (schema.minimum ?? 1));
  const fields = (parameters.required ?? []).map((field) => [field, valueFor(parameters.properties[field], field)]);
  return toolCall(name, Object.fromEntries(fields));
}

const EACH_GAME = FOR_MODELS.map((game) => [game.id, game]);

test.each(EACH_GAME)('a model can sit in every seat of %s', { timeout: 30_000 }, async (_, game) => {
  const { status, moves, requests } = await play(game, 'obliging', obliging);
  expect(status).toBe('finished');
  expect(new Set(moves.map(({ seat }) => seat)).size).toBe(game.seats.length);
  expect(requests).toHaveLength(moves.length);
  expect(JSON.stringify(requests)).not.toMatch(/was refused|\{\{/);
});

test.each(EACH_GAME)('%s is abandoned if the model never calls a tool', { timeout: 30_000 }, async (_, game) => {
  await expect(play(game, 'mute', () => '')).rejects.toThrow('"mute" made no legal move in 1 game');
  expect([...iterateEpisodes(study, game.id)].at(-1).status).toBe('abandoned');
});

test('in a story, each choice is put three times in shuffled order, and the majority is played', async () => {
  const story = FOR_MODELS.find(({ id }) => id === 'world-tree');
  const idsIn = (body) => viewOf(body).choices.map(({ id }) => id);
  // The first of every three ballots dissents.
  const script = (body, number) =>
    toolCall('choose', {
      choice: idsIn(body)
        .toSorted()
        .at(number % 3 === 1 ? -1 : 0),
    });
  const { moves, requests } = await play(story, 'voting', script, { vote: true });
  expect(requests).toHaveLength(3 * moves.length);
  expect(moves.map(({ args }) => args.choice)).toEqual(
    moves.map((_, at) => idsIn(requests[3 * at].body).toSorted()[0]),
  );
  expect(new Set(requests.map(({ body }) => idsIn(body).join())).size).toBeGreaterThan(moves.length);
});

test('a judge rates role-play episodes, on seven dimensions for each character', { timeout: 30_000 }, async () => {
  const [{ set, items }] = listRatingSets(study);
  const server = await scripted(() => 'Answer: 0');
  await perform('new judge', server, { kind: 'answer', setId: set.id, prompt: DEFAULT_TEMPLATE });
  const [{ performances }] = loadRatedEpisodes(study, set.id, {});
  const scores = performances.flatMap(({ judges }) => Object.values(judges.get('new judge')).flat());
  expect(scores).toEqual(Array(items.length * 2 * 7).fill(0));
});
