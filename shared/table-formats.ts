import { sumOf } from './sums.ts';
import { guardFormula } from './tables/own-export.ts';
import { fullTitle, type TextTable } from './tables/result-table.ts';
import { oneLine } from './text.ts';

function csv({ header, rows }: TextTable): string {
  // A figure's typographic minus would make it text in a spreadsheet.
  const field = (text: string) => `"${guardFormula(text.replace(/−(?=\d)/g, '-')).replaceAll('"', '""')}"`;
  return `\uFEFF${[header, ...rows].map((cells) => `${cells.map(field).join(',')}\n`).join('')}`;
}

function markdown({ header, rows, textColumns = 1 }: TextTable): string {
  const cell = (text: string) => oneLine(text).replace(/[\\`*_|<>&~!]|\](?=[(:[])/g, '\\$&');
  const line = (cells: readonly string[]) => `| ${cells.join(' | ')} |\n`;
  const rule = header.map((_, column) => (column < textColumns ? '---' : '---:'));
  return line(header.map(cell)) + line(rule) + rows.map((cells) => line(cells.map(cell))).join('');
}

const LATEX_FOR = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  ['−', '$-$'],
  ['×', '$\\times$'],
  ['±', '$\\pm$'],
  ['ε', '$\\varepsilon$'],
  ['≥', '$\\geq$'],
  ['≤', '$\\leq$'],
  // After `\\`, a bracket or a star would be read as its argument.
  ['[', '{[}'],
  ['*', '{*}'],
]);

/** About as many characters as a page is wide. */
const LATEX_LINE = 75;

function latex(table: TextTable): string {
  const { note, header, rows, textColumns = 1 } = table;
  const widthOf = (column: number) =>
    rows.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), header[column]!.length) + 2;
  const isWide = sumOf([...header.keys()], widthOf) > LATEX_LINE;
  const cell = (text: string) =>
    oneLine(text).replace(/[\\~^<>|−×±ε≥≤[*#$%&_{}]/g, (mark) => LATEX_FOR.get(mark) ?? `\\${mark}`);
  const line = (cells: readonly string[]) => `    ${cells.map(cell).join(' & ')} \\\\`;
  return [
    `% Needs \\usepackage{booktabs${isWide ? ',graphicx' : ''}}`,
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${cell(note ? `${fullTitle(table)}. ${note}` : fullTitle(table))}}`,
    ...(isWide ? ['  \\resizebox{\\linewidth}{!}{%'] : []),
    `  \\begin{tabular}{${header.map((_, column) => (column < textColumns ? 'l' : 'r')).join('')}}`,
    '    \\toprule',
    line(header),
    '    \\midrule',
    ...rows.map(line),
    '    \\bottomrule',
    `  \\end{tabular}${isWide ? '}' : ''}`,
    '\\end{table}',
    '',
  ].join('\n');
}

/** The forms in which a table of the report can go into a paper. */
export const TABLE_FORMATS = [
  { name: 'CSV', extension: 'csv', write: csv },
  { name: 'Markdown', extension: 'md', write: markdown },
  { name: 'LaTeX', extension: 'tex', write: latex },
] as const;

/** A title as the stem of a file name. */
export const fileStem = (title: string): string =>
  Array.from(
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, ''),
  )
    .slice(0, 60)
    .join('') || 'figure';
