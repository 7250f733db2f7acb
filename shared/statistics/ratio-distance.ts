export const ratioDistance = (a: number, b: number): number => (a === b ? 0 : ((a - b) / (a + b)) ** 2);

/** Above this many distinct values, the integral is quicker than visiting every pair. */
const MOST_FOR_PAIRS = 100;
const STEP = 0.28;

/** Gives the sum of n_k n_l d(s_k, s_l) over all pairs of scores, for any counts n. */
export function ratioSpread(scores: readonly number[]): (counts: Float64Array) => number {
  const q = scores.length;
  if (q <= MOST_FOR_PAIRS) {
    const distances = scores.map((a, k) => Float64Array.from(scores.slice(0, k), (b) => ratioDistance(a, b)));
    return (counts) => {
      let sum = 0;
      for (let k = 1; k < q; k++) for (let l = 0; l < k; l++) sum += counts[k]! * counts[l]! * distances[k]![l]!;
      return 2 * sum;
    };
  }

  // 1/(a + b)² is the integral of t² exp(-ta) exp(-tb) over log t. That parts a from b, so at each t the double sum
  // is a weighted variance. The trapezoid rule converges geometrically here: this step is good to about 1e-12.
  const sorted = Float64Array.from(scores).sort();
  const lowest = sorted[0]!;
  const nodes: { t: number; decay: Float64Array }[] = [];
  for (let logT = -14 - Math.log(2 * sorted[q - 1]!); logT < 3.7 - Math.log(lowest + sorted[1]!); logT += STEP) {
    const t = Math.exp(logT);
    nodes.push({ t, decay: Float64Array.from(scores, (score) => Math.exp(-t * score)) });
  }
  const above = Float64Array.from(scores, (score) => score - lowest);
  return (counts) => {
    let sum = 0;
    for (const { t, decay } of nodes) {
      let mass = 0;
      let first = 0;
      let second = 0;
      for (let k = 0; k < q; k++) {
        const weight = counts[k]! * decay[k]!;
        mass += weight;
        first += weight * above[k]!;
        second += weight * above[k]! * above[k]!;
      }
      sum += t * t * (mass * second - first * first);
    }
    return 2 * STEP * sum;
  };
}
