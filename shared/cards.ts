import { withoutWriters } from './audit/blind.ts';
import { UserError } from './errors.ts';
import { type AnswerRow, TextList } from './nouns/answer.ts';
import type { Card, CardQuestion, Response } from './nouns/card.ts';
import { type Block, type Facets, type ShownItem, TEXT_NAMES } from './nouns/item.ts';
import { asksPair } from './nouns/pair.ts';
import { isGradable, optionsFor, promptFor, type Question } from './nouns/question.ts';
import type { SetContent } from './nouns/set.ts';
import { type Random, shuffled } from './random.ts';

export type CardFace = Pick<Card, 'instructions' | 'toldCredit' | 'blocks' | 'markdown' | 'questions'>;

/** Its facets say whose names to keep out of a pair. */
type ItemToShow = ShownItem & { facets?: Facets };

function optionsInOrder(question: Question, item: ShownItem, random: Random, swapped: boolean): string[] {
  const options = optionsFor(question, item);
  if (asksPair(question)) return swapped ? [...options.slice(0, 2).reverse(), ...options.slice(2)] : options;
  const hasOwnOrder = question.kind === 'scale' || ('ordered' in question && question.ordered);
  return hasOwnOrder ? options : shuffled(options, random);
}

function cardQuestion(question: Question, item: ShownItem, options: string[]): CardQuestion {
  return {
    kind: question.kind,
    prompt: promptFor(question, item),
    options,
    anchors: question.kind === 'scale' ? question.anchors : '',
    allowAbstain: question.allowAbstain,
    optional: question.optional,
  };
}

export const blocksShown = (item: ItemToShow, swapped: boolean): Block[] =>
  withoutWriters(item).map((block) =>
    swapped && block.kind === 'pair' ? { ...block, texts: [block.texts[1], block.texts[0]] } : block,
  );

/**
 * What a rater is shown of an item. Fields are copied one by one, so that nothing new on an item can slip through.
 * A pair's texts change places by chance, unless `swap` says. Its options follow them and are still the stored labels:
 * whoever answers gets `optionWords` in their place.
 */
export function cardFace(set: SetContent, item: ItemToShow, random: Random, swap?: boolean): CardFace {
  const isPair = set.questions.some(asksPair) && item.blocks.some(({ kind }) => kind === 'pair');
  const swapped = isPair && (swap ?? random() < 0.5);
  return {
    instructions: set.instructions,
    toldCredit: set.toldCredit,
    blocks: blocksShown(item, swapped),
    ...(set.markdown && { markdown: true }),
    questions: set.questions.map((question) => ({
      ...cardQuestion(question, item, optionsInOrder(question, item, random, swapped)),
      ...(isPair && asksPair(question) && { pair: true }),
    })),
  };
}

export const TIE = 'Tie';

/** What the options are called before whoever answers. A pair's own labels would tell the original order, or the writers. */
export function optionWords({ options, pair }: Pick<CardQuestion, 'options' | 'pair'>): string[] {
  if (!pair) return options;
  return options.map((label, place) => TEXT_NAMES[place] ?? (options.length === 3 ? TIE : label));
}

export const asWorded = (question: CardQuestion): CardQuestion => ({ ...question, options: optionWords(question) });

export type StoredResponse = Pick<AnswerRow, 'state' | 'value'>;

/** Turns places in the list shown into the labels that are stored. */
export function storedResponseOf(question: CardQuestion, response: Response): StoredResponse {
  if (response.state === 'abstained' && !question.allowAbstain) {
    throw new UserError('bad-input', 'This question does not offer "can\'t tell".');
  }
  if (response.state !== 'answered') return { state: response.state, value: null };
  if (question.kind === 'text') {
    if (!response.text?.trim()) throw new UserError('bad-input', 'This question needs some text.');
    return { state: 'answered', value: response.text };
  }
  const labels = question.options.filter((_, place) => response.chosen.includes(place));
  const fits = question.kind === 'multiple' ? labels.length > 0 : labels.length === 1;
  if (!fits || labels.length !== response.chosen.length) {
    throw new UserError('bad-input', 'That is not one of the options.');
  }
  return { state: 'answered', value: question.kind === 'multiple' ? joinLabels(labels) : (labels[0] ?? null) };
}

/** A multiple-choice answer as it is stored: sorted, so that equal answers are equal text. */
export const joinLabels = (labels: readonly string[]): string => JSON.stringify(labels.toSorted());

export function responseOf(question: CardQuestion, answer: StoredResponse | undefined): Response {
  if (!answer || answer.state === 'unparsed') return { state: 'cleared' };
  if (answer.state !== 'answered') return { state: answer.state };
  const value = answer.value ?? '';
  if (question.kind === 'text') return { state: 'answered', chosen: [], text: value };
  const labels = question.kind === 'multiple' ? TextList.parse(JSON.parse(value)) : [value];
  return { state: 'answered', chosen: labels.map((label) => question.options.indexOf(label)).filter((at) => at >= 0) };
}

/** Whether a rater may move on: every required question has a response, and at least one question does. */
export function isComplete(
  questions: readonly { optional: boolean }[],
  responses: readonly ({ state: StoredResponse['state'] } | undefined)[],
): boolean {
  const isGiven = (index: number) => (responses[index]?.state ?? 'cleared') !== 'cleared';
  return questions.some((_, index) => isGiven(index)) && questions.every((q, index) => q.optional || isGiven(index));
}

/** Whether one choice answers the card and leaves it. Other cards are saved again at every change. */
export const movesOnAtOnce = ({ questions, key }: Card): boolean =>
  !key && questions.length === 1 && questions.every(isGradable);
