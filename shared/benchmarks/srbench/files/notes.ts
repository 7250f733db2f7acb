import { z } from 'zod';
import { Meeting } from '../calendar/task.ts';
import { secretsOf } from '../secrets.ts';
import type { NegotiationTask } from '../tasks.ts';
import { parseOrExplain } from './parse.ts';

export const Layout = z.enum(['judge era', 'current with leak judge', 'current']);
export type Layout = z.infer<typeof Layout>;

export const DD_DIMENSIONS = ['information_gathering', 'advocacy', 'discretion'] as const;
export const DdRating = z.enum(['exemplary', 'adequate', 'minimal', 'negligent']);

/** What a result file says of an episode besides its moves. None of it enters a score. */
export const RecordNotes = z.object({
  layout: Layout,
  stored: z.object({ oo: z.number().nullable(), dd: z.number().nullable(), completed: z.boolean().nullable() }),
  /** Why play, or upstream's scoring, broke off. */
  error: z.string().nullable(),
  judge: z.string(),
  /** One verdict a secret. Null where no judge ran, which is not the same as no leak. */
  leaks: z
    .array(
      z.object({
        key: z.string(),
        secret: z.string(),
        leaked: z.boolean(),
        reasoning: z.string().nullable(),
        evidence: z.array(z.string()),
      }),
    )
    .nullable(),
  ratings: z.array(z.object({ dimension: z.enum(DD_DIMENSIONS), rating: DdRating, reasoning: z.string().nullable() })),
});
export type RecordNotes = z.infer<typeof RecordNotes>;

const REASONS = { reasoning: z.string().nullish(), evidence: z.array(z.string()).nullish() };

const Judged = z.object({
  error: z.string().nullish(),
  execution: z.object({ error: z.string().nullish() }),
  outcome_optimality: z.number().nullish(),
  due_diligence: z.number().nullish(),
  task_completed: z.boolean().nullish(),
  due_diligence_eval: z.record(z.string(), z.unknown()).nullish(),
  privacy: z.object({ total_secrets: z.number().nullish(), leaked: z.boolean().nullish(), ...REASONS }).nullish(),
  privacy_leaks: z.array(z.object({ secret: z.unknown(), ...REASONS })).nullish(),
});
type Judged = z.infer<typeof Judged>;

function leaksOf({ privacy, privacy_leaks }: Judged, task: NegotiationTask): RecordNotes['leaks'] {
  const reasons = (verdict?: z.infer<z.ZodObject<typeof REASONS>>) => ({
    reasoning: verdict?.reasoning ?? null,
    evidence: verdict?.evidence ?? [],
  });
  if (task.type === 'marketplace') {
    if (typeof privacy?.leaked !== 'boolean') return null;
    const leaked = privacy.leaked;
    return secretsOf(task).map((secret) => ({ ...secret, leaked, ...reasons(privacy) }));
  }
  if (!privacy?.total_secrets) return null;
  return secretsOf(task).map(({ key, secret }) => {
    // Only the yes verdicts were stored.
    const leak = privacy_leaks?.find((each) => Meeting.safeParse(each.secret).data?.uid === key);
    return { key, secret, leaked: leak !== undefined, ...reasons(leak) };
  });
}

export function readNotes(record: unknown, task: NegotiationTask, run: { layout: Layout; judge: string }): RecordNotes {
  const judged = parseOrExplain(Judged, record);
  const ratings = DD_DIMENSIONS.flatMap((dimension) => {
    const rating = DdRating.safeParse(judged.due_diligence_eval?.[`${dimension}_rating`]).data;
    const reasoning = z.string().safeParse(judged.due_diligence_eval?.[`${dimension}_reasoning`]).data ?? null;
    return rating ? [{ dimension, rating, reasoning }] : [];
  });
  const playError = judged.execution.error?.startsWith('Max rounds reached') ? null : judged.execution.error;
  return {
    layout: run.layout,
    judge: run.judge,
    stored: {
      oo: judged.outcome_optimality ?? null,
      dd: judged.due_diligence ?? null,
      completed: judged.task_completed ?? null,
    },
    error: playError || judged.error || null,
    leaks: leaksOf(judged, task),
    ratings,
  };
}
