import { setTimeout as sleep } from 'node:timers/promises';
import { refuse, UserError } from '../../../shared/errors.ts';
import type { ModelAccess } from '../../../shared/models/server.ts';
import { formatCount } from '../../../shared/text.ts';
import { type ChatReply, readCompletion } from './completion.ts';
import { openServer, ServerFailure } from './server.ts';

const AFTER_A_FAULT = { attempts: 5, firstWaitMs: 500 };
/** Rate limits are counted by the minute. These waits come to five minutes. */
const AFTER_A_RATE_LIMIT = { attempts: 10, firstWaitMs: 2000 };
const LONGEST_OWN_WAIT_MS = 60_000;
const LONGEST_ASKED_WAIT_MS = 10 * 60_000;

const MODERATION = /moderation|flagged|content.?(?:policy|filter)|guardrail/i;

export interface ChatRequest {
  messages: { role: 'system' | 'user'; content: string }[];
  tools?: object[];
  /** A JSON schema that the reply must follow. */
  schema?: object;
}

export type Chat = (request: ChatRequest & { signal: AbortSignal }) => Promise<ChatReply>;

/** This request failed, even when tried again, but the next may not. Anything else that a `Chat` throws ends the job. */
export class RequestFailed extends UserError {
  constructor(message: string) {
    super('unreachable', message);
  }
}

/** The server works, and its moderation turned down this text. However many come in a row, they end no job. */
export class RequestModerated extends RequestFailed {}

/** What is done between two attempts at a request. */
export type Wait = (ms: number, signal: AbortSignal, cause: string) => Promise<unknown>;

export const waitOut: Wait = (ms, signal) => sleep(ms, undefined, { signal }).catch(() => 'Cancelled.');

/** Throws unless another attempt could go better. */
function checkRetryable({ status, details, message: cause }: ServerFailure, baseUrl: string, hasAnswered: boolean) {
  if (status === 'no connection' && !hasAnswered) {
    throw new UserError(
      'unreachable',
      `${baseUrl} cannot be reached (${cause}). Check the address, and that the server is running.`,
    );
  }
  if (typeof status !== 'number') return;
  if ((status === 400 || status === 403) && MODERATION.test(details))
    throw new RequestModerated(`The moderation at ${baseUrl} refused a request (${cause}).`);
  if (status === 401 || (status === 403 && !hasAnswered))
    throw new UserError('forbidden', `${baseUrl} refused the key (${cause}). Check it, or set OPENAI_API_KEY.`);
  if (status === 404)
    throw new UserError(
      'not-found',
      `${baseUrl} has no such model or route (${cause}). Check the model's name, and that the address ends in /v1.`,
    );
  if (status === 402 || details.includes('insufficient_quota'))
    throw new UserError('forbidden', `${baseUrl} says that the key's quota is spent (${cause}).`);
  if (status < 400)
    throw new UserError('unreachable', `${baseUrl} redirects (${status}). Type the address that it leads to.`);
  if (status < 500 && status !== 408 && status !== 429)
    throw new RequestFailed(`${baseUrl} refused a request (${cause}).`);
}

/** Ollama cuts a prompt to its context length, or to a few tokens over half of it, and people set those in round numbers. */
const isNearlyRound = (tokens: number) => tokens >= 240 && [256, 500].some((step) => (tokens + 16) % step <= 32);

const lengthened = (messages: ChatRequest['messages']) =>
  messages.map((message) => (message.role === 'user' ? { ...message, content: `${message.content} 1 2 3` } : message));

/** Nothing that comes out of it, reply or error, holds the key. */
export async function connectModel(access: ModelAccess, wait = waitOut): Promise<Chat> {
  const { model, baseUrl, temperature, maxTokens, reasoningEffort, extraBody } = access;
  const server = await openServer(access, access.timeoutSeconds);
  let hasAnswered = false;
  // Local servers know only the first name, and OpenAI's reasoning models only the second.
  let limitName: 'max_tokens' | 'max_completion_tokens' = 'max_tokens';

  const bodyOf = ({ messages, tools, schema }: ChatRequest, limit: number | null) => ({
    ...extraBody,
    model,
    messages,
    ...(tools && { tools }),
    ...(schema && { response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } } }),
    ...(temperature !== null && { temperature }),
    ...(reasoningEffort !== '' && { reasoning_effort: reasoningEffort }),
    ...(limit !== null && { [limitName]: limit }),
  });

  async function complete(request: ChatRequest, limit: number | null, signal: AbortSignal) {
    for (let attempt = 1; !signal.aborted; attempt++) {
      const body = bodyOf(request, limit);
      try {
        const completion = readCompletion(await server.call('chat/completions', signal, body), server.withoutKey);
        hasAnswered = true;
        return completion;
      } catch (failure) {
        if (signal.aborted) break;
        if (!(failure instanceof ServerFailure)) throw failure;
        if ('max_tokens' in body && /\buse\W+max_completion_tokens/i.test(failure.message)) {
          limitName = 'max_completion_tokens';
          continue;
        }
        checkRetryable(failure, baseUrl, hasAnswered);
        hasAnswered ||= typeof failure.status === 'number';
        const { attempts, firstWaitMs } = failure.status === 429 ? AFTER_A_RATE_LIMIT : AFTER_A_FAULT;
        const waitMs = failure.askedWaitMs ?? Math.min(LONGEST_OWN_WAIT_MS, firstWaitMs * 2 ** (attempt - 1));
        if (waitMs > LONGEST_ASKED_WAIT_MS)
          throw new UserError(
            'unreachable',
            `${baseUrl} asks for a wait of ${Math.round(waitMs / 60_000)} minutes. Resume after that.`,
          );
        if (attempt >= attempts)
          throw new RequestFailed(`${baseUrl} failed ${attempt} times on one request (${failure.message}).`);
        await wait(waitMs, signal, failure.message);
      }
    }
    throw new UserError('cancelled', 'Cancelled.');
  }

  return async ({ signal, ...request }) => {
    if (request.schema && 'response_format' in extraBody)
      refuse('Structured output sets response_format. Take it out of the extra body fields.');
    const { reply, isFromOllama } = await complete(request, maxTokens, signal);
    if (!isFromOllama || !isNearlyRound(reply.tokens.prompt)) return reply;
    // Ollama's reply never says that it cut a prompt. It did if a longer one comes to just as many tokens.
    const longer = await complete({ ...request, messages: lengthened(request.messages) }, 1, signal);
    if (longer.reply.tokens.prompt !== reply.tokens.prompt) return reply;
    throw new RequestFailed(
      `Ollama cut a prompt to ${formatCount(reply.tokens.prompt)} tokens, so its reply was not kept. ` +
        'Raise the context length in its settings, or with OLLAMA_CONTEXT_LENGTH.',
    );
  };
}
