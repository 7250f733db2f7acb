import type { ReactNode } from 'react';
import renderWith, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import './markdown.css';

const table: Components['table'] = ({ children }) => (
  <div className="markdown-table" tabIndex={0}>
    <table>{children}</table>
  </div>
);

/** What items and the manual share: GitHub's Markdown, with no raw HTML. It goes in an element of class "markdown". */
export const renderMarkdown = (text: string, { remarkPlugins, components, ...options }: Options): ReactNode =>
  renderWith({
    ...options,
    // "~5 to ~10" is no deletion.
    remarkPlugins: [[remarkGfm, { singleTilde: false }], ...(remarkPlugins ?? [])],
    components: { table, ...components },
    children: text,
  });
