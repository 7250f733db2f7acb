import { atExposure, keepItems } from '../analysis/label-table.ts';
import { stopsEarly, unsettledItems } from '../analysis/stop-early.ts';
import { splitByFacet } from '../nouns/item.ts';
import type { ReportProgress } from '../progress.ts';
import { plural } from '../text.ts';
import { type Decision, judgeGap, type Scoring } from './comparisons.ts';
import { figureOf, noFigure, type ScoreFigure, type Term, weightsFor } from './figures.ts';
import { chanceOutcomes } from './majority-chance.ts';
import { majorityCurve } from './majority-curve.ts';
import { countingUnparsed, type Metric } from './metric.ts';
import {
  allPlaces,
  countOutcomes,
  leavesMuchOut,
  nameOf,
  type OutcomeCounts,
  type RowName,
  samePlaces,
  type ScoredItems,
  type ScoredRow,
  scoreMajority,
  type Scoresheet,
  scoreTable,
} from './scoresheet.ts';
import { majorityRowName, type Voters, votersOn } from './voters.ts';

/** Its own counts leave unparsed replies out, whatever the metric. Counts are never weighted. */
export interface Score extends RowName, OutcomeCounts {
  /** The counts as the metric takes them. */
  scored: OutcomeCounts;
  score: ScoreFigure;
  /** The score with unparsed replies counted wrong, which must be shown too where it `leavesMuchOut`. */
  atLeast: ScoreFigure;
  leavesMuchOut: boolean;
  /** The score without weights, where the set has a draw. */
  onItemsDrawn: ScoreFigure | null;
  /** With one vote an item, the average rater's row only repeats the row above. */
  isRepeat?: boolean;
}

export interface BaselineRow extends Score {
  /** This row's score minus the panel majority's, on the items scored for both. */
  gap: ScoreFigure;
  gapAtLeast: ScoreFigure | null;
  gapOnItemsDrawn: ScoreFigure | null;
  /** Only for a model, against a panel, on the whole set. */
  decision: Decision | null;
  /** How many people the row rests on. Models and simulated raters are none. */
  people: number;
}

const hasDraw = (sheet: Scoresheet) => weightsFor(sheet, sheet.majority) !== null;

function scoreOf(term: Term, metric: Metric): Score {
  const { sheet, row, places } = term;
  const [counts, score] = [countOutcomes(row, places, false), figureOf(term, metric)];
  const leavesSomeOut = counts.unparsed > 0 && !metric.scoresUnparsed;
  return {
    ...nameOf(row),
    ...counts,
    scored: counts.unparsed > 0 ? countOutcomes(row, places, metric.scoresUnparsed) : counts,
    score,
    atLeast: leavesSomeOut ? figureOf(term, countingUnparsed(metric)) : score,
    leavesMuchOut: leavesSomeOut && leavesMuchOut(row, places, metric),
    onItemsDrawn: hasDraw(sheet) ? figureOf({ ...term, weighting: 'none' }, metric) : null,
  };
}

/** `row` may come from another panel's sheet of the same table. */
export function gapOf(sheet: Scoresheet, row: ScoredRow, places: readonly number[], metric: Metric): ScoreFigure {
  if (!sheet.hasPanel) return noFigure(`no_${sheet.panel}_answers`);
  return figureOf({ sheet, row, minus: sheet.majority, places }, metric);
}

/** Without `scoring`, a model's gap stands by itself, and has no verdict. */
function gapsOf(term: Term, metric: Metric, scoring?: Scoring) {
  const { sheet, row, places } = term;
  const paired = { ...term, minus: sheet.majority };
  const isJudged = scoring && sheet.hasPanel && row.kind === 'model';
  const comparisons = isJudged ? sheet.models.length : 1;
  const { gap, gapAtLeast, decision } = isJudged
    ? judgeGap(paired, scoring, comparisons)
    : { gap: gapOf(sheet, row, places, metric), gapAtLeast: null, decision: null };
  const isWeighted = sheet.hasPanel && hasDraw(sheet);
  const gapOnItemsDrawn = isWeighted ? figureOf({ ...paired, weighting: 'none' }, metric, { comparisons }) : null;
  return { gap, gapAtLeast, gapOnItemsDrawn, decision };
}

function rowsOn({ sheet, places }: ScoredItems, voters: Voters, metric: Metric, scoring?: Scoring): BaselineRow[] {
  return sheet.rows.map((row) => ({
    ...scoreOf({ sheet, row, places }, metric),
    ...(row === sheet.majority && { name: majorityRowName(sheet.panel, voters) }),
    ...gapsOf({ sheet, row, places }, metric, scoring),
    isRepeat: row === sheet.individual && !voters.hasMajority,
    people: row.kind !== 'model' && sheet.panel === 'human' ? voters.count : 0,
  }));
}

/** The panel's majority, its average member and every model, on the same items, with a verdict on each model. */
export const baselineRows = (sheet: Scoresheet, scoring: Scoring): BaselineRow[] =>
  rowsOn({ sheet, places: samePlaces(sheet) }, sheet.voters, scoring.metric, scoring);

/** The same rows on a part of the items. Among many parts some would differ by chance, so they get no verdicts. */
export const rowsOfPart = (part: ScoredItems, metric: Metric): BaselineRow[] =>
  rowsOn(part, votersOn(part.sheet.table, part.sheet.panel, part.places), metric);

