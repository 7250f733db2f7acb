// What hosted and local providers do, in the shapes that their docs and issue trackers give.
import timers from 'undici/lib/util/timers.js';
import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import '../../../../main/app/benchmarks.ts';
import { GAMES } from '../../../../main/features/games.ts';
import { connectModel, RequestFailed } from '../../../../main/features/models/chat.ts';
import { runPool } from '../../../../main/features/models/pool.ts';
import { listModels } from '../../../../main/features/models/server.ts';
import { CALENDAR_TOOLS } from '../../../../shared/benchmarks/srbench/calendar/tools.ts';
import { describeTools, structuredMoves, withoutBlanks } from '../../../../shared/models/tool-schemas.ts';
import { promptOf, scripted } from '../../../support/model-runs.ts';
import { completion } from '../../../support/model-server.ts';
import { marketTask } from '../../../support/negotiations.ts';

const { signal } = new AbortController();

async function provider(script, fields) {
  const server = await scripted(script);
  const waits = [];
  const chat = await connectModel(server.access(fields), async (ms) => waits.push(ms));
  return { ...server, waits, ask: (content = 'Hello') => chat({ messages: [{ role: 'user', content }], signal }) };
}
const inTurn =
  (...replies) =>
  (_, number) =>
    replies[Math.min(number, replies.length) - 1];
const fault = (status, error) => ({ status, body: { error } });

describe('OpenRouter', () => {
  test('an error inside a 200 is not an answer, wherever it stands', async () => {
    const error = { code: 502, message: 'Provider disconnected' };
    const [beside, inChoice] = [completion({ content: 'Answer: A' }), completion({ content: 'Answer: A' })];
    beside.body.error = inChoice.body.choices[0].error = error;
    const ended = completion({ content: 'Answer: A' }, 'error');
    const { ask } = await provider(inTurn(ended, fault(200, error), beside, inChoice, 'Answer: B'));
    expect((await ask()).text).toBe('Answer: B');
    await expect((await provider(() => fault(200, error))).ask()).rejects.toThrow(/5 times.*Provider disconnected/);
  });

  test('moderation stops no run, even on its first request or many in a row', async () => {
    const flagged = fault(403, { code: 403, message: 'Not allowed', metadata: { reasons: ['x'], flagged_input: 'y' } });
    const { ask, requests } = await provider((_, number) => (number <= 10 ? flagged : 'Hi'));
    const { failures } = await runPool(Array(12).fill('Hello'), { concurrency: 1, signal }, ask);
    expect([failures.length, requests.length]).toEqual([10, 12]);
    expect(failures[0]).toMatch(/moderation.*403 Not allowed/);
  });
});

test.each([
  ['OpenRouter’s 402', fault(402, { code: 402, message: 'Insufficient credits' }), /quota is spent/],
  [
    'OpenAI’s spent credit',
    fault(429, { type: 'insufficient_quota', code: 'credit_balance_exhausted' }),
    /quota is spent/,
  ],
  ['OpenAI’s 403 for a region', fault(403, { message: 'Country, region, or territory not supported' }), /region/],
  ['a redirect', { status: 307, headers: { location: '/elsewhere' } }, /redirects/],
])('%s stops the run at once', async (_, reply, message) => {
  const { ask, requests } = await provider(() => reply);
  await expect(runPool(['a', 'b'], { concurrency: 1, signal }, ask)).rejects.toThrow(message);
  expect(requests).toHaveLength(1);
});

test.each([429, 200])(
  'a rate limit with no Retry-After, sent as a %i, is waited out for five minutes',
  async (status) => {
    const { ask, waits } = await provider(() => fault(status, { code: 429, message: 'Slow down' }));
    await expect(ask()).rejects.toBeInstanceOf(RequestFailed);
    expect(waits.map((ms) => ms / 1000)).toEqual([2, 4, 8, 16, 32, 60, 60, 60, 60]);
  },
);

