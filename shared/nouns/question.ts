import { z } from 'zod';
import { type Level, LEVELS } from '../statistics/alpha.ts';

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
  .refine((options) => new Set(options).size === options.length, 'Two options have the same text.');

const choices = {
  /** An item's own options take the place of these. */
  options: OptionList,
  /** The options form a scale: they are shown in this order, and compared as ordinal. */
  ordered: z.boolean(),
};

/** Alpha's level of measurement, where it is not the usual one for the kind of question. */
const level = z.enum(LEVELS).optional();

/**
 * It asks which of a pair's texts wins. The first option is the label for the item's first text, the second is that for
 * its second, and any other is a tie.
 */
const pair = z.boolean().optional();

const MOST_STEPS = 101;

/** Whether a range can be offered as a button for each whole number. */
export const hasWholeSteps = ({ min, max }: { min: number; max: number }): boolean =>
  Number.isInteger(min) && Number.isInteger(max) && max - min < MOST_STEPS;

export const Question = z.discriminatedUnion('kind', [
  z
    .object({ kind: z.literal('single'), ...common, ...choices, level, pair })
    .refine((question) => !question.pair || question.options.length > 1, 'Give each of the two texts a label.'),
  z.object({ kind: z.literal('multiple'), ...common, ...choices }),
  z
    .object({
      kind: z.literal('scale'),
      ...common,
      min: z.number(),
      max: z.number(),
      anchors: z.string(),
      level,
      /** Any number in the range is an answer, as from a slider. Raters in the app still choose among steps. */
      continuous: z.boolean().optional(),
    })
    .refine(
      (scale) => scale.min < scale.max && (scale.continuous || hasWholeSteps(scale)),
      'A scale needs 2 to 101 steps, lowest first.',
    ),
  z.object({ kind: z.literal('text'), ...common }),
]);
export type Question = z.infer<typeof Question>;

/** The id and name of the question that a set starts with. */
export const UNNAMED_QUESTION = 'answer';

export function choiceQuestion(fields: { id?: string; prompt?: string; options?: string[] } = {}): Question {
  const { id = UNNAMED_QUESTION, prompt = '', options = [] } = fields;
  return { kind: 'single', id, name: id, prompt, options, ordered: false, allowAbstain: true, optional: false };
}

/** A single choice and a scale store a label alike, so one can become the other. */
export const storedAs = ({ kind }: Pick<Question, 'kind'>) => (kind === 'scale' ? 'single' : kind);

/** Whether an answer is one label, which a gold can mark right or wrong. */
export const isGradable = (question: Pick<Question, 'kind'>): boolean => storedAs(question) === 'single';

/** An item's own wording and options for a question, in place of its set's, and the text of the right option. */
export interface OwnQuestion {
  prompt: string | null;
  options: string[] | null;
  gold: string | null;
}

/** By the question's id. */
export type OwnQuestions = Record<string, OwnQuestion>;

type Asking = { questions: readonly Question[] };
type Asked = { questions: OwnQuestions };

const NOTHING_OWN: OwnQuestion = { prompt: null, options: null, gold: null };

export const ownQuestion = ({ questions }: Asked, id: string): OwnQuestion =>
  Object.hasOwn(questions, id) ? questions[id]! : NOTHING_OWN;

/** Leaves out a question for which the item has nothing, so that equal items compare as equal. */
export function ownQuestions(entries: Iterable<readonly [id: string, own: Partial<OwnQuestion>]>): OwnQuestions {
  const questions: OwnQuestions = {};
  for (const [id, { prompt = null, options = null, gold = null }] of entries) {
    if ((prompt ?? options ?? gold) !== null) questions[id] = { prompt, options, gold };
  }
  return questions;
}

/** An item's own parts of each of its set's questions, as `make` gives them. */
export const mapQuestions = (set: Asking, make: (question: Question) => Partial<OwnQuestion>): OwnQuestions =>
  ownQuestions(set.questions.map((question) => [question.id, make(question)]));

export const promptFor = (question: Question, item: Asked): string =>
  ownQuestion(item, question.id).prompt ?? question.prompt;

/** A scale's whole numbers or, where those would be too few for a slider or too many, its tenths. */
export function stepsOf(scale: { min: number; max: number; continuous?: boolean }): string[] {
  const { min, max, continuous } = scale;
  const gaps = hasWholeSteps(scale) && !(continuous && max - min < 2) ? max - min : 10;
  return Array.from({ length: gaps + 1 }, (_, step) => String(+(min + (step * (max - min)) / gaps).toPrecision(12)));
}

export const isContinuous = (question: Question): boolean => question.kind === 'scale' && question.continuous === true;

/** Whether a stored label is one that a scale takes. */
export function isOnScale(scale: Extract<Question, { kind: 'scale' }>, value: number): boolean {
  return value >= scale.min && value <= scale.max && (scale.continuous === true || Number.isInteger(value));
}

export function levelOf(question: Question): Level {
  if (question.kind === 'scale') return question.level ?? 'interval';
  return question.kind === 'single' && question.ordered ? (question.level ?? 'ordinal') : 'nominal';
}

/** The labels that a question takes on an item, in their declared order. A scale's are its steps; free text has none. */
export function optionsFor(question: Question, item: Asked = { questions: {} }): string[] {
  if (question.kind === 'text') return [];
  if (question.kind === 'scale') return stepsOf(question);
  return ownQuestion(item, question.id).options ?? question.options;
}

/** The question that is meant by a file, flag or route that names none. */
export const defaultQuestion = (set: Asking): Question => set.questions[0]!;

/** Makes an item of one whose wording, options and gold name no question. */
export function onDefaultQuestion<Given extends Partial<OwnQuestion>>(set: Asking, given: Given) {
  const { prompt, options, gold, ...item } = given;
  return { ...item, questions: ownQuestions([[defaultQuestion(set).id, { prompt, options, gold }]]) };
}
