import type { Card } from '../../../shared/nouns/card.ts';
import type { Block } from '../../../shared/nouns/item.ts';
import { useLanguage } from '../../ui/language/strings.ts';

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

/** A card that asks a benchmark's own questions, in the rater's language. Whatever the owner or a file wrote stays as it is. */
export function useTranslated(card: Card): Card {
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
