import { readJson } from '../../../json.ts';
import { isRecord, placeOf, type Table } from '../../../tables/table.ts';
import type { Fields } from './fields.ts';
import { plainColumn } from './ratings.ts';

/** In the order in which they are best read. Of an episode's layouts, the fullest comes first. */
export const ENTRY_KINDS = [
  'character',
  'scenario',
  'relationship',
  'task',
  'log',
  'prompt',
  'short',
  'judge',
  'rating',
] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

export interface Entry {
  place: string;
  /** `foreign` is another class's record in a database dump. */
  kind: EntryKind | 'foreign' | null;
  fields: Fields;
}

export function kindOfFields(names: readonly string[]): EntryKind | null {
  const plain = new Set(names.map(plainColumn));
  const has = (...wanted: string[]) => wanted.every((name) => plain.has(name));
  if (has('raw_messages') || has('messages', 'environment') || has('messages', 'rewards', 'pk')) return 'log';
  if (has('social_interactions')) return 'short';
  if (has('rewards_prompt')) return 'prompt';
  if (has('believability_1') || has('answer.agent1_believability') || has('annotator_id', 'episode', 'rewards'))
    return 'rating';
  if (has('first_name', 'secret') || has('first_name', 'personality_and_values')) return 'character';
  if (has('agent_goals')) return 'scenario';
  if (has('agent_1_id', 'relationship') || has('agent1_id', 'relationship')) return 'relationship';
  return has('env_id', 'agent_ids') ? 'task' : null;
}

/** A log is sometimes saved as a JSON string that holds its JSON. */
const unwrapped = (value: unknown): unknown => (typeof value === 'string' ? (readJson(value) ?? value) : value);

function entryOf(place: string, written: unknown): Entry {
  const value = unwrapped(written);
  const fields = isRecord(value) ? value : {};
  return { place, kind: kindOfFields(Object.keys(fields)), fields };
}

/** The records of a JSON or JSONL file: one, a list, a database dump or a map of judge scores. */
export function* entriesOfData(written: unknown): Generator<Entry> {
  const data = unwrapped(written);
  if (Array.isArray(data)) {
    for (const [index, value] of data.entries()) yield entryOf(`entry ${index + 1}`, value);
    return;
  }
  const whole = entryOf('its one record', data);
  if (whole.kind) return yield whole;
  for (const [key, value] of Object.entries(whole.fields)) {
    const entry = entryOf(`key ${JSON.stringify(key)}`, value);
    const { agent1, agent2 } = entry.fields;
    if (/^:[\w.]+:/.test(key)) yield { ...entry, kind: entry.kind ?? 'foreign' };
    else if (agent1 === undefined || agent2 === undefined) yield entry;
    else yield { ...entry, kind: 'judge', fields: { episode: key, agent1, agent2 } };
  }
}

export function entriesOfTable(table: Table): Entry[] {
  const kind = kindOfFields(table.columns);
  return Array.from(table.rows(), ({ cells, number }) => ({
    place: placeOf(table, number),
    kind,
    fields: Object.fromEntries(table.columns.map((column, at) => [column.trim(), cells[at]])),
  }));
}
