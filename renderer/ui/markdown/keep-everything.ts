import { common, createLowlight } from 'lowlight';
import type { Code, Link, Nodes, Root, RootContent, Text } from 'mdast';
import { type Masked, readFormula } from './formulas.ts';

/** Markdown that would hide what it holds, or fetch it, is not read as Markdown, and so stays as it was written. */
export const UNREAD_SYNTAX = [
  'htmlFlow',
  'htmlText',
  'characterReference',
  'definition',
  'gfmFootnoteDefinition',
  'gfmFootnoteCall',
  'gfmPotentialFootnoteCall',
  'tasklistCheck',
];

const lowlight = createLowlight(common);

const words = (value: string): Text => ({ type: 'text', value });

/** Models break lines on purpose, as in a poem or an address. */
const withLineBreaks = (value: string): RootContent[] =>
  value.split('\n').flatMap((line, at): RootContent[] => (at === 0 ? [words(line)] : [{ type: 'break' }, words(line)]));

/** A tree in which everything that was written can be read, and nothing is an image or a live link. */
export function keepEverything(root: Root, { text, split }: Masked): void {
  const unmasked = (part: string) => split(part).join('');
  const sourceOf = ({ position }: Nodes) => text.slice(position?.start.offset ?? 0, position?.end.offset ?? 0);

  const withFormulas = (value: string): RootContent[] =>
    split(value).flatMap((part, at, parts) => {
      if (at % 2 === 1) return [{ ...words(part), data: { hName: 'data' } }];
      const startsLine = at > 0 && readFormula(parts[at - 1]!).isDisplayed;
      return withLineBreaks(startsLine ? part.trimStart() : part);
    });

  function link(node: Link): RootContent[] {
    const source = sourceOf(node);
    if (!source.startsWith('[')) return source === '' ? node.children : [words(unmasked(source))];
    // Code that is not marked as such, like a[i](x), has the shape of a link.
    if (!/^(?:\w+:|www\.)/.test(node.url)) return withFormulas(source);
    const target = unmasked([node.url, node.title && `"${node.title}"`].filter(Boolean).join(' '));
    return [...node.children, { ...words(` (${target})`), data: { hName: 'small' } }];
  }

  function code(node: Code): RootContent[] {
    const value = unmasked(node.value);
    const isKnown = node.lang && lowlight.registered(node.lang);
    const data = isKnown
      ? { hChildren: lowlight.highlight(node.lang!, value).children.filter((each) => each.type !== 'doctype') }
      : {};
    const title = unmasked([node.lang, node.meta].filter(Boolean).join(' '));
    const caption = { ...words(title), data: { hName: 'small', hProperties: { className: ['code-title'] } } };
    return [...(title ? [caption] : []), { ...node, value, data }];
  }

  /** As in 2*3*4 or __init__, where the marks are part of the text. */
  function isNoEmphasis(node: Nodes): boolean {
    const { start, end } = node.position ?? {};
    const around = `${text[(start?.offset ?? 0) - 1] ?? ''}${text[end?.offset ?? text.length] ?? ''}`;
    return /^[\w)][\w(]$/.test(around) || /^__\w+__$/.test(sourceOf(node));
  }

  function rewritten(node: RootContent): RootContent[] {
    if ((node.type === 'emphasis' || node.type === 'strong') && isNoEmphasis(node)) return withFormulas(sourceOf(node));
    rewriteChildren(node);
    switch (node.type) {
      case 'text':
        return withFormulas(node.value);
      case 'inlineCode':
        return [{ ...node, value: unmasked(node.value) }];
      case 'code':
        return code(node);
      case 'link':
        return link(node);
      case 'image':
        return [words(unmasked(sourceOf(node)))];
      case 'heading':
        // The page's own outline is no place for an item's headings.
        return [{ ...node, data: { hName: 'p', hProperties: { dataHeading: node.depth } } }];
      case 'listItem': {
        // A list would number itself, and hide a miscount.
        const [number] = /^\d+/.exec(sourceOf(node)) ?? [];
        return [number ? { ...node, data: { hProperties: { value: number } } } : node];
      }
      case 'table': {
        // Cells beyond the header's would be dropped.
        const width = Math.max(...node.children.map(({ children }) => children.length));
        return [{ ...node, align: Array.from({ length: width }, (_, column) => node.align?.[column] ?? null) }];
      }
      default:
        return [node];
    }
  }

  function rewriteChildren(node: Nodes): void {
    if ('children' in node) Object.assign(node, { children: node.children.flatMap(rewritten) });
  }
  rewriteChildren(root);
}
