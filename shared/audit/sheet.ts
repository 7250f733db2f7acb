import { ABSTAINED, type LabelledItem, type LabelTable, voteAt } from '../analysis/label-table.ts';
import { decide, type MajorityRule, TIED } from '../analysis/majority.ts';
import { ABSTAIN_LABEL } from '../nouns/answer.ts';
import type { Panel, Rater } from '../nouns/rater.ts';
import { countEach, meanOf } from '../sums.ts';
import { type Case, type Measure, verdictOf } from './source.ts';

/** In the judge's own labels, or "can't tell". */
export interface Vote {
  rater: string;
  label: string;
  /** The rater is a place in a list of labels, and no one person. */
  unnamed?: boolean;
  /** It was asked for only because earlier labels differed, so votes like it fall on hard cases. */
  isExtra?: boolean;
}

export interface Consensus {
  /** Null where people tie, or cannot tell. */
  majority: string | null;
  /** The labels that the case might have: one, unless it is unresolved. */
  candidates: readonly string[];
  /** On a scale, the mean of the scores given. */
  mean: number | null;
}

/** A case of the sample, with people's labels on one dimension. */
export interface Row extends Consensus {
  head: Case;
  /** How many cases it stands for: one over its chance of being drawn and labelled. */
  weight: number;
  votes: readonly Vote[];
}

/** All that is known about one dimension of an audit. */
export interface AuditSheet {
  measure: Measure;
  dimension: string;
  judges: readonly string[];
  /** Every case that could have been drawn, and those left unparsed. */
  cases: readonly Case[];
  rows: readonly Row[];
  panel: Panel;
  rule: MajorityRule;
  isEqualProbability: boolean;
  /** The label table's notice, where the labels are those of a locked plan. */
  interim?: string;
}

// A table's scale has as many labels as there are distinct scores in it, so they are not searched each time.
const valuesByLabel = new WeakMap<Measure, Map<string, number>>();

export function valueOn(measure: Measure, label: string): number | null {
  const { labels, values } = measure;
  if (!values) return null;
  if (!valuesByLabel.has(measure))
    valuesByLabel.set(measure, new Map(labels.map((each, place) => [each, values[place]!])));
  return valuesByLabel.get(measure)!.get(label) ?? null;
}

/** Skipped and unparsed answers are not votes. */
export function votesOn(table: LabelTable, item: LabelledItem, isVoter: (rater: Rater) => boolean): Vote[] {
  const votes: Vote[] = [];
  for (let row = item.start; row < item.end; row++) {
    const [rater, code] = [table.raters[table.rater[row]!]!, voteAt(table, row)];
    if (code >= ABSTAINED && isVoter(rater))
      votes.push({
        rater: rater.name,
        label: item.options[code] ?? ABSTAIN_LABEL,
        ...(rater.unnamed && { unnamed: true }),
        ...(code !== table.code[row] && { isExtra: true }),
      });
  }
  return votes;
}

/** Null with too few votes. "Can't tell" can win only where the judge could say it too. */
export function consensusOf(votes: readonly Vote[], measure: Measure, rule: MajorityRule): Consensus | null {
  const counts = countEach(votes.map(({ label }) => label));
  const abstained = counts.get(ABSTAIN_LABEL) ?? 0;
  const named = [...counts.keys()].filter((label) => label !== ABSTAIN_LABEL);
  const winner = decide({ options: named.map((label) => counts.get(label)!), abstained, total: votes.length }, rule);
  if (winner === null) return null;

  const scores = votes.flatMap(({ label }) => valueOn(measure, label) ?? []);
  const mean = scores.length === 0 ? null : meanOf(scores);
  const canAbstain = measure.labels.includes(ABSTAIN_LABEL);
  if (winner >= 0 || (winner === ABSTAINED && canAbstain)) {
    const majority = named[winner] ?? ABSTAIN_LABEL;
    return { majority, candidates: [majority], mean };
  }
  const most = Math.max(...counts.values());
  const leaders = [...counts.keys()].filter((label) => rule.strict || counts.get(label) === most);
  const isOpen = winner !== TIED || (leaders.includes(ABSTAIN_LABEL) && !canAbstain);
  return { majority: null, candidates: isOpen ? measure.labels : leaders, mean };
}

/** What people said, as one label: their majority, or on a scale the step nearest to their mean. */
export function peopleSaid(row: Consensus, { labels, values }: Measure, judged: string | null = null): string | null {
  const { mean } = row;
  if (!values) return row.majority;
  if (mean === null) return null;
  const distances = values.map((value) => Math.abs(value - mean));
  const least = distances.reduce((a, b) => Math.min(a, b));
  const nearest = labels.filter((_, place) => distances[place]! < least + 1e-9);
  // A mean halfway between two steps contradicts neither.
  return nearest.find((label) => label === judged) ?? nearest[0]!;
}

export type JudgedRow = Row & { judged: string; position?: number | null };

/** The rows on which this judge's verdict could be read. */
export function judgedRows({ rows, dimension }: AuditSheet, judge: string): JudgedRow[] {
  return rows.flatMap((row) => {
    const verdict = verdictOf(row.head, judge, dimension);
    if (!verdict || verdict.label === null) return [];
    return [{ ...row, judged: verdict.label, position: row.head.position ?? verdict.position }];
  });
}

/** How far the judge is from people: 0 or 1 for categories, a distance on a scale. Null on an unresolved row. */
export function errorOf(row: JudgedRow, measure: Measure): number | null {
  if (!measure.values) return row.majority === null ? null : Number(row.majority !== row.judged);
  const judged = valueOn(measure, row.judged);
  return row.mean === null || judged === null ? null : Math.abs(judged - row.mean);
}
