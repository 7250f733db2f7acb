import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import type { Random } from '../random.ts';
import { sum } from '../sums.ts';
import { DEFAULT_CONFIDENCE } from './distributions.ts';

/** What the Jeffreys prior adds to the count of each category. */
export const JEFFREYS_COUNT = 0.5;

/** The Jeffreys interval for a share of n. It has width even where every outcome was the same. */
export function jeffreysLimits(share: number, n: number, confidence = DEFAULT_CONFIDENCE) {
  const at = (p: number) => betaQuantile(p, share * n + JEFFREYS_COUNT, (1 - share) * n + JEFFREYS_COUNT);
  return { low: Math.min(share, at((1 - confidence) / 2)), high: Math.max(share, at((1 + confidence) / 2)) };
}

/** How many equal weights would give a mean as precise as these do (Kish, 1965). */
export function effectiveCount(weights: readonly number[]): number {
  const squares = weights.reduce((sum, weight) => sum + weight * weight, 0);
  return squares === 0 ? 0 : sum(weights) ** 2 / squares;
}

const drawNormal = (random: Random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Marsaglia and Tsang (2000). */
function drawGamma(shape: number, random: Random): number {
  if (shape < 1) return drawGamma(shape + 1, random) * (1 - random()) ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const z = drawNormal(random);
    const v = (1 + z / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(1 - random()) < (z * z) / 2 + d - d * v + d * Math.log(v)) return d * v;
  }
}

/** One draw of the mean of some values, whose shares follow a Dirichlet with the counts given for them. */
export function drawDirichletMean(counts: ReadonlyMap<number, number>, random: Random): number {
  let [sum, total] = [0, 0];
  for (const [value, count] of counts) {
    const share = drawGamma(count, random);
    sum += share * value;
    total += share;
  }
  return sum / total;
}
