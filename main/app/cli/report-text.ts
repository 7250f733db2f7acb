import stringWidth from 'string-width';
import { type PlacedSection, type PrintedBlock, printedBlocks, sentences } from '../../../shared/report.ts';
import type { TextTable } from '../../../shared/tables/result-table.ts';
import { oneLine } from '../../../shared/text.ts';
import { formatTable } from './output.ts';

const wrapped = (text: string) => oneLine(text).replace(/(?=.{101})(.{1,100}) /gy, '$1\n');

/** The columns that do not fit in `width` go on below, beside the rows' names again. */
function tableTexts(table: TextTable, width: number): string[] {
  const { header, rows, textColumns = 1 } = table;
  const widths = header.map((title, column) =>
    rows.reduce((most, cells) => Math.max(most, stringWidth(cells[column] ?? '')), stringWidth(title)),
  );
  const widthOf = (columns: number[]) => columns.reduce((sum, column) => sum + widths[column]! + 2, -2);
  const names = [...header.keys()].slice(0, textColumns);
  // Long conditions would leave no room for figures.
  const repeated = widthOf(names) > width / 2 ? [0] : names;
  const groups = [[...names]];
  for (let column = textColumns; column < header.length; column++) {
    const last = groups.at(-1)!;
    if (last.length > 1 && widthOf([...last, column]) > width) groups.push([...repeated, column]);
    else last.push(column);
  }
  return groups.map((columns) => {
    const pick = (cells: readonly string[]) => columns.map((column) => cells[column] ?? '');
    return formatTable(pick(header), rows.map(pick), columns.filter((column) => column < textColumns).length);
  });
}

function blockText(block: PrintedBlock, width: number): string[] {
  if (block.kind === 'chart') return [];
  if (block.kind === 'paragraph') return [wrapped(sentences(block.lead && `${block.lead}.`, block.text, block.aside))];
  return [
    `${oneLine(block.title)}\n${tableTexts(block, width).join('\n\n')}`,
    ...(block.note ? [wrapped(block.note)] : []),
  ];
}

type Section = Pick<PlacedSection, 'title' | 'blocks'> & { number?: string };

/** For a terminal. A chart's figures are all in the table beside it. */
export function reportText(sections: readonly Section[], width = Infinity): string {
  return sections
    .map(({ number, title, blocks }) => {
      const heading = oneLine(number ? `${number}. ${title}` : title);
      const texts = printedBlocks(blocks).flatMap((block) => blockText(block, width));
      return [`${heading}\n${'='.repeat(heading.length)}`, ...texts].join('\n\n');
    })
    .join('\n\n\n');
}
