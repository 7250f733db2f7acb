import { isPlainlyMarkdown } from '../../../shared/markdown.ts';
import type { ItemContent } from '../../../shared/nouns/item.ts';
import { oncePer } from '../../../shared/once.ts';
import { quoted } from '../../../shared/text.ts';
import type { DraftSet } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

/** Enough to tell what a file is like, and too few to slow a large import. */
const ITEMS_LOOKED_AT = 1000;

const looksLeft = oncePer<FilePlan, { count: number }>(() => ({ count: ITEMS_LOOKED_AT }));

export function askForMarkdown(plan: FilePlan, set: DraftSet): void {
  if (!plan.settings.markdown || set.content.markdown) return;
  set.content.markdown = true;
  plan.draft.noteSetChanged(plan, set);
}

export function offerMarkdown(plan: FilePlan, set: DraftSet, { key, blocks }: ItemContent): void {
  const left = looksLeft(plan);
  if (set.content.markdown || left.count-- <= 0 || !isPlainlyMarkdown(blocks)) return;
  left.count = 0;
  plan.warn(`some text is Markdown or LaTeX, as in ${quoted(key)}. To show it formatted, add --markdown.`);
}
