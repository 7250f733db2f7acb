/** A file on disk, with the name that messages call it by. */
export interface SourceFile {
  name: string;
  path: string;
}

/** Text from a delimited file; any JSON value from a structured one. */
export type TableCell = unknown;

export interface Table {
  columns: string[];
  rows: TableCell[][];
  /** The number that a person would find a row by: a spreadsheet's row, a JSONL line, or a list's entry from 1. */
  rowNumber(index: number): number;
  /** What those numbers count. */
  rowNoun: 'row' | 'line' | 'entry';
}

/** A file that has been read. */
export interface Document {
  name: string;
  /** The parsed value of a JSON or YAML file, or the list of a JSONL file's lines; undefined for a delimited one. */
  data: unknown;
  /** The file as a table. Throws, saying why, if it is not one. */
  table(): Table;
}
