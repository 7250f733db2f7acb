import {
  type Block,
  type Facets,
  type PairText,
  plainText,
  type ShownItem,
  type TranscriptLine,
} from '../nouns/item.ts';
import { writersOf } from '../nouns/pair.ts';
import { ownQuestions } from '../nouns/question.ts';

/** A shorter name may also be an ordinary word. */
const SHORTEST_PLAIN_NAME = 4;
/** Chinese and Japanese put no space between words, so their characters do not lengthen a name. */
const WORD_CHARACTER = String.raw`[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]`;
const isWordCharacter = (character: string) => new RegExp(WORD_CHARACTER, 'v').test(character);

/** Whether `found`, which spells `name` in some case and comes after `before`, is the name and not a word. */
function isMeantAsName(name: string, found: string, before: string): boolean {
  const couldBeWord = name.length < SHORTEST_PLAIN_NAME && /^\p{sc=Latin}+$/u.test(name) && /[aeiouy]/i.test(name);
  if (!couldBeWord) return true;
  if (found === found.toLowerCase()) return false;
  return found === name || found === found.toUpperCase() || /[\p{L},] ?$/u.test(before);
}

function patternOf(name: string): string {
  const start = isWordCharacter(name[0]!) ? `(?<!${WORD_CHARACTER})` : '';
  const end = isWordCharacter(name.at(-1)!) ? `(?!${WORD_CHARACTER})` : '';
  return `${start}(${RegExp.escape(name)})${end}`;
}

function nameReplacer(names: readonly string[], standInFor: (found: string) => string): (text: string) => string {
  // "openai/o3" calls itself "o3". A single letter or a number, as in model "A" or "12", is no name in a text.
  const sought = [...new Set(names.flatMap((name) => [name, name.split('/').at(-1)!]))]
    .filter((name) => name.length > 1 && (name.length >= SHORTEST_PLAIN_NAME || /\p{L}/u.test(name)))
    .sort((a, b) => b.length - a.length);
  if (sought.length === 0) return (text) => text;
  const anyName = new RegExp(sought.map(patternOf).join('|'), 'giv');
  return (text) =>
    text.replace(anyName, (found, ...groups: unknown[]) => {
      const at = Number(groups[sought.length]);
      const name = sought[groups.indexOf(found)]!;
      return isMeantAsName(name, found, text.slice(Math.max(at - 2, 0), at)) ? standInFor(found) : found;
    });
}

/** Families of models whose names a text seldom capitalises for any other reason. */
const KNOWN_FAMILY =
  /^(alpaca|bard|chatglm|chatgpt|claude|deepseek|dolly|falcon|gemini|gemma|glm|gpt|grok|guanaco|kimi|koala|llama|mistral|mixtral|olmo|palm|qwen|vicuna|wizardlm|zephyr)$/;
