import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { compareNaturally } from '../../shared/text.ts';

export interface SourceFile {
  /** What messages call it: its own name, after any folders below the one that was given. */
  name: string;
  path: string;
  /** It came with a folder, so it may be something other than data. */
  inFolder?: boolean;
}

export const looksLikeData = (name: string): boolean => /\.(csv|tsv|json|jsonl|ndjson|ya?ml)$/i.test(name);

/** The files named, and the data files anywhere under the folders named. */
export function expandPaths(paths: readonly string[]): SourceFile[] {
  return paths.flatMap((path): SourceFile[] => {
    if (!statSync(path).isDirectory()) return [{ name: basename(path), path }];
    const files = readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => ({ name: relative(path, file).replaceAll(sep, '/'), path: file, inFolder: true }))
      .filter(({ name }) => looksLikeData(name) && !/(^|\/)\./.test(name));
    if (files.length === 0) throw new UserError('bad-input', `${path} holds no data files.`);
    return files.sort((a, b) => compareNaturally(a.name, b.name));
  });
}

export const withoutExtension = (name: string): string => name.replace(/\.\w+$/, '');
