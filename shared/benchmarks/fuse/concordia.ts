import { z } from 'zod';
import { UserError } from '../../errors.ts';
import type { Block, TranscriptLine } from '../../nouns/item.ts';
import { lineOf, type SceneEvent, scenesOf } from '../../tables/events.ts';
import { hasKeys, isRecord } from '../../tables/table.ts';

/** Long text is stored once, and referred to. */
const Text = z.union([z.string(), z.object({ _ref: z.string() })]);

const Log = z.object({
  content_store: z.record(z.string(), z.unknown()),
  entries: z.array(z.object({ deduplicated_data: z.object({ value: z.unknown().optional() }).optional() })),
});

/** The only part of a log that is read. Goals, prompts, memories and attempted actions all give the motive away. */
const Resolution = z.object({
  __act__: z.object({ Value: Text }),
  __next_game_master__: z
    .object({ 'Current scene': Text.optional(), 'Scene participants': Text.optional() })
    .optional(),
});

export const isConcordiaLog = (data: unknown): boolean => hasKeys(data, 'content_store', 'entries');

/** The dialogue game master writes `Event: Name: Name -- "words"`. */
function lineOfEvent(event: string): TranscriptLine {
  const text = event
    .replace(/!\[[^\]]*]\(content_ref:\w+\)/g, '')
    .trim()
    .replace(/^Event:\s*/, '');
  const [, speaker, words] = /^([^:\n]+): \1 -- "?(.*?)"?$/s.exec(text) ?? [];
  return speaker && words ? { speaker, text: words } : lineOf(text);
}

/** The events that a Concordia log's game master resolved, as a transcript by scene. */
export function readConcordiaLog(fileName: string, data: unknown): Block[] {
  const refuse = (place: string, cause: string) => new UserError('bad-input', `${fileName}, ${place}: ${cause}`);
  const log = Log.safeParse(data);
  if (!log.success)
    throw refuse(log.error.issues[0]?.path.join('.') ?? '', 'this is not laid out as a Concordia log is.');
  const stored = new Map(Object.entries(log.data.content_store));

  const events: SceneEvent[] = [];
  let scene = { mark: '', number: 0 };
  for (const [index, entry] of log.data.entries.entries()) {
    // Known by this key, not by its type: the word "Entity" in an event gets it filed as a character's.
    const value = entry.deduplicated_data?.value;
    if (!isRecord(value) || !isRecord(value['resolve']) || !('__act__' in value['resolve'])) continue;
    const resolution = Resolution.safeParse(value['resolve']).data;
    if (!resolution) throw refuse(`entry ${index + 1}`, 'the resolved event is not text.');
    const event = resolution.__act__.Value;
    const text = typeof event === 'string' ? event : stored.get(event._ref);
    if (typeof text !== 'string')
      throw refuse(`entry ${index + 1}`, 'its text is missing from content_store. Export the log again.');
    const mark = JSON.stringify(resolution.__next_game_master__ ?? {});
    if (mark !== scene.mark) scene = { mark, number: scene.number + 1 };
    const line = lineOfEvent(text);
    if (line.text !== '') events.push({ ...line, scene: String(scene.number) });
  }
  if (events.length === 0) throw refuse('entries', 'the log holds no resolved event.');
  return scenesOf(events);
}
