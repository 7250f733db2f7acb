import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { readFile } from 'node:fs/promises';
import { UserError } from '../../../shared/errors.ts';
import { isInManual } from '../../../shared/manual.ts';
import { packagePath } from '../../files/package-path.ts';

const notFound = () => Promise.reject(new UserError('not-found', 'There is no such page.'));

async function sendFile(c: Context, path: string): Promise<Response> {
  const content = await readFile(path).catch(notFound);
  return c.body(content, 200, { 'Content-Type': getMimeType(path) ?? 'application/octet-stream' });
}

/** Sends a file of the built pages. They hold code only, never a study's data. */
export const sendBuiltFile = (c: Context, ...parts: string[]): Promise<Response> =>
  parts.every((part) => /^\w[\w.-]*$/.test(part)) ? sendFile(c, packagePath('dist', 'renderer', ...parts)) : notFound();

/** For the owner alone: the sample files hold their gold. */
export const sendManualFile = (c: Context, path: string): Promise<Response> =>
  isInManual(path) ? sendFile(c, packagePath(path)) : notFound();
