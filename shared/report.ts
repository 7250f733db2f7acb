import type { PlotOptions } from '@observablehq/plot';
import type { Finding } from './finding.ts';
import { cellText, type ResultTable, type TextTable } from './tables/result-table.ts';

export interface Paragraph {
  kind: 'paragraph';
  text: string;
  /** A run-in heading. */
  lead?: string;
  /** Follows the text, and is set apart from it. */
  aside?: string;
  /** A finding opens a result, and a caution limits it. */
  role?: 'finding' | 'caution';
}

export interface ChartBlock<Link = never> {
  kind: 'chart';
  title: string;
  /** As for a table. */
  subject?: string;
  /** How to read it. */
  lead?: string;
  legend?: (readonly [text: string, colour: string])[];
  /** A screen gives `open`, so that the marks open what stands behind them. */
  options(width: number, open?: (link: Link) => void): PlotOptions;
}

/** One click away on a screen, and in full in print. */
interface Fold<Link> {
  kind: 'fold';
  title: string;
  /** Its name in a page's address, if not the title. */
  id?: string;
  blocks: ReportBlock<Link>[];
}

/**
 * A result is built once, as a list of these, for the screen, the terminal and the report: the finding, the chart, the
 * table, the method, and then folds of further analyses. `Link` names what stands behind a figure.
 */
export type ReportBlock<Link = unknown> = Paragraph | ResultTable<Link> | ChartBlock<Link> | Fold<Link>;

type Texts = readonly (string | false | null | undefined)[];

/** The texts that are not empty, as one. */
export const sentences = (...texts: Texts): string => texts.filter(Boolean).join(' ');

export const paragraph = (text: string, role?: Paragraph['role']): Paragraph => ({ kind: 'paragraph', text, role });

const eachAs =
  (role?: Paragraph['role']) =>
  (...texts: Texts): Paragraph[] =>
    texts.flatMap((text) => (text ? [paragraph(text, role)] : []));

/** These three leave out the empty texts. */
export const paragraphs = eachAs();
export const findings = eachAs('finding');
export const cautions = eachAs('caution');

export const fold = <Link>(title: string, blocks: ReportBlock<Link>[], id?: string): ReportBlock<Link> => ({
  kind: 'fold',
  title,
  id,
  blocks,
});

export const METHOD = 'How this is computed';

export const method = (...texts: Texts): ReportBlock<never> => fold(METHOD, paragraphs(...texts));

/** The texts that `method` was given. */
export const methodOf = (blocks: readonly ReportBlock[]): string[] =>
  blocks
    .flatMap((block) => (block.kind === 'fold' && block.title === METHOD ? block.blocks : []))
    .flatMap((block) => (block.kind === 'paragraph' ? block.text : []));

export const SIMULATED_ROWS = 'Rows with simulated players come from a seeded simulation, and are not a result.';

export const SIMULATED =
  'Simulated raters: these figures come from a seeded simulation, not from people, and are not a result.';

export const hasContent = (block: ReportBlock): boolean =>
  block.kind === 'fold' ? block.blocks.some(hasContent) : block.kind !== 'table' || block.rows.length > 0;

/** A table or a chart can be saved by itself, so each says in its title that it is interim. */
export function markedIfInterim(blocks: ReportBlock[], result: { interim?: string }): ReportBlock[] {
  if (!result.interim) return blocks;
  return blocks.map((block) => {
    if (block.kind === 'fold') return { ...block, blocks: markedIfInterim(block.blocks, result) };
    return block.kind === 'paragraph' ? block : { ...block, title: `${block.title} (interim)` };
  });
}

export type PrintedBlock = Paragraph | ChartBlock<unknown> | TextTable;

function unfolded({ title, blocks }: Fold<unknown>): PrintedBlock[] {
  const [first, ...rest] = printedBlocks(blocks);
  // Tables and charts have titles of their own.
  return first ? [first.kind === 'paragraph' ? { lead: title, ...first } : first, ...rest] : [];
}

/** For all but a results screen: each fold open, and each table as text. One without rows is left out. */
export const printedBlocks = (blocks: readonly ReportBlock[]): PrintedBlock[] =>
  blocks.filter(hasContent).flatMap((block): PrintedBlock[] => {
    if (block.kind === 'fold') return unfolded(block);
    if (block.kind !== 'table') return [block];
    return [{ ...block, rows: block.rows.map((cells) => cells.map(cellText)) }];
  });

export interface ReportSection {
  title: string;
  blocks: ReportBlock[];
  /** What it comes to, as Results > Summary has it. A section without any goes in the appendix, unless it names a place. */
  findings?: Finding[];
  /** The cautions of a section of the methods are about the whole study, and open the summary. */
  place?: 'Results' | 'Methods';
}

/** A section where the reader meets it. Those of the summary and the methods have an empty number. */
export interface PlacedSection<Block = ReportBlock> {
  place: 'Summary' | 'Results' | 'Methods' | 'Appendix';
  number: string;
  title: string;
  blocks: Block[];
}

/** A chart as SVG. That is null where the appendix had too many to draw unasked. */
type Picture = Pick<TextTable, 'title' | 'subject' | 'note'> & { kind: 'picture'; svg: string | null };

export type DrawnBlock = Paragraph | TextTable | Picture;

/** One kind of result in a study's report: fields for the JSON, and the same figures for reading. */
export interface ReportPart {
  json: Record<string, unknown>;
  sections: ReportSection[];
}

export type Cell = string | number | boolean | null;

/** A table on its way to a file. Rows are made one at a time, so that a large export is never held whole. */
export interface ExportTable {
  header: string[];
  rows: Iterable<Cell[]>;
}

export type ExportColumn<Row> = readonly [name: string, cell: (row: Row) => Cell];

export const exportTableOf = <Row>(rows: readonly Row[], columns: readonly ExportColumn<Row>[]): ExportTable => ({
  header: columns.map(([name]) => name),
  rows: rows.map((row) => columns.map(([, cell]) => cell(row))),
});
