import { benjaminiYekutieli } from './adjust.ts';
import { bootstrap, type BootstrapOptions, UnitVectors } from './bootstrap.ts';
import { tBelow } from './distributions.ts';
import { undefinedBecause } from './estimate.ts';
import type { Ratings } from './ratings.ts';

export interface AltTestOptions extends BootstrapOptions {
  /** `neg_rmse` needs scores. */
  score: 'accuracy' | 'neg_rmse';
  /** The allowance for the judge being cheaper. Fix it in advance. */
  epsilon: number;
  /** The false discovery rate. */
  q?: number;
  minItems?: number;
}

// Each human's columns.
const [ITEMS, HUMAN_BETTER, JUDGE_BETTER, COLUMNS] = [0, 1, 2, 3];

/** Who was closer to the other humans, item by item. */
function tally(ratings: Ratings, judged: Int32Array, score: AltTestOptions['score']): UnitVectors {
  const { starts, code, rater, unitStarts, scales, scaleOf } = ratings;
  const units = new UnitVectors(COLUMNS * ratings.raterCount);
  const votes = new Int32Array(scales.reduce((most, { size }) => Math.max(most, size), 0));
  for (let unit = 0; unit < unitStarts.length - 1; unit++) {
    let isUsed = false;
    for (let item = unitStarts[unit]!; item < unitStarts[unit + 1]!; item++) {
      const scores = scales[scaleOf[item]!]!.scores ?? [];
      const counts = (label: number) => label >= 0 && (score === 'accuracy' || label < scores.length);
      const judge = judged[item]!;
      const rows: number[] = [];
      for (let row = starts[item]!; row < starts[item + 1]!; row++) if (counts(code[row]!)) rows.push(row);
      if (!counts(judge) || rows.length < 2) continue;
      isUsed = true;
      for (const row of rows) votes[code[row]!]!++;
      const total = score === 'accuracy' ? 0 : rows.reduce((sum, row) => sum + scores[code[row]!]!, 0);
      for (const row of rows) {
        const own = code[row]!;
        const fit = (label: number) =>
          score === 'accuracy'
            ? votes[label]! - +(label === own)
            : -Math.abs((rows.length - 1) * scores[label]! - (total - scores[own]!));
        const lead = fit(own) - fit(judge);
        units.add(COLUMNS * rater[row]! + ITEMS, 1);
        if (Math.abs(lead) > 1e-9) units.add(COLUMNS * rater[row]! + (lead > 0 ? HUMAN_BETTER : JUDGE_BETTER), 1);
      }
      for (const row of rows) votes[code[row]!] = 0;
    }
    if (isUsed) units.endUnit();
  }
  return units;
}

/** One-sided t test that the mean of values in {1, 0, -1} is below epsilon. */
function pBelow(epsilon: number, n: number, ones: number, minusOnes: number): number {
  const mean = (ones - minusOnes) / n;
  if (ones === n || minusOnes === n || ones + minusOnes === 0) return mean < epsilon ? 0 : 1;
  const variance = (ones + minusOnes - n * mean * mean) / (n - 1);
  return tBelow((mean - epsilon) / Math.sqrt(variance / n), n - 1);
}

/**
 * The alternative annotator test (Calderon, Reichart and Dror, 2025): could the judge stand in for one of the humans?
 * `humans` holds their ratings alone, and `judged` the judge's code for each of those items, or -1.
 */
export function altTest(humans: Ratings, judged: Int32Array, options: AltTestOptions) {
  const { score, epsilon, q = 0.05, minItems = 30 } = options;
  if (score === 'neg_rmse' && humans.scales.some(({ scores }) => scores === null))
    return undefinedBecause('needs_order');
  const units = tally(humans, judged, score);
  const sums = units.sum();
  const at = (rater: number, column: number, from = sums) => from[COLUMNS * rater + column]!;
  const everyone = Array.from({ length: humans.raterCount }, (_, rater) => rater);
  const isTested = (rater: number) => at(rater, ITEMS) >= Math.max(1, minItems);
  const tested = everyone.filter(isTested);
  if (tested.length === 0) return undefinedBecause('too_few_raters');

  const advantage = (rater: number, from = sums) => 1 - at(rater, HUMAN_BETTER, from) / at(rater, ITEMS, from);
  const meanAdvantage = (from: Float64Array) => {
    const present = tested.filter((rater) => at(rater, ITEMS, from) > 0);
    if (present.length === 0) return 'too_few_raters';
    return present.reduce((sum, rater) => sum + advantage(rater, from), 0) / present.length;
  };
  const ps = tested.map((rater) => pBelow(epsilon, at(rater, ITEMS), at(rater, HUMAN_BETTER), at(rater, JUDGE_BETTER)));
  const won = benjaminiYekutieli(ps).map((adjusted) => adjusted <= q);
  const winningRate = won.filter(Boolean).length / tested.length;
  return {
    winningRate,
    passed: winningRate >= 0.5,
    advantageProbability: bootstrap(units, [meanAdvantage], options)[0],
    tested: tested.map((rater, index) => ({
      rater,
      n: at(rater, ITEMS),
      p: ps[index]!,
      advantage: advantage(rater),
      won: won[index]!,
    })),
    /** Too few items to be tested, though the others are still compared with them. */
    untested: everyone.filter((rater) => !isTested(rater)),
  };
}
