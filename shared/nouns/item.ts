import { z } from 'zod';
import { compareNaturally } from '../text.ts';
import { ownQuestion, type OwnQuestion, type OwnQuestions, type Question } from './question.ts';

const heading = z.string().optional();

/** A line with no speaker is narration. */
export const TranscriptLine = z.object({ speaker: z.string().optional(), text: z.string() });
export type TranscriptLine = z.infer<typeof TranscriptLine>;

/** One of a pair's texts: prose, or a conversation. */
const PairText = z.union([z.string(), z.array(TranscriptLine)]);
export type PairText = z.infer<typeof PairText>;

/** What a pair's texts are called, by the place where they are shown. */
export const TEXT_NAMES = ['Text A', 'Text B'] as const;

/** What a rater reads. */
export const Block = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('prose'), heading, text: z.string() }),
  z.object({ kind: z.literal('transcript'), heading, lines: z.array(TranscriptLine) }),
  z.object({ kind: z.literal('facts'), heading, facts: z.array(z.object({ label: z.string(), value: z.string() })) }),
  z.object({ kind: z.literal('pair'), heading, texts: z.tuple([PairText, PairText]) }),
]);
export type Block = z.infer<typeof Block>;

export const Blocks = z.array(Block);
export const Facets = z.record(z.string(), z.string());
export type Facets = z.infer<typeof Facets>;

export interface ItemContent {
  /** The id that the owner's files use; unique within a set. */
  key: string;
  blocks: Block[];
  questions: OwnQuestions;
  facets: Facets;
  cluster: string | null;
  family: string | null;
}

/** An item without its text: all that sampling and scoring need. Only its wording and options may reach a rater. */
export type ItemFacts = Omit<ItemContent, 'blocks'>;
export type ShownItem = Pick<ItemContent, 'blocks' | 'questions'>;
/** As it comes from a source that asks one question, and does not name it. */
export type OneQuestionItem = Omit<ItemContent, 'questions'> & Partial<OwnQuestion>;

export type Item = ItemContent & { id: number; setId: number };
export type ItemHead = Omit<Item, 'blocks'>;

/** Whether one who answered a question on `a` would have seen something else on `b`. */
export function looksDifferentOn(a: ShownItem, b: ShownItem, question: string): boolean {
  const [one, other] = [a, b].map((item) => [
    Blocks.parse(item.blocks),
    { ...ownQuestion(item, question), gold: null },
  ]);
  return JSON.stringify(one) !== JSON.stringify(other);
}

const BUILT_IN_FACETS = ['cluster', 'family', 'gold'] as const;

/** `gold` is there where just one question is in view. */
export type Faceted = Pick<ItemFacts, 'facets' | 'cluster' | 'family'> & { gold?: string | null };

/** Keeps what has this value of this facet. */
export const FacetFilter = z.object({ facet: z.string(), value: z.string() });

/** Cluster, family and gold can be used wherever a facet can. */
export function facetValue(item: Faceted, facet: string): string | null {
  if (Object.hasOwn(item.facets, facet)) return item.facets[facet] ?? null;
  const builtIn = BUILT_IN_FACETS.find((name) => name === facet);
  return (builtIn && item[builtIn]) ?? null;
}

/** The members that have each value of the facet, in its order. Those without the facet are in no part. */
export function splitByFacet<Member>(members: readonly Member[], facet: string, itemOf: (member: Member) => Faceted) {
  return [...Map.groupBy(members, (member) => facetValue(itemOf(member), facet))]
    .flatMap(([value, own]) => (value === null ? [] : [{ value, members: own }]))
    .sort((a, b) => compareFacetValues(a.value, b.value));
}

/** Makes gold a facet: `gold` if only one of the questions has any, and otherwise `gold:NAME` for each. */
export function withGoldFacets(questions: readonly Question[], heads: readonly ItemHead[]): (ItemHead & Faceted)[] {
  const graded = questions.filter(({ id }) => heads.some((head) => ownQuestion(head, id).gold !== null));
  return heads.map((head) => {
    const golds = graded.map(({ id, name }) => [`gold:${name}`, ownQuestion(head, id).gold] as const);
    if (graded.length < 2) return { ...head, gold: golds[0]?.[1] };
    const given = golds.flatMap(([facet, gold]) => (gold === null ? [] : [[facet, gold] as const]));
    return { ...head, facets: { ...head.facets, ...Object.fromEntries(given) } };
  });
}

/** Every facet that these items have, with the number of items for each value. */
export function countFacets(items: readonly Faceted[]): Map<string, Map<string, number>> {
  const facets = new Map<string, Map<string, number>>();
  function count(name: string, value: string, more: number): void {
    const counts = facets.get(name) ?? facets.set(name, new Map()).get(name)!;
    counts.set(value, (counts.get(value) ?? 0) + more);
  }
  // Items with the same facets share one object.
  for (const [own, { length }] of Map.groupBy(items, (item) => item.facets))
    for (const [name, value] of Object.entries(own)) count(name, value, length);
  for (const name of BUILT_IN_FACETS) {
    for (const item of items) {
      const value = item[name];
      if (typeof value === 'string' && !Object.hasOwn(item.facets, name)) count(name, value, 1);
    }
  }
  return facets;
}

const linesText = (lines: readonly TranscriptLine[]) =>
  lines.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)).join('\n');

export const pairText = (text: PairText): string => (typeof text === 'string' ? text : linesText(text));

function blockText(block: Block): string {
  switch (block.kind) {
    case 'prose':
      return block.text;
    case 'transcript':
      return linesText(block.lines);
    case 'facts':
      return block.facts.map(({ label, value }) => `${label}: ${value}`).join('\n');
    case 'pair':
      // Each text is closed, so that its own headings and lists are not taken for the other's, or for the question.
      return TEXT_NAMES.map((name, at) => `[${name}]\n${pairText(block.texts[at]!)}\n[End of ${name}]`).join('\n\n');
  }
}

/** The same words as a rater reads, without the layout. */
export function plainText(blocks: readonly Block[]): string {
  return blocks.map((block) => (block.heading ? `${block.heading}\n` : '') + blockText(block)).join('\n\n');
}

const LEVELS = ['default', 'low', 'medium', 'high'];

function levelOf(value: string): number {
  const level = LEVELS.indexOf(value.toLowerCase());
  return level < 0 ? LEVELS.length : level;
}

/** Low, medium and high read badly in alphabetical order. */
export const compareFacetValues = (a: string, b: string): number => levelOf(a) - levelOf(b) || compareNaturally(a, b);

/** A facet with more values than this can filter items, but its parts are too many and too small to set side by side. */
export const MOST_VALUES_COMPARED = 200;
