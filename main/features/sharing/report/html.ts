import manifest from '../../../../package.json' with { type: 'json' };
import type { DrawnBlock, PlacedSection } from '../../../../shared/report.ts';
import { sumOf } from '../../../../shared/sums.ts';
import { fileStem, TABLE_FORMATS } from '../../../../shared/table-formats.ts';
import { fullTitle, type TextTable } from '../../../../shared/tables/result-table.ts';
import { arrange } from './arrange.ts';
import { drawCharts, escapeMarkup as escape } from './charts.ts';
import type { Report } from './report.ts';

/** A figure of more characters than this has words with it, and may be wrapped, so that no column runs off the page. */
const LONGEST_FIGURE = 24;

/** A summary of more characters than this is set smaller, to keep to its page. */
const LONG_SUMMARY = 3500;

const STYLE = `
body { max-width: 68rem; margin: 0 auto; padding: 32px; font: 0.875rem/1.5 Helvetica, Arial, sans-serif;
  background: #fff; color: #1f2328; overflow-wrap: break-word; }
h1, h2, strong, summary, thead th { font-weight: 600; }
h2 { margin: 48px 0 12px; padding-bottom: 4px; border-bottom: 1px solid #dfdcd6; font-size: 1.25rem; break-after: avoid; }
p { max-width: 88ch; }
h1 { margin: 0; }
.label, .byline, .again, .aside { color: #5a626c; }
.label { margin-right: 0.3em; }
.aside { font-style: italic; }
.byline { margin-top: 0; }
.caution { padding-left: 8px; border-left: 3px solid #b04a00; }
.summary .caution { font-weight: 600; }
.summary .finding + p:not(.finding) { padding-top: 6px; border-top: 1px solid #dfdcd6; }
details { border-bottom: 1px solid #dfdcd6; }
summary { padding: 6px 0; cursor: pointer; break-after: avoid; }
.appendix:has(:checked) details::details-content { content-visibility: visible; }
figure { margin: 24px 0 12px; overflow-x: auto; break-inside: avoid; }
figure > svg { max-width: 100%; height: auto; }
table { min-width: min(32rem, 100%); border-collapse: collapse; }
figcaption { max-width: 100ch; padding-bottom: 4px; break-after: avoid; }
th, td { padding: 5px 20px 5px 0; border-bottom: 1px solid #dfdcd6; text-align: left; vertical-align: top; }
tr { break-inside: avoid; }
tr > :last-child { padding-right: 0; }
thead th, .save { color: #5a626c; font-size: 0.75rem; }
tbody th { font-weight: 400; }
.number { font-variant-numeric: tabular-nums; text-align: right; }
td.number:not(.long), .interval { white-space: nowrap; }
td { white-space: pre-line; }
tbody:has(.again) tr:not(:has(.again), :first-child) > * { border-top: 2px solid #dfdcd6; }
.save { margin: 4px 0 0; }
.save a { margin-left: 8px; color: inherit; }
@page { margin: 12mm; @bottom-center { content: counter(page); font: 8pt Helvetica, Arial, sans-serif; color: #5a626c; } }
@media print {
  body { padding: 0; font-size: 8.5pt; line-height: 1.3; }
  .save, .appendix > p, .appendix:not(:has([open], :checked)), .appendix:not(:has(:checked)) details:not([open]) { display: none; }
  h1 { font-size: 15pt; }
  h2 { margin: 14px 0 6px; padding-bottom: 2px; font-size: 10.5pt; }
  p { max-width: none; margin: 0 0 4px; }
  .summary { break-after: page; }
  .appendix { break-before: page; }
  .summary { font-size: 9pt; }
  .summary.full { font-size: 8pt; line-height: 1.22; }
  .summary.full p { margin-bottom: 3px; }
  .summary.full figure > svg { max-width: 58%; }
  figure { margin: 8px 0 6px; }
  figure > svg { display: block; max-width: 70%; }
  figcaption { max-width: none; padding-bottom: 2px; font-size: 7.5pt; }
  figure { overflow: visible; }
  figure:has(tr:nth-child(12)) { break-inside: auto; }
  table { font-size: 7.5pt; }
  thead th { font-size: 7pt; }
  th, td { padding: 2px 8px 2px 0; }
  table:has(td:nth-child(n + 8)) td.number { white-space: normal; }
}
`;

function saveLinks(title: string, files: readonly { name: string; extension: string; content: string }[]): string {
  const links = files.map(({ name, extension, content }) => {
    const href = `data:application/octet-stream;base64,${Buffer.from(content).toString('base64')}`;
    return `<a download="${escape(fileStem(title))}.${extension}" href="${href}">${name}</a>`;
  });
  return `<p class="save">Save as ${links.join(' ')}</p>`;
}

