import { type Block, plainText } from './nouns/item.ts';

/** Marks that ordinary prose does not have by chance. Lists are not among them, since they read as well unformatted. */
const PLAIN_MARKS = [
  /^ {0,3}```/m,
  /^ {0,3}#{2,6} \S/m,
  /^\|? ?:?-{3,}:? ?\| ?:?-{3,}/m,
  /(?<![\w*])\*\*[^\s*][^*\n]{0,200}(?<!\s)\*\*(?![\w*])/,
  /\\\(.{1,200}\\\)|^\s*(?:\\\[|\$\$)|\$[^$\n]{0,200}\\[a-z]{2,}[^$\n]{0,200}\$/m,
];

export function isPlainlyMarkdown(blocks: readonly Block[]): boolean {
  const text = plainText(blocks);
  return PLAIN_MARKS.some((mark) => mark.test(text));
}
