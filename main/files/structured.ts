import { load, YAMLException } from 'js-yaml';
import { messageOf, UserError } from '../../shared/errors.ts';
import { isRecord, type Table, Unrecognised } from '../../shared/tables/table.ts';
import { lineAt } from './text.ts';

const DEEPEST = 200;

export interface Structured {
  data: unknown;
  /** For JSONL, the line of each entry. */
  lines?: number[];
}

/** Refuses nesting that would overflow the stack, and YAML aliases that unfold into far more than the file holds. */
function checkShape(name: string, data: unknown, mostValues: number): void {
  let values = 0;
  (function visit(value: unknown, depth: number) {
    if (++values > mostValues)
      throw new UserError('too-large', `${name}: its YAML aliases run away. Write the values out.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > DEEPEST) throw new UserError('too-large', `${name} is over the limit of nesting ${DEEPEST} deep.`);
    for (const inner of Object.values(value)) visit(inner, depth + 1);
  })(data, 1);
}

/** Ids are text: a whole number too long for a double keeps its digits. */
function keepLongIntegers(_: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')
    ? context?.source
    : value;
}

function parseOne(name: string, text: string): unknown {
  const data: unknown = JSON.parse(text);
  checkShape(name, data, Infinity);
  return /[:,[]\s*-?\d{16,}\s*[,\]}]/.test(text) ? JSON.parse(text, keepLongIntegers) : data;
}

function syntaxError(name: string, line: number, error: unknown): unknown {
  if (!(error instanceof SyntaxError)) return error;
  const cause = messageOf(error).replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, '');
  return new UserError(
    'bad-input',
    `${name}, line ${line}: this is not valid JSON (${cause}). The file may be cut off.`,
  );
}

function parseLines(name: string, text: string): Structured {
  const entries = text.split(/\r\n?|\n/).flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [{ value: parseOne(name, line), line: index + 1 }];
    } catch (error) {
      throw syntaxError(name, index + 1, error);
    }
  });
  return { data: entries.map(({ value }) => value), lines: entries.map(({ line }) => line) };
}

/** JSON or JSONL, told apart by content. */
export function parseJson(name: string, text: string): Structured {
  try {
    return { data: parseOne(name, text) };
  } catch (error) {
    if (/^\s*(\{.*\}|".*")[ \t]*[\r\n]\s*[{"]/.test(text)) return parseLines(name, text);
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    throw syntaxError(name, lineAt(text, Number(position ?? text.trimEnd().length)), error);
  }
}

export function parseYaml(name: string, text: string): Structured {
  try {
    const data = load(text, { maxDepth: DEEPEST });
    checkShape(name, data, 10_000 + 10 * text.length);
    return { data };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new UserError(
      'bad-input',
      `${name}, line ${(error.mark?.line ?? 0) + 1}: this is not valid YAML (${error.reason}).`,
    );
  }
}

/** A list of records, alone or as the one list in a wrapper; or a single record. */
function recordsOf(data: unknown): unknown[] | undefined {
  if (Array.isArray(data)) return data;
  if (!isRecord(data)) return undefined;
  if (Object.keys(data).some((key) => /^(id|item)$/i.test(key))) return [data];
  const lists = Object.values(data).filter((value): value is unknown[] => Array.isArray(value) && isRecord(value[0]));
  return lists.length === 1 ? lists[0] : [data];
}

/** A `facets` or `metadata` object stands for its fields. */
function flattened({ facets, metadata, ...fields }: Record<string, unknown>): Map<string, unknown> {
  const inner = Object.entries({ facets, metadata }).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) ? Object.entries(value) : value === undefined ? [] : [[name, value]],
  );
  return new Map([...Object.entries(fields), ...inner.filter(([name]) => !Object.hasOwn(fields, name))]);
}

export function tableOfRecords(name: string, { data, lines }: Structured): Table {
  const rowNoun = lines ? 'line' : 'entry';
  const rowNumber = (index: number) => lines?.[index] ?? index + 1;
  const listed = recordsOf(data);
  if (!listed) throw new Unrecognised(`${name} holds no list of records.`);
  const records = listed.map((record, index) => {
    if (isRecord(record)) return flattened(record);
    throw new Unrecognised(`${name}, ${rowNoun} ${rowNumber(index)}: expected an object with named fields.`);
  });
  const names = new Set<string>();
  for (const record of records) for (const key of record.keys()) names.add(key);
  const columns = [...names];
  return { columns, rows: records.map((record) => columns.map((column) => record.get(column))), rowNumber, rowNoun };
}
