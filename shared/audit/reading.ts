import { describeRule } from '../analysis/majority.ts';
import { countUnits, resamplingUnits } from '../analysis/units.ts';
import { areAllEqual } from '../analysis/weights.ts';
import { ignoreProgress } from '../progress.ts';
import type { BootstrapOptions } from '../statistics/bootstrap.ts';
import { DEFAULT_CONFIDENCE } from '../statistics/distributions.ts';
import type { Estimate } from '../statistics/estimate.ts';
import { signTest } from '../statistics/hypothesis-tests.ts';
import { sumOf } from '../sums.ts';
import { breakdownsOf, type Topics } from './breakdowns.ts';
import { accuracyBounds, categoryFigures, confusionOf } from './categories.ts';
import { rankFigures, rankGain } from './ranks.ts';
import { biasBounds, scaleFigures, scoredPairs } from './scales.ts';
import { type AuditSheet, errorOf, judgedRows, type JudgedRow, type Row } from './sheet.ts';
import { verdictOf } from './source.ts';
import { leaveOneOut, standInTest } from './stand-in.ts';
import { weightedMean } from './weighted.ts';

/** Nothing is concluded, and no score is corrected, from fewer labelled cases than this. */
export const LEAST_LABELS = 10;

export interface ReadingOptions extends BootstrapOptions, Topics {
  epsilon: number;
}

export type Conclusion = 'too_few_labels' | 'no_better_than_chance' | 'chance_unknown' | 'better_than_chance';

function findingOf(items: number, beyondChance: Estimate): Conclusion {
  if (items < LEAST_LABELS) return 'too_few_labels';
  if (beyondChance.value === null) return 'chance_unknown';
  const { value, low } = beyondChance;
  if ((low ?? value) <= 1e-9) return 'no_better_than_chance';
  // Perfect agreement is the same in every resample, and so has no interval.
  return low !== null || value > 1 - 1e-9 ? 'better_than_chance' : 'chance_unknown';
}

/** How well the judge does overall, and whether that shows anything. */
export function headlineOf(rows: readonly JudgedRow[], { measure }: AuditSheet, options: BootstrapOptions) {
  const figures = {
    ...categoryFigures(rows, measure, options),
    /** Cases with no majority: people tied, or could not tell. */
    ties: rows.filter(({ majority }) => majority === null).length,
    /** Cases that the figures leave out. On a scale a tie still has a mean, so these are the cases that nobody scored. */
    unresolved: rows.filter(({ majority, mean }) => (measure.values ? mean : majority) === null).length,
    bounds: accuracyBounds(rows),
  };
  if (!measure.values) return { ...figures, scale: null, finding: findingOf(figures.items, figures.cohen) };
  const pairs = scoredPairs(rows, measure);
  const scale = { ...scaleFigures(pairs, options), ...rankFigures(pairs, options), bounds: biasBounds(rows, measure) };
  // A judge that gives one score to cases that people tell apart has no correlation, and is no help.
  const isFlat = scale.spearman.value === null && new Set(pairs.map(({ people }) => people)).size > 1;
  return {
    ...figures,
    scale,
    finding: findingOf(scale.items, isFlat ? { value: 0, low: null, high: null } : scale.spearman),
  };
}

/** A judge's row in a table of judges or of criteria. */
export function summariseJudge(sheet: AuditSheet, name: string, options: ReadingOptions) {
  const rows = judgedRows(sheet, name);
  const headline = headlineOf(rows, sheet, options);
  const altTest = standInTest(rows, sheet, options.epsilon, options);
  // Where one label is common, a judge that gives nothing else passes the test.
  const standsIn = altTest.passed === true && headline.finding === 'better_than_chance';
  return { name, ...headline, altTest, standsIn };
}
export type JudgeSummary = ReturnType<typeof summariseJudge>;

