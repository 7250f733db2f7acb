import { z } from 'zod';
import { hasKeys, isRecord } from '../tables/table.ts';
import { compareNaturally, foldLabel } from '../text.ts';
import { damageOf, type ForeignAnswer, type ForeignFile, type ForeignRow, Id, NO_CONTENT } from './foreign.ts';
import {
  isRightBy,
  NOT_RIGHT_OR_WRONG,
  rightOrWrongMetric,
  type Scores,
  scoredByMetric,
  scoresFrom,
  unscoredText,
} from './scored-log.ts';

const Text = z.object({ text: z.string() });
const Trial = z.coerce.number().int().min(0).max(1_000_000).default(0);

const RequestState = z.object({
  instance: z.object({
    id: Id,
    input: Text,
    references: z.array(z.object({ output: Text, tags: z.array(z.string()) })),
    split: z.string().nullish(),
    sub_split: z.string().nullish(),
    perturbation: z.unknown().optional(),
  }),
  train_trial_index: Trial,
  output_mapping: z.record(z.string(), z.string()).nullish(),
  result: z
    .object({ success: z.boolean(), completions: z.array(Text.extend({ logprob: z.coerce.number().optional() })) })
    .nullish(),
});
type RequestState = z.infer<typeof RequestState>;

export const HelmState = z.object({
  adapter_spec: z.object({ method: z.string(), model: z.string().trim().min(1) }),
  request_states: z.array(z.unknown()),
});

export const HelmSpec = z.object({ name: z.string() });

export const HelmStats = z.array(
  z.object({
    instance_id: Id,
    train_trial_index: Trial,
    perturbation: z.unknown().optional(),
    stats: z.array(z.object({ name: z.object({ name: z.string() }), mean: z.unknown().optional() })),
  }),
);

export const isHelmState = (data: unknown): boolean => hasKeys(data, 'adapter_spec', 'request_states');

export const isHelmSpec = (data: unknown): boolean => hasKeys(data, 'scenario_spec', 'adapter_spec');

/** The other files of a run's folder: its scenario, scores, totals, and what HELM's own pages show. */
export function isHelmDetails(data: unknown): boolean {
  if (!Array.isArray(data)) return hasKeys(data, 'definition_path', 'tags');
  const first: unknown = data[0];
  return (
    ['stats', 'request'].some((key) => hasKeys(first, 'instance_id', 'train_trial_index', key)) ||
    hasKeys(first, 'name', 'sum_squared') ||
    (hasKeys(first, 'references', 'split') && isRecord(first) && hasKeys(first.input, 'text'))
  );
}

/** HELM chooses among the options by their likelihoods, in a request for each. */
const isByLikelihood = (method: string) => method.startsWith('multiple_choice_separate');

export const isJointChoice = (method: string): boolean => method === 'multiple_choice_joint';

const keyOf = (id: string, trial: number) => `${trial}/${id}`;

/** An instance has an entry for each class of metrics. */
function scoresByInstance(stats: z.infer<typeof HelmStats>): Map<string, Scores> {
  const unperturbed = stats.filter(({ perturbation }) => !perturbation);
  const groups = Map.groupBy(unperturbed, (entry) => keyOf(entry.instance_id, entry.train_trial_index));
  return new Map(
    Array.from(groups, ([key, entries]) => [
      key,
      scoresFrom(entries.flatMap((entry) => entry.stats.map(({ name, mean }) => [name.name, mean] as const))),
    ]),
  );
}

