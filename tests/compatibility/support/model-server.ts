import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

function messageFor({ model, tools }) {
  const offered = tools?.map((tool) => tool.function.name);
  const name = offered && (['EndConversation', 'Wait'].find((each) => offered.includes(each)) ?? offered[0]);
  const call = { id: 'call', type: 'function', function: { name, arguments: '{"reason": "Done."}' } };
  if (name) return { content: null, tool_calls: [call] };
  return { content: { judge: 'Answer: A', rambler: 'It is hard to say.' }[model] ?? 'Lovely weather.\nAnswer: A' };
}

/**
 * A scripted OpenAI-compatible server on loopback. The model "refuser" gets status 400, "once" gets it from its second
 * request on, and "sleeper" gets no reply to its first.
 */
export async function startModelServer() {
  const requests = [];
  let open = 0;
  const server = createServer(async (request, response) => {
    if (request.url === '/v1/models') {
      response.writeHead(200, { 'content-type': 'application/json' });
      return response.end(JSON.stringify({ object: 'list', data: [{ id: 'judge' }, { id: 'scripted' }] }));
    }
    const body = await json(request);
    const isFirst = !requests.some(({ model }) => model === body.model);
    requests.push({ ...body, authorization: request.headers.authorization, alongside: open });
    if (body.model === 'sleeper' && isFirst) return;
    open++;
    await setTimeout(2);
    open--;
    const refuses = body.model === 'refuser' || (body.model === 'once' && !isFirst);
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...messageFor(body) } }];
    const usage = { prompt_tokens: 10, completion_tokens: 2 };
    const completion = { id: 'scripted', object: 'chat.completion', created: 0, model: body.model, choices, usage };
    response.writeHead(refuses ? 400 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(refuses ? { error: { message: 'Refused by the script.' } } : completion));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    /** The requests since the last time that this was asked. */
    take: () => requests.splice(0),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
