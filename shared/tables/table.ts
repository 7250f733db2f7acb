import { Refusal, UserError } from '../errors.ts';
import { readJson } from '../json.ts';
import { flagsOf, type Recipe } from '../recipe.ts';
import { parsePythonLiteral } from './python-literal.ts';

export interface Row {
  /** Text from a delimited file; any JSON value from a structured one. */
  cells: unknown[];
  /** What a person would find it by: a spreadsheet's row, a JSONL line, or a list's entry from 1. */
  number: number;
  /** Its place among the file's rows, from 1, where some of those are left out. */
  place?: number;
  /** Where it lies in a JSON document. */
  node?: JsonNode;
}

export interface JsonNode {
  value: unknown;
  /** What each `*` of the path stood for: an object's key, or a list's entry from 0. */
  keys: (string | number)[];
  /** What it lies in, the nearest first. */
  parents: unknown[];
}

/** It is read a row at a time, as often as needed, so a large one is never held in memory. */
export interface Table {
  /** What messages call it. */
  name: string;
  columns: string[];
  rows(): IteratorObject<Row>;
  /** What the rows' numbers count. */
  rowNoun: 'row' | 'line' | 'entry';
  /** Roughly how many rows there are, for showing progress. */
  estimateRows(): number;
  /** What was assumed in reading it. */
  notes: string[];
  /** How many of the file's rows `rows` passes over, by the reason. It is known once they have been read through. */
  skips?: Map<string, number>;
}

export function noteOn({ notes }: Table, note: string): void {
  if (!notes.includes(note)) notes.push(note);
}

export const namedNotes = ({ name, notes }: Table): string[] => notes.map((note) => `${name}: ${note}`);

/** A record of a JSON list or a JSONL file, with the number that a person would find it by. */
export interface Entry {
  value: unknown;
  number: number;
}

export const placeOf = ({ rowNoun }: Table, number: number): string => `${rowNoun} ${number}`;

/** For work that one bad row stops: a `Refusal` becomes an error that names the file and the row. */
export function forEachRow(table: Table, rows: Iterable<Row>, visit: (row: Row) => void): void {
  for (const row of rows) {
    try {
      visit(row);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new UserError('bad-input', `${table.name}, ${placeOf(table, row.number)}: ${error.message}`);
    }
  }
}

export function withProposal(problem: string, proposal: Recipe | null, isEnough = true): string {
  if (!proposal) return problem;
  return `${problem}\n${isEnough ? 'Try adding' : 'It needs more than this, but start by adding'}: ${flagsOf(proposal)}`;
}

/** A file that cannot be read rightly without a word from the owner. */
export class Unclear extends UserError {
  /** Further choices that look as if they would settle it. */
  readonly proposal: Recipe | null;
  /** The message without the proposal. */
  readonly problem: string;

  constructor(problem: string, proposal: Recipe | null, isEnough = true) {
    super('bad-input', withProposal(problem, proposal, isEnough));
    this.problem = problem;
    this.proposal = proposal;
  }
}

/** The file is sound but is not data that we know. Inside a folder it is passed over; named by itself, it is an error. */
export class Unrecognised extends Unclear {
  /** The message without its remedy, for a file that is merely passed over. */
  readonly finding: string;

  constructor(finding: string, remedy = '', proposal: Recipe | null = null) {
    super(`${finding} ${remedy}`.trim(), proposal);
    this.finding = finding;
  }
}

export function cellText(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  return cell === null || cell === undefined ? '' : JSON.stringify(cell);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const hasKeys = (value: unknown, ...keys: string[]): boolean =>
  isRecord(value) && keys.every((key) => key in value);

/** A cell's structure, which a delimited file holds as JSON text. Any other text comes back as it is. */
export function cellValue(cell: unknown): unknown {
  return typeof cell === 'string' && /^\s*[[{]/.test(cell) ? (readJson(cell) ?? cell) : cell;
}

/** As `cellValue`, and reads what Python writes of a list or a map too. */
export function cellStructure(cell: unknown): unknown {
  const value = cellValue(cell);
  return typeof value === 'string' && /^\s*[[{]/.test(value) ? parsePythonLiteral(value) : value;
}

const PYTHON_STRING = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;

/** A list in one cell, with any blanks in their places: JSON, what pandas saves, or parts divided by `|`, line ends or `;`. */
export function cellEntries(cell: unknown): string[] {
  const value = cellStructure(cell);
  const text = typeof value === 'object' ? '' : cellText(value).trim();
  let parts: string[];
  if (typeof value === 'object' && value !== null) parts = Object.values(value).map(cellText);
  else if (/^\[[\s,]*]$/.test(text.replace(PYTHON_STRING, ''))) {
    // NumPy puts no commas between the entries.
    parts = Array.from(text.matchAll(PYTHON_STRING), (match) =>
      (match[1] ?? match[2] ?? '').replace(/\\(['"\\])/g, '$1'),
    );
  } else if (text.includes('|')) parts = text.split('|');
  else parts = text === '' ? [] : text.split(text.includes('\n') ? /\s*\n/ : ';');
  return parts.map((part) => part.trim());
}

export const cellList = (cell: unknown): string[] => cellEntries(cell).filter((part) => part !== '');

/** Thousands are marked by spaces, or by one mark where the other marks decimals. */
const GROUPED = /^[+-]?\d{1,3}((,\d{3})+\.\d+|(\.\d{3})+,\d+|( \d{3})+([.,]\d+)?)$/;

/** NaN unless the text is a plain decimal number. A comma before three digits could be either mark, so it is neither. */
export function parseNumber(text: string): number {
  if (/^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  const written = text.normalize('NFKC').trim().replace('−', '-');
  if (GROUPED.test(written)) return Number(written.replace(/[ ,.](?=\d{3}[ ,.])| /g, '').replace(',', '.'));
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(written)) return NaN;
  return /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(written) ? Number(written.replace(',', '.')) : NaN;
}
