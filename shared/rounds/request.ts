import { z } from 'zod';

/** What the owner asks of a round. It is stored with the round, as its record. */
export const RoundRequest = z.object({
  sets: z.array(z.object({ setId: z.int(), size: z.int().min(0) })),
  answersPerItem: z.int().min(1).max(1000),
  raterIds: z.array(z.int()),
  /** With this nobody is named: each person who comes by the round's join link gets up to so many items. */
  share: z.int().min(1).max(10_000).optional(),
  /** What to take equal shares of: `cluster`, `gold` or facets. With none, the sample is simple random. */
  balanceBy: z.array(z.string()),
  seed: z.int(),
  /** Lets a rater meet a family more than once. */
  relaxFamilies: z.boolean(),
  /** An item is dealt no further once the answers still to come cannot change its majority. */
  stopEarly: z.boolean().optional(),
  /** In stopping early, scores that are near each other count as one. An audit takes their mean, and not their majority. */
  nearScoresAgree: z.boolean().optional(),
  /** Its answers stay out of the results, unless they are asked for. */
  pilot: z.boolean().optional(),
});
export type RoundRequest = z.infer<typeof RoundRequest>;

export const drawsFrom = ({ sets }: RoundRequest, setId: number): boolean =>
  sets.some((each) => each.setId === setId && each.size > 0);

/** A closed round deals nothing more. Nor does a withdrawn one, whose answers are kept and count in no result. */
export const RoundState = z.enum(['open', 'closed', 'withdrawn']);
export type RoundState = z.infer<typeof RoundState>;

/** What decides whether a round's answers count. */
export type RoundKind = 'main' | 'pilot' | 'withdrawn';

/** One taking of items by a round: its first draw, or an addition. */
export const DrawStep = z.object({
  at: z.string(),
  /** The latest round at the time. */
  latestRound: z.int(),
  /** For each pilot or withdrawn round, by id, the share of its items that could be drawn again. */
  reused: z.record(z.string(), z.number()),
  /** If a co-author's copy took it: when it was merged, and the items then here that it could not have drawn. */
  copied: z.object({ at: z.string(), lacked: z.array(z.int()) }).optional(),
});
export type DrawStep = z.infer<typeof DrawStep>;

/** How many items a pilot takes from a set, unless the owner says. */
export const PILOT_ITEMS = 20;
