import { sum } from '../sums.ts';
import { bootstrap, type BootstrapEstimate, type BootstrapOptions } from './bootstrap.ts';
import { DEFAULT_CONFIDENCE, fQuantile } from './distributions.ts';
import { type DefinedEstimate, type UndefinedEstimate, undefinedBecause } from './estimate.ts';
import { sheetOfGroups } from './sheet.ts';

/** Shrout and Fleiss (1979): the design, then a single rating or the mean of k. */
export type IccForm = `${1 | 2 | 3},${1 | 'k'}`;

/** One item's scores, from every rater in the same order. */
export type ScoreRow = readonly number[];

interface MeanSquares {
  n: number;
  k: number;
  between: number;
  raters: number;
  residual: number;
  within: number;
}

function layOut(groups: readonly (readonly ScoreRow[])[], k: number, weights?: readonly number[]) {
  const sheet = sheetOfGroups(
    groups.filter((group) => group.length > 0),
    weights,
  );
  // Taken about one of the scores, so that a large offset costs no precision and whole scores stay whole.
  const origin = sheet.kinds[0]?.[0] ?? 0;
  const items = sheet.column(() => 1);
  const squares = sheet.column((row) => sum(row.map((score) => (score - origin) ** 2)));
  const rowSquares = sheet.column((row) => sum(row.map((score) => score - origin)) ** 2);
  const byRater = sheet.columns(k, (row, put) => row.forEach((score, rater) => put(rater, score - origin)));

  function meanSquares(sums: Float64Array): MeanSquares | string {
    const n = sums[items]!;
    if (k < 2) return 'too_few_raters';
    if (n < 2) return 'too_few_items';
    const raterTotals = sums.subarray(byRater, byRater + k);
    const correction = sum(raterTotals) ** 2 / (n * k);
    const exact = (sum: number) => (sum <= 1e-13 * sums[squares]! ? 0 : sum);
    const between = exact(sums[rowSquares]! / k - correction);
    const raters = exact(sum(raterTotals.map((total) => total * total)) / n - correction);
    const residual = exact(sums[squares]! - correction - between - raters);
    return {
      n,
      k,
      between: between / (n - 1),
      raters: raters / (k - 1),
      residual: residual / ((n - 1) * (k - 1)),
      within: (raters + residual) / (n * (k - 1)),
    };
  }
  return { units: sheet.units(), meanSquares };
}

function valueOf(form: IccForm, squares: MeanSquares | string): number | string {
  if (typeof squares === 'string') return squares;
  const { n, k, between, raters, residual, within } = squares;
  const error = form.startsWith('1') ? within : residual;
  const bias = form.startsWith('2') ? (raters - residual) / n : 0;
  const denominator = form.endsWith('k') ? between + bias : between + (k - 1) * error + k * bias;
  return denominator <= 0 ? 'no_variation' : (between - error) / denominator;
}

function singleLimits(form: IccForm, squares: MeanSquares, p: number): [number, number] {
  const { n, k, between, raters, residual, within } = squares;
  if (!form.startsWith('2')) {
    const [ratio, df] = form.startsWith('1')
      ? [between / within, n * (k - 1)]
      : [between / residual, (n - 1) * (k - 1)];
    const limit = (f: number) => (f - 1) / (f + k - 1);
    return [limit(ratio / fQuantile(p, n - 1, df)), limit(ratio * fQuantile(p, df, n - 1))];
  }
  const r = Number(valueOf('2,1', squares));
  const [a, b] = [k * r * raters, (n * (1 + (k - 1) * r) - k * r) * residual];
  const df = (a + b) ** 2 / (a ** 2 / (k - 1) + b ** 2 / ((n - 1) * (k - 1)));
  const h = k * raters + (k * n - k - n) * residual;
  const [f1, f2] = [fQuantile(p, n - 1, df), fQuantile(p, df, n - 1)];
  return [
    (n * (between - f1 * residual)) / (f1 * h + n * between),
    (n * (f2 * between - residual)) / (h + n * f2 * between),
  ];
}

/** The intraclass correlation of items that all k raters scored, with its F interval. One null limit is unbounded. */
export function icc(
  rows: readonly ScoreRow[],
  k: number,
  form: IccForm,
  confidence = DEFAULT_CONFIDENCE,
): (DefinedEstimate & { n: number }) | UndefinedEstimate {
  const { units, meanSquares } = layOut([rows], k);
  const squares = meanSquares(units.sum());
  if (typeof squares === 'string') return undefinedBecause(squares);
  const value = valueOf(form, squares);
  if (typeof value === 'string') return undefinedBecause(value);
  if (squares.between === 0 || squares.residual === 0) return { value, n: squares.n, low: null, high: null };
  const [low = null, high = null] = singleLimits(form, squares, (1 + confidence) / 2).map((limit) => {
    if (!Number.isFinite(limit)) return null;
    if (!form.endsWith('k')) return limit;
    return limit <= -1 / (k - 1) ? null : (k * limit) / (1 + (k - 1) * limit);
  });
  return { value, n: squares.n, low, high };
}

/** The same with bootstrap intervals, given each unit's rows, and perhaps each row's weight. */
export function bootstrapIcc(
  groups: readonly (readonly ScoreRow[])[],
  k: number,
  forms: readonly IccForm[],
  options: BootstrapOptions,
  weights?: readonly number[],
): BootstrapEstimate[] {
  const { units, meanSquares } = layOut(groups, k, weights);
  return bootstrap(
    units,
    forms.map((form) => (sums: Float64Array) => valueOf(form, meanSquares(sums))),
    options,
  );
}
