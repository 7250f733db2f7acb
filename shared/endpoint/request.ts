import { z } from 'zod';

const TextPart = z.object({ type: z.literal('text'), text: z.string() });

const Content = z
  .union([z.string(), z.array(TextPart)], 'expected text: a person here cannot be shown images, audio or files')
  .nullish()
  .transform((content) => (Array.isArray(content) ? content.map(({ text }) => text).join('\n') : (content ?? '')));

const ToolCall = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) });

export const ChatMessage = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: Content,
  tool_calls: z
    .array(ToolCall)
    .nullish()
    .transform((calls) => calls ?? []),
});
export type ChatMessage = z.infer<typeof ChatMessage>;

export const JsonSchema = z.record(z.string(), z.unknown());
export type JsonSchema = z.infer<typeof JsonSchema>;

const OfferedTool = z.object({
  name: z.string().min(1),
  description: z.string().nullish(),
  parameters: JsonSchema.nullish(),
});
export type OfferedTool = z.infer<typeof OfferedTool>;

/** What matters to a person in a request for a chat completion. Temperature and the like are passed over. */
export const ChatRequest = z.object({
  model: z.string(),
  messages: z.array(ChatMessage).min(1),
  tools: z.array(z.object({ function: OfferedTool })).nullish(),
  tool_choice: z
    .union([z.enum(['auto', 'none', 'required']), z.object({ function: z.object({ name: z.string() }) })])
    .nullish(),
  response_format: z
    .object({
      type: z.enum(['text', 'json_object', 'json_schema']),
      json_schema: z.object({ schema: JsonSchema.nullish() }).nullish(),
    })
    .nullish(),
  stream: z.boolean().nullish(),
  n: z.literal(1, 'expected 1: a person gives one answer').nullish(),
});
export type ChatRequest = z.infer<typeof ChatRequest>;

/** The tools that may be called in reply. */
export function toolsOf({ tools, tool_choice: choice }: ChatRequest): OfferedTool[] {
  const all = choice === 'none' ? [] : (tools ?? []).map((tool) => tool.function);
  return choice && typeof choice === 'object' ? all.filter(({ name }) => name === choice.function.name) : all;
}

export const mustCall = ({ tool_choice: choice }: ChatRequest): boolean =>
  (choice ?? 'auto') !== 'auto' && choice !== 'none';

/** The shape that a reply without a call must have, if it is to be JSON. */
export function replySchemaOf({ response_format: format }: ChatRequest): JsonSchema | null {
  return !format || format.type === 'text' ? null : (format.json_schema?.schema ?? { type: 'object' });
}
