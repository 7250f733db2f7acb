import type { Baseline, BaselineRow, Basis, Score } from '../../../../shared/baseline/baseline.ts';
import type { Comparison } from '../../../../shared/baseline/comparisons.ts';
import type { ScoreFigure } from '../../../../shared/baseline/figures.ts';
import type { Metric } from '../../../../shared/baseline/metric.ts';
import { chanceScores } from '../../../../shared/baseline/words.ts';
import { bareEstimate, type Estimate, type Figure } from '../../../../shared/statistics/estimate.ts';
import { capitalised } from '../../../../shared/text.ts';

/** Fields that hold a figure for each metric. */
const GROUPS = ['onItemsDrawn', 'forTheseRaters'];

/** The same rows under each metric, as one list. Of a field that several have, the first metric's stands. */
export function inEveryMetric([own = [], ...others]: readonly Record<string, unknown>[][]): Record<string, unknown>[] {
  return own.map((row, at) => {
    const versions = [row, ...others.map((rows) => rows[at])];
    const groups = GROUPS.flatMap((name) =>
      row[name] ? [[name, Object.assign({}, ...versions.map((version) => version?.[name]))]] : [],
    );
    return Object.assign({}, ...versions, row, Object.fromEntries(groups));
  });
}

/** A percentage is given as a share of 1. */
function estimateJson(estimate: Estimate, { unit }: Metric): Estimate {
  if (estimate.value === null || unit !== '%') return bareEstimate(estimate);
  const { value, low, high } = estimate;
  return { value: value / 100, low: low && low / 100, high: high && high / 100 };
}

const itemsOnly = (figure: ScoreFigure, metric: Metric) =>
  estimateJson({ ...figure, ...figure.forTheseRaters }, metric);

function scoreJson(row: Score, metric: Metric) {
  const { name, kind, items, correct, abstained, tied, wrong, unparsed, score, onItemsDrawn } = row;
  const figures = {
    [metric.id]: estimateJson(score, metric),
    ...(!metric.scoresUnparsed && { [`${metric.id}AtLeast`]: estimateJson(row.atLeast, metric) }),
    ...(onItemsDrawn && { onItemsDrawn: { [metric.id]: estimateJson(onItemsDrawn, metric) } }),
  };
  const { resampled, warnings } = score;
  return { name, kind, items, correct, abstained, tied, wrong, unparsed, ...figures, resampled, warnings };
}

/** What is set against simulated raters has a name of its own, so that no script can take it to be about people. */
const fieldFor = (name: string, { panel }: Basis) => (panel === 'simulated' ? `simulated${capitalised(name)}` : name);

export function gapJson(gap: Figure, basis: Basis) {
  const { panel, metric } = basis;
  const field = fieldFor(metric.gapField, basis);
  const measured = panel && { [field]: estimateJson(gap, metric), [`${field}Items`]: gap.n };
  return { [metric.gapField]: { value: null, reason: 'no_human_answers' }, ...measured };
}

function verdictJson({ decision, gap }: BaselineRow, basis: Basis) {
  if (decision?.verdict === 'interim') return { [fieldFor('verdict', basis)]: null };
  if (!decision || gap.value === null) return decision && { [fieldFor('verdict', basis)]: decision.verdict };
  const { verdict, obstacle, toSettle, equivalence } = decision;
  return {
    [fieldFor('verdict', basis)]: verdict,
    [fieldFor('equivalenceGap', basis)]: estimateJson({ ...gap, ...equivalence }, basis.metric),
    undecidedBecause: verdict === 'undecided' ? (obstacle ?? 'wide interval') : null,
    toSettle,
  };
}

function rowJson(row: BaselineRow, basis: Basis) {
  const { panel, metric } = basis;
  const { score, gap, gapAtLeast, gapOnItemsDrawn } = row;
  const [json, gapField] = [scoreJson(row, metric), fieldFor(metric.gapField, basis)];
  return {
    ...json,
    people: row.people,
    ...gapJson(gap, basis),
    ...(gapAtLeast && { [`${gapField}AtLeast`]: estimateJson(gapAtLeast, metric) }),
    ...(gapOnItemsDrawn && {
      onItemsDrawn: { ...json.onItemsDrawn, [gapField]: estimateJson(gapOnItemsDrawn, metric) },
    }),
    ...(panel && { forTheseRaters: { [metric.id]: itemsOnly(score, metric), [gapField]: itemsOnly(gap, metric) } }),
    verdict: null,
    ...verdictJson(row, basis),
  };
}

export const rowsJson = (rows: readonly BaselineRow[], basis: Basis) => rows.map((row) => rowJson(row, basis));

/** `baselines` has the result in every metric, the set's own first. */
export function detailsJson(baselines: readonly Baseline[]) {
  const own = baselines[0]!;
  const listOf = (rowsOf: (baseline: Baseline) => Record<string, unknown>[]) => inEveryMetric(baselines.map(rowsOf));
  const [chance, majorityChance] = chanceScores(own);
  return {
    intervalsCover: own.panel && own.voters.covers,
    modelsOnAllItems: listOf(({ allItems, metric }) => allItems.map((row) => scoreJson(row, metric))),
    majorityByRule: listOf(({ rules, metric }) => rules.map((row) => ({ rule: row.rule, ...scoreJson(row, metric) }))),
    majorityOfK: {
      items: own.curve.items,
      ...(own.stopsEarly && { endsBecause: 'stopped early' }),
      points: listOf(({ curve, metric }) =>
        curve.points.map(({ size, tied, score }) => ({ k: size, tied, [metric.id]: estimateJson(score, metric) })),
      ),
    },
    marks: { alwaysAbstain: 100 * own.metric.earns.abstained, chance, majorityChance },
  };
}

export function comparisonJson({ first, second, difference, p, adjustedP }: Comparison) {
  const names = { first: first.name, second: second.name };
  return { ...names, items: difference.n, difference: bareEstimate(difference), p, adjustedP };
}
