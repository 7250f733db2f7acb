import type { Block } from '../nouns/item.ts';

/** A shorter name is too likely to be an ordinary word. */
const SHORTEST_NAME = 4;

/** Replaces the judged models' names wherever the text itself gives one, as a reply that introduces its author does. */
export function withoutNames(blocks: readonly Block[], names: readonly string[]): Block[] {
  const patterns = names
    .filter(({ length }) => length >= SHORTEST_NAME)
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (patterns.length === 0) return [...blocks];
  const anyName = new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  const hide = (text: string) => text.replace(anyName, '[a model]');
  return blocks.map((block) => {
    switch (block.kind) {
      case 'prose':
        return { ...block, text: hide(block.text) };
      case 'transcript':
        return {
          ...block,
          lines: block.lines.map(({ speaker, text }) => ({ speaker: speaker && hide(speaker), text: hide(text) })),
        };
      case 'facts':
        return { ...block, facts: block.facts.map(({ label, value }) => ({ label, value: hide(value) })) };
    }
  });
}
