import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { ModelAccess } from '../../shared/models/server.ts';

export function completion(message, finish_reason = 'stop') {
  const choices = [{ index: 0, finish_reason, message: { role: 'assistant', content: null, ...message } }];
  return {
    body: {
      id: 'c',
      object: 'chat.completion',
      created: 0,
      model: 'scripted',
      choices,
      usage: { prompt_tokens: 10, completion_tokens: 2 },
    },
  };
}

export const toolCall = (name, args) =>
  completion(
    { tool_calls: [{ id: 'call', type: 'function', function: { name, arguments: JSON.stringify(args) } }] },
    'tool_calls',
  );

/**
 * A stand-in for a model server, on loopback. `script(body, number)` gives each reply: text, or `{ status, headers, body }`.
 * A GET has a null body. One that never resolves is a server that hangs.
 */
export async function startModelServer(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = request.method === 'GET' ? null : await json(request);
    const number = requests.push({ body, url: request.url, headers: request.headers, at: performance.now() });
    const scripted = await script(body, number);
    const reply = typeof scripted === 'string' ? completion({ content: scripted }) : scripted;
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    baseUrl,
    requests,
    access: (fields = {}) => ModelAccess.parse({ model: 'scripted', baseUrl, key: 'test-key-123456', ...fields }),
    close() {
      server.closeAllConnections();
      return once(server.close(), 'close');
    },
  };
}
