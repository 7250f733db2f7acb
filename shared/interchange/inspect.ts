import { z } from 'zod';
import { optionLetter } from '../models/prompt.ts';
import type { Verdict } from '../nouns/answer.ts';
import type { Block } from '../nouns/item.ts';
import { cellText, isRecord } from '../tables/table.ts';
import { quoted } from '../text.ts';
import { damageOf, Fields, type ForeignAnswer, type ForeignFile, type ForeignRow, Id, NO_CONTENT } from './foreign.ts';

/** With more different targets than this, they are free answers and not the options of one question. */
const MOST_TARGETS = 20;

const Content = z
  .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
  .transform((content) => (typeof content === 'string' ? [content] : content.flatMap(({ text }) => text ?? [])));
const Score = z.object({ value: z.unknown(), answer: z.string().nullish(), explanation: z.string().nullish() });
const Sample = z.object({
  id: Id,
  epoch: z.int().min(1).max(1_000_000).default(1),
  input: z.union([z.string(), z.array(z.object({ role: z.string(), content: Content }))]),
  choices: z.array(z.string()).nullish(),
  target: z.union([z.string(), z.array(z.string())]).default(''),
  output: z.object({ choices: z.array(z.object({ message: z.object({ content: Content }) })).default([]) }).nullish(),
  scores: z.record(z.string(), Score).nullish(),
  metadata: Fields.nullish(),
  error: z.unknown().optional(),
  attachments: z.record(z.string(), z.string()).default({}),
});
type Sample = z.infer<typeof Sample>;

export const InspectLog = z.object({
  status: z.string(),
  eval: z.object({ task: z.string(), model: z.string().min(1) }),
  samples: z.array(z.unknown()).nullish(),
});

export const isInspectLog = (data: unknown): boolean =>
  isRecord(data) && isRecord(data.eval) && InspectLog.safeParse(data).success;

const VERDICTS = new Map<unknown, Verdict>([
  ...['C', 1, true].map((value) => [value, 'correct'] as const),
  ...['I', 0, false].map((value) => [value, 'incorrect'] as const),
  ['N', 'not attempted'],
]);

const targetOf = ({ target }: Sample) => [target].flat().join(' | ').trim();

function resolved({ attachments }: Sample, parts: readonly string[]): string {
  const attached = new Map(Object.entries(attachments).map(([key, text]) => [`attachment://${key}`, text]));
  return parts.map((part) => attached.get(part) ?? part).join('\n');
}

const choiceOf = ({ choices }: Sample, letter: string | null | undefined) =>
  choices?.find((_, at) => optionLetter(at) === letter)?.trim();

function contentOf(sample: Sample, targetsAreOptions: boolean) {
  const { input, choices } = sample;
  const block: Block =
    typeof input === 'string'
      ? { kind: 'prose', text: resolved(sample, [input]) }
      : {
          kind: 'transcript',
          lines: input.map(({ role, content }) => ({ speaker: role, text: resolved(sample, content) })),
        };
  const target = targetOf(sample);
  const gold = (choices ? choiceOf(sample, target) : targetsAreOptions && target) || null;
  const plain = Object.entries(sample.metadata ?? {}).filter(([, value]) => typeof value !== 'object');
  const facets = Object.fromEntries([
    ...plain.map(([name, value]) => [name, cellText(value)] as const),
    ...(target && !gold ? [['target', target] as const] : []),
  ]);
  return { ...NO_CONTENT, blocks: [block], options: choices?.map((choice) => choice.trim()) ?? null, gold, facets };
}

function answersOf(sample: Sample, notes: string[]): ForeignAnswer[] {
  const scores = Object.entries(sample.scores ?? {});
  const chosen = scores.map(([, { answer }]) => choiceOf(sample, answer)).find((choice) => choice !== undefined);
  const response = resolved(sample, sample.output?.choices[0]?.message.content ?? []);
  const reply = { question: '', labels: chosen ? [chosen] : [], response };
  const judged = scores.flatMap(([judge, { value, explanation }]) => {
    const verdict = VERDICTS.get(value) ?? null;
    if (value === null) notes.push(`a sample has no score from ${quoted(judge)}`);
    else if (!verdict)
      notes.push(
        `a score from ${quoted(judge)} is partial or graded, not right or wrong; it is kept as an unparsed verdict`,
      );
    const reasoning =
      [verdict ? '' : `Score: ${cellText(value)}`, resolved(sample, [explanation ?? ''])].join('\n').trim() || null;
    return value === null ? [] : [{ ...reply, judged: { judge, verdict, reasoning } }];
  });
  return judged.length > 0 ? judged : [reply];
}

export function readInspect(log: z.infer<typeof InspectLog>): ForeignFile {
  const notes = log.status === 'success' ? [] : [`the run did not finish (its status is ${quoted(log.status)})`];
  const parsed = (log.samples ?? []).map((sample) => Sample.safeParse(sample));
  const targets = new Set(parsed.flatMap(({ data }) => (data ? [targetOf(data)] : [])));
  const rows = parsed.map(({ data: sample, error }, index): ForeignRow => {
    const where = { place: `sample ${index + 1}`, row: index + 1 };
    if (!sample) return { ...where, refuse: damageOf(error, 'Inspect AI') };
    if (sample.error) return { ...where, skip: 'ended in an error' };
    const item = { key: sample.id, content: contentOf(sample, targets.size <= MOST_TARGETS) };
    const rater = { name: log.eval.model, kind: 'model' } as const;
    return { ...where, work: [{ item, rater, sample: sample.epoch - 1, answers: answersOf(sample, notes) }] };
  });
  return { rows, notes };
}