/** Each model on everything that it answered. Empty where that is no more than the panel answered. */
function modelsOnAllItems(sheet: Scoresheet, metric: Metric): Score[] {
  const [places, same] = [allPlaces(sheet), samePlaces(sheet)];
  const answeredMore = (row: ScoredRow) =>
    countOutcomes(row, places, true).items > countOutcomes(row, same, true).items;
  if (!sheet.models.some(answeredMore)) return [];
  return sheet.models.map((row) => scoreOf({ sheet, row, places, weighting: 'own' }, metric));
}

/**
 * The majority under each rule, keeping the minimum number of votes and so the items. A rule is left out if it would need
 * votes that were never asked for.
 */
function majorityUnderEachRule(sheet: Scoresheet, metric: Metric) {
  if (!sheet.hasPanel) return [];
  const { table, panel } = sheet;
  const [places, unsettled] = [samePlaces(sheet), new Set(unsettledItems(table, panel, sheet.rule))];
  return [false, true]
    .flatMap((ignoreAbstain) => [false, true].map((strict) => ({ ...sheet.rule, strict, ignoreAbstain })))
    .filter((rule) => unsettledItems(table, panel, rule).every((item) => unsettled.has(item)))
    .map((rule) => {
      const row = { ...scoreMajority(table, panel, rule), name: sheet.majority.name };
      return { rule, ...scoreOf({ sheet, row, places }, metric) };
    });
}

function describeUnsettled({ table, panel, rule }: Scoresheet): string[] {
  const { length } = unsettledItems(table, panel, rule);
  if (length === 0) return [];
  return [
    `On ${plural(length, 'item')} of a round that stops early, the votes that are missing could still change the majority under this rule.`,
  ];
}

/** What every result says of how it was scored. */
export const basisOf = ({ hasPanel, panel, rule, voters, table }: Scoresheet, metric: Metric) => ({
  interim: table.interim,
  metric,
  rule,
  panel: hasPanel ? panel : null,
  voters,
});
export type Basis = ReturnType<typeof basisOf>;

/** All that the finding rests on. */
export function scoresOf(sheet: Scoresheet, scoring: Scoring) {
  const unrepresented = (sheet.hasPanel && weightsFor(sheet, sheet.majority)?.unrepresented) || 0;
  return {
    ...basisOf(sheet, scoring.metric),
    margin: scoring.margin,
    unrepresented,
    shortfalls: sheet.hasPanel ? [...(sheet.table.shortfalls ?? []), ...describeUnsettled(sheet)] : [],
    stopsEarly: sheet.hasPanel && stopsEarly(sheet.table),
    rows: baselineRows(sheet, scoring),
  };
}
export type Scores = ReturnType<typeof scoresOf>;

/** All that is said of one question as a whole. */
export function baselineOf(sheet: Scoresheet, scoring: Scoring) {
  return {
    ...scoresOf(sheet, scoring),
    allItems: modelsOnAllItems(sheet, scoring.metric),
    rules: majorityUnderEachRule(sheet, scoring.metric),
    chance: chanceOutcomes(sheet),
    curve: majorityCurve(sheet, scoring.metric),
  };
}
export type Baseline = ReturnType<typeof baselineOf>;

export const withoutRepeats = <Row extends Score>(rows: readonly Row[]): Row[] => rows.filter((row) => !row.isRepeat);

/** The panel's rows first, then the models from the highest score down. Unparsed replies count as wrong in that order. */
export function ranked<Row extends Score>(rows: readonly Row[]): Row[] {
  const valueOf = ({ atLeast }: Row) => atLeast.value ?? -Number.MAX_VALUE;
  const models = rows.filter(({ kind }) => kind === 'model').sort((a, b) => valueOf(b) - valueOf(a));
  return [...withoutRepeats(rows).filter(({ kind }) => kind !== 'model'), ...models];
}

/** The panel seldom has answers worth a part of their own beyond this many meetings. */
const MOST_EXPOSURES = 20;

/**
 * The shared items that have each value of a facet. With a null facet, the answers given after meeting the item's
 * cluster once, twice and so on, where they make a majority. Each of those has a sheet of its own, so they come singly.
 */
export function* partsOf(
  whole: Scoresheet,
  facet: string | null,
  progress: ReportProgress,
): Generator<ScoredItems & { value: string }> {
  const { table, panel, rule } = whole;
  const step = `Breaking down by ${facet ?? 'exposure'}`;
  if (facet !== null) {
    const parts = splitByFacet(samePlaces(whole), facet, (place) => table.items[place]!.head);
    for (const [done, { value, members }] of parts.entries()) {
      progress({ step, done, total: parts.length });
      yield { value, sheet: whole, places: members };
    }
    return;
  }
  const exposures = [...new Set(table.exposure)].filter((exposure) => exposure >= 0 && exposure < MOST_EXPOSURES);
  for (const [done, exposure] of exposures.sort((a, b) => a - b).entries()) {
    progress({ step, done, total: exposures.length });
    const met = keepItems(table, ({ start, end }) => table.exposure.subarray(start, end).includes(exposure));
    const sheet = scoreTable(atExposure(met, exposure), panel, rule);
    if (sheet.hasPanel) yield { value: String(exposure), sheet, places: samePlaces(sheet) };
  }
}
