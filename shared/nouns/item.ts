import { z } from 'zod';
import { compareNaturally } from '../text.ts';

const heading = z.string().optional();

/** A line with no speaker is narration. */
export const TranscriptLine = z.object({ speaker: z.string().optional(), text: z.string() });
export type TranscriptLine = z.infer<typeof TranscriptLine>;

/** What a rater reads. */
export const Block = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('prose'), heading, text: z.string() }),
  z.object({ kind: z.literal('transcript'), heading, lines: z.array(TranscriptLine) }),
  z.object({ kind: z.literal('facts'), heading, facts: z.array(z.object({ label: z.string(), value: z.string() })) }),
]);
export type Block = z.infer<typeof Block>;

export const Blocks = z.array(Block);
export const Facets = z.record(z.string(), z.string());
export type Facets = z.infer<typeof Facets>;

/** An item without its text: all that sampling and scoring need. None of it but `options` may reach a rater. */
export interface ItemFacts {
  /** The id that the owner's files use; unique within a set. */
  key: string;
  /** The item's own options for its set's first question. */
  options: string[] | null;
  /** The text of the right option of the first question. */
  gold: string | null;
  facets: Facets;
  cluster: string | null;
  family: string | null;
}

export interface ItemContent extends ItemFacts {
  blocks: Block[];
  /** The item's own wording of its set's first question. */
  prompt: string | null;
}

interface StoredIds {
  id: number;
  setId: number;
}

export type Item = ItemContent & StoredIds;
export type ItemHead = ItemFacts & StoredIds;

const BUILT_IN_FACETS = ['cluster', 'family', 'gold'] as const;

/** Cluster, family and gold can be used wherever a facet can. */
export function facetValue(item: ItemFacts, facet: string): string | null {
  if (Object.hasOwn(item.facets, facet)) return item.facets[facet] ?? null;
  const builtIn = BUILT_IN_FACETS.find((name) => name === facet);
  return builtIn ? item[builtIn] : null;
}

/** Every facet that these items have, with the number of items for each value. */
export function countFacets(items: readonly ItemFacts[]): Map<string, Map<string, number>> {
  const names = new Set([...items.flatMap((item) => Object.keys(item.facets)), ...BUILT_IN_FACETS]);
  const facets = new Map<string, Map<string, number>>();
  for (const name of names) {
    const counts = new Map<string, number>();
    for (const item of items) {
      const value = facetValue(item, name);
      if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    if (counts.size > 0) facets.set(name, counts);
  }
  return facets;
}

function blockText(block: Block): string {
  switch (block.kind) {
    case 'prose':
      return block.text;
    case 'transcript':
      return block.lines.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)).join('\n');
    case 'facts':
      return block.facts.map(({ label, value }) => `${label}: ${value}`).join('\n');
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
