import type { ResampledFigure } from '../analysis/task-means.ts';
import { unitsOf } from '../analysis/units.ts';
import type { ItemHead } from '../nouns/item.ts';
import { keptByInputs, oncePer } from '../once.ts';
import { FEW_UNITS } from '../statistics/bootstrap.ts';
import type { Interval } from '../statistics/estimate.ts';
import { type IntervalLevel, intervalOf, type Mean } from '../statistics/mean-interval.ts';
import { itemVariance, weightedMean, type WeightedValue } from '../statistics/mean-variance.ts';
import { peopleVariance } from '../statistics/people-variance.ts';
import { type PanelVote, tallyPeople } from './leverage.ts';
import type { Metric } from './metric.ts';
import { itemScore, scoredAnswers, type ScoredItems, type ScoredRow, type Scoresheet } from './scoresheet.ts';
import { type Voters, votersOn } from './voters.ts';
import { type Weights, weightsOf } from '../analysis/weights.ts';

/** A row's score on some items or, with `minus`, its paired gap to another row on those scored for both. */
export interface Term extends ScoredItems {
  row: ScoredRow;
  minus?: ScoredRow;
  /** By default, the items that the panel answered stand for the set. Otherwise the row's own do, or none. */
  weighting?: 'own' | 'none';
}

export type ScoreFigure = ResampledFigure & {
  /** How much the figure would rise if abstentions and ties earned 1 more. */
  perCredit: number;
  /** The interval over new items alone, where the figure's own covers new raters too. */
  forTheseRaters: Interval | null;
};

export function noFigure(reason: string): ScoreFigure {
  const resampled = { unit: 'item', count: 0 } as const;
  return { value: null, reason, n: 0, perCredit: 0, resampled, warnings: [], forTheseRaters: null };
}

/** The term's own list if all are scored, so that figures on the same items can share their work. */
export function scoredPlaces({ places, row, minus = row }: Term, { scoresUnparsed }: Metric): readonly number[] {
  const isScored = (place: number) =>
    scoredAnswers(row, place, scoresUnparsed) > 0 && scoredAnswers(minus, place, scoresUnparsed) > 0;
  return places.every(isScored) ? places : places.filter(isScored);
}

const weightsByRow = oncePer((_: Scoresheet) => new Map<ScoredRow, Weights | null>());

/** How the items that this row answered stand for the set. */
export function weightsFor(sheet: Scoresheet, row: ScoredRow): Weights | null {
  const known = weightsByRow(sheet);
  if (!known.has(row))
    known.set(
      row,
      weightsOf(sheet.table, (place) => scoredAnswers(row, place, true) > 0),
    );
  return known.get(row)!;
}

/** One item's part in a figure, in points. */
interface ItemValue extends WeightedValue {
  place: number;
  head: ItemHead;
  perCredit: number;
}

/** What one mean is taken over. */
export interface MeanSample {
  sheet: Scoresheet;
  values: ItemValue[];
  /** How the panel's votes enter it. */
  panelVotes: PanelVote[];
  /** The values' items and weights, where other samples may have the same. */
  over?: { places: readonly number[]; design: Weights | null };
}

export function itemValue(sheet: Scoresheet, design: Weights | null, place: number, value: number, perCredit: number) {
  const [weight, stratum] = [design?.weights[place] ?? 1, design?.strata[place] ?? null];
  return { place, head: sheet.table.items[place]!.head, value, perCredit, weight, stratum, unit: 0 };
}

export function sampleOf(term: Term, metric: Metric): MeanSample {
  const { sheet, row, minus, weighting } = term;
  const standing = sheet.hasPanel && weighting !== 'own' ? sheet.majority : row;
  const design = weighting === 'none' ? null : weightsFor(sheet, standing);
  const undecided = (each: ScoredRow, place: number) =>
    (each.abstained[place]! + each.tied[place]!) / scoredAnswers(each, place, metric.scoresUnparsed);
  const places = scoredPlaces(term, metric);
  const values = places.map((place) => {
    const value = 100 * (itemScore(row, place, metric) - (minus ? itemScore(minus, place, metric) : 0));
    return itemValue(
      sheet,
      design,
      place,
      value,
      100 * (undecided(row, place) - (minus ? undecided(minus, place) : 0)),
    );
  });
  const voteOf = (each: ScoredRow | undefined, sign: 1 | -1): PanelVote[] =>
    each?.vote?.panel === sheet.panel ? [{ ...each.vote, sign }] : [];
  return { sheet, values, panelVotes: [...voteOf(row, 1), ...voteOf(minus, -1)], over: { places, design } };
}

/** The sample without its items that have no vote, as one may that only a verdict can score. */
const votedOn = ({ sheet, values }: MeanSample) =>
  values.filter(({ place }) => sheet.table.items[place]!.gold !== null);

