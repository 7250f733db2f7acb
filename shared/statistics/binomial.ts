import { type Random, seededRandom } from '../random.ts';
import { sum } from '../sums.ts';
import { logFactorial } from './distributions.ts';

/** Walks up the distribution from 0, which is quick while the mean is small. */
function byInversion(n: number, p: number, random: Random): number {
  const odds = p / (1 - p);
  let mass = Math.exp(n * Math.log1p(-p));
  let left = random();
  let count = 0;
  while (left >= mass && count < n && mass > 0) {
    left -= mass;
    count++;
    mass *= (odds * (n - count + 1)) / count;
  }
  return count;
}

/** Transformed rejection with a squeeze (Hörmann's BTRS, 1993). Needs p <= 1/2 and a mean of at least 10. */
function byRejection(n: number, p: number, random: Random): number {
  const spread = Math.sqrt(n * p * (1 - p));
  const b = 1.15 + 2.53 * spread;
  const a = -0.0873 + 0.0248 * b + 0.01 * p;
  const squeeze = 0.92 - 4.2 / b;
  for (;;) {
    const u = random() - 0.5;
    const v = random();
    const edge = 0.5 - Math.abs(u);
    const count = Math.floor(((2 * a) / edge + b) * u + n * p + 0.5);
    if (count < 0 || count > n) continue;
    if (edge >= 0.07 && v <= squeeze) return count;
    const mode = Math.floor((n + 1) * p);
    const height = Math.log((v * (2.83 + 5.1 / b) * spread) / (a / (edge * edge) + b));
    const ways = logFactorial(mode) + logFactorial(n - mode) - logFactorial(count) - logFactorial(n - count);
    if (height <= ways + (count - mode) * Math.log(p / (1 - p))) return count;
  }
}

/** An exact draw from Binomial(n, p), in a time that does not grow with n. */
export function drawBinomial(n: number, p: number, random: Random): number {
  if (p > 0.5) return n - drawBinomial(n, 1 - p, random);
  if (n === 0 || p <= 0) return 0;
  return n * p < 10 ? byInversion(n, p, random) : byRejection(n, p, random);
}

/** Drawing one index costs about this much less than drawing one binomial. */
const INDICES_PER_BINOMIAL = 8;

/** How often each of `total` members comes up in as many draws. */
function drawMembers(total: number, random: Random): Int32Array {
  const counts = new Int32Array(total);
  for (let draw = 0; draw < total; draw++) counts[Math.floor(random() * total)]!++;
  return counts;
}

const MOST_MEMBERS_KEPT = 100;
const MOST_SIZES_KEPT = 16;
const keptDraws = new Map<string, { random: Random; draws: Int32Array[] }>();

/** A report resamples a few clusters for hundreds of figures, so they share the draws. */
function drawsOfFew(total: number, seed: number): () => Int32Array {
  const key = `${total} ${seed}`;
  if (!keptDraws.has(key)) {
    if (keptDraws.size >= MOST_SIZES_KEPT) keptDraws.clear();
    keptDraws.set(key, { random: seededRandom('bootstrap', seed), draws: [] });
  }
  const { random, draws } = keptDraws.get(key)!;
  let next = 0;
  return () => (draws[next++] ??= drawMembers(total, random));
}

/**
 * Resamples a collection that holds `frequencies[p]` copies of each pattern. Each call draws as many members as there
 * are, with replacement, and returns how often each pattern came up. The array is reused, so only read it.
 */
export function resampler(frequencies: readonly number[], seed: number): () => Int32Array {
  const random = seededRandom('bootstrap', seed);
  const total = sum(frequencies);
  const counts = new Int32Array(frequencies.length);
  if (total > INDICES_PER_BINOMIAL * frequencies.length) {
    return () => {
      let toDraw = total;
      let pool = total;
      for (let pattern = 0; pattern < counts.length; pattern++) {
        counts[pattern] = drawBinomial(toDraw, frequencies[pattern]! / pool, random);
        toDraw -= counts[pattern]!;
        pool -= frequencies[pattern]!;
      }
      return counts;
    };
  }
  const patternOf = Int32Array.from(
    frequencies.flatMap((frequency, pattern) => Array<number>(frequency).fill(pattern)),
  );
  if (total > MOST_MEMBERS_KEPT) {
    return () => {
      counts.fill(0);
      for (let draw = 0; draw < total; draw++) counts[patternOf[Math.floor(random() * total)]!]!++;
      return counts;
    };
  }
  const draw = drawsOfFew(total, seed);
  if (total === counts.length) return draw;
  return () => {
    const members = draw();
    for (let pattern = 0; pattern < counts.length; pattern++) counts[pattern] = 0;
    for (let member = 0; member < total; member++) counts[patternOf[member]!]! += members[member]!;
    return counts;
  };
}
