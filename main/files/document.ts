import { basename } from 'node:path';
import { refuse, UserError } from '../../shared/errors.ts';
import { asUserError } from '../../shared/failures.ts';
import { TableSettings } from '../../shared/import-settings.ts';
import { once } from '../../shared/once.ts';
import { OPENING_ROWS } from '../../shared/tables/columns.ts';
import type { Table } from '../../shared/tables/table.ts';
import { compareNaturally, quotedList } from '../../shared/text.ts';
import { type Bytes, digestOf, fileBytes, heldBytes, wholeOf } from './bytes.ts';
import { readDelimited } from './delimited.ts';
import { isEvalArchive, readEvalArchive } from './eval-archive.ts';
import { tableOfDocument, tableOfEntries } from './json-table.ts';
import { checkLimit, LARGEST_HELD } from './limits.ts';
import { readParquet } from './parquet.ts';
import { isDataIn, type SourceFile } from './source-files.ts';
import * as structured from './structured.ts';
import { readText } from './text.ts';
import { gunzip } from './unpack.ts';
import { isWorkbook, readWorkbook } from './workbook.ts';
import type { ZipMember } from './zip.ts';

/** A file that has been read. */
export interface Document {
  name: string;
  /** Of the file's bytes: how a second import of it is known. */
  digest(): string;
  /** The parsed value of a JSON or YAML file, the list of a JSONL file's lines, or a database's bytes; undefined for any other table. */
  readonly data: unknown;
  /** For JSONL, the line of each entry of `data`. */
  readonly lines?: readonly number[];
  /** The file as a table with at least one row. Throws, saying why, if it is not one. */
  table(): Table;
  /** Enough of it to tell what it is: the document itself or, of a large JSONL file, its first lines. */
  opening(): Document;
  /** What was assumed in reading it, for the owner to check. Ask after reading the table. */
  notes(): string[];
  /** The sheets of the workbook that it came from. */
  sheets: string[];
  /** Null where it is not a text file. */
  encoding: string | null;
}

/** One of the things that a file holds: itself, a sheet, or a member of an archive. */
export interface Part {
  name: string;
  /** It came in an archive, so it may be something other than data. */
  inArchive: boolean;
  read(): Promise<Document>;
}

interface Content {
  parsed?: () => structured.Structured;
  table(): Table;
  start?: Content;
  note?: string | null;
  sheets?: string[];
  encoding?: string;
}

function documentOf(name: string, bytes: Bytes, content: Content): Document {
  const notes = content.note ? [content.note] : [];
  const table = once(() => {
    const read = content.table();
    notes.push(...read.notes);
    const [firstRow] = read.rows();
    if (firstRow) return read;
    throw new UserError('bad-input', `${name} is empty: it has no rows of data. Check that it was saved whole.`);
  });
  const document: Document = {
    name,
    get data() {
      return content.parsed?.().data;
    },
    get lines() {
      return content.parsed?.().lines;
    },
    digest: once(() => digestOf(bytes)),
    table,
    opening: once(() => (content.start ? documentOf(name, bytes, content.start) : document)),
    notes: () => notes.map((note) => `${name}: ${note}`),
    sheets: content.sheets ?? [],
    encoding: content.encoding ?? null,
  };
  return document;
}

function parsedContent(name: string, parsed: structured.Structured): Content {
  return { parsed: () => parsed, table: () => tableOfDocument(name, parsed, '') };
}

