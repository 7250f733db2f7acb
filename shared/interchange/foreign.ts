import { z } from 'zod';
import type { Verdict } from '../nouns/answer.ts';
import type { Block, OneQuestionItem } from '../nouns/item.ts';
import { lineOf } from '../tables/events.ts';
import { isPersonal, roleOfHeader } from '../tables/roles.ts';
import { cellText, cellValue, placeOf, type Table } from '../tables/table.ts';

/** A name that can be shown; or an id that is private (`pseudonym`) or means nothing outside its file (`local`). */
export type ForeignRater = { name: string; kind?: 'model' } | { pseudonym: string; id: string } | { local: string };

export interface ForeignAnswer {
  question: string;
  /** What the tool says of the question, if anything. */
  kind?: 'scale' | 'text';
  /** The options chosen, or the one rating or text. */
  labels: string[];
  state?: 'skipped' | 'unparsed';
  response?: string;
  /** The options as the tool showed them. */
  optionOrder?: string[];
  /** Whether the tool's own metric counts it as right. */
  loggedRight?: boolean;
  judged?: { judge: string; verdict: Verdict | null; reasoning: string | null };
}

export interface ForeignItem {
  /** Null where the file has no id for it: it is then known by its content. */
  key: string | null;
  /** Null where the file does not hold the item. */
  content: Omit<OneQuestionItem, 'key'> | null;
  /** Right answers, where the file says which question each is to. */
  golds?: ForeignAnswer[];
  /** Its own options for a question, as that question's `labels`. */
  offered?: ForeignAnswer[];
}

/** One rater's work on one item. */
export interface ForeignWork {
  item: ForeignItem;
  /** Null for an item that nobody has answered. */
  rater: ForeignRater | null;
  answers: ForeignAnswer[];
  sample?: number;
  seconds?: number;
  at?: string;
}

/** A row of another tool's file: the work in it, or why it is left out, or why it is refused. */
export type ForeignRow = { place: string; row: number } & (
  { work: ForeignWork[] } | { skip: string } | { refuse: string }
);

export interface ForeignFile {
  rows: ForeignRow[];
  notes: string[];
  /** What to call a new set, if not after the file. */
  setName?: string;
  /** Its items are pairs, and these labels mean the first text, the second and a tie. */
  pair?: string[];
  /** The name of the metric behind `loggedRight`. */
  metric?: string;
}

/** The facet that holds a harness's digest of an item, by which it is known again under another model's prompt. */
export const SOURCE_DIGEST = 'doc_hash';

export const Id = z.union([z.string(), z.number()]).transform((id) => String(id).trim());
export const Fields = z.record(z.string(), z.unknown());

export const NO_CONTENT = { facets: {}, cluster: null, family: null };

export function damageOf(error: z.ZodError, tool: string): string {
  const { path, message } = error.issues[0]!;
  return `${path.join('.') || 'it'} is not as ${tool} writes it (${message}). Export the file again.`;
}

export function timeOf(given: string | number | null | undefined): string | undefined {
  // A time with no zone is read as UTC, so that it is the same on every machine.
  const time = new Date(
    typeof given === 'string' ? given.replace(/^([\d-]{10})[ T]([\d:.]+)$/, '$1T$2Z') : (given ?? NaN),
  );
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export const raterCalled = (name: string): ForeignRater =>
  /\S@\S+\.\S/.test(name) ? { pseudonym: 'Annotator', id: name.toLowerCase() } : { name };

const Turn = z.object({ role: z.string(), author: z.string(), content: z.string(), text: z.string() }).partial();

function blockOf(value: unknown, heading: string | undefined): Block {
  const turns = z
    .array(Turn.refine((turn) => turn.content ?? turn.text))
    .min(1)
    .safeParse(cellValue(value)).data;
  const headed = heading === undefined ? {} : { heading };
  if (!turns) return { kind: 'prose', ...headed, text: cellText(value) };
  const lines = turns.map(({ role, author, content, text = content ?? '' }) =>
    (role ?? author) ? { speaker: role ?? author, text } : lineOf(text),
  );
  return { kind: 'transcript', ...headed, lines };
}

const roleOf = (name: string) =>
  /^messages$/i.test(name) ? 'text' : roleOfHeader(name.replace(/[\s_]*\d+$/, ''))?.role;

/** An item from the fields that a tool was given. Where some are plainly its text, the rest are never shown to raters. */
export function itemOfFields(record: Iterable<[string, unknown]>): ForeignItem {
  const fields = [...record].filter(([name, value]) => cellText(value).trim() !== '' && !isPersonal(name));
  const named = (role: string) => fields.find(([name]) => roleOfHeader(name)?.role === role);
  const textOf = (role: string) => cellText(named(role)?.[1]).trim() || null;
  const rest = fields.filter((field) => !['id', 'cluster', 'family'].some((role) => named(role) === field));
  const plainlyText = rest.filter(([name]) => ['text', 'events', 'response', 'question'].includes(roleOf(name) ?? ''));
  const hasText = plainlyText.some(([name]) => ['text', 'events'].includes(roleOf(name) ?? ''));
  const shown = hasText ? plainlyText : rest.filter((field) => plainlyText.includes(field) || !roleOf(field[0]));
  const blocks = shown.map(([name, value]) => blockOf(value, shown.length > 1 ? name : undefined));
  const facets = Object.fromEntries(
    rest.filter((field) => !shown.includes(field)).map(([name, value]) => [name, cellText(value)]),
  );
  const content = { ...NO_CONTENT, blocks, facets, cluster: textOf('cluster'), family: textOf('family') };
  return { key: textOf('id'), content: blocks.length > 0 ? content : null };
}

/** A table's rows, each as its cells by header. */
export const recordsIn = (table: Table) =>
  Array.from(table.rows(), ({ cells, number }) => ({
    where: { place: placeOf(table, number), row: number },
    record: new Map(table.columns.map((column, at) => [column, cellText(cells[at])])),
  }));
