import type { Database } from 'better-sqlite3';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import type { AnswerState } from '../../shared/nouns/answer.ts';
import { Blocks } from '../../shared/nouns/item.ts';
import { Packet } from '../../shared/packet.ts';
import { Stage } from '../../shared/people/steps.ts';
import type { Study } from './study.ts';

/** For each question on a pair, the labels that its options stand for, in the order shown. */
const pairLabels = z.array(z.array(z.string()).nullable()).optional();

/** What a card stands for. `questions` names its questions, in order. It never reaches a rater. */
export const CardSource = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('item'), itemId: z.int(), questions: z.array(z.string()), pairLabels }),
  z.object({
    kind: z.literal('screening'),
    screeningId: z.int(),
    questions: z.array(z.string()),
    pairLabels,
    /** One for each question. A packet from a study of format 9 holds the first alone, and in no list. */
    gold: z.union([z.array(z.string().nullable()), z.string().nullable()]),
  }),
]);
export type CardSource = z.infer<typeof CardSource>;

/** A packet as it went out. Ballots are read against this, whatever has been edited since. */
export const Issue = z.object({
  packet: Packet,
  sources: z.partialRecord(Stage, z.array(CardSource)),
  /** Where the packet's items begin in the rater's work. */
  firstPosition: z.int(),
  passMark: z.number(),
  /** What each kind of packet work kept back from the rater. */
  keptBack: z.array(z.object({ name: z.string(), content: z.json() })),
});
export type Issue = z.infer<typeof Issue>;

const deflated = (issue: Issue): Buffer => deflateRawSync(JSON.stringify(issue), { level: 1 });
const inflated = (packed: Buffer): Issue => Issue.parse(JSON.parse(inflateRawSync(packed).toString()));

export interface PacketHead {
  id: string;
  raterId: number;
  /** Counts the rater's packets, from 1. */
  number: number;
  /** Of real work: checks are not counted. */
  items: number;
  issuedAt: string;
  recalled: boolean;
  /** When its latest ballot was merged. */
  returnedAt: string | null;
}

export function listPackets(study: Study): PacketHead[] {
  const select = study.sql<Omit<PacketHead, 'recalled'> & { recalled: number }>(`
    SELECT id, rater_id AS raterId, number, items, issued_at AS issuedAt, recalled,
      (SELECT max(merged_at) FROM ballot WHERE packet_id = id) AS returnedAt
    FROM packet ORDER BY rater_id, number`);
  return select.all().map((row) => ({ ...row, recalled: row.recalled === 1 }));
}

export const itemsOfIssue = ({ sources }: Issue): number[] =>
  (sources.work ?? []).flatMap((source) => (source.kind === 'item' ? [source.itemId] : []));

export function insertPacket(study: Study, raterId: number, issue: Issue): void {
  const insert = study.sql(`
    INSERT INTO packet (id, rater_id, number, items, issued_at, issue)
    VALUES (:id, :raterId, (SELECT count(*) + 1 FROM packet WHERE rater_id = :raterId), :items, :at, :issue)`);
  const items = itemsOfIssue(issue);
  insert.run({
    id: issue.packet.id,
    raterId,
    items: items.length,
    at: new Date().toISOString(),
    issue: deflated(issue),
  });
  markSeen(study, raterId, items);
}

export function readIssue(study: Study, packetId: string): Issue {
  const packed = study.sql<Buffer>('SELECT issue FROM packet WHERE id = ?').pluck().get(packetId)!;
  return inflated(packed);
}

/** Gives these items, wherever a stored packet holds them, the text that they have now. Ballots still fit. */
export function rewritePackedItems(db: Database, itemIds: readonly number[]): void {
  const blocksOf = db.prepare<[number], string>('SELECT blocks FROM item WHERE id = ?').pluck();
  const issueOf = db.prepare<[string], Buffer>('SELECT issue FROM packet WHERE id = ?').pluck();
  for (const id of db.prepare<[], string>('SELECT id FROM packet').pluck().all()) {
    const issue = inflated(issueOf.get(id)!);
    const cards = issue.packet.decks.find(({ stage }) => stage === 'work')?.cards ?? [];
    for (const [position, source] of (issue.sources.work ?? []).entries()) {
      if (source.kind !== 'item' || !itemIds.includes(source.itemId)) continue;
      cards[position]!.blocks = Blocks.parse(JSON.parse(blocksOf.get(source.itemId)!));
    }
    db.prepare('UPDATE packet SET issue = ? WHERE id = ?').run(deflated(issue), id);
  }
}

/** Marks the rater's packets that hold any of these items as taken back. */
export function recallPackets(study: Study, raterId: number, itemIds: ReadonlySet<number>): void {
  const held = study.sql<string>('SELECT id FROM packet WHERE rater_id = ? AND NOT recalled').pluck().all(raterId);
  for (const id of held) {
    if (itemsOfIssue(readIssue(study, id)).some((itemId) => itemIds.has(itemId)))
      study.sql('UPDATE packet SET recalled = 1 WHERE id = ?').run(id);
  }
}

export function markSeen(study: Study, raterId: number, itemIds: readonly number[]): void {
  const insert = study.sql('INSERT INTO seen_item VALUES (?, ?) ON CONFLICT DO NOTHING');
  for (const itemId of itemIds) insert.run(raterId, itemId);
}

/** The state of the answer that will count on a question once the import under way is published. */
export function stateOnceMerged(study: Study, raterId: number, itemId: number, question: string) {
  const select = study.sql<{ state: AnswerState }>(`
    SELECT state FROM answer WHERE item_id = ? AND question = ? AND rater_id = ? AND sample = 0
    ORDER BY sequence DESC, device DESC LIMIT 1`);
  return select.get(itemId, question, raterId);
}

export function isBallotMerged(study: Study, packetId: string, seal: string): boolean {
  return study.sql('SELECT 1 FROM ballot WHERE packet_id = ? AND seal = ?').get(packetId, seal) !== undefined;
}

export function insertBallot(study: Study, { id, raterId }: PacketHead, seal: string, fileId: number): void {
  const insert = study.sql('INSERT INTO ballot VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING');
  insert.run(id, seal, raterId, new Date().toISOString(), fileId);
}