const numbered = (label: string, title: string) => `${label && `<span class="label">${label}</span> `}${escape(title)}`;

function figureCell(text: string): string {
  const content = escape(text).replace(/\[[^[\]]{1,20}]/g, '<span class="interval">$&</span>');
  return `<td class="number${text.length > LONGEST_FIGURE ? ' long' : ''}">${content}</td>`;
}

function tableHtml({ title, header, rows, textColumns = 1 }: TextTable): string {
  const head = header.map(
    (text, column) => `<th scope="col"${column < textColumns ? '' : ' class="number"'}>${escape(text)}</th>`,
  );
  const body = rows.map(([name = '', ...cells], index) => {
    const again = name === rows[index - 1]?.[0] ? ' class="again"' : '';
    const rest = cells.map((text, at) => (at + 1 < textColumns ? `<td>${escape(text)}</td>` : figureCell(text)));
    return `<tr><th scope="row"${again}>${escape(name)}</th>${rest.join('')}</tr>`;
  });
  return `<table aria-label="${escape(title)}">\n<thead><tr>${head.join('')}</tr></thead>\n<tbody>${body.join('\n')}</tbody></table>`;
}

const UNDRAWN =
  '<p class="aside">Not drawn, to keep this report quick. Share &gt; Report and <code>report --all</code> can draw it.</p>';

function blockHtml(block: DrawnBlock, section: string, number: string): string {
  if (block.kind === 'paragraph') {
    const { role, lead, text, aside } = block;
    return `<p${role ? ` class="${role}"` : ''}>${lead ? `<strong>${escape(lead)}.</strong> ` : ''}${escape(text)}${aside ? ` <span class="aside">${escape(aside)}</span>` : ''}</p>`;
  }
  const name = `${section} ${block.title}`;
  const label = number && `${block.kind === 'table' ? 'Table' : 'Figure'} ${number}`;
  const caption = `<figcaption><strong>${numbered(label, fullTitle(block))}.</strong> ${escape(block.note ?? '')}</figcaption>`;
  if (block.kind === 'picture') {
    const { svg } = block;
    return `<figure>${caption}${svg ? svg + saveLinks(name, [{ name: 'SVG', extension: 'svg', content: svg }]) : UNDRAWN}</figure>`;
  }
  const files = TABLE_FORMATS.map((format) => ({ ...format, content: format.write(block) }));
  return `<figure>${caption}${tableHtml(block)}${saveLinks(name, files)}</figure>`;
}

/** Tables and figures are numbered within their section, so that a reader can cite one. */
function sectionHtml({ place, number, title, blocks }: PlacedSection<DrawnBlock>): string {
  const counts = { paragraph: 0, picture: 0, table: 0 };
  const content = blocks
    .map((block) => blockHtml(block, title, number && `${number}.${++counts[block.kind]}`))
    .join('\n');
  const isFull = sumOf(blocks, (block) => (block.kind === 'paragraph' ? block.text.length : 0)) > LONG_SUMMARY;
  if (place === 'Summary')
    return `<section class="summary${isFull ? ' full' : ''}" aria-label="Summary">${content}</section>`;
  if (place === 'Appendix') return `<details><summary>${numbered(number, title)}</summary>\n${content}\n</details>`;
  return `<section><h2>${numbered(number, title)}</h2>\n${content}\n</section>`;
}

const appendixHtml = (parts: string, isOpen: boolean) => `<section class="appendix"><h2>Appendix</h2>
<p>A part is printed only while it is open. <label><input type="checkbox"${isOpen ? ' checked' : ''}> Show and print them all</label></p>
${parts}
</section>`;

/** One file, which runs no script and fetches nothing. With `all`, the appendix is drawn whole, and shown. */
export async function reportHtml(
  { title, sections }: Pick<Report, 'title' | 'sections'>,
  all = false,
): Promise<string> {
  const drawn = await drawCharts(arrange(sections), all);
  const [body = '', appendix] = [false, true].map((inAppendix) =>
    drawn
      .filter(({ place }) => (place === 'Appendix') === inAppendix)
      .map(sectionHtml)
      .join('\n'),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(title)} · Juryroom report</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>${escape(title)}</h1>
<p class="byline">A report by Juryroom ${manifest.version}. Each finding has the number of the section that gives its table and figure.</p>
${body}
${appendix ? appendixHtml(appendix, all) : ''}
</main></body>
</html>
`;
}
