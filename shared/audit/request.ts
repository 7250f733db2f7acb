import { z } from 'zod';
import { FacetFilter } from '../nouns/item.ts';

export const Stratifier = z.discriminatedUnion('by', [
  z.object({ by: z.literal('verdict'), dimension: z.string() }),
  z.object({ by: z.literal('model') }),
  z.object({ by: z.literal('facet'), facet: z.string() }),
]);
export type Stratifier = z.infer<typeof Stratifier>;

export const Design = z.object({
  source: z.string(),
  judge: z.string(),
  /** None for a simple random sample. */
  strata: z.array(Stratifier).max(8),
  size: z.int().min(1).max(100_000),
  seed: z.int(),
});
export type Design = z.infer<typeof Design>;

export const DEFAULT_EPSILON = 0.2;
export const Epsilon = z.number().min(0).max(1);

export const AuditRequest = Design.extend({
  raterIds: z.array(z.int()),
  answersPerItem: z.int().min(1).max(1000),
  /** A case gets the first of its labels, and the rest only where those differ. */
  stopEarly: z.boolean().optional(),
  /** Of the alternative annotator test. It is fixed before any label is seen. */
  epsilon: Epsilon.default(DEFAULT_EPSILON),
});
export type AuditRequest = z.infer<typeof AuditRequest>;

/** Which part of an audit a result is about. Null stands for the first dimension, and for every case. */
export const AuditView = z.object({
  id: z.int(),
  /** The judge that the result opens with, and sets the others against. By default the one that the audit was made for. */
  judge: z.string().optional(),
  dimension: z.string().nullable().default(null),
  where: FacetFilter.nullable().default(null),
});
export type AuditView = z.infer<typeof AuditView>;

/** Which of a judge's labelled cases stand behind a figure. A case must meet every condition given. */
export const CasesBehind = z
  .object({
    judge: z.string(),
    judged: z.string(),
    said: z.string(),
    rater: z.string(),
    model: z.object({ name: z.string(), setting: z.string().nullable() }),
    /** A row of one of the tables of errors. */
    part: z.object({ table: z.string(), name: z.string() }),
  })
  .partial();
export type CasesBehind = z.infer<typeof CasesBehind>;

export const Right = z.enum(['judge', 'people', 'neither']);

/** The owner's word on a disagreement. `label` is the one that should have been given, if any should. */
export const Settlement = z.object({ right: Right, label: z.string().nullable(), reason: z.string().max(20_000) });
export type Settlement = z.infer<typeof Settlement>;
