import { UserError } from '../../shared/errors.ts';
import type { CallOptions } from './client.ts';

/** `path` is from the product's root, as in docs/guide/baseline.md. */
export const hrefToManual = (path: string): string => `/api/manual?path=${encodeURIComponent(path)}`;

export async function readManual(path: string, { signal }: CallOptions = {}): Promise<string> {
  const response = await fetch(hrefToManual(path), { signal }).catch(() => null);
  if (!response?.ok)
    throw new UserError('not-found', `Help cannot read ${path}. Check that Juryroom is still running.`);
  return response.text();
}
