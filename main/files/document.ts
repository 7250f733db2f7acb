import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { UserError } from '../../shared/errors.ts';
import type { Table } from '../../shared/tables/table.ts';
import { asUserError } from '../failures.ts';
import { parseDelimited } from './delimited.ts';
import type { SourceFile } from './source-files.ts';
import { parseJson, parseYaml, tableOfRecords } from './structured.ts';
import { decodeText } from './text.ts';

const LARGEST_FILE = 400 * 1024 ** 2;

/** A file that has been read. */
export interface Document {
  name: string;
  /** Of the file's bytes: how a second import of it is known. */
  digest(): string;
  /** The parsed value of a JSON or YAML file, or the list of a JSONL file's lines; undefined for a delimited one. */
  data: unknown;
  /** The file as a table with at least one row. Throws, saying why, if it is not one. */
  table(): Table;
}

async function readBytes({ name, path }: SourceFile): Promise<Buffer> {
  try {
    if ((await stat(path)).size <= LARGEST_FILE) return await readFile(path);
  } catch (error) {
    throw asUserError(error, name) ?? error;
  }
  throw new UserError('too-large', `${name} is over the limit of 400 MB a file. Split it.`);
}

function parse(name: string, text: string): { data: unknown; toTable(): Table } {
  const isJson = /\.(json|jsonl|ndjson)$/i.test(name) || /^\s*(\{\s*["}]|\[\s*[{[\]"])/.test(text);
  const structured = /\.ya?ml$/i.test(name) ? parseYaml(name, text) : isJson ? parseJson(name, text) : null;
  if (structured) return { data: structured.data, toTable: () => tableOfRecords(name, structured) };
  return { data: undefined, toTable: () => parseDelimited(name, text) };
}

/** The one way in for every file that users bring. */
export async function readDocument(file: SourceFile): Promise<Document> {
  const { name } = file;
  const bytes = await readBytes(file);
  const text = decodeText(name, bytes);
  if (!/\S/.test(text)) throw new UserError('bad-input', `${name} is empty. Check that it was saved or copied whole.`);
  const { data, toTable } = parse(name, text);
  let table: Table | undefined;
  return {
    name,
    data,
    digest: () => createHash('sha256').update(bytes).digest('hex'),
    table() {
      table ??= toTable();
      if (table.rows.length > 0) return table;
      throw new UserError('bad-input', `${name} is empty: it has no rows of data. Check that it was saved whole.`);
    },
  };
}
