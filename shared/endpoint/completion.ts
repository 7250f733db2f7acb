import { z } from 'zod';
import type { PersonsAnswer } from './answer.ts';

const Call = z.object({
  id: z.string(),
  type: z.literal('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const Choice = z.object({
  index: z.literal(0),
  finish_reason: z.enum(['stop', 'tool_calls']),
  message: z.object({
    role: z.literal('assistant'),
    content: z.string().nullable(),
    tool_calls: z.tuple([Call]).optional(),
  }),
});

/** It has no `usage`: a person spends no tokens. */
export const Completion = z.object({
  id: z.string(),
  object: z.literal('chat.completion'),
  created: z.int(),
  model: z.string(),
  choices: z.tuple([Choice]),
});
export type Completion = z.infer<typeof Completion>;

function choiceOf(answer: PersonsAnswer, callId: string): z.infer<typeof Choice> {
  if ('text' in answer)
    return { index: 0, finish_reason: 'stop', message: { role: 'assistant', content: answer.text } };
  const called = { name: answer.move.tool, arguments: JSON.stringify(answer.move.args) };
  return {
    index: 0,
    finish_reason: 'tool_calls',
    message: { role: 'assistant', content: null, tool_calls: [{ id: callId, type: 'function', function: called }] },
  };
}

export function completionOf(answer: PersonsAnswer, given: { unique: string; model: string; at: Date }): Completion {
  return {
    id: `chatcmpl-${given.unique}`,
    object: 'chat.completion',
    created: Math.floor(given.at.getTime() / 1000),
    model: given.model,
    choices: [choiceOf(answer, `call_${given.unique}`)],
  };
}

export function givesAnswer({ choices: [choice] }: Completion, answer: PersonsAnswer): boolean {
  return JSON.stringify(choice) === JSON.stringify(choiceOf(answer, choice.message.tool_calls?.[0].id ?? ''));
}

/** A completion as server-sent events: the whole message, then its end. */
export function eventsOf({ choices: [{ message, finish_reason }], ...head }: Completion): string {
  const delta = { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ index, ...call })) };
  const chunks = [
    { delta, finish_reason: null },
    { delta: {}, finish_reason },
  ].map((choice) => JSON.stringify({ ...head, object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }] }));
  return [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
}
