import { z } from 'zod';
import { Wording } from './language.ts';

const ATTEMPTS = ['qualification-1', 'qualification-2'] as const;
export type Attempt = (typeof ATTEMPTS)[number];

/** The runs of cards that the labelling screen shows. Attention checks are part of the work. */
export const Stage = z.enum(['questionnaire', 'practice', ...ATTEMPTS, 'work']);
export type Stage = z.infer<typeof Stage>;

/** What a rater goes through before their work, in this order. */
export const Step = z.enum(['consent', 'instructions', 'questionnaire', 'practice', ...ATTEMPTS]);
export type Step = z.infer<typeof Step>;

export const isAttempt = (step: string): step is Attempt => ATTEMPTS.some((attempt) => attempt === step);

export const Grade = z.object({ right: z.int(), total: z.int(), needed: z.int() });
export type Grade = z.infer<typeof Grade>;

export function gradeOf(right: number, total: number, passMark: number): Grade {
  // Rounded first, since 0.7 * 10 is a little over 7.
  return { right, total, needed: Math.ceil(Number((passMark * total).toFixed(6))) };
}

export const hasPassed = ({ right, needed }: Grade): boolean => right >= needed;

/** A step, with what its screen needs. */
export const Due = z.discriminatedUnion('step', [
  z.object({ step: z.literal('consent'), version: z.int(), text: Wording }),
  z.object({ step: z.literal('instructions'), text: Wording }),
  z.object({ step: z.enum(['questionnaire', 'practice', 'qualification-1']) }),
  z.object({ step: z.literal('qualification-2'), earlier: Grade }),
]);
export type Due = z.infer<typeof Due>;

/** Where a rater stands on the way in. `no-share`: they came by a join link, and their share has gone to others. */
export type Admission = Due | { step: 'work' } | { step: 'not-qualified' } | { step: 'no-share' };
