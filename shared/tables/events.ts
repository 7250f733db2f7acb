import type { Block, TranscriptLine } from '../nouns/item.ts';
import { cellText, cellValue, isRecord } from './table.ts';

export interface SceneEvent extends TranscriptLine {
  /** Events in a row with the same scene are shown under it. */
  scene?: string;
}

const SPOKEN = /^(\p{L}[\p{L}\p{M}\p{N}'’.-]*(?: [\p{L}\p{M}\p{N}'’.-]+){0,2})\s?(?::\s+|：\s*)(\S.*)$/su;
const SCENE_HEADING = /^(?:#+\s*(\S.*)|\[?(scene\s+\d+\b.{0,80}?)\]?:?)$/i;

/** "Name: words" is speech; anything else is narration. */
export function lineOf(text: string): TranscriptLine {
  const [, speaker, words] = SPOKEN.exec(text.trim()) ?? [];
  return speaker && words ? { speaker, text: words } : { text: text.trim() };
}

export function scenesOf(events: readonly SceneEvent[]): Block[] {
  const scenes: { kind: 'transcript'; heading?: string; lines: TranscriptLine[] }[] = [];
  for (const { scene, ...line } of events) {
    const heading = scene && (/^\d+$/.test(scene) ? `Scene ${scene}` : scene);
    const current = scenes.at(-1);
    if (current && current.heading === heading) current.lines.push(line);
    else scenes.push({ kind: 'transcript', ...(heading && { heading }), lines: [line] });
  }
  return scenes;
}

function eventsOfLines(lines: readonly string[], firstScene?: string): SceneEvent[] {
  let scene = firstScene;
  return lines.flatMap((line) => {
    const heading = SCENE_HEADING.exec(line.trim());
    if (heading) scene = heading[1] ?? heading[2];
    return heading || line.trim() === '' ? [] : [{ ...lineOf(line), scene }];
  });
}

const firstOf = (record: Record<string, unknown>, names: readonly string[]) =>
  names.map((name) => record[name]).find((value) => value !== undefined && value !== null && value !== '');

/** Only these fields are read, so a motive or a private thought stored beside them is never shown. */
function eventsOf(value: unknown, scene?: string): SceneEvent[] | null {
  if (typeof value === 'string') return eventsOfLines(value.split(/\r\n?|\n/), scene);
  if (Array.isArray(value)) {
    if (value.every((entry) => typeof entry === 'string')) return eventsOfLines(value, scene);
    const isScene = (entry: unknown) => Array.isArray(entry) || (isRecord(entry) && linesIn(entry) !== undefined);
    const parts = value.map((entry, index) => eventsOf(entry, isScene(entry) ? String(index + 1) : scene));
    return parts.every((part) => part !== null) ? parts.flat() : null;
  }
  if (!isRecord(value)) return null;
  const lines = linesIn(value);
  if (lines !== undefined) return eventsOf(lines, cellText(firstOf(value, ['scene', 'title', 'heading'])) || scene);
  const text = firstOf(value, ['text', 'content', 'event', 'utterance', 'message', 'line']);
  if (typeof text !== 'string') return null;
  const speaker = cellText(firstOf(value, ['speaker', 'name', 'character', 'actor', 'agent', 'role']));
  return [{ ...(speaker ? { speaker, text } : { text }), scene: cellText(value['scene']) || scene }];
}

const linesIn = (record: Record<string, unknown>) =>
  firstOf(record, ['events', 'lines', 'turns', 'scenes', 'dialogue']);

/** An events cell as a transcript by scene; null if it has a structure in which no text can be found. */
export function transcriptOf(cell: unknown): Block[] | null {
  const value = cellValue(cell) ?? '';
  // A list that is not JSON would be shown whole, with whatever it holds.
  if (typeof value === 'string' && /^\s*\[\s*[{"']/.test(value)) return null;
  const events = eventsOf(value);
  return events && scenesOf(events);
}