/** Whom the figure's interval can speak of, and their variance. Null where no panel takes part. */
function overPeople(samples: readonly MeanSample[], metric: Metric) {
  if (samples.every(({ panelVotes }) => panelVotes.length === 0)) return null;
  const voters = samples.map(({ sheet, values }) =>
    votersOn(
      sheet.table,
      sheet.panel,
      values.map(({ place }) => place),
    ),
  );
  const fixed = voters.find(({ covers }) => covers !== 'new raters');
  if (fixed) return { covers: fixed.covers, variance: null };
  const tallies = samples.flatMap((sample, side) => {
    const panelVotes = sample.panelVotes.map((vote): PanelVote =>
      side === 0 ? vote : { ...vote, sign: vote.sign > 0 ? -1 : 1 },
    );
    return [...tallyPeople(sample.sheet, votedOn(sample), { panelVotes, metric, raters: voters[side]!.count })];
  });
  return { covers: 'new raters' as const, variance: peopleVariance(tallies) };
}

const [keptUnits, keptPeople] = [
  keptByInputs<ReturnType<typeof unitsOf>>(),
  keptByInputs<ReturnType<typeof overPeople>>(),
];

/** Every model's figure on the same items has the same units, and its gap the same people. */
function sharedBy<Value>(
  samples: readonly MeanSample[],
  keep: ReturnType<typeof keptByInputs<Value>>,
  inputs: readonly unknown[],
  make: () => Value,
): Value {
  if (!samples.every(({ over }) => over)) return make();
  const same = samples.flatMap(({ sheet, over }) => [sheet, over!.places, over!.design]);
  return keep(samples[0]!.over!.places, [...same, ...inputs], make);
}

function meanCredit(values: readonly ItemValue[]): number {
  let [credit, total] = [0, 0];
  for (const { weight, perCredit } of values) {
    credit += weight * perCredit;
    total += weight;
  }
  return credit / total;
}

/** A figure before its level is chosen. `mean` is null where there can be no interval. */
export interface Measured {
  figure: ScoreFigure;
  mean: Mean | null;
  covers: Voters['covers'] | null;
}

/** Clears the dust that adding fractions leaves, so that an exact 0 or 75 is printed as one. */
const rounded = (value: number) => Math.round(value * 1e10) / 1e10 + 0;

/** The weighted mean of the first sample, less that of any second. `scores` counts the scores that are added or taken. */
export function measure(
  samples: readonly [MeanSample] | readonly [MeanSample, MeanSample],
  metric: Metric,
  scores = 1,
): Measured {
  const [added, taken] = samples.map(({ values }) => values) as [ItemValue[], ItemValue[]?];
  if (added.length === 0 || taken?.length === 0)
    return { figure: noFigure('no_scored_items'), mean: null, covers: null };
  const all = taken ? [...added, ...taken] : added;
  const { name, count, unitOf } = sharedBy(samples, keptUnits, [], () => unitsOf(all));
  all.forEach((each, at) => {
    each.unit = unitOf[at]!;
    // A draw's strata lie within or across clusters, and new clusters would bring strata of their own.
    if (name === 'cluster') each.stratum = null;
  });
  const value = rounded(weightedMean(added) - (taken ? weightedMean(taken) : 0));
  const overItems = itemVariance(count, added, taken);
  const votes = JSON.stringify(samples.map(({ panelVotes }) => panelVotes));
  const people = sharedBy(samples, keptPeople, [votes, metric], () => overPeople(samples, metric));
  const figure: ScoreFigure = {
    value,
    low: null,
    high: null,
    n: all.length,
    perCredit: meanCredit(added) - (taken ? meanCredit(taken) : 0),
    resampled: { unit: name, count },
    warnings: !overItems ? ['one_unit'] : count < FEW_UNITS ? ['few_units'] : [],
    forTheseRaters: null,
  };
  const range = 100 * (1 - metric.earns.wrong);
  const [least, most] = scores === 1 ? [100 - range, 100] : [(-scores / 2) * range, (scores / 2) * range];
  const bounds = { range, least, most, isDifference: scores > 1 };
  const mean = overItems && { value, ...bounds, overItems, overPeople: people?.variance ?? null };
  return { figure, mean, covers: people?.covers ?? null };
}

export function withInterval({ figure, mean }: Measured, level?: IntervalLevel): ScoreFigure {
  if (!mean || figure.value === null) return figure;
  const limitsOf = (each: Mean): Interval => {
    const { low, high } = intervalOf(each, level);
    return { low: rounded(low), high: rounded(high) };
  };
  return { ...figure, ...limitsOf(mean), forTheseRaters: mean.overPeople && limitsOf({ ...mean, overPeople: null }) };
}

export function measureTerm(term: Term, metric: Metric): Measured {
  const sample = sampleOf(term, metric);
  if (term.row !== term.minus) return measure([sample], metric, term.minus ? 2 : 1);
  return exactlyZero(measure([{ ...sample, panelVotes: [] }], metric, 2));
}

/** A row differs from itself by nothing, whatever the items. */
function exactlyZero({ figure }: Measured): Measured {
  return {
    figure: figure.value === null ? figure : { ...figure, low: 0, high: 0, warnings: [] },
    mean: null,
    covers: null,
  };
}

export const figureOf = (term: Term, metric: Metric, level?: IntervalLevel): ScoreFigure =>
  withInterval(measureTerm(term, metric), level);

/** The second term minus the first. What their units and their raters have in common cancels. */
export function changeOf(from: Term, to: Term, metric: Metric): ScoreFigure {
  const change = measure([sampleOf(to, metric), sampleOf(from, metric)], metric, from.minus ? 4 : 2);
  return withInterval(from.row === from.minus ? exactlyZero(change) : change);
}
