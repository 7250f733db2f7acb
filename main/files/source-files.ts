import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import type { TableSettings } from '../../shared/import-settings.ts';
import { compareNaturally } from '../../shared/text.ts';

export interface SourceFile {
  /** What messages call it: its own name, after any folders below the one that was given. */
  name: string;
  path: string;
  /** It came with a folder, so it may be something other than data. */
  inFolder?: boolean;
  /** Its content, where the file itself must not be opened. */
  held?: Buffer;
  /** What the owner has said of its encoding, sheet and the like. */
  reading?: Partial<TableSettings>;
}

/** Whether to open a file that came in a folder or an archive. Hidden files and programs' lock files are not opened. */
export const isDataIn = (name: string): boolean =>
  /\.(csv|tsv|json|jsonl|ndjson|ya?ml|xlsx|parquet|eval|zip)(\.gz)?$/i.test(name) &&
  !/(^|\/)(\.[^/]|~\$|__MACOSX)/.test(name);

/** The files named, and the data files anywhere under the folders named. */
export function expandPaths(paths: readonly string[]): SourceFile[] {
  return paths.flatMap((path): SourceFile[] => {
    if (!statSync(path).isDirectory()) return [{ name: basename(path), path }];
    const files = readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => ({ name: relative(path, file).replaceAll(sep, '/'), path: file, inFolder: true }))
      .filter(({ name }) => isDataIn(name));
    if (files.length === 0) throw new UserError('bad-input', `${path} holds no data files.`);
    return files.sort((a, b) => compareNaturally(a.name, b.name));
  });
}
