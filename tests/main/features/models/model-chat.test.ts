import { expect, onTestFinished, test } from 'vitest';
import { connectModel, RequestFailed } from '../../../../main/features/models/chat.ts';
import { runPool } from '../../../../main/features/models/pool.ts';
import { ModelSettings } from '../../../../shared/models/server.ts';
import { completion, startModelServer } from '../../../support/model-server.ts';

const never = new Promise(() => {});
const { signal } = new AbortController();

async function chatWith(replies, fields) {
  const server = await startModelServer((_, number) => replies[Math.min(number, replies.length) - 1]);
  onTestFinished(() => server.close());
  const waits = [];
  const chat = await connectModel(server.access(fields), async (ms) => waits.push(ms));
  return {
    server,
    waits,
    ask: (stop = signal) => chat({ messages: [{ role: 'user', content: 'Hello' }], signal: stop }),
  };
}

test('a 500, a malformed reply and a time-out are each tried again', async () => {
  const { server, ask } = await chatWith(
    [{ status: 500 }, { body: '{"choices": [' }, never, { body: { choices: [] } }, 'Hi'],
    { timeoutSeconds: 2 },
  );
  expect(await ask()).toEqual({ text: 'Hi', cutOff: false, toolCalls: [], tokens: { prompt: 10, completion: 2 } });
  expect(server.requests).toHaveLength(5);
});

test('a 429 is tried again no sooner than Retry-After says', async () => {
  const { waits, ask } = await chatWith([{ status: 429, headers: { 'retry-after': '90' } }, 'Hi']);
  await ask();
  expect(waits).toEqual([90_000]);
});

test('an empty reply and one cut off by length come back as such', async () => {
  const { ask } = await chatWith([completion({}), completion({ content: 'Answer: A, unl' }, 'length')]);
  expect([await ask(), await ask()]).toMatchObject([{ text: '' }, { cutOff: true }]);
});

test('a reply in parts is its text parts, and one stopped by a filter is not an answer', async () => {
  const content = [
    { type: 'thinking', text: 'Answer: A' },
    { type: 'text', text: 'B' },
  ];
  const { ask } = await chatWith([completion({ content }), completion({ content: 'Answer: A' }, 'content_filter')]);
  expect([await ask(), await ask()]).toMatchObject([{ text: 'B', cutOff: false }, { cutOff: true }]);
});

test('the reply limit goes under its other name once a server asks for that', async () => {
  const message = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const { server, ask } = await chatWith([{ status: 400, body: { error: { message } } }, 'Hi'], { maxTokens: 50 });
  await ask();
  await ask();
  expect(server.requests.map(({ body }) => [body.max_tokens, body.max_completion_tokens])).toEqual([
    [50, undefined],
    [undefined, 50],
    [undefined, 50],
  ]);
});

test('a wrong key stops at once, and is not repeated in the message', async () => {
  const { server, ask } = await chatWith([{ status: 401, body: { error: { message: 'Bad key test-key-123456' } } }]);
  await expect(ask()).rejects.toThrow(/refused the key \(401 Bad key \[key]\)/);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer test-key-123456']);
});

test('a dead address stops at once, with the cause', async () => {
  const server = await startModelServer(() => 'Hi');
  await server.close();
  const chat = await connectModel(server.access());
  await expect(chat({ messages: [], signal })).rejects.toThrow(/cannot be reached \(.*ECONNREFUSED/);
});

test('a request that keeps failing is given up, and one that hangs can be cancelled', async () => {
  await expect((await chatWith([{ status: 503 }])).ask()).rejects.toBeInstanceOf(RequestFailed);
  await expect((await chatWith([never])).ask(AbortSignal.timeout(50))).rejects.toMatchObject({ code: 'cancelled' });
});

test('an address that carries a secret is refused, since addresses are stored', () => {
  const accepts = (baseUrl) => ModelSettings.safeParse({ model: 'm', baseUrl }).success;
  expect(
    ['http://localhost/v1', 'http://me:secret@localhost/v1', 'http://localhost/v1?key=secret', 'file:///v1'].map(
      accepts,
    ),
  ).toEqual([true, false, false, false]);
});

test('the pool bounds concurrency, passes over a failed request and stops on anything else', async () => {
  let [running, most] = [0, 0];
  const { failures } = await runPool([1, 2, 3, 4, 5, 6], { concurrency: 2, signal }, async (step) => {
    most = Math.max(most, ++running);
    await Promise.resolve();
    running--;
    if (step === 3) throw new RequestFailed('three');
  });
  expect([most, failures]).toEqual([2, ['three']]);

  const begun = [];
  const fatal = runPool([1, 2, 3], { concurrency: 1, signal }, async (step) => {
    begun.push(step);
    throw new Error('wrong key');
  });
  await expect(fatal).rejects.toThrow('wrong key');
  expect(begun).toEqual([1]);
});
