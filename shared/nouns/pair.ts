import { type Block, type Facets, pairText } from './item.ts';
import { optionsFor, type OwnQuestions, type Question } from './question.ts';

/** The facets that hold who wrote each text. */
const WRITER_FACETS = ['first-by', 'second-by'] as const;

/** What the stored labels of a pair's question mean, by the texts' original places. */
export interface PairLabels {
  first: string;
  second: string;
  /** Empty where no tie is offered. There may be several, such as "both good" and "both bad". */
  ties: string[];
}

export const PAIR_PROMPT = 'Which text is better?';

export const asksPair = (question: Question): boolean => question.kind === 'single' && question.pair === true;

/** The labels of the first text and the second, and then those of a tie. Null with fewer than two. */
export const asPairLabels = ([first, second, ...ties]: readonly string[]): PairLabels | null =>
  first === undefined || second === undefined ? null : { first, second, ties };

/** Null unless the question asks which of two texts wins. */
export const pairLabels = (question: Question, item?: { questions: OwnQuestions }): PairLabels | null =>
  asksPair(question) ? asPairLabels(optionsFor(question, item)) : null;

/** Whether a label that meant one text would mean the other. */
export const changesSides = (before: PairLabels | null, after: PairLabels | null): boolean =>
  before !== null && after !== null && (after.first === before.second || after.second === before.first);

export function writersOf({ facets }: { facets: Facets }): [first: string | null, second: string | null] {
  const [first, second] = WRITER_FACETS;
  return [facets[first] ?? null, facets[second] ?? null];
}

/** An item's two texts in their original order, or null if it is no pair. */
export function pairTexts(blocks: readonly Block[]): [first: string, second: string] | null {
  const texts = blocks.find((block) => block.kind === 'pair')?.texts;
  return texts ? [pairText(texts[0]), pairText(texts[1])] : null;
}

/** Whether an answer was given with the second text shown first, by its `optionOrder`. Null where that is unknown. */
export const wasSwapped = ({ second }: PairLabels, optionOrder: readonly string[] | null): boolean | null =>
  optionOrder && optionOrder[0] === second;

/** What the owner's screens call an item's two texts: by their original places, with their labels and writers. */
export function ownersTextNames(set: { questions: readonly Question[] }, item: { facets: Facets }): string[] {
  const labels = set.questions.map((question) => pairLabels(question)).find(Boolean);
  const writers = writersOf(item);
  return (['first', 'second'] as const).map((place, at) =>
    [`${at === 0 ? 'First' : 'Second'} text`, labels && `label “${labels[place]}”`, writers[at] && `by ${writers[at]}`]
      .filter(Boolean)
      .join(', '),
  );
}
