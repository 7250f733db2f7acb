import { z } from 'zod';

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && `${url.username}${url.password}${url.search}` === '';
}

/** A model on an OpenAI-compatible server. It is stored with what the model makes, so it never holds the key. */
export const ModelSettings = z.object({
  model: z.string().trim().min(1, 'Name the model, as its server knows it.'),
  baseUrl: z
    .string()
    .trim()
    .refine(isPlainAddress, 'The address must start with http:// or https://, and hold no password, key or query.'),
  /** Null leaves it to the server. */
  temperature: z.number().min(0).max(2).nullable().default(null),
  maxTokens: z.int().min(1).nullable().default(null),
  timeoutSeconds: z.number().positive().default(120),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

/** The settings and, for as long as a job runs, the key. A blank key means the one in OPENAI_API_KEY, if any. */
export const ModelAccess = ModelSettings.extend({ key: z.string().trim().default('') });
export type ModelAccess = z.infer<typeof ModelAccess>;
