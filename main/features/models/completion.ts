import { z } from 'zod';
import { ServerFailure } from './server.ts';

export interface ChatReply {
  /** Blank if the model said nothing. */
  text: string;
  /** The model ran out of tokens, refused or was stopped by a filter, so what it said is not its answer. */
  cutOff: boolean;
  toolCalls: { id: string; name: string; arguments: string }[];
  tokens: { prompt: number; completion: number };
}

const ToolCall = z.object({
  id: z.string().default(''),
  function: z.object({
    name: z.string(),
    arguments: z.unknown().transform((value) => (typeof value === 'string' ? value : JSON.stringify(value ?? {}))),
  }),
});
/** Text, or a list of parts, in which a model's reasoning is a part of another type. */
const Content = z.union([
  z.string(),
  z
    .array(z.object({ type: z.string(), text: z.string().default('') }))
    .transform((parts) => parts.flatMap(({ type, text }) => (type === 'text' ? [text] : [])).join('')),
]);
const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: Content.nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(ToolCall).nullish(),
  }),
});
const Completion = z.object({
  choices: z.tuple([Choice], Choice),
  system_fingerprint: z.string().nullish(),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

export function readCompletion(body: unknown, withoutKey: (text: string) => string) {
  const completion = Completion.safeParse(body).data;
  if (!completion) throw new ServerFailure('its reply is not a chat completion');
  const [{ message, finish_reason }] = completion.choices;
  if (finish_reason === 'error') throw new ServerFailure('its reply ended in an error');
  const reply: ChatReply = {
    text: withoutKey(message.content || message.refusal || ''),
    cutOff: finish_reason === 'length' || finish_reason === 'content_filter' || Boolean(message.refusal),
    toolCalls: (message.tool_calls ?? []).map(({ id, function: call }) => ({
      id,
      name: call.name,
      arguments: withoutKey(call.arguments),
    })),
    tokens: { prompt: completion.usage?.prompt_tokens ?? 0, completion: completion.usage?.completion_tokens ?? 0 },
  };
  return { reply, isFromOllama: completion.system_fingerprint === 'fp_ollama' };
}
