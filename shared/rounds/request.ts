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
});
export type RoundRequest = z.infer<typeof RoundRequest>;
