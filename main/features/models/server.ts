import type { Agent } from 'undici';
import { z } from 'zod';
import { messageOf, UserError } from '../../../shared/errors.ts';
import { readJson } from '../../../shared/json.ts';
import type { ServerAccess } from '../../../shared/models/server.ts';
import { compareNaturally } from '../../../shared/text.ts';

const LISTING_SECONDS = 20;

/** Why a request brought no result. */
export class ServerFailure extends Error {
  /** The HTTP status, or the one that an error inside a 200 names. */
  status: number | 'no connection' | 'timed out' = 502;
  /** The whole error as the server gave it, since each provider puts its reason in another field. */
  details = '';
  askedWaitMs: number | null = null;
}

const Fault = z.union([
  z.string().transform((message) => ({ message, code: undefined })),
  z.object({ message: z.string().default('an error'), code: z.unknown().optional() }),
]);
const WithFault = z.object({ error: Fault });
/** Gemini wraps its error in a list, and OpenRouter may put one in the choice. */
const Faulty = z.union([
  WithFault,
  z.tuple([WithFault], z.unknown()).transform(([first]) => first),
  z.object({ choices: z.tuple([WithFault], z.unknown()) }).transform(({ choices }) => choices[0]),
]);
const ErrorStatus = z.coerce.number().min(400).max(599).catch(502);

/** Retry-After is seconds or a date. */
function askedWaitMs(asked: string): number | null {
  const ms = /^\d+(\.\d+)?$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return Number.isNaN(ms) ? null : Math.max(0, ms);
}

let dispatcher: Agent | undefined;

/** Talks to the one address that the owner typed, and follows no redirect. No failure holds the key. */
export async function openServer({ baseUrl, key: typed }: ServerAccess, timeoutSeconds: number) {
  // Loaded here, so that everything else starts without it.
  const { Agent, request } = await import('undici');
  // Left as they are, these two end any request at 300 seconds.
  dispatcher ??= new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const key = typed || (process.env['OPENAI_API_KEY'] ?? '').trim();
  const headers = {
    authorization: `Bearer ${key || 'none'}`,
    'content-type': 'application/json',
    'user-agent': 'Juryroom',
    'openai-organization': process.env['OPENAI_ORG_ID'],
    'openai-project': process.env['OPENAI_PROJECT_ID'],
  };
  // A placeholder such as "x" for a local server is no secret, and cutting it out would spoil the replies.
  const withoutKey = (text: string) => (key.length >= 8 ? text.replaceAll(key, '[key]') : text);
  const failure = (cause: string, fields: Partial<ServerFailure>) =>
    Object.assign(new ServerFailure(withoutKey(cause).slice(0, 300)), fields);

  async function exchange(route: string, signal: AbortSignal, body?: object) {
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    try {
      const response = await request(`${baseUrl.replace(/\/+$/, '')}/${route}`, {
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
        headers,
        dispatcher,
        signal: AbortSignal.any([signal, timeout]),
      });
      return { ...response, text: await response.body.text() };
    } catch (error) {
      if (timeout.aborted) throw failure(`no reply within ${timeoutSeconds} s`, { status: 'timed out' });
      // A name with several addresses fails once for each.
      throw failure(messageOf(error instanceof AggregateError ? error.errors[0] : error), { status: 'no connection' });
    }
  }

  /** Posts `body`, if there is one, and returns the JSON that comes back. Throws a `ServerFailure`. */
  async function call(route: string, signal: AbortSignal, body?: object): Promise<unknown> {
    const { statusCode, headers: sent, text } = await exchange(route, signal, body);
    // A proxy's error page is no JSON.
    const json = readJson(text);
    const fault = Faulty.safeParse(json).data?.error;
    if (statusCode < 300 && !fault) return json;
    const status = statusCode < 300 ? ErrorStatus.parse(fault?.code) : statusCode;
    throw failure(`${status} ${fault?.message ?? text}`.trim(), {
      status,
      details: withoutKey(text),
      askedWaitMs: askedWaitMs(String(sent['retry-after'] ?? '')),
    });
  }

  return { call, withoutKey };
}

const Listing = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

export async function listModels(access: ServerAccess, signal: AbortSignal): Promise<string[]> {
  const { call, withoutKey } = await openServer(access, LISTING_SECONDS);
  const unlisted = (cause: string) =>
    new UserError(
      'unreachable',
      `${access.baseUrl} did not list its models (${cause}). Check the key, and that the address ends in /v1.`,
    );
  const body = await call('models', signal).catch((error: unknown) => Promise.reject(unlisted(messageOf(error))));
  const listing = Listing.safeParse(body).data;
  if (!listing) throw unlisted('its reply is not a list of models');
  return (listing.data ?? []).map(({ id }) => withoutKey(id)).toSorted(compareNaturally);
}
