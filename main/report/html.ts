import type { ReportBlock, ReportSection } from '../../shared/report.ts';
import type { Report } from './report.ts';

const STYLE = `
:root { color-scheme: light dark; --muted: light-dark(#5a626c, #9ba3ae); --line: light-dark(#dfdcd6, #30353d); }
body { max-width: 72rem; margin: 0 auto; padding: 32px; font: 0.875rem/1.5 system-ui, sans-serif;
  background: light-dark(#fbfaf8, #16181c); color: light-dark(#1f2328, #e4e6ea); overflow-wrap: break-word; }
h1, h2, caption, thead th { font-weight: 600; }
h2 { margin: 48px 0 12px; font-size: 1.25rem; break-after: avoid; }
p { max-width: 88ch; }
a { color: light-dark(#006ba8, #56b4e9); }
.frame { margin: 24px 0 12px; overflow-x: auto; }
table { min-width: min(32rem, 100%); border-collapse: collapse; }
caption { padding-bottom: 4px; text-align: left; }
th, td { padding: 5px 20px 5px 0; border-bottom: 1px solid var(--line); text-align: left; }
tr { break-inside: avoid; }
tr > :last-child { padding-right: 0; }
thead th { color: var(--muted); font-size: 0.75rem; }
tbody th { font-weight: 400; }
.number { font-variant-numeric: tabular-nums; text-align: right; }
td.number { white-space: nowrap; }
@media print { :root { color-scheme: light; } body { padding: 0; background: none; font-size: 8.5pt; } nav { display: none; } }
`;

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function tableHtml({ title, header, rows, textColumns = 1 }: Extract<ReportBlock, { kind: 'table' }>): string {
  const cell = (tag: string, scope: string, text: string, column: number) =>
    `<${tag}${scope && ` scope="${scope}"`}${column < textColumns ? '' : ' class="number"'}>${escape(text)}</${tag}>`;
  const head = header.map((text, column) => cell('th', 'col', text, column)).join('');
  const body = rows.map((cells) => {
    const row = cells.map((text, column) => (column === 0 ? cell('th', 'row', text, 0) : cell('td', '', text, column)));
    return `<tr>${row.join('')}</tr>`;
  });
  return `<div class="frame"><table><caption>${escape(title)}</caption>
<thead><tr>${head}</tr></thead>
<tbody>${body.join('\n')}</tbody></table></div>`;
}

/** A chart's figures are all in the table beside it. */
function blockHtml(block: ReportBlock): string[] {
  if (block.kind === 'chart') return [];
  return [block.kind === 'table' ? tableHtml(block) : `<p>${escape(block.text)}</p>`];
}

function sectionHtml({ title, blocks }: ReportSection, index: number): string {
  return [`<section><h2 id="part-${index}">${escape(title)}</h2>`, ...blocks.flatMap(blockHtml), '</section>'].join(
    '\n',
  );
}

/** One file, which runs no script and fetches nothing. */
export function reportHtml({ title, sections }: Report): string {
  const contents = sections.map((section, index) => `<li><a href="#part-${index}">${escape(section.title)}</a></li>`);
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
<nav aria-label="Contents"><ol>${contents.join('')}</ol></nav>
${sections.map(sectionHtml).join('\n')}
</main></body>
</html>
`;
}
