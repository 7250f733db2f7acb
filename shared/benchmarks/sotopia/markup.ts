import type { SeatIndex } from './dimensions.ts';

const TAG = /<(\/?)([a-z_]+)((?:\s[^<>]*)?)>/gi;
const VIEWER = /\bviewer\s*=\s*\\?["']?([\w-]*)/i;
const PLAIN_TAGS = new Set(['p', 'root', 'extra_info', 'strategy_hint', 'clarification_hint']);

/**
 * A scenario or goal without its tags, and without the parts that a `viewer` attribute keeps from this reader. A
 * restricted part that is never closed runs to the end, so that a typing slip hides too much and not too little.
 */
export function textFor(reader: SeatIndex | 'rater', marked: string): string {
  const open: { name: string; hides: boolean }[] = [];
  let text = '';
  let from = 0;
  const takeUpTo = (end: number) => {
    if (open.some(({ hides }) => hides)) return;
    const piece = marked.slice(from, end);
    text += /[^\s(]$/.test(text) && /^[A-Za-z]/.test(piece) ? ` ${piece}` : piece;
  };
  for (const tag of marked.matchAll(TAG)) {
    const name = tag[2]!.toLowerCase();
    const viewer = VIEWER.exec(tag[3]!)?.[1];
    const opener = open.findLastIndex((each) => each.name === name);
    if (!PLAIN_TAGS.has(name) && viewer === undefined && opener < 0) continue;
    takeUpTo(tag.index);
    from = tag.index + tag[0].length;
    if (!tag[1]) open.push({ name, hides: viewer !== undefined && reader !== 'rater' && viewer !== `agent_${reader}` });
    else if (opener >= 0) open.splice(opener, 1);
  }
  takeUpTo(marked.length);
  return text.trim();
}