test('OpenAI’s refusal under structured output is kept, and is not an answer', async () => {
  const { ask } = await provider(() => completion({ refusal: 'I cannot help.' }));
  expect(await ask()).toMatchObject({ text: 'I cannot help.', cutOff: true });
});

test('a time-out above 300 seconds outlasts the HTTP client’s own', async () => {
  const [bothAsked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const { ask, baseUrl, waits } = await provider(
    (_, number) => (number === 2 && bothAsked.resolve(), released.promise),
    {
      timeoutSeconds: 900,
    },
  );
  const [patient, usual] = [ask(), request(baseUrl, { method: 'POST', body: '{}' })];
  await bothAsked.promise;
  // The client keeps a clock of its own. One tick starts its timers, and the next passes them.
  timers.tick(1000);
  timers.tick(400_000);
  await expect(usual).rejects.toMatchObject({ code: 'UND_ERR_HEADERS_TIMEOUT' });
  released.resolve('Hi');
  expect([(await patient).text, waits]).toEqual(['Hi', []]);
});

describe('Ollama, with a context of 4,096 tokens', () => {
  /** A character is a token. */
  const ollama = (cutTo) => (body) => {
    const { length } = promptOf(body);
    const usage = { prompt_tokens: length > 4096 ? cutTo : length, completion_tokens: 2 };
    return { body: { ...completion({ content: 'Answer: A' }).body, system_fingerprint: 'fp_ollama', usage } };
  };

  test.each([4096, 2050])('is noticed cutting a prompt to %i', async (cutTo) => {
    const { ask } = await provider(ollama(cutTo));
    await expect(ask('x'.repeat(4200))).rejects.toThrow(/Ollama cut a prompt.*OLLAMA_CONTEXT_LENGTH/);
  });

  test('is believed where a whole prompt only looks cut, and is not asked twice otherwise', async () => {
    const { ask, requests } = await provider(ollama(2050));
    for (const length of [2050, 4094, 3200]) expect((await ask('x'.repeat(length))).text).toBe('Answer: A');
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([undefined, 1, undefined, 1, undefined]);
  });
});

describe('Gemini', () => {
  test('its error, which comes in a list, is shown', async () => {
    const { ask } = await provider(() => ({ status: 400, body: [{ error: { code: 400, message: 'Unknown name' } }] }));
    await expect(ask()).rejects.toThrow('refused a request (400 Unknown name)');
  });

  test('no schema has a list of types, a null or an exclusive bound', () => {
    const market = GAMES.find(({ id }) => id === 'marketplace');
    const start = market.start(market.taskSchema.parse(marketTask()), market.conditionsSchema.parse({}));
    const tools = { ...CALENDAR_TOOLS, ...market.tools(market.apply(start, { tool: 'Open', args: {} }).state) };
    const sent = JSON.stringify([describeTools(tools), structuredMoves(tools).schema]);
    expect(sent).toContain('"price":{');
    expect(sent).not.toMatch(/"type":\[|null|exclusiveM/);
    const { parameters } = describeTools(tools).find((tool) => tool.function.name === 'ReplyMeeting').function;
    expect(parameters).toMatchObject({ properties: { date: { type: 'string' } }, required: ['meeting_uid', 'status'] });
    const move = { tool: 'ReplyMeeting', args: { meeting_uid: '', status: 'ACCEPTED', date: '' } };
    expect(withoutBlanks(move, tools).args).toEqual({ meeting_uid: '', status: 'ACCEPTED' });
  });
});

test('vLLM’s own words are shown when it was started without tool calls', async () => {
  const message = '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set';
  await expect((await provider(() => fault(400, { message, code: 400 }))).ask()).rejects.toThrow(message);
});

test('a server’s models are listed in order, and a page that is no list says so', async () => {
  const server = await scripted(inTurn({ body: { data: [{ id: 'm10' }, { id: 'm9' }] } }, { body: '<html>' }));
  expect(await listModels(server.access(), signal)).toEqual(['m9', 'm10']);
  expect(server.requests[0].url).toBe('/v1/models');
  await expect(listModels(server.access(), signal)).rejects.toThrow(/not a list of models/);
});
