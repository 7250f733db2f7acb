import { z } from 'zod';
import { asWorded, type CardFace } from '../cards.ts';
import { ABSTAIN_LABEL } from '../nouns/answer.ts';
import type { CardQuestion } from '../nouns/card.ts';
import { plainText } from '../nouns/item.ts';

export const PLACEHOLDERS = ['instructions', 'text', 'question', 'options', 'abstain', 'format'] as const;
type Placeholder = (typeof PLACEHOLDERS)[number];

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;
const isPlaceholder = (name: string): name is Placeholder => PLACEHOLDERS.some((known) => known === name);
export const placeholdersIn = (template: string): string[] =>
  Array.from(template.matchAll(PLACEHOLDER), ([, name = '']) => name);

export const DEFAULT_TEMPLATE = PLACEHOLDERS.map((name) => `{{${name}}}`).join('\n\n');

export const PromptTemplate = z
  .string()
  .max(100_000)
  .refine(
    (template) => placeholdersIn(template).every(isPlaceholder),
    `A template's placeholders are ${PLACEHOLDERS.map((name) => `{{${name}}}`).join(', ')}.`,
  )
  .refine((template) => placeholdersIn(template).includes('text'), 'The template needs {{text}}, where the item goes.');

/** A, B, ... Z, AA, AB, ... */
export const optionLetter = (place: number): string =>
  (place >= 26 ? optionLetter(Math.floor(place / 26) - 1) : '') + String.fromCharCode(65 + (place % 26));

function optionsText({ kind, options, anchors }: CardQuestion): string {
  if (kind !== 'scale') return options.map((option, place) => `${optionLetter(place)}. ${option}`).join('\n');
  return `Use a whole number from ${options[0]} to ${options.at(-1)}.\n${anchors}`.trim();
}

function abstainText({ allowAbstain }: CardQuestion, credit: number | null): string {
  if (!allowAbstain) return '';
  const offer = `If the text does not settle it, you may answer "${ABSTAIN_LABEL}".`;
  return credit === null
    ? offer
    : `${offer} A right answer earns 1, "${ABSTAIN_LABEL}" ${credit} and a wrong answer 0.`;
}

const REPLY_FORMS: Record<CardQuestion['kind'], string> = {
  single: 'End your reply with a line that reads "Answer:" and then the letter of one option.',
  multiple: 'End your reply with a line that reads "Answer:" and then every letter that applies, with commas between.',
  scale: 'End your reply with a line that reads "Answer:" and then the number.',
  text: 'Reply with your answer and nothing else.',
};

const ANSWER_FIELDS: Record<CardQuestion['kind'], string> = {
  single: 'the letter of one option',
  multiple: 'a list of every letter that applies',
  scale: 'the number',
  text: 'your answer and nothing else',
};

const structuredForm = (kind: CardQuestion['kind']) =>
  `Reply with a JSON object. Put any reasoning under "reasoning", and then ${ANSWER_FIELDS[kind]} under "answer".`;

/** One question of a card as a model is asked it. It is made from what a person sees, so it is as blind as they are. */
export function writePrompt(
  face: CardFace,
  question: CardQuestion,
  template = DEFAULT_TEMPLATE,
  structured = false,
): string {
  const parts: Record<Placeholder, string> = {
    instructions: face.instructions,
    text: plainText(face.blocks),
    question: question.prompt,
    options: optionsText(asWorded(question)),
    abstain: abstainText(question, face.toldCredit),
    format: structured ? structuredForm(question.kind) : REPLY_FORMS[question.kind],
  };
  // Each paragraph is filled in one pass, so braces in an item stay as they are. One that comes out empty is dropped.
  return template
    .split(/(?:\r?\n){2}/)
    .map((paragraph) =>
      paragraph.replace(PLACEHOLDER, (whole, name: string) => (isPlaceholder(name) ? parts[name] : whole)),
    )
    .filter((paragraph) => paragraph.trim() !== '')
    .join('\n\n');
}
