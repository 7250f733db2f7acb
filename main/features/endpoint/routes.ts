import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ChatRequest, mustCall, toolsOf } from '../../../shared/endpoint/request.ts';
import { type ErrorCode, UserError } from '../../../shared/errors.ts';
import { reportable } from '../../../shared/failures.ts';
import { readJson } from '../../../shared/json.ts';
import { isSameSecret, sameOriginOnly } from '../request-guards.ts';
import { holdOpen } from './held-reply.ts';
import type { RequestQueue } from './queue.ts';

const LARGEST_BODY = 4 * 1024 ** 2;
const DEEPEST_BODY = 200;

const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  'bad-input': 400,
  forbidden: 403,
  'not-found': 404,
  'too-large': 413,
};

function refuse(c: Context, status: ContentfulStatusCode, code: string, message: string): Response {
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  return c.json({ error: { message, type, param: null, code } }, status);
}

const limitedBody = bodyLimit({
  maxSize: LARGEST_BODY,
  onError() {
    throw new UserError('too-large', 'That is over the limit of 4 MB a request.');
  },
});

const nestsDeeper = (value: unknown, levels: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1)));

function readRequest(body: string): ChatRequest {
  const json = readJson(body);
  if (json === undefined) throw new UserError('bad-input', 'The request is not JSON.');
  if (nestsDeeper(json, DEEPEST_BODY)) throw new UserError('too-large', 'The request is nested over 200 deep.');
  const { data: request, error } = ChatRequest.safeParse(json);
  if (!request) {
    const { path, message } = error.issues[0]!;
    throw new UserError('bad-input', `${path.join('.') || 'The request'}: ${message}.`);
  }
  if (mustCall(request) && toolsOf(request).length === 0) {
    throw new UserError('bad-input', 'tool_choice: it asks for a tool that is not in "tools".');
  }
  return request;
}

const describeModel = (id: string) => ({ id, object: 'model', created: 0, owned_by: 'juryroom' });

export function endpointRoutes(
  queue: RequestQueue,
  { port, key, beatMs }: Record<'port' | 'beatMs', number> & { key: string },
) {
  const api = new Hono<{ Bindings: HttpBindings }>()
    // The header may hold a real key that was meant for another server. It is compared, and goes nowhere else.
    .use(async (c, next) => {
      const given = c.req.param('key') ?? c.req.header('authorization')?.replace(/^Bearer /i, '');
      if (isSameSecret(given, key)) return next();
      return refuse(c, 401, 'invalid_api_key', 'That is not this endpoint’s key. Juryroom’s Endpoint screen shows it.');
    })
    .get('/models', (c) => c.json({ object: 'list', data: queue.models().map(describeModel) }))
    .get('/models/:model', (c) => {
      queue.requireModel(c.req.param('model'));
      return c.json(describeModel(c.req.param('model')));
    })
    .post('/chat/completions', limitedBody, async (c) => {
      const body = await c.req.text();
      const request = readRequest(body);
      const exchange = queue.receive(request, body);
      queue.attach(exchange, holdOpen(c.env.outgoing, { stream: request.stream === true, beatMs }));
      return RESPONSE_ALREADY_SENT;
    });
  return new Hono<{ Bindings: HttpBindings }>()
    .use(sameOriginOnly((host) => host === `127.0.0.1:${port}` || host === `localhost:${port}`))
    .route('/v1', api)
    .route('/key/:key/v1', api)
    .notFound((c) => refuse(c, 404, 'not-found', 'Only /v1/chat/completions and /v1/models are served here.'))
    .onError((error, c) => {
      const { code, message } = reportable(error);
      return refuse(c, STATUS[code] ?? 500, code, message);
    });
}
