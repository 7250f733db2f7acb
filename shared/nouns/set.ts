import { z } from 'zod';
import { Question } from './question.ts';

export const SetContent = z.object({
  name: z.string().trim().min(1, 'Give the set a name.'),
  instructions: z.string(),
  questions: z
    .array(Question)
    .min(1, 'A set needs a question.')
    .refine(
      (questions) => [questions.map(({ id }) => id), questions.map(({ name }) => name)].every(allDifferent),
      'Two questions have the same name.',
    ),
  /** Replaced by another wording. They are not asked and enter no result, and their answers stay. */
  retiredQuestions: z.array(Question).optional(),
  /** The options were gathered from imported labels, and later imports may add more until the owner confirms them. */
  optionsOpen: z.boolean(),
  /** Its items' text is shown as Markdown, with tables, code and formulas. */
  markdown: z.boolean().optional(),
  /** The id of the metric that was chosen for it. Until one is, the shape of its items decides. */
  metric: z.string().optional(),
  /** What raters are told that "can't tell" earns, or null if they are told nothing. */
  toldCredit: z.number().min(0).max(1).nullable(),
  /** The benchmark or audit that made this set and has its own results for it; null for an ordinary set. */
  origin: z.string().nullable(),
});
export type SetContent = z.infer<typeof SetContent>;

export type ItemSet = SetContent & { id: number };

export const questionsEverAsked = ({ questions, retiredQuestions = [] }: SetContent): Question[] => [
  ...questions,
  ...retiredQuestions,
];

function allDifferent(values: readonly string[]): boolean {
  return new Set(values).size === values.length;
}

/** Whether some item would give raters a choice with nothing to choose from. `byQuestion` is in the questions' order. */
export const lacksOptions = (
  { questions }: Pick<ItemSet, 'questions'>,
  { items, byQuestion }: { items: number; byQuestion: readonly { withOwnOptions: number }[] },
): boolean =>
  questions.some(
    (question, at) => 'options' in question && question.options.length === 0 && byQuestion[at]!.withOwnOptions < items,
  );
