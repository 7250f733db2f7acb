import type { z } from 'zod';
import { UserError } from '../../../errors.ts';

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function unreadable(cause: string): never {
  throw new UserError('bad-input', cause);
}

/** Throws a message that names the first key at fault. `within` is the path of `value` in its file or record. */
export function parseOrExplain<Value>(schema: z.ZodType<Value>, value: unknown, within?: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  const key = [within, ...path].filter((part) => part !== undefined).join('.');
  const cause = message.endsWith('received undefined') ? 'it is missing' : message.replace(/^Invalid \w+: /, '');
  return unreadable(`${key ? `${key}: ` : ''}${cause}.`);
}
