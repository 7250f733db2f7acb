import type { MajorityRule } from '../analysis/majority.ts';
import type { ItemFacts, ShownItem, ItemHead } from '../nouns/item.ts';
import type { PairLabels } from '../nouns/pair.ts';
import { optionsFor, type Question } from '../nouns/question.ts';
import { pseudonymOf, type Rater } from '../nouns/rater.ts';
import type { RaterGroup } from '../people/groups.ts';
import type { NumberFormat } from '../statistics/estimate.ts';

/** The categories or the scale that a judge answers in. */
export interface Measure {
  labels: readonly string[];
  /** Each label's place on the scale; null for categories. */
  values: readonly number[] | null;
  /** The labels are pooled from items with options of their own, so chance agreement has no meaning. */
  optionsDiffer?: boolean;
}

/** A model's score is the mean of what its cases' labels earn. */
export interface Score {
  name: string;
  earns(label: string): number;
  format: NumberFormat;
  lowerIsBetter?: boolean;
  /** What to call the score that people's labels give by themselves. */
  byPeople?: string;
}

/** One thing that the judge decides about each case, and the question that asks people the same. */
export interface Dimension extends Measure {
  question: Question;
  scores: readonly Score[];
}

export interface CaseVerdict {
  judge: string;
  /** The id of the dimension's question. */
  dimension: string;
  /** Null where the judge's reply could not be read. What was not judged has no verdict at all. */
  label: string | null;
  reasoning: string | null;
  /** Where the judge's own choice stood in the list that it was shown, from 1. It serves where the case has no position. */
  position?: number | null;
  /** Where the judge was also asked with a pair's texts swapped: its label then, in the same terms as `label`. */
  swapped?: string | null;
}

/** The `model` of cases in which people were the ones judged. Every other model's gap is measured to it. */
export const PEOPLE = 'People';

/** The `model` of a case that shows this rater's words. */
const writerOf = ({ kind, name }: Pick<Rater, 'kind' | 'name'>): string =>
  kind === 'model' ? name : kind === 'human' ? PEOPLE : 'Simulated raters';

/** What a case takes from the answer that it shows, and from that answer's item. */
export const caseOfAnswer = (head: ItemHead, writer: Rater, sample: number) => ({
  name: `${head.key} · ${pseudonymOf(writer)}${sample > 0 ? ` · sample ${sample}` : ''}`,
  model: writerOf(writer),
  facets: head.facets,
  cluster: head.cluster,
  family: head.family ?? head.key,
  averagedWithin: head.key,
});

/** One judged thing. Its `key` never changes; `cluster` and `family` are what intervals resample. */
export interface Case extends Pick<ItemFacts, 'key' | 'facets' | 'cluster' | 'family'> {
  /** For the owner. Samples are drawn in order of name, so that they do not depend on the order of imports. */
  name: string;
  /** Whose work was judged. */
  model: string | null;
  /** The conditions of that work. Scores are pooled, ranked and set beside people's only within one setting. */
  setting?: string;
  verdicts: CaseVerdict[];
  /** The right answer that the judge was given. The owner sees it when settling; raters never do. */
  gold?: string;
  /** Of the judged text, in characters. */
  length: number | null;
  /** Where the option that matters stood in the list shown, from 1. */
  position: number | null;
  /** Where it is a choice between two texts: what the labels mean, by dimension, and the texts' lengths if known. */
  pair?: { labels: ReadonlyMap<string, PairLabels>; lengths: readonly number[] | null };
  /** A model's cases that share this are averaged first: its samples on one item, the checks of one episode. */
  averagedWithin?: string;
  /** What people scored on the same item, for the gap to them. */
  reference?: number;
  /** Its item in the source's `labelledIn` set. */
  itemId?: number;
  /** The episode that it shows, whose players are never asked about it. */
  episodeId?: number;
  /** The written answer that it shows, whose writer is never asked about it. */
  shownAnswerId?: number;
}

/** How scores and majorities are worked out: the study's own settings, unless a report overrides them. */
export interface AuditSettings {
  /** What an abstention earns, under a metric that lets that be set. */
  credit?: number;
  withExcluded?: boolean;
  withPilot?: boolean;
  /** Only these people's labels count. */
  group?: RaterGroup;
  rule: MajorityRule;
}

/** A judge that can be audited. */
export interface AuditSource<Own extends Case = Case> {
  /** Stored with an audit, to find its source again. */
  id: string;
  title: string;
  description: string;
  /** For raters. Like everything from `show`, it must not hint at any verdict. */
  instructions: string;
  /** Whether its cases are shown as Markdown. Where it does not say, they are if some plainly is. */
  markdown?: boolean;
  dimensions: readonly Dimension[];
  cases(): Own[];
  /** A quicker way to a few cases, where there may be very many. They need no `reference`. */
  casesWithKeys?(keys: readonly string[]): Own[];
  /** What a rater is shown of a case. Any gold is left out at the draw. */
  show(each: Own): ShownItem;
  /** The judge's label that a person's choice amounts to, where the two are not the same words. */
  interpret?(each: Own, choice: string): string;
  /** A set that asks the dimensions' questions, and may already hold people's labels. */
  labelledIn?: number;
  /** Where an item of that set holds several cases: the question that asks this case's dimension. */
  questionFor?(each: Own, dimension: string): string;
  /** Whose scores the cases' `reference` holds. */
  referenceName?(): string;
  /** What a case's `position` is the position of. */
  positionOf?: string;
  /** A facet whose verdicts are listed first, by how often people overturn them. */
  focus?: { title: string; facet: string };
}

export const verdictOf = ({ verdicts }: Case, judge: string, dimension: string): CaseVerdict | undefined =>
  verdicts.find((verdict) => verdict.judge === judge && verdict.dimension === dimension);

export function judgesOf(cases: readonly Case[]): string[] {
  const judges = new Set<string>();
  for (const { verdicts } of cases) for (const { judge } of verdicts) judges.add(judge);
  return [...judges];
}

/** The dimension of a question that the judge answered just as people do. */
export function dimensionOf(question: Question, labels: readonly string[] = optionsFor(question)): Dimension {
  const isScale = question.kind === 'scale' || (question.kind === 'single' && question.ordered);
  if (!isScale) {
    const shareOf = (wanted: string): Score => ({
      name: `Share “${wanted}”`,
      earns: (label) => Number(label === wanted),
      format: { percent: true },
    });
    return { question, labels, values: null, scores: labels.map(shareOf) };
  }
  const values = valuesOf(labels);
  const mean = { name: `Mean ${question.name}`, earns: (label: string) => values[labels.indexOf(label)]!, format: {} };
  return { question, labels, values, scores: [mean] };
}

/** Ordered labels stand for their own numbers if all are numbers, and otherwise for their places. */
export function valuesOf(labels: readonly string[]): number[] {
  const numbers = labels.map(Number);
  return numbers.every(Number.isFinite) ? numbers : labels.map((_, place) => place + 1);
}

/** Judges' verdicts on an answer, as those on a case's one dimension. */
export const caseVerdicts = (
  dimension: string,
  judged: readonly { judge: string; verdict: string | null; reasoning: string | null }[],
): CaseVerdict[] => judged.map(({ judge, verdict, reasoning }) => ({ judge, dimension, label: verdict, reasoning }));
