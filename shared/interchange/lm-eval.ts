import { z } from 'zod';
import { roleOfHeader } from '../tables/roles.ts';
import { cellText, type Entry, hasKeys } from '../tables/table.ts';
import { compareNaturally, formatCount, plural, quoted } from '../text.ts';
import {
  damageOf,
  Fields,
  type ForeignAnswer,
  type ForeignFile,
  type ForeignRow,
  Id,
  NO_CONTENT,
  SOURCE_DIGEST,
} from './foreign.ts';
import { choiceOf, goldFinder, type Request } from './lm-eval-choices.ts';
import {
  isRightBy,
  NOT_RIGHT_OR_WRONG,
  rightOrWrongMetric,
  type Scores,
  scoredByMetric,
  scoresFrom,
  unscoredText,
} from './scored-log.ts';

const LONGEST_FACET = 60;
const LIKELIEST_METRICS = ['acc', 'acc_norm', 'exact_match'];

const RequestList = z.tuple([z.string()], z.unknown());
/** Named since version 0.4.3, a list of lists before that, and at first only the first request. */
const Requests = z
  .union([
    z.record(z.string(), z.object({ arg_0: z.unknown(), arg_1: z.unknown().optional() })).transform((named) =>
      Object.entries(named)
        .sort(([a], [b]) => compareNaturally(a, b))
        .map(([, { arg_0, arg_1 }]) => [arg_0, arg_1]),
    ),
    z.array(RequestList),
    RequestList.transform((request) => [request]),
  ])
  .transform((requests) =>
    requests.map(([context, continuation]): Request => ({
      // For a chat API, the context is the messages as JSON, alone in a list.
      context: [context].flat().map(cellText).join('\n'),
      continuation: typeof continuation === 'string' ? continuation : null,
    })),
  )
  .refine(({ length }) => length > 0, 'there is no request');

const Sample = z.looseObject({
  doc_id: Id,
  doc: Fields.default({}),
  doc_hash: z.string().optional(),
  target: z.unknown().transform(cellText),
  arguments: Requests,
  resps: z.array(z.unknown()).default([]),
  filtered_resps: z.array(z.unknown()).min(1),
  filter: z.string().optional(),
  metrics: z.array(z.string()).optional(),
});
type Sample = z.infer<typeof Sample>;

export const LmEvalResults = z.object({
  results: z.record(z.string(), Fields),
  model_name: z.string().nullish(),
  'n-samples': z.record(z.string(), z.object({ effective: z.number() })).optional(),
});

export const isLmEvalSamples = ([first]: readonly unknown[]): boolean =>
  hasKeys(first, 'doc_id', 'arguments', 'filtered_resps');

export const isLmEvalResults = (data: unknown): boolean =>
  hasKeys(data, 'versions', 'configs') && LmEvalResults.safeParse(data).success;

/** The task and the run's time, which only the file's name holds. */
export function lmEvalName(stem: string): { task: string; time: string | undefined } {
  const [, task = stem, time] = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d.:-]+)/.exec(stem) ?? [];
  return { task, time };
}

function scoresOf(sample: Sample): Scores {
  const names = sample.metrics ?? Object.keys(sample).filter((name) => !(name in Sample.shape));
  return scoresFrom(names.map((name) => [name, sample[name]]));
}

/** Older versions do not name the filter, and write all the documents once for each. */
function withFilters(samples: readonly Sample[]): Map<Sample, string> {
  const seen = new Map<string, number>();
  return new Map(
    samples.map((sample) => {
      seen.set(sample.doc_id, (seen.get(sample.doc_id) ?? 0) + 1);
      return [sample, sample.filter ?? String(seen.get(sample.doc_id))];
    }),
  );
}

/** The prompt is the text, as it is all that the model saw. The document holds the gold, so raters get none of it. */
function contentOf(
  { doc, doc_hash: digest, target }: Sample,
  text: string,
  options: string[] | null,
  gold: string | null,
) {
  const short = Object.entries(doc)
    .filter(([name, value]) => typeof value !== 'object' && !roleOfHeader(name))
    .map(([name, value]) => [name, cellText(value).trim()] as const)
    .filter(([, value]) => value !== '' && value.length <= LONGEST_FACET);
  const facets = Object.fromEntries([
    ...short,
    ...(gold === null && target.trim() !== '' ? [['target', target.trim()] as const] : []),
    ...(digest ? [[SOURCE_DIGEST, digest] as const] : []),
  ]);
  return { ...NO_CONTENT, blocks: [{ kind: 'prose' as const, text }], options, gold, facets };
}

const firstText = (value: unknown): string => (Array.isArray(value) ? firstText(value[0]) : cellText(value));

/** The reply after the task's filter, and before it if that differs. A likelihood is no reply. */
function generated({ arguments: [request], resps, filtered_resps: filtered }: Sample) {
  if (request?.continuation !== null) return { reply: '', unfiltered: null };
  const [reply, whole] = [firstText(filtered), firstText(resps)];
  return { reply, unfiltered: whole === reply || whole === '' ? null : `The reply before the filter:\n${whole}` };
}