async function textContent(name: string, bytes: Bytes, settings: TableSettings): Promise<Content> {
  const text = await readText(name, bytes, settings.encoding);
  const { note, encoding } = text;
  const start = Iterator.from(text.pieces()).find((piece) => /\S/.test(piece));
  if (!start) throw new UserError('bad-input', `${name} is empty. Check that it was saved or copied whole.`);
  const isYaml = /\.ya?ml(\.gz)?$/i.test(name);
  const isJson = /\.(json|jsonl|ndjson)(\.gz)?$/i.test(name) || /^\s*(\{\s*["}]|\[\s*[{[\]"])/.test(start);
  if (!isYaml && !isJson) return { table: () => readDelimited(name, text, settings), note, encoding };

  const wholeText = () => {
    checkLimit(name, bytes.size, 'whole');
    return [...text.pieces()].join('');
  };
  const parse = isYaml ? structured.parseYaml : structured.parseJson;
  if (bytes.size <= LARGEST_HELD || !structured.startsAsLines(start)) {
    const whole = wholeText();
    const [parsed, hasPadded] = [parse(name, whole), structured.mayHoldPadded(whole)];
    const table = () => tableOfDocument(name, hasPadded ? parse(name, wholeText(), true) : parsed, settings.rows);
    return { parsed: () => parsed, table, note, encoding };
  }
  const entries = (keepsPadded: boolean) => structured.parseLines(name, text.pieces(), keepsPadded);
  return {
    parsed: once(() => parse(name, wholeText())),
    table: () => tableOfEntries(name, () => entries(true), 'line', settings.rows),
    start: parsedContent(name, structured.structuredLines(entries(false).take(OPENING_ROWS).toArray())),
    note,
    encoding,
  };
}

function databaseContent(name: string, bytes: Bytes): Content {
  return {
    parsed: once(() => ({ data: wholeOf(bytes) })),
    table: () =>
      refuse(`${name} is a database, and no table. If it is a study, export the table that you want from it.`),
  };
}

const startsWith = (bytes: Bytes, mark: string) => bytes.slice(0, mark.length).toString('latin1') === mark;

function memberParts(name: string, members: readonly ZipMember[], settings: SettingsFor): Part[] {
  const data = members.filter((member) => isDataIn(member.name)).sort((a, b) => compareNaturally(a.name, b.name));
  if (data.length === 0) throw new UserError('bad-input', `${name} holds no data files.`);
  const times = new Map<string, number>();
  return data.map((member) => {
    // Names that were packed in another encoding may all read alike, and every file counts.
    const time = times.set(member.name, (times.get(member.name) ?? 0) + 1).get(member.name)!;
    const memberName = `${name}/${time > 1 ? member.name.replace(/(\.\w+(\.gz)?)$/, ` (${time})$1`) : member.name}`;
    const notes = time > 1 ? [`${memberName}: an earlier file in the archive has the same name. Both are read.`] : [];
    async function read(): Promise<Document> {
      const document = await onlyPart(
        memberName,
        await partsOf(memberName, await member.read(), settings, true),
      ).read();
      const own = document.notes;
      return Object.assign(document, { notes: () => [...notes, ...own()] });
    }
    return { name: memberName, inArchive: data.length > 1, read };
  });
}

type SettingsFor = (name: string) => TableSettings;

async function partsOf(name: string, given: Bytes, settings: SettingsFor, nested = false): Promise<Part[]> {
  checkLimit(name, given.size, 'table');
  const unpacked = startsWith(given, '\x1f\x8b') ? await gunzip(name, given) : given;
  const bytes = unpacked.size <= LARGEST_HELD ? heldBytes(wholeOf(unpacked)) : unpacked;
  const part = (content: () => Content | Promise<Content>, partName = name): Part => ({
    name: partName,
    inArchive: false,
    read: async () => documentOf(partName, bytes, await content()),
  });
  if (startsWith(bytes, 'SQLite format 3\0')) return [part(() => databaseContent(name, bytes))];
  if (startsWith(bytes, 'PAR1')) {
    return [part(() => readParquet(name, bytes).then((table) => ({ table: () => table })))];
  }
  if (!startsWith(bytes, 'PK\x03\x04') && !startsWith(bytes, 'PK\x05\x06')) {
    return [part(() => textContent(name, bytes, settings(name)))];
  }
  const members = await (await import('./zip.ts')).listZip(name, bytes);
  if (isEvalArchive(members))
    return [part(async () => parsedContent(name, { data: await readEvalArchive(name, members) }))];
  if (isWorkbook(members)) {
    const { tables, sheets } = await readWorkbook(name, bytes, members, settings(name));
    return tables.map((each) => part(() => ({ table: () => each, sheets }), each.name));
  }
  if (nested) throw new UserError('bad-input', `${name} is an archive inside an archive. Unpack it first.`);
  return memberParts(name, members, settings);
}

function onlyPart(name: string, parts: readonly Part[]): Part {
  if (parts.length === 1) return parts[0]!;
  const names = quotedList(parts.map((part) => part.name.slice(name.length + 1)));
  throw new UserError(
    'bad-input',
    `${name} holds several tables (${names}), and one is needed here. Save it by itself.`,
  );
}

/** Everything that a file holds. Its kind is told from its content. */
export async function openFile(
  { name, path, reading, held }: SourceFile,
  settings: SettingsFor = () => TableSettings.parse(reading ?? {}),
): Promise<Part[]> {
  try {
    return await partsOf(name, held ? heldBytes(held) : fileBytes(path), settings);
  } catch (error) {
    throw asUserError(error, name) ?? error;
  }
}

/** A file that a command names, and that must be one table, with what was assumed in reading it. */
export async function readTable(path: string, reading: TableSettings): Promise<Table> {
  const document = await readDocument({ name: basename(path), path, reading });
  return { ...document.table(), notes: document.notes() };
}

/** The one way in for every file that users bring, where one table or document is wanted of it. */
export async function readDocument(file: SourceFile): Promise<Document> {
  return onlyPart(file.name, await openFile(file)).read();
}
