import type { Root } from 'mdast';
import { memo, type ReactNode } from 'react';
import type { Options } from 'react-markdown';
import temml from 'temml';
import 'temml/dist/Temml-Local.css';
import { maskFormulas, readFormula } from './formulas.ts';
import { keepEverything, UNREAD_SYNTAX } from './keep-everything.ts';
import { renderMarkdown } from './render.tsx';

/** A longer text would keep a rater waiting. */
const LONGEST_FORMATTED = 100_000;

/** Commands that can hide what they are given, or draw it over something else. */
const HIDING =
  /\\(?:[hv]?phantom|(?:text)?color|f?colorbox|label|[gex]?def|let|(?:re|provide)?(?:new)?command|(?:math)?[lrc]lap|raise(?:box)?|lower|m?kern|rule|toggle|mathchoice)(?![a-z])/i;

function draw(source: string, target: HTMLElement): void {
  const { latex, isDisplayed } = readFormula(source);
  target.textContent = source;
  if (HIDING.test(latex)) return;
  try {
    // A bare % would begin a comment, and \pmb sets a style in a way that the pages' policy forbids.
    const options = { displayMode: isDisplayed, throwOnError: true, macros: { '\\pmb': '\\boldsymbol' } };
    temml.render(latex.replace(/(?<!\\)%/g, '\\%'), target, { ...options, maxSize: [10, 100] });
  } catch {
    target.textContent = source;
  }
}

function Formula({ children }: { children?: ReactNode }) {
  const source = String(children);
  const className = readFormula(source).isDisplayed ? 'formula displayed' : 'formula';
  return <span className={className} title={source} ref={(target) => void (target && draw(source, target))} />;
}

function formatted(written: string): ReactNode {
  const masked = maskFormulas(written);
  const remarkPlugins: Options['remarkPlugins'] = [
    function keepingEverything() {
      const parsing: { settings?: unknown; micromarkExtensions?: unknown[] } = this.data();
      parsing.micromarkExtensions?.push({ disable: { null: UNREAD_SYNTAX } });
      return (root: Root) => keepEverything(root, masked);
    },
  ];
  try {
    const disallowedElements = ['a', 'img'];
    const options = { remarkPlugins, components: { data: Formula }, disallowedElements, unwrapDisallowed: true };
    return renderMarkdown(masked.text, options);
  } catch {
    // Nesting can be too deep for the parser, and the item must still be readable.
    return <p className="verbatim">{written}</p>;
  }
}

/** Text as models write it, with tables, code and formulas. */
export const Markdown = memo(({ text }: { text: string }) => (
  <div className="markdown" dir="auto">
    {text.length > LONGEST_FORMATTED ? <p className="verbatim">{text}</p> : formatted(text)}
  </div>
));
