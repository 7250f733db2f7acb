import { UserError } from '../../shared/errors.ts';

const MB = 1024 ** 2;

export const LIMITS = {
  table: { most: 2048 * MB, name: '2 GB a table' },
  whole: { most: 400 * MB, name: '400 MB a JSON, YAML, workbook or Parquet file' },
  unpacked: { most: 2048 * MB, name: '2 GB unpacked from an archive' },
  row: { most: 16 * MB, name: '16 MB a row' },
  cells: { most: 60_000_000, name: '60 million cells in a workbook or Parquet file' },
  columns: { most: 16_384, name: '16,384 columns' },
} as const;

/** Up to this size a file is held in memory. A larger table is read from the disk, a piece at a time. */
export const LARGEST_HELD = 32 * MB;

export function checkLimit(subject: string, size: number, limit: keyof typeof LIMITS): void {
  const { most, name } = LIMITS[limit];
  if (size <= most) return;
  const remedy = limit === 'row' ? 'Look for a quote that is never closed.' : 'Split it.';
  throw new UserError('too-large', `${subject} is over the limit of ${name}. ${remedy}`);
}

/** For what a decoder throws on bytes that are not what they claim to be. */
export function damaged(name: string, kind: string, error?: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError('bad-input', `${name} is a damaged ${kind}, or is cut off. Save or copy it again.`);
}
