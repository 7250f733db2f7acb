import { z } from 'zod';
import { foldLabel } from '../text.ts';
import type { ItemFacts } from './item.ts';

const common = {
  /** Never changes, and never reaches a rater. Answers refer to it. */
  id: z.string().min(1),
  /** What tables and results call it. */
  name: z.string().trim().min(1, 'Give the question a name.'),
  prompt: z.string(),
  allowAbstain: z.boolean(),
  optional: z.boolean(),
};

export const OptionList = z
  .array(z.string().trim().min(1, 'An option cannot be blank.'))
  .refine((options) => new Set(options.map(foldLabel)).size === options.length, 'Two options have the same text.');

const choices = {
  /** An item's own options take the place of these, on the first question. */
  options: OptionList,
  /** The options form a scale: they are shown in this order, and compared as ordinal. */
  ordered: z.boolean(),
};

export const Question = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('single'), ...common, ...choices }),
  z.object({ kind: z.literal('multiple'), ...common, ...choices }),
  z
    .object({ kind: z.literal('scale'), ...common, min: z.int(), max: z.int(), anchors: z.string() })
    .refine(({ min, max }) => min < max && max - min <= 100, 'A scale needs 2 to 101 steps, lowest first.'),
  z.object({ kind: z.literal('text'), ...common }),
]);
export type Question = z.infer<typeof Question>;

export const FIRST_QUESTION_ID = 'answer';

export function choiceQuestion(fields: { id?: string; prompt?: string; options?: string[] } = {}): Question {
  const { id = FIRST_QUESTION_ID, prompt = '', options = [] } = fields;
  return { kind: 'single', id, name: id, prompt, options, ordered: false, allowAbstain: true, optional: false };
}

/** The labels that a question takes on an item, in their declared order. A scale's are its steps; free text has none. */
export function optionsFor(
  set: { questions: readonly Question[] },
  question: Question,
  item: Pick<ItemFacts, 'options'>,
): string[] {
  if (question.kind === 'text') return [];
  if (question.kind === 'scale') {
    return Array.from({ length: question.max - question.min + 1 }, (_, step) => String(question.min + step));
  }
  return (question.id === set.questions[0]?.id ? item.options : null) ?? question.options;
}