function contentOf({ instance, output_mapping: mapping }: RequestState, method: string) {
  const { input, references, split, sub_split } = instance;
  const texts = (among: typeof references) => [...new Set(among.map(({ output }) => output.text.trim()))];
  const correct = texts(references.filter(({ tags }) => tags.some((tag) => foldLabel(tag) === 'correct')));
  const shown = mapping
    ? Object.keys(mapping)
        .sort(compareNaturally)
        .map((letter) => mapping[letter]!.trim())
    : texts(references);
  const isChoice = method.startsWith('multiple_choice') && new Set(shown).size > 1 && !shown.includes('');
  const gold = isChoice && correct.length === 1 && shown.includes(correct[0]!) ? correct[0]! : null;
  const facets = Object.entries({ split, sub_split, target: gold === null && correct.join(' | ') }).flatMap(
    ([name, value]) => (value ? [[name, value] as const] : []),
  );
  const options = isChoice ? [...new Set(shown)] : null;
  // Some scenarios have no input, and ask only which of the options is best. Their own order may put the correct one first.
  const text = input.text.trim() === '' ? shown.toSorted(compareNaturally).join('\n') : input.text;
  const blocks = [{ kind: 'prose' as const, text }];
  return { shown, content: { ...NO_CONTENT, blocks, options, gold, facets: Object.fromEntries(facets) } };
}

export interface HelmRun {
  state: z.infer<typeof HelmState>;
  stats: z.infer<typeof HelmStats>;
  /** Such as `mmlu:subject=philosophy,model=openai_gpt2`. */
  name: string;
}

/** Runs of one scenario by several models share a set. */
const withoutModel = (name: string) => name.replace(/(?<=[:,])model(?:_deployment)?=[^,]*,?/g, '').replace(/[:,]$/, '');

export function readHelm({ state, stats, name }: HelmRun): ForeignFile {
  const { method, model } = state.adapter_spec;
  const scores = scoresByInstance(stats);
  const all = [...scores.values()];
  const ofCorrectness = [...(all[0]?.keys() ?? [])].filter((each) =>
    /^[^@]*(?:exact_match|equiv|correctness)[^@]*$/.test(each),
  );
  const metric = rightOrWrongMetric(['exact_match', ...ofCorrectness], all);
  const notes = metric || isJointChoice(method) ? [] : [NOT_RIGHT_OR_WRONG];
  const seen = new Set<string>();
  const splits = new Set<string | null | undefined>();

  const rows = state.request_states.map((entry, index): ForeignRow => {
    const where = { place: `request ${index + 1}`, row: index + 1 };
    const { data: request, error } = RequestState.safeParse(entry);
    if (!request) return { ...where, refuse: damageOf(error, 'HELM') };
    const { instance, train_trial_index: sample, output_mapping: mapping, result } = request;
    if (instance.perturbation) return { ...where, skip: 'on a perturbed copy of an item' };
    if (!result?.success) return { ...where, skip: 'failed at the provider' };
    const key = keyOf(instance.id, sample);
    if (seen.has(key)) return { ...where, skip: 'for another option of the same item' };
    seen.add(key);
    splits.add(instance.split);

    const { shown, content } = contentOf(request, method);
    if (content.options && content.gold === null)
      notes.push('an item has no one reference tagged "correct", and so no gold');
    const [likeliest] = result.completions.toSorted((a, b) => (b.logprob ?? 0) - (a.logprob ?? 0));
    const response = isByLikelihood(method) ? '' : (likeliest?.text ?? '');
    const isRight = isRightBy(scores.get(key) ?? new Map(), metric);
    let answer: ForeignAnswer;
    if (isJointChoice(method) && content.options && (content.gold !== null || isRight === undefined)) {
      const chosen = new Map(Object.entries(mapping ?? {})).get(response.trim());
      const labels = chosen === undefined ? [] : [chosen];
      const blank = response.trim() === '' ? ('unparsed' as const) : undefined;
      answer = { question: '', labels, response, state: blank, optionOrder: shown, loggedRight: isRight };
    } else if (metric && isRight !== undefined) answer = scoredByMetric(response, metric, isRight);
    else answer = metric ? { question: '', labels: [], response, state: 'unparsed' } : unscoredText(response);
    const rater = { name: model, kind: 'model' } as const;
    return { ...where, work: [{ item: { key: instance.id, content }, rater, sample, answers: [answer] }] };
  });
  if (splits.size > 1)
    notes.push('HELM reports each split by itself. To compare, break the results down by the facet "split"');
  return { rows, notes, setName: withoutModel(name), metric };
}
