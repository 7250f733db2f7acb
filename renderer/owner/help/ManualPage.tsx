import { memo, type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Components } from 'react-markdown';
import { anchorOf, followLink, isInManual, type ManualAddress } from '../../../shared/manual.ts';
import { hrefToManual } from '../../api/manual.ts';
import { renderMarkdown } from '../../ui/markdown/render.tsx';
import { keepPlace, useHelp, visit } from './help-store.ts';

/** A link to a page opens it here, and one to a sample file saves it. Any other is text, since the app is offline. */
function ManualLink({ from, href = '', children }: { from: string; href?: string; children: ReactNode }) {
  const target = followLink(from, href);
  if (!target) return children === href ? href : [children, ` (${href})`];
  const { path } = target;
  if (!isInManual(path) || !/\.\w+$/.test(path)) return children;
  const open = (event: MouseEvent) => {
    event.preventDefault();
    visit(target);
  };
  return (
    <a href={hrefToManual(path)} {...(path.endsWith('.md') ? { onClick: open } : { download: path.split('/').at(-1) })}>
      {children}
    </a>
  );
}

const componentsFor = (path: string): Components => ({
  // The screen beside it has the window's first heading.
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  a: ({ href, children }) => (
    <ManualLink from={path} href={href}>
      {children}
    </ManualLink>
  ),
  img({ src = '', alt }) {
    const picture = followLink(path, src);
    return picture ? <img src={hrefToManual(picture.path)} alt={alt} /> : alt;
  },
});

export const ManualPage = memo(({ path, anchor, text }: ManualAddress & { text: string }) => {
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const headings = Array.from(page.current!.querySelectorAll('h2, h3, h4'));
    page.current!.focus();
    const top = useHelp.getState().visited.at(-1)?.scrollTop;
    if (top === undefined) headings.find(({ textContent }) => anchorOf(textContent) === anchor)?.scrollIntoView();
    else page.current!.scrollTo({ top });
  }, [anchor]);
  return (
    <div ref={page} className="markdown" tabIndex={0} onScrollEnd={(event) => keepPlace(event.currentTarget.scrollTop)}>
      {renderMarkdown(text, { components: componentsFor(path) })}
    </div>
  );
});
