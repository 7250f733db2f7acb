import { resamplingUnits } from '../../analysis/units.ts';
import { ABSTAIN_LABEL } from '../../nouns/answer.ts';
import { type Figure, undefinedBecause } from '../../statistics/estimate.ts';
import { intervalOf } from '../../statistics/mean-interval.ts';
import { observedMean } from '../../statistics/observed-mean.ts';
import type { AuditSheet, Row } from '../sheet.ts';
import { type Case, verdictOf } from '../source.ts';

export interface PairSheet extends Pick<AuditSheet, 'cases' | 'rows' | 'dimension' | 'panel'> {
  /** The judges that were given the audit's sample alone. */
  onSampleOnly?: readonly string[];
}

/** The cases that a judge's own figures rest on. A sample's are weighted, so that they stand for the rest. */
export const casesFor = (
  { cases, rows, onSampleOnly }: PairSheet,
  judge: string,
): readonly Pick<Row, 'head' | 'weight'>[] =>
  onSampleOnly?.includes(judge) ? rows : cases.map((head) => ({ head, weight: 1 }));

export const isPairwise = ({ cases, dimension }: PairSheet): boolean =>
  cases.some(({ pair }) => pair?.labels.has(dimension));

/** How much of a pair its first text won. */
export type PairOutcome = 0 | 0.5 | 1;
export const TIED = 0.5;

/** Null for "can't tell", and where there is no label. */
export function outcomeOf({ pair }: Case, dimension: string, label: string | null | undefined): PairOutcome | null {
  const labels = pair?.labels.get(dimension);
  if (!labels || label === null || label === undefined) return null;
  const { first, second, ties } = labels;
  return label === first ? 1 : label === second ? 0 : ties.includes(label) ? TIED : null;
}

/** With the texts as given, and swapped. */
export function outcomesBy(judge: string, each: Case, dimension: string): [PairOutcome | null, PairOutcome | null] {
  const verdict = verdictOf(each, judge, dimension);
  return [outcomeOf(each, dimension, verdict?.label), outcomeOf(each, dimension, verdict?.swapped)];
}

/** Two orders that disagree are a tie, as in MT-Bench. */
export function outcomeByJudge(judge: string, each: Case, dimension: string): PairOutcome | null {
  const [asGiven, swapped] = outcomesBy(judge, each, dimension);
  return asGiven !== null && swapped !== null && asGiven !== swapped ? TIED : (asGiven ?? swapped);
}

/** Most raters could tell, and no answer won. */
export const isSplit = ({ majority, votes }: Row): boolean =>
  majority === null && 2 * votes.filter(({ label }) => label === ABSTAIN_LABEL).length < votes.length;

/** Raters who split are a tie. Leaving those pairs out, which are the close ones, would overstate every lead. */
export const outcomeByPeople = (row: Row, dimension: string): PairOutcome | null =>
  isSplit(row) ? TIED : outcomeOf(row.head, dimension, row.majority);

/** One case's part in a share. */
export interface Observed {
  head: Case;
  value: number;
  weight: number;
}

/** A weighted share or, with `subtracted`, one less another. Its interval allows for clusters, and holds the raters fixed. */
export function shareOf(added: readonly Observed[], subtracted?: readonly Observed[]): Figure {
  const n = added.length;
  if (n === 0 || subtracted?.length === 0) return { ...undefinedBecause('too_few_items'), n };
  const all = [
    ...added.map((each) => ({ ...each, person: null })),
    ...(subtracted ?? []).map((each) => ({ ...each, person: null, subtracted: true })),
  ];
  const units = resamplingUnits(all);
  const byCase = units.name === 'item' ? [...Map.groupBy(units.groups.flat(), ({ head }) => head).values()] : null;
  const { value, mean } = observedMean(byCase ?? units.groups, 1);
  return { value, ...(mean ? intervalOf(mean) : { low: null, high: null }), n };
}
