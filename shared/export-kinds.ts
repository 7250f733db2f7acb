import { z } from 'zod';
import { DEFAULT_TEMPLATE, PromptTemplate } from './models/prompt.ts';

export const ExportKind = z.enum([
  'answers',
  'items',
  'majority',
  'episodes',
  'raters',
  'participants',
  'assignments',
  'rounds',
]);
export type ExportKind = z.infer<typeof ExportKind>;

export const ExportFormat = z.enum(['csv', 'tsv', 'jsonl', 'json', 'xlsx', 'parquet']);
export type ExportFormat = z.infer<typeof ExportFormat>;

export const HandoutKind = z.enum(['label-studio', 'openai-batch']);
export type HandoutKind = z.infer<typeof HandoutKind>;

/** A set's items for another tool: those drawn, unless none were or `all` is asked for. */
export const HandoutRequest = z.object({
  kind: HandoutKind,
  set: z.string().optional(),
  all: z.boolean().default(false),
  seed: z.int().default(1),
  model: z.string().trim().default(''),
  samples: z.int().min(1).max(100).default(1),
  template: PromptTemplate.default(DEFAULT_TEMPLATE),
});
export type HandoutRequest = z.infer<typeof HandoutRequest>;
