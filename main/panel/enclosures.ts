import type { z } from 'zod';
import type { Rater } from '../../shared/nouns/rater.ts';
import type { MarkOf } from '../../shared/panel/packet.ts';
import type { FilePlan } from '../import/plan.ts';
import type { Study } from '../store/study.ts';

type Json = z.infer<ReturnType<typeof z.json>>;

/** Work other than cards that can ride in a packet. Its screen is registered, by name, in renderer/packet/enclosures.ts. */
export interface Enclosure {
  name: string;
  /**
   * The rater's open work that is in none of their `earlier` packets, or null if there is none. `content` goes in the
   * packet, where the rater can read it; `keptBack` stays in the study.
   */
  issue(study: Study, rater: Rater, earlier: readonly Json[]): { content: Json; keptBack: Json } | null;
  /** Plans the writes for a ballot's marks, earliest first. The same marks may come again, and in any order of ballots. */
  merge(plan: FilePlan, rater: Rater, keptBack: Json, marks: readonly MarkOf<'enclosure'>[]): void;
}

export const ENCLOSURES: readonly Enclosure[] = [];
