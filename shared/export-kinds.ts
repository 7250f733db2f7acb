import { z } from 'zod';

export const ExportKind = z.enum(['answers', 'items', 'majority', 'episodes']);
export type ExportKind = z.infer<typeof ExportKind>;

export const ExportFormat = z.enum(['csv', 'tsv', 'jsonl', 'json', 'xlsx', 'parquet']);
export type ExportFormat = z.infer<typeof ExportFormat>;
