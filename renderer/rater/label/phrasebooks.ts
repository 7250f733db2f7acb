import { TIE } from '../../../shared/cards.ts';
import type { Card, CardQuestion } from '../../../shared/nouns/card.ts';
import type { Block } from '../../../shared/nouns/item.ts';
import { PAIR_PROMPT } from '../../../shared/nouns/pair.ts';
import { useLanguage } from '../../ui/language/strings.ts';
import { useLabelStrings } from './strings.ts';

/** The Chinese for the English that a benchmark writes into its sets and items. Its phrasebook.ts exports it as `phrasebook`. */
export type Phrasebook = ReadonlyMap<string, string> & {
  /** For an item's text, where the benchmark wrote it from patterns. */
  translateText?(block: Block): Block;
};

/** Filled by the page, in renderer/app/benchmarks/. */
export const PHRASEBOOKS: Phrasebook[] = [];

function translated(block: Block, say: (text: string) => string): Block {
  const heading = block.heading && say(block.heading);
  if (block.kind === 'prose' || block.kind === 'pair') return { ...block, heading };
  if (block.kind === 'facts')
    return { ...block, heading, facts: block.facts.map((fact) => ({ ...fact, label: say(fact.label) })) };
  return {
    ...block,
    heading,
    lines: block.lines.map((line) => ({ ...line, text: line.text.replace(/^\[.*?\]/, say) })),
  };
}

/** A pair's options are the app's own words, and so is its usual question. */
export function withPairTranslated(question: CardQuestion, t: ReturnType<typeof useLabelStrings>): CardQuestion {
  if (!question.pair) return question;
  const ties = question.options.slice(2).map((tie) => (tie === TIE ? t('tie') : tie));
  const prompt = ['', PAIR_PROMPT].includes(question.prompt) ? t('pairPrompt') : question.prompt;
  return { ...question, prompt, options: [t('textA'), t('textB'), ...ties] };
}

/** A card that asks a benchmark's own questions, in the rater's language. Whatever the owner or a file wrote stays as it is. */
export function useTranslated(given: Card): Card {
  const t = useLabelStrings();
  const card = { ...given, questions: given.questions.map((question) => withPairTranslated(question, t)) };
  const language = useLanguage();
  const book = PHRASEBOOKS.find((each) => card.questions.some(({ prompt }) => each.has(prompt)));
  if (language === 'en' || !book) return card;
  const say = (text: string) => book.get(text) ?? text;
  return {
    ...card,
    instructions: say(card.instructions),
    blocks: card.blocks.map((block) => translated(book.translateText?.(block) ?? block, say)),
    questions: card.questions.map((each) => ({
      ...each,
      prompt: say(each.prompt),
      anchors: say(each.anchors),
      options: each.options.map(say),
    })),
  };
}