const CALLS_ITSELF_CHATGPT = /^((chat)?gpt-?\d|chatgpt|o\d)/;
const BEFORE_OWN_NAME = /(\b(I am|I['’]m|name is|name['’]s|call me) |(我是|我叫|作为) ?)[*_"“]*$/i;

/** The words of models' names, by which they go without host, version or size: "vicuna" for "lmsys/vicuna-13b". */
function wordsOfNames(names: readonly string[]): string[] {
  const words = names
    .map((name) => name.toLowerCase().split('/').at(-1)!)
    .flatMap((name) => [...(name.match(/[a-z]{3,}/g) ?? []), ...(CALLS_ITSELF_CHATGPT.test(name) ? ['chatgpt'] : [])]);
  return [...new Set(words)];
}

/**
 * Hides a capitalised word of a name, with any version after it, where a text introduces itself by it. Elsewhere it may
 * be an animal or a character, and is hidden only if `isNameAnywhere`.
 */
function familyReplacer(names: readonly string[], standIn: string, isNameAnywhere = (_word: string) => false) {
  const words = wordsOfNames(names).join('|');
  if (words === '') return (text: string) => text;
  const version = String.raw`[ \-]?v?\d+(?:\.\d+)*[bko]?`;
  const anyFamily = new RegExp(`(?<![a-z\\d])(${words})(?:${version}|[ \\-](?:${words}))*(?![a-z\\d])`, 'gi');
  return (text: string) =>
    text.replace(anyFamily, (found, word: string, at: number) => {
      if (word === word.toLowerCase()) return found;
      const before = text.slice(Math.max(at - 16, 0), at);
      const isIntroduced = BEFORE_OWN_NAME.test(before) || (/\bas $/i.test(before) && text[at + found.length] === ',');
      return isIntroduced || isNameAnywhere(word.toLowerCase()) ? standIn : found;
    });
}

/** A pair's texts lose a known family's name wherever it stands, unless the rest of the item speaks of it too. */
function familyReplacerForPair(blocks: readonly Block[], names: readonly string[], standIn: string) {
  const context = () => plainText(blocks.filter(({ kind }) => kind !== 'pair'));
  const isSubject = (word: string) => new RegExp(`\\b${word}`, 'i').test(context());
  return familyReplacer(names, standIn, (word) => KNOWN_FAMILY.test(word) && !isSubject(word));
}

function hideInBlock(given: Block, hide: (text: string) => string): Block {
  const block = given.heading ? { ...given, heading: hide(given.heading) } : given;
  const inLines = (lines: readonly TranscriptLine[]) =>
    lines.map(({ speaker, text }) => ({ ...(speaker && { speaker: hide(speaker) }), text: hide(text) }));
  const inText = (text: PairText) => (typeof text === 'string' ? hide(text) : inLines(text));
  switch (block.kind) {
    case 'prose':
      return { ...block, text: hide(block.text) };
    case 'transcript':
      return { ...block, lines: inLines(block.lines) };
    case 'pair':
      return { ...block, texts: [inText(block.texts[0]), inText(block.texts[1])] };
    case 'facts':
      return { ...block, facts: block.facts.map(({ label, value }) => ({ label: hide(label), value: hide(value) })) };
  }
}

/** An answer without its writer's name, by a stand-in that fits a person and a model alike. */
export const unsigned = (text: string, writer: string): string =>
  familyReplacer([writer], '[name]')(nameReplacer([writer], () => '[name]')(text));

/** A writer who is called by their part in a study has no name for a text to give away, and the word must stay readable. */
const PART_IN_A_STUDY =
  /^(humans?|person|people|expert|user|assistant|model|ai|llm|ours|base(line)?|reference|gold|original|chosen|rejected)$/i;

/** The names by which a pair's texts could give their writers away. */
export const namedWriters = (item: { facets: Facets }): string[] =>
  writersOf(item).flatMap((name) => (name === null || PART_IN_A_STUDY.test(name) ? [] : [name]));

/** An item's blocks, with neither writer's name in either text of a pair. */
export function withoutWriters({ blocks, facets = {} }: { blocks: Block[]; facets?: Facets }): Block[] {
  const names = namedWriters({ facets });
  if (names.length === 0) return blocks;
  const [hideName, hideFamily] = [nameReplacer(names, () => '[name]'), familyReplacerForPair(blocks, names, '[name]')];
  const hide = (text: string) => hideFamily(hideName(text));
  return blocks.map((block) => (block.kind === 'pair' ? hideInBlock(block, hide) : block));
}

/** Whether a label may be an option that `blinded` reworded. */
export const hasHiddenName = (label: string): boolean => /\[model \d+]/.test(label);

/** A case without gold, and without the judged models' names wherever it gives one, as a reply that introduces its author does. */
export function blinded({ blocks, questions }: ShownItem, names: readonly string[]): ShownItem {
  const met: string[] = [];
  const numbered = nameReplacer(
    names,
    (found) => `[model ${met.indexOf(found.toLowerCase()) + 1 || met.push(found.toLowerCase())}]`,
  );
  const asked = Object.entries(questions).map(
    ([id, { prompt, options }]) =>
      [id, { prompt: prompt && numbered(prompt), options: options?.map(numbered) }] as const,
  );
  // A question about models must still tell them apart, and match them to the text. The numbers hold for one case.
  const hideName = met.length > 0 ? numbered : nameReplacer(names, () => '[a model]');
  const [inPair, elsewhere] = [familyReplacerForPair(blocks, names, '[a model]'), familyReplacer(names, '[a model]')];
  const hideIn = (block: Block) =>
    hideInBlock(block, (text) => (block.kind === 'pair' ? inPair : elsewhere)(hideName(text)));
  return { blocks: blocks.map(hideIn), questions: ownQuestions(asked) };
}
