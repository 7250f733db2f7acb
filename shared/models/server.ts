import { z } from 'zod';

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && `${url.username}${url.password}${url.search}` === '';
}

const BaseUrl = z
  .string()
  .trim()
  .refine(isPlainAddress, 'The address must start with http:// or https://, and hold no password, key or query.');

/** A blank key means the one in OPENAI_API_KEY, if any. */
const Key = z.string().trim().default('');

export const ServerAccess = z.object({ baseUrl: BaseUrl, key: Key });
export type ServerAccess = z.infer<typeof ServerAccess>;

/** Sent as extra fields, these would change a run behind the back of its record, or put a key in the study. */
const RESERVED_FIELDS = [
  'model',
  'messages',
  'tools',
  'stream',
  'temperature',
  'max_tokens',
  'max_completion_tokens',
  'reasoning_effort',
  'api_key',
];

function parseTyped(given: unknown): unknown {
  try {
    return typeof given === 'string' ? JSON.parse(given.trim() || '{}') : given;
  } catch {
    return null; // Refused below, as anything else is that is no object.
  }
}

/** An object, or its JSON as the owner typed it. */
const ExtraBody = z
  .preprocess(
    parseTyped,
    z.record(z.string(), z.unknown(), 'The extra body fields must be a JSON object, such as {"top_p": 0.9}.'),
  )
  .superRefine((fields, context) => {
    const reserved = RESERVED_FIELDS.find((name) => name in fields);
    if (reserved)
      context.addIssue(`"${reserved}" cannot be an extra body field: Juryroom sets it from your other settings.`);
  });

/** A model on an OpenAI-compatible server. It is stored with what the model makes, so it never holds the key. */
export const ModelSettings = z.object({
  model: z.string().trim().min(1, 'Name the model, as its server knows it.'),
  baseUrl: BaseUrl,
  /** Null leaves it to the server. */
  temperature: z.number().min(0).max(2).nullable().default(null),
  maxTokens: z.int().min(1).nullable().default(null),
  /** Blank leaves it to the server. Each model has its own levels, so any word is passed on. */
  reasoningEffort: z.string().trim().max(40).default(''),
  extraBody: ExtraBody.default({}),
  timeoutSeconds: z.number().positive().default(120),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

/** The settings that shape a reply, beside the model's name, in words. */
export function describeSampling({ temperature, maxTokens, reasoningEffort, extraBody }: ModelSettings): string[] {
  return [
    temperature === null ? 'the server’s own temperature' : `temperature ${temperature}`,
    ...(maxTokens === null ? [] : [`at most ${maxTokens} tokens`]),
    ...(reasoningEffort === '' ? [] : [`reasoning effort ${reasoningEffort}`]),
    ...(Object.keys(extraBody).length === 0 ? [] : [`extra body fields ${JSON.stringify(extraBody)}`]),
  ];
}

/** The settings and, for as long as a job runs, the key. */
export const ModelAccess = ModelSettings.extend({ key: Key });
export type ModelAccess = z.infer<typeof ModelAccess>;
