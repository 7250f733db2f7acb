import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { endpointOf, openEndpoint } from '../../../../main/features/endpoint/endpoint.ts';
import { eraseRater } from '../../../../main/store/erasure.ts';
import { latestExchanges, requestOf } from '../../../../main/store/exchanges.ts';
import { openStudy } from '../../../../main/store/study-file.ts';
import { personAt, startEndpoint } from '../../../support/endpoint.ts';
import { called, clientOf, text, tool } from '../../../support/harness.ts';
import { move } from '../../../support/negotiations.ts';
import { addRater } from '../../../support/study.ts';

const user = (content) => ({ role: 'user', content });
const asking = (content, fields = {}) => ({ model: 'human', messages: [user(content)], ...fields });
const said = async (reply) => (await reply).choices[0].message.content;
const tools = [tool('Greet', { name: text }, ['name'])];

/** Resolves at the headers, by when the request is in the queue. */
const post = ({ origin, key }, body, signal) =>
  fetch(`${origin}/v1/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: typeof body === 'string' ? body : JSON.stringify(body),
    signal,
  });

async function sendAndHangUp(endpoint, body) {
  const hangUp = new AbortController();
  await post(endpoint, body, hangUp.signal);
  hangUp.abort();
  await vi.waitUntil(() => endpoint.queue.waiting().every(({ connected }) => !connected));
}

test('requests are answered in the order they came, and recorded', async () => {
  const endpoint = await startEndpoint();
  const [first, second] = [await post(endpoint, asking('one')), await post(endpoint, asking('two'))];
  await endpoint.p1.answer('uno', '');
  expect([await said(first.json()), await said(second.json())]).toEqual(['uno', '']);
  const recorded = latestExchanges(endpoint.study);
  expect(recorded).toMatchObject([2, 1].map((id) => ({ id, raterId: endpoint.p1.id, state: 'delivered' })));
  expect(requestOf(endpoint.study, 1)).toEqual(asking('one'));
});

test('the client lists the models, and streams text and tool calls', async () => {
  const { client, p1 } = await startEndpoint({ beatMs: 2 });
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(['human', 'human-1', 'human-2']);
  expect(await client.models.retrieve('human-2')).toMatchObject({ id: 'human-2' });
  const written = client.chat.completions.stream(asking('Hello?')).finalChatCompletion();
  await p1.answer('Two\n\nlines');
  expect(await said(written)).toBe('Two\n\nlines');
  const acted = client.chat.completions.stream(asking('Greet', { tools })).finalChatCompletion();
  await p1.answer(move('Greet', { name: '小明' }));
  expect((await acted).choices[0]).toMatchObject({
    finish_reason: 'tool_calls',
    message: { tool_calls: [{ function: { name: 'Greet', arguments: '{"name":"小明"}' } }] },
  });
});

test.each([
  [false, /^ {2,}\{.*"late".*\}$/],
  [true, /^(: waiting\n\n){2,}data: .*"late".*data: \[DONE\]\n\n$/s],
])('a slow answer is held open with filler (stream: %s)', async (stream, whole) => {
  const endpoint = await startEndpoint({ beatMs: 5 });
  let [body, chunks] = ['', 0];
  for await (const chunk of (await post(endpoint, asking('slow', { stream }))).body) {
    body += Buffer.from(chunk);
    if (++chunks === 2) await endpoint.p1.answer('late');
  }
  expect(body).toMatch(whole);
});

test('a resent request attaches to the pending one', async () => {
  const endpoint = await startEndpoint();
  await sendAndHangUp(endpoint, asking('again'));
  const resends = [await post(endpoint, asking('again')), await post(endpoint, asking('again'))];
  expect(endpoint.queue.waiting()).toMatchObject([{ sends: 3, connected: true }]);
  await endpoint.p1.answer('once');
  for (const resend of resends) expect(await said(resend.json())).toBe('once');
});

test('an answer given after a hang-up outlasts a restart, and serves one resend only', async () => {
  const before = await startEndpoint();
  await sendAndHangUp(before, asking('again'));
  await before.p1.answer('kept');
  before.study.close();
  const after = await startEndpoint({ study: openStudy(before.study.path) });
  expect(await said(after.client.chat.completions.create(asking('again')))).toBe('kept');
  const anotherTask = after.client.chat.completions.create(asking('again'));
  await after.p1.answer('fresh');
  expect(await said(anotherTask)).toBe('fresh');
});

test('a request is one person’s alone, and its conversation stays with them', async () => {
  const endpoint = await startEndpoint();
  const { client, p1, p2, study } = endpoint;
  const opening = client.chat.completions.create(asking('start', { tools }));
  const { id } = await p2.next();
  expect(p1.take()).toBeNull();
  expect(() => p1.call('answerRequest', { id, answer: { text: 'mine' } })).toThrow('not one of yours');
  await p2.answer(move('Greet', { name: 'x' }));
  expect(() => p2.call('answerRequest', { id, answer: { text: 'twice' } })).toThrow('no longer waiting');
  expect(() => p2.call('answerRequest', { id, answer: { move: move('Greet', { name: 'x' }) } })).not.toThrow();
  const callId = (await opening).choices[0].message.tool_calls[0].id;
  await post(endpoint, { model: 'human', messages: [user('start'), ...called('Greet', {}, 'ok', callId)] });
  await post(endpoint, asking('chat', { model: 'human-2' }));
  expect([p1.take(), p2.take().conversation]).toEqual([null, id]);
  await p2.answer('bye', 'hi');
  await post(endpoint, { model: 'human', messages: [user('chat'), { role: 'assistant', content: 'hi' }, user('so')] });
  await post(endpoint, asking('for anyone'));
  expect(p1.call('countRequests')).toEqual({ on: true, waiting: 1 });
  expect(personAt(study, addRater(study, 'p3')).call('takeRequest', { showing: null })).toMatchObject({
    on: false,
    question: null,
  });
});

test('a request for anyone passes on once its person has left, and one for a named person waits', async () => {
  const endpoint = await startEndpoint();
  const { p1, p2, queue } = endpoint;
  const reply = await post(endpoint, asking('for anyone'));
  await post(endpoint, asking('for the first', { model: 'human-1' }));
  const { id } = p1.take();
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  vi.advanceTimersByTime(80_000);
  expect(p2.take()).toBeNull();
  vi.advanceTimersByTime(20_000);
  expect(queue.waiting().map(({ personHasLeft }) => personHasLeft)).toEqual([true, true]);
  await p2.answer('mine now');
  expect(await said(reply.json())).toBe('mine now');
  expect(p2.take()).toBeNull();
  expect(() => p1.call('answerRequest', { id, answer: { text: 'late' } })).toThrow('not one of yours');
});

test('an answer must fit what was asked for', async () => {
  const endpoint = await startEndpoint();
  const { p1 } = endpoint;
  await post(endpoint, asking('act', { tools, tool_choice: 'required' }));
  await expect(p1.answer('words')).rejects.toThrow('needs one of its actions');
  await expect(p1.answer(move('Leave'))).rejects.toThrow('"Leave" is not on offer');
  await expect(p1.answer(move('Greet', { name: 5 }))).rejects.toThrow('name: ');
  await p1.answer(move('Greet', { name: 'x' }));
  const schema = { type: 'object', properties: { matched: { type: 'boolean' } }, required: ['matched'] };
  const judged = await post(
    endpoint,
    asking('j', { response_format: { type: 'json_schema', json_schema: { schema } } }),
  );
  await expect(p1.answer('{}')).rejects.toThrow('matched: ');
  await p1.answer('{"matched":true}');
  expect(await said(judged.json())).toBe('{"matched":true}');
});

test.each([
  ['{', 400, 'not JSON'],
  [{ model: 'human', messages: [] }, 400, 'messages: '],
  [asking([{ type: 'image_url', image_url: {} }]), 400, 'messages.0.content: expected text'],
  [asking('x', { n: 2 }), 400, 'one answer'],
  [asking('x', { tool_choice: 'required' }), 400, 'tool_choice'],
  [asking('x', { model: 'human-9' }), 404, 'Use "human", "human-1", "human-2"'],
  ['['.repeat(300) + ']'.repeat(300), 413, '200 deep'],
  [asking('x'.repeat(4 * 1024 ** 2)), 413, '4 MB'],
])('bad request %# is refused with its cause', async (body, status, cause) => {
  const endpoint = await startEndpoint();
  const response = await post(endpoint, body);
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(cause)]);
  expect(latestExchanges(endpoint.study)).toEqual([]);
});

test('it needs its key and its host name, and keeps no key', async () => {
  const { origin, key, study, p1 } = await startEndpoint();
  const other = 'sk-meant-for-another-server';
  await expect(clientOf(`${origin}/v1`, other).models.list()).rejects.toMatchObject({ status: 401 });
  await expect(clientOf(`${origin}/key/wrong/v1`, other).models.list()).rejects.toMatchObject({ status: 401 });
  expect((await fetch(`${origin}/v1/models`)).status).toBe(401);
  const headers = { host: 'example.org', authorization: `Bearer ${key}` };
  expect((await new Promise((resolve) => get(`${origin}/v1/models`, { headers }, resolve))).statusCode).toBe(403);
  const reply = clientOf(`${origin}/key/${key}/v1`, other).chat.completions.create(asking('RECORDED-TEXT'));
  await p1.answer('fine');
  expect(await said(reply)).toBe('fine');
  study.close();
  const file = readFileSync(study.path, 'latin1');
  expect(['RECORDED-TEXT', other, key].map((part) => file.includes(part))).toEqual([true, false, false]);
});

test('removing a request, erasing its person and closing the study each end the wait', async () => {
  const endpoint = await startEndpoint();
  const { study, queue, origin, p1 } = endpoint;
  const replies = [];
  for (const model of ['human', 'human-1', 'human-2']) replies.push(await post(endpoint, asking('x', { model })));
  queue.remove(1);
  eraseRater(study, p1);
  expect(queue.waiting().map(({ id }) => id)).toEqual([3]);
  expect(latestExchanges(study).map(({ state }) => state)).toEqual(['waiting', 'removed']);
  const port = Number(new URL(origin).port);
  await expect(openEndpoint(study, { port, key: '', raterIds: [] })).rejects.toThrow(`Port ${port} cannot be used`);
  study.close();
  for (const reply of replies) await expect(reply.json()).rejects.toThrow('terminated');
  expect(endpointOf(study)).toBeUndefined();
});
