// Structured output: the JSON schema that a server holds a reply to, and the reading of such a reply.
import { z } from 'zod';
import { joinLabels } from '../cards.ts';
import { ABSTAIN_LABEL } from '../nouns/answer.ts';
import { optionLetter } from './prompt.ts';
import { type AskedQuestion, type ReadReply, readReply } from './read-reply.ts';
import { closingObject, withoutReasoning } from './reply-text.ts';

/** As OpenAI's strict mode wants it: every field is required, and no other is allowed. */
export const strictObject = (properties: Record<string, unknown>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export const oneOfTexts = (texts: readonly string[]) => ({ type: 'string', enum: texts });

/** What stands for each option in a reply. */
const namesOf = ({ kind, options }: AskedQuestion) =>
  kind === 'scale' ? options : options.map((_, place) => optionLetter(place));

function answerField(question: AskedQuestion): object {
  if (question.kind === 'text') return { type: 'string' };
  const abstaining = question.allowAbstain ? [ABSTAIN_LABEL] : [];
  if (question.kind !== 'multiple') return oneOfTexts([...namesOf(question), ...abstaining]);
  const list = { type: 'array', items: oneOfTexts(namesOf(question)), minItems: 1 };
  return question.allowAbstain ? { anyOf: [list, oneOfTexts(abstaining)] } : list;
}

/** The reasoning comes first, so that a model can still think before it answers. */
export const answerSchema = (question: AskedQuestion) =>
  strictObject({ reasoning: { type: 'string' }, answer: answerField(question) });

const Named = z.union([z.string(), z.array(z.string()).min(1)]);

/** A letter is always a place, even where an option's own text is a letter. A server may ignore the schema; the usual rules then apply. */
export function readStructured(reply: string, question: AskedQuestion, { cutOff }: { cutOff: boolean }): ReadReply {
  const answer = Named.safeParse(closingObject(withoutReasoning(reply))?.get('answer')).data;
  if (cutOff || answer === undefined) return readReply(reply, question, { cutOff });
  if (question.kind === 'text') return readReply([answer].flat().join('\n'), question);
  const names = namesOf(question);
  const chosen = [...new Set([answer].flat())].map((name) => question.options[names.indexOf(name)]);
  if (!chosen.every((option) => option !== undefined)) return readReply(reply, question);
  if (question.kind === 'multiple') return { state: 'answered', value: joinLabels(chosen) };
  return chosen.length === 1 ? { state: 'answered', value: chosen[0]! } : readReply(reply, question);
}