function readJudge(sheet: AuditSheet, name: string, options: ReadingOptions) {
  const { measure, dimension } = sheet;
  const rows = judgedRows(sheet, name);
  const isUnparsed = (each: AuditSheet['cases'][number]) => verdictOf(each, name, dimension)?.label === null;
  const unparsedInSample = sheet.rows.filter(({ head }) => isUnparsed(head)).length;
  const units = resamplingUnits(rows);
  return {
    ...summariseJudge(sheet, name, options),
    unparsed: sheet.cases.filter(isUnparsed).length,
    unparsedInSample,
    /** Cases that people labelled and the judge did not. */
    notJudged: sheet.rows.length - rows.length - unparsedInSample,
    resampled: countUnits(units.name, units.groups.length),
    confusion: confusionOf(rows, measure),
    leaveOneOut: leaveOneOut(rows, sheet, options),
    breakdowns: breakdownsOf(rows, measure, options, options),
  };
}
export type JudgeReading = ReturnType<typeof readJudge>;

/**
 * Two judges on the cases that both judged and people resolved. `gain` is how much less the second errs.
 * The intervals of all the judges' differences hold at once (Bonferroni).
 */
function compareJudges(sheet: AuditSheet, first: string, second: string, asked: BootstrapOptions) {
  const comparisons = sheet.judges.length - 1;
  const options = comparisons > 1 ? { ...asked, confidence: 1 - (1 - DEFAULT_CONFIDENCE) / comparisons } : asked;
  const errors = new Map(judgedRows(sheet, second).map((row) => [row.head, errorOf(row, sheet.measure)]));
  const ofFirst = judgedRows(sheet, first).filter((row) => errorOf(row, sheet.measure) !== null);
  const pairs = ofFirst.flatMap((row) => {
    const error = errors.get(row.head) ?? null;
    return error === null ? [] : [{ ...row, gain: errorOf(row, sheet.measure)! - error }];
  });
  const [better = 0, worse = 0] = [1, -1].map((sign) => pairs.filter(({ gain }) => sign * gain > 1e-9).length);
  const gain = weightedMean(pairs, (pair) => pair.gain, options);
  const scoresOf = (judge: string) => scoredPairs(judgedRows(sheet, judge), sheet.measure);
  const isUnweighted = sheet.isEqualProbability && pairs.length > 0;
  const p = isUnweighted ? signTest(better, worse) : null;
  return {
    first,
    second,
    items: pairs.length,
    /** Cases on which the first can be scored, and the second cannot. */
    missing: ofFirst.length - pairs.length,
    better,
    worse,
    gain,
    /** On a scale, how much higher the second's rank correlation is. */
    rankGain: sheet.measure.values && rankGain(scoresOf(first), scoresOf(second), options),
    /** The exact sign test, which for categories is McNemar's. It cannot take weights. */
    p,
    pAdjusted: p === null ? null : Math.min(1, comparisons * p),
  };
}
export type Comparison = ReturnType<typeof compareJudges>;

const hasOneRater = ({ votes }: Row) => votes.every(({ rater }) => rater === votes[0]!.rater);

/** One person's label is no majority, and a few cases with a second do not make it one. */
export const hasMajority = ({ rows }: Pick<AuditSheet, 'rows'>): boolean =>
  2 * rows.filter(hasOneRater).length < rows.length;

export const countRaters = ({ rows }: Pick<AuditSheet, 'rows'>): number =>
  new Set(rows.flatMap(({ votes }) => votes.map(({ rater }) => rater))).size;

/** Every judge against people, and each later judge against the first. */
export function readSheet(sheet: AuditSheet, options: ReadingOptions, progress = ignoreProgress) {
  const { judges, rows } = sheet;
  return {
    panel: sheet.panel,
    hasMajority: hasMajority(sheet),
    rule: describeRule(sheet.rule),
    isScale: sheet.measure.values !== null,
    isWeighted: !areAllEqual(rows.map(({ weight }) => weight)),
    labelled: rows.length,
    withOneRater: rows.filter(hasOneRater).length,
    extraLabels: sumOf(rows, ({ votes }) => votes.filter(({ isExtra }) => isExtra).length),
    labels: sumOf(rows, ({ votes }) => votes.length),
    raters: countRaters(sheet),
    judges: judges.map((name, done) => {
      progress({ step: 'Reading the judge', done, total: judges.length });
      return readJudge(sheet, name, options);
    }),
    comparisons: judges.slice(1).map((second) => compareJudges(sheet, judges[0]!, second, options)),
  };
}
export type Reading = ReturnType<typeof readSheet>;
