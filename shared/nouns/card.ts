import { z } from 'zod';
import { Blocks } from './item.ts';

/**
 * What a rater did with one question. `chosen` holds places in the list that they were shown, which say nothing of the
 * options' own order.
 */
export const Response = z.discriminatedUnion('state', [
  z.strictObject({
    state: z.literal('answered'),
    chosen: z.array(z.int().min(0)).max(200),
    text: z.string().max(20_000).optional(),
  }),
  z.strictObject({ state: z.enum(['abstained', 'skipped', 'cleared']) }),
]);
export type Response = z.infer<typeof Response>;

export const CardQuestion = z.object({
  kind: z.enum(['single', 'multiple', 'scale', 'text']),
  prompt: z.string(),
  /** In the order shown. A scale's options are its steps. */
  options: z.array(z.string()),
  anchors: z.string(),
  allowAbstain: z.boolean(),
  optional: z.boolean(),
  /** The first two options stand for a pair's texts, in the order shown. */
  pair: z.boolean().optional(),
});
export type CardQuestion = z.infer<typeof CardQuestion>;

/** All that a rater's page learns about an item. Blinding consists in there being no other way to it. */
export const Card = z.object({
  position: z.int(),
  /** Changes with the text or the options, so that an answer is never stored against something that was not seen. */
  version: z.string(),
  instructions: z.string(),
  /** The version of the guidelines. */
  guidelines: z.int().optional(),
  /** Until the rater has answered under a version that is new to them. It holds the study's instructions, if those changed. */
  newGuidelines: z.object({ ofStudy: z.object({ en: z.string(), zh: z.string() }).optional() }).optional(),
  toldCredit: z.number().nullable(),
  blocks: Blocks,
  markdown: z.boolean().optional(),
  questions: z.array(CardQuestion),
  /** The rater's own responses so far, one for each question. */
  responses: z.array(Response),
  activeMs: z.number(),
  note: z.string(),
  flagged: z.boolean(),
  /** On practice items alone: the place of each question's right option (-1 for none), and why they are right. */
  key: z.object({ places: z.array(z.int()).default([]), place: z.int(), explanation: z.string() }).optional(),
});
export type Card = z.infer<typeof Card>;

export const Submission = z.strictObject({
  id: z.string().min(8).max(64),
  device: z.string().min(1).max(64),
  sequence: z.int().min(1),
  position: z.int().min(0),
  version: z.string().max(64),
  /** As on the card when it was opened. They may have changed since. */
  guidelines: z.int().min(1).optional(),
  responses: z.array(Response).min(1).max(200),
  activeMs: z.int().min(0),
});
export type Submission = z.infer<typeof Submission>;

export const Remark = z.strictObject({ position: z.int().min(0), note: z.string().max(20_000), flagged: z.boolean() });
export type Remark = z.infer<typeof Remark>;

/** Where a rater stands, with the card to show; null when there is none left to answer. */
export interface Standing {
  done: number;
  total: number;
  card: Card | null;
  /** With no card left: other people's answers may yet bring more. */
  mayGetMore?: boolean;
  /** The highest sequence number among this rater's answers; a new one must be higher. */
  lastSequence: number;
}
