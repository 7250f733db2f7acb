import { basename } from 'node:path';
import { ReadSettings } from '../../shared/import-settings.ts';
import type { TableStream } from '../../shared/tables/table.ts';
import { readDocument } from './document.ts';

/** A table for a command that needs no study, with what was assumed in reading it. */
export async function readNamedTable(
  path: string,
  flags: object,
): Promise<{ name: string; stream: TableStream; notes: string[] }> {
  const document = await readDocument({ name: basename(path), path, reading: ReadSettings.parse(flags) });
  return { name: basename(path), stream: document.stream(), notes: document.notes() };
}
