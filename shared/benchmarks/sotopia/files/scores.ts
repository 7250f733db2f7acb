import { z } from 'zod';
import { refuse } from '../../../errors.ts';
import { cellText, isRecord, parseNumber } from '../../../tables/table.ts';
import { quoted } from '../../../text.ts';
import { bothSeats, DIMENSIONS, type Pair, type SeatIndex } from '../dimensions.ts';
import type { Ending } from '../turns.ts';

const DimensionKey = z.enum(DIMENSIONS.map(({ key }) => key));

const SeatScores = z.object({
  scores: z.partialRecord(DimensionKey, z.number()),
  reasons: z.partialRecord(DimensionKey, z.string()),
  /** Only where the file gives no dimension's score. */
  overall: z.number().nullable(),
});
export type SeatScores = z.infer<typeof SeatScores>;

/** What one rater or judge made of one episode. */
export const EpisodeScores = z.tuple([SeatScores, SeatScores]);
export type EpisodeScores = z.infer<typeof EpisodeScores>;

export const hasScores = (sheet: EpisodeScores): boolean =>
  sheet.some(({ scores, overall }) => overall !== null || Object.keys(scores).length > 0);

/** A blank is no score, and 0 is one. */
export function readSeatScores(
  seat: SeatIndex,
  cellsOf: (key: string) => { score: unknown; reason: unknown },
): SeatScores {
  const read: SeatScores = { scores: {}, reasons: {}, overall: null };
  for (const { key } of DIMENSIONS) {
    const cells = cellsOf(key);
    const [written, reason] = [cellText(cells.score).trim(), cellText(cells.reason).trim()];
    if (reason !== '') read.reasons[key] = reason;
    if (/^(nan|na|n\/a|none|null)?$/i.test(written)) continue;
    const score = parseNumber(written);
    if (Number.isNaN(score)) refuse(`character ${seat + 1}'s ${key} is ${quoted(written)}, which is not a number.`);
    read.scores[key] = score + 0; // Turns -0 into 0.
  }
  return read;
}

const ENDINGS: [string, Ending][] = [
  ['is too long', 'turn limit'],
  ['is leaving', 'leave'],
  ['Too few active agents', 'leave'],
  ['stales for too long', 'stale'],
];

export function endingsIn(reasoning: string): Ending[] {
  const line = /terminated:(.*)/.exec(reasoning.trimStart().split('\n')[0]!)?.[1] ?? '';
  return [...new Set(ENDINGS.filter(([words]) => line.includes(words)).map(([, ending]) => ending))];
}

const REASON_LABEL = new RegExp(`^(${DIMENSIONS.map(({ key }) => key).join('|')}):`, 'm');

function reasonsIn(reasoning: string): Pair<Map<string, string>> {
  const [, ...parts] = reasoning.split(/^Agent (\d+) comments:/m);
  return bothSeats((seat) => {
    const at = parts.indexOf(String(seat + 1));
    const [, ...pieces] = at < 0 ? [] : parts[at + 1]!.split(REASON_LABEL);
    return new Map(pieces.flatMap((key, place) => (place % 2 === 0 ? [[key, pieces[place + 1]!]] : [])));
  });
}

/** `rewards` has an entry for each seat: `[overall, scores]`, the scores alone, or a bare overall. */
export function readRewards(rewards: readonly unknown[], reasoning: string): EpisodeScores {
  const reasons = reasonsIn(reasoning);
  return bothSeats((seat) => {
    const entry = rewards[seat];
    const [first, second = first]: unknown[] = Array.isArray(entry) ? entry : [entry];
    const scores = isRecord(second) ? second : {};
    const read = readSeatScores(seat, (key) => ({ score: scores[key], reason: reasons[seat].get(key) }));
    if (Object.keys(read.scores).length > 0) return read;
    // A bare 0 is what a log holds when no score was stored.
    const overall = scores.overall_score ?? (first === 0 ? null : first);
    return { ...read, overall: typeof overall === 'number' ? overall : null };
  });
}

const KNOWN_KEYS = new Set([...DIMENSIONS.map(({ key }) => key), 'overall_score']);

export function customDimensionsIn(rewards: readonly unknown[]): string[] {
  const keys = rewards.flat().flatMap((entry) => (isRecord(entry) ? Object.keys(entry) : []));
  return [...new Set(keys)].filter((key) => !KNOWN_KEYS.has(key));
}
