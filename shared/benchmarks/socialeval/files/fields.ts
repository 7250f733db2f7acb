import { z } from 'zod';
import { UserError } from '../../../errors.ts';

export function parseOrExplain<Schema extends z.ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new UserError('bad-input', `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ''}${message}.`);
}

/** Absent text is blank. */
export const Text = z
  .union([z.string(), z.number()], 'expected text')
  .nullish()
  .transform((text) => String(text ?? '').trim());

export const listOf = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .array(schema)
    .nullish()
    .transform((list) => list ?? []);

export const Labels = z.union([listOf(z.string()), z.string().transform((label) => [label])]);

export const RawProfile = z.looseObject({
  name: Text,
  'public profile': z.string().trim().nullish(),
  profile: Text,
  'private profile': Text,
  goal: Text,
});
export type RawProfile = z.infer<typeof RawProfile>;

export const RawLine = z.object({ role: Text, content: Text, profile: RawProfile.nullish() });
export type RawLine = z.infer<typeof RawLine>;
