import type { LabelTable } from '../analysis/label-table.ts';
import type { Interval } from '../statistics/estimate.ts';
import { pValueOfMean } from '../statistics/mean-interval.ts';
import {
  equivalenceInterval,
  type GapVerdict,
  toSettleAll,
  verdictOf,
  type VerdictRule,
} from '../statistics/verdict.ts';
import { type Measured, measureTerm, type ScoreFigure, type Term, withInterval } from './figures.ts';
import { countingUnparsed, type Metric } from './metric.ts';
import { leavesMuchOut, nameOf, type RowName, samePlaces, type ScoredRow, type Scoresheet } from './scoresheet.ts';

export const DEFAULT_MARGIN = 5;

export interface Scoring {
  metric: Metric;
  /** Two rows are equivalent within this many points. */
  margin: number;
}

/** What a gap's interval comes to. */
export interface Decision {
  /** `interim` is none: a locked plan's sample is not in. */
  verdict: GapVerdict | 'interim';
  /** How many gaps its intervals hold for at once. */
  comparisons: number;
  /** The 90% interval, on which `equivalent` rests. */
  equivalence: Interval | null;
  /** What keeps it undecided, other than the width of its interval. */
  obstacle: 'one rater' | 'unparsed' | 'no interval' | null;
  /** How many more would bring a verdict, where it is undecided and nothing else is in the way. */
  toSettle: { items: number; people: number } | null;
}

export function decide(gaps: readonly [Measured, ...Measured[]], rule: VerdictRule, { interim }: LabelTable): Decision {
  if (interim)
    return { verdict: 'interim', comparisons: rule.comparisons, equivalence: null, obstacle: null, toSettle: null };
  const [{ mean, covers }] = gaps;
  const verdicts = gaps.map((gap) => (gap.mean ? verdictOf(gap.mean, rule) : 'undecided'));
  const obstacle =
    covers === 'one rater' ? covers : new Set(verdicts).size > 1 ? 'unparsed' : mean ? null : 'no interval';
  const verdict = obstacle ? 'undecided' : verdicts[0]!;
  const isOpen = verdict === 'undecided' && !obstacle;
  const readings = gaps.map((gap) => ({ mean: gap.mean, n: gap.figure.n }));
  return {
    verdict,
    comparisons: rule.comparisons,
    equivalence: mean && equivalenceInterval(mean, rule),
    obstacle,
    toSettle: isOpen ? toSettleAll(readings, rule) : null,
  };
}

/** A gap with its verdict. Where the metric leaves many replies out, the gap with those counted wrong must agree. */
export function judgeGap(term: Term & { minus: ScoredRow }, { metric, margin }: Scoring, comparisons: number) {
  const rule = { margin, comparisons };
  const measured = measureTerm(term, metric);
  const needsBoth = [term.row, term.minus].some((row) => leavesMuchOut(row, term.places, metric));
  const strictly = needsBoth ? measureTerm(term, countingUnparsed(metric)) : null;
  return {
    mean: measured.mean,
    gap: withInterval(measured, rule),
    gapAtLeast: strictly && withInterval(strictly, rule),
    decision: decide(strictly ? [measured, strictly] : [measured], rule, term.sheet.table),
  };
}

export type Pair = readonly [first: string, second: string];

export interface Comparison {
  first: RowName;
  second: RowName;
  /** The first's score minus the second's, on the items scored for both. */
  difference: ScoreFigure;
  /** The same with unparsed replies counted wrong, where the metric leaves many out. */
  differenceAtLeast: ScoreFigure | null;
  decision: Decision;
  /** The levels at which the difference's interval reaches 0: by itself, and as it is shown. */
  p: number | null;
  adjustedP: number | null;
}

/**
 * Pairs of rows, by key. A pair counts once, whichever way round it is given. The intervals of those with a model hold
 * all at once, and allow for every model even if only one is asked about: it may have been picked for its score.
 */
export function compareRows(sheet: Scoresheet, pairs: readonly Pair[], scoring: Scoring): Comparison[] {
  const places = samePlaces(sheet);
  const distinct = [...Map.groupBy(pairs, (pair) => pair.toSorted().join(' ')).values()].map(([pair]) => pair!);
  const terms = distinct.flatMap((pair) => {
    const [row, minus] = pair.map((wanted) => sheet.rows.find(({ key }) => key === wanted));
    return row && minus && row !== minus ? [{ sheet, places, row, minus }] : [];
  });
  const hasModel = ({ row, minus }: Term) => row.kind === 'model' || minus?.kind === 'model';
  const together = Math.max(terms.filter(hasModel).length, sheet.models.length);
  return terms.map((term) => {
    const comparisons = hasModel(term) ? together : 1;
    const { mean, gap, gapAtLeast, decision } = judgeGap(term, scoring, comparisons);
    return {
      first: nameOf(term.row),
      second: nameOf(term.minus),
      difference: gap,
      differenceAtLeast: gapAtLeast,
      decision,
      p: mean && pValueOfMean(mean),
      adjustedP: mean && pValueOfMean(mean, comparisons),
    };
  });
}

export const everyRowAgainst = (rows: readonly RowName[], key: string): Pair[] =>
  rows.flatMap((row): Pair[] => (row.key === key ? [] : [[row.key, key]]));
