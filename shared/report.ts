import type { PlotOptions } from '@observablehq/plot';

export type ReportBlock =
  /** `lead` is a run-in heading. */
  | { kind: 'paragraph'; text: string; lead?: string }
  /** The first `textColumns` columns (one by default) are text, and the rest are figures. */
  | { kind: 'table'; title: string; header: string[]; rows: string[][]; textColumns?: number }
  | { kind: 'chart'; title: string; options(width: number): PlotOptions };

export const paragraph = (text: string): ReportBlock => ({ kind: 'paragraph', text });

export type ReportTable = Extract<ReportBlock, { kind: 'table' }>;

export interface ReportSection {
  title: string;
  blocks: ReportBlock[];
}

/** A section whose charts have been drawn. */
export interface DrawnSection {
  title: string;
  blocks: (Exclude<ReportBlock, { kind: 'chart' }> | { kind: 'picture'; title: string; svg: string })[];
}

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
