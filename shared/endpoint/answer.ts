import { z } from 'zod';
import { UserError } from '../errors.ts';
import { readJson } from '../json.ts';
import { Move } from '../play/episode.ts';
import { quoted } from '../text.ts';
import { type ChatRequest, type JsonSchema, mustCall, replySchemaOf, toolsOf } from './request.ts';

/** A person's reply: one tool call, or text. */
export const PersonsAnswer = z.union([z.strictObject({ move: Move }), z.strictObject({ text: z.string() })]);
export type PersonsAnswer = z.infer<typeof PersonsAnswer>;

/** A schema that zod cannot follow is left for its sender to enforce. */
function checkerOf(schema: JsonSchema): z.ZodType {
  try {
    // A registry of its own, or every schema with an id would be kept for the life of the process.
    const defaultTarget = 'definitions' in schema ? 'draft-7' : 'draft-2020-12';
    return z.fromJSONSchema(schema, { defaultTarget, registry: z.registry() });
  } catch {
    return z.unknown();
  }
}

function requireFit(schema: JsonSchema, value: unknown): void {
  const issue = checkerOf(schema).safeParse(value).error?.issues[0];
  if (issue) throw new UserError('bad-input', `${issue.path.join('.') || 'The reply'}: ${issue.message}.`);
}

/** Throws, saying why, unless the request allows this answer. */
export function checkAnswer(request: ChatRequest, answer: PersonsAnswer): void {
  if ('move' in answer) {
    const tool = toolsOf(request).find(({ name }) => name === answer.move.tool);
    if (!tool) throw new UserError('bad-input', `${quoted(answer.move.tool)} is not on offer in this request.`);
    return requireFit(tool.parameters ?? {}, answer.move.args);
  }
  if (mustCall(request)) throw new UserError('bad-input', 'This request needs one of its actions, not text.');
  const schema = replySchemaOf(request);
  if (schema) requireFit(schema, readJson(answer.text));
}
