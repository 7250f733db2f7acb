import type { z } from 'zod';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { MarkOf } from '../../../shared/packet.ts';
import { type Issue, listPackets, readIssue } from '../../store/packets.ts';
import type { Study } from '../../store/study.ts';
import type { FilePlan } from '../importing/plan.ts';

export type Json = z.infer<ReturnType<typeof z.json>>;

/** Work other than cards that can ride in a packet. Its screen is found in renderer/benchmarks/NAME/packet.ts. */
export interface PacketWork {
  name: string;
  /** What one piece of it is called. */
  noun: string;
  /** What the owner should know before sending it. */
  notice: string;
  /** How much of it the rater has to do, and how much of that is in none of their `earlier` packets. */
  count(study: Study, raterId: number, earlier: () => readonly Json[]): { open: number; unsent: number };
  /**
   * The rater's open work that is in none of their `earlier` packets, or null if there is none. `content` goes in the
   * packet, where the rater can read it; `keptBack` stays in the study.
   */
  issue(study: Study, rater: Rater, earlier: readonly Json[]): { content: Json; keptBack: Json } | null;
  /** Plans the writes for a ballot's marks, earliest first. The same marks may come again, and in any order of ballots. */
  merge(plan: FilePlan, rater: Rater, keptBack: Json, marks: readonly MarkOf<'enclosure'>[]): void;
}

/** Filled by `addBenchmark`. */
export const PACKET_WORK: PacketWork[] = [];

export const keptBackFor = (name: string, issues: readonly Issue[]): Json[] =>
  issues.flatMap(({ keptBack }) => keptBack.flatMap((kept) => (kept.name === name ? [kept.content] : [])));

/** The rater's open work of each kind that a packet can hold besides cards. */
export function openPacketWork(study: Study, raterId: number) {
  const held = () =>
    listPackets(study)
      .filter((packet) => packet.raterId === raterId && !packet.recalled)
      .map(({ id }) => readIssue(study, id));
  return PACKET_WORK.map(({ name, noun, notice, count }) => ({
    noun,
    notice,
    ...count(study, raterId, () => keptBackFor(name, held())),
  })).filter(({ open }) => open > 0);
}