const countRight = (samples: readonly Sample[], metric: string) =>
  `${formatCount(samples.filter((sample) => isRightBy(scoresOf(sample), metric)).length)} of ${formatCount(samples.length)}`;

export interface LmEvalRun {
  task: string;
  model: string;
  /** Which of the task's filters to take, if not the first. */
  filter: string | undefined;
  results: z.infer<typeof LmEvalResults> | undefined;
}

/** The harness's other scores, which the owner may have in mind. */
function notesOnOtherScores(
  byFilter: Map<string, Sample[]>,
  filter: string,
  metric: string,
  { task, results }: LmEvalRun,
): string[] {
  const samples = byFilter.get(filter) ?? [];
  const others = [...byFilter].filter(([name]) => name !== filter);
  const notes = others.map(
    ([name, own]) =>
      `the filter ${quoted(filter)} is read. By the filter ${quoted(name)}, ${countRight(own, metric)} are right; to read that one, use --where "filter=${name}"`,
  );
  if (metric === 'acc' && samples.some((sample) => 'acc_norm' in sample))
    notes.push(
      `the likeliest option is the answer. By "acc_norm", which allows for length, ${countRight(samples, 'acc_norm')} are right`,
    );
  const total = results?.results[task]?.[`${metric},${filter}`];
  if (typeof total !== 'number') return notes;
  const size = results?.['n-samples']?.[task]?.effective ?? samples.length;
  const mean = samples.filter((sample) => isRightBy(scoresOf(sample), metric)).length / samples.length;
  if (size !== samples.length)
    notes.push(
      `the results file gives ${total} over ${plural(size, 'document')}, of which this file holds ${formatCount(samples.length)}`,
    );
  else if (Math.abs(total - mean) > 1e-6)
    notes.push(
      `the results file gives ${total}, which is not the mean of this file’s ${quoted(metric)}. The task aggregates it another way, or the file was changed`,
    );
  return notes;
}

export function readLmEval(entries: Iterable<Entry>, run: LmEvalRun): ForeignFile {
  const parsed = Array.from(entries, ({ value, number }) => ({ ...Sample.safeParse(value), row: number }));
  const filters = withFilters(parsed.flatMap(({ data }) => (data ? [data] : [])));
  const byFilter = Map.groupBy(filters.keys(), (sample) => filters.get(sample)!);
  const filter = run.filter ?? [...byFilter.keys()][0] ?? '';
  const samples = byFilter.get(filter) ?? [];
  const scores = samples.map(scoresOf);
  const metric = rightOrWrongMetric([...LIKELIEST_METRICS, ...(scores[0]?.keys() ?? [])], scores);
  const choices = new Map(
    samples.map((sample, at) => {
      const choice = choiceOf(sample.arguments, sample.filtered_resps, metric === 'acc_norm');
      return [sample, choice && { ...choice, target: sample.target, isRight: isRightBy(scores[at]!, metric) }];
    }),
  );
  const goldOf = goldFinder([...choices.values()].filter((choice) => choice !== null));
  // A task with partial credit, such as one with several true options, has no gold that would give its score.
  const isGraded = metric === undefined && scores.some((each) => each.has('acc'));

  function workOf(sample: Sample) {
    const choice = choices.get(sample);
    const isRight = isRightBy(scoresOf(sample), metric);
    const { reply, unfiltered } = choice ? { reply: choice.chosen, unfiltered: null } : generated(sample);
    const options = choice ? [...new Set(choice.options)] : null;
    const isChoice = options !== null && options.length > 1 && !options.includes('');
    const gold = choice && isChoice && !isGraded ? goldOf(choice) : null;
    const content = contentOf(sample, choice?.text ?? sample.arguments[0]!.context, isChoice ? options : null, gold);
    let answer: ForeignAnswer;
    if (gold === null && metric && isRight !== undefined) answer = scoredByMetric(reply, metric, isRight, unfiltered);
    else if (choice && isChoice) answer = { question: '', labels: [reply], loggedRight: isRight };
    else if (metric) answer = { question: '', labels: [], response: reply, state: 'unparsed' };
    else answer = unscoredText(reply);
    return {
      item: { key: sample.doc_id, content },
      rater: { name: run.model, kind: 'model' as const },
      answers: [answer],
    };
  }

  const rows = parsed.map(({ data: sample, error, row }): ForeignRow => {
    const where = { place: `line ${row}`, row };
    if (!sample) return { ...where, refuse: damageOf(error, 'lm-evaluation-harness') };
    if (filters.get(sample) !== filter) return { ...where, skip: 'under another filter' };
    if (sample.resps.flat().some((result) => typeof result === 'number') || 'bits_per_byte' in sample)
      return { ...where, skip: 'with a perplexity and no answer' };
    return { ...where, work: [workOf(sample)] };
  });
  const notes = metric ? notesOnOtherScores(byFilter, filter, metric, run) : [NOT_RIGHT_OR_WRONG];
  return { rows, notes, setName: run.task, metric };
}
