import { z } from 'zod';
import { isRecord } from '../tables/table.ts';

const Body = z.object({
  model: z.string().optional(),
  status: z.string().nullish(),
  usage: z.object({ total_tokens: z.number().optional() }).nullish(),
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
      }),
    )
    .optional(),
  output: z
    .array(
      z.object({
        content: z
          .array(z.object({ type: z.string(), text: z.string().optional(), refusal: z.string().optional() }))
          .nullish(),
      }),
    )
    .optional(),
});

export const BatchLine = z.object({
  custom_id: z.string().min(1),
  response: z.object({ status_code: z.number(), body: Body.nullish() }).nullish(),
});

export const isBatchOutput = ([first]: readonly unknown[]): boolean =>
  isRecord(first) && 'custom_id' in first && (isRecord(first.response) || isRecord(first.error));

/** What came back for one request, in the chat or the Responses form; null if the request failed. */
export function replyIn({ response }: z.infer<typeof BatchLine>) {
  if (response?.status_code !== 200 || !response.body) return null;
  const { model, status, usage, choices = [], output = [] } = response.body;
  const [choice] = choices;
  const parts = output.flatMap(({ content }) => content ?? []);
  const text = choice?.message.content ?? parts.map((part) => (part.type === 'output_text' ? part.text : '')).join('');
  const refusal = choice?.message.refusal || parts.find((part) => part.refusal)?.refusal;
  const cutOff = status === 'incomplete' || ['length', 'content_filter'].includes(choice?.finish_reason ?? '');
  return {
    model: model || 'model',
    text: refusal || text,
    isWhole: !refusal && !cutOff && text.trim() !== '',
    tokens: usage?.total_tokens ?? 0,
  };
}
