import { sum } from '../sums.ts';
import { midranks, type Pair } from './correlation.ts';
import { criticalZ, DEFAULT_CONFIDENCE, fairCoinBelow, normalBelow } from './distributions.ts';
import { type DefinedEstimate, type UndefinedEstimate, undefinedBecause } from './estimate.ts';

// These assume independent items. With clusters, use the bootstrap.

/** Wilson's (1927) interval for `ones` in `n`, with no continuity correction. */
export function wilson(ones: number, n: number, confidence = DEFAULT_CONFIDENCE): DefinedEstimate | UndefinedEstimate {
  if (n === 0) return undefinedBecause('too_few_items');
  const z = criticalZ(confidence);
  const half = z * Math.sqrt((ones * (n - ones)) / n + (z * z) / 4);
  const limit = (offset: number) => (ones + (z * z) / 2 + offset) / (n + z * z);
  return { value: ones / n, low: ones === 0 ? 0 : limit(-half), high: ones === n ? 1 : limit(half) };
}

/** The exact sign test's two-sided p, from how many differences go each way. */
export const signTest = (up: number, down: number): number =>
  Math.min(1, 2 * fairCoinBelow(Math.min(up, down), up + down));

/** McNemar's exact test on pairs of 0 and 1. `b` counts those where only the first is 1, and `c` only the second. */
export function mcnemar(pairs: readonly Pair[]): { b: number; c: number; p: number } | UndefinedEstimate {
  if (pairs.length === 0) return undefinedBecause('too_few_items');
  const b = pairs.filter(([first, second]) => first > second).length;
  const c = pairs.filter(([first, second]) => first < second).length;
  return { b, c, p: signTest(b, c) };
}

const MOST_FOR_EXACT = 50;

/** Both tails over every pattern of signs. Doubling makes midranks whole, so ties are exact too. */
function exactTails(ranks: Float64Array, wPlus: number) {
  const chances = new Float64Array(ranks.length * (ranks.length + 1) + 1);
  chances[0] = 1;
  for (const rank of ranks) {
    for (let at = chances.length - 1; at >= 0; at--) {
      chances[at] = (chances[at]! + (at >= 2 * rank ? chances[at - 2 * rank]! : 0)) / 2;
    }
  }
  return { less: sum(chances.subarray(0, 2 * wPlus + 1)), greater: sum(chances.subarray(2 * wPlus)) };
}

function normalTails(ranks: Float64Array, wPlus: number) {
  const mean = (ranks.length * (ranks.length + 1)) / 4;
  const z = (wPlus - mean) / Math.sqrt(ranks.reduce((sum, rank) => sum + rank * rank, 0) / 4);
  return { less: normalBelow(z), greater: normalBelow(-z) };
}

/** Wilcoxon's signed-rank test of first minus second. Zero differences are dropped, and `n` counts the rest. */
export function wilcoxon(pairs: readonly Pair[], alternative: 'two-sided' | 'greater' | 'less' = 'two-sided') {
  if (pairs.length === 0) return undefinedBecause('too_few_items');
  // Rounded, so that 0.3 - 0.1 ties with 0.2.
  const differences = pairs.map(([first, second]) => Number((first - second).toFixed(9))).filter((d) => d !== 0);
  const ranks = midranks(differences.map(Math.abs));
  const wPlus = ranks.reduce((sum, rank, at) => (differences[at]! > 0 ? sum + rank : sum), 0);
  const method = ranks.length <= MOST_FOR_EXACT ? ('exact' as const) : ('normal' as const);
  const tails = (method === 'exact' ? exactTails : normalTails)(ranks, wPlus);
  const p = alternative === 'two-sided' ? 2 * Math.min(tails.less, tails.greater) : tails[alternative];
  return { wPlus, p: Math.min(1, p), n: ranks.length, method };
}
