/** Whether Help may show a file of the product: the README, the docs and the sample data. No name begins with a dot. */
export const isInManual = (path: string): boolean =>
  /^(?:README\.md|(?:docs|datasets)(?:\/[\w[][\w[\],.-]*)+)$/.test(path);

/** The name by which a link finds a heading, as on GitHub. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** A file, by its path from the product's root, and a heading in it or none. */
export interface ManualAddress {
  path: string;
  anchor: string;
}

/** Where a link on the page at `from` leads, or null if that is outside the product. */
export function followLink(from: string, href: string): ManualAddress | null {
  const url = URL.parse(href, `manual:/${from}`);
  if (url?.protocol !== 'manual:' || url.host !== '') return null;
  return { path: decodeURIComponent(url.pathname.slice(1)), anchor: decodeURIComponent(url.hash.slice(1)) };
}

/** The desktop app's menu opens Help by sending the window this event. A rater's page does not listen for it. */
export const OPEN_HELP_EVENT = 'open-help';
