import { fillMidranks } from './alpha.ts';
import { bootstrap, type BootstrapEstimate, type BootstrapOptions, UnitVectors } from './bootstrap.ts';
import { criticalZ, DEFAULT_CONFIDENCE, normalBelow, tTwoSided } from './distributions.ts';
import { type DefinedEstimate, type UndefinedEstimate, undefinedBecause } from './estimate.ts';

export type Pair = readonly [first: number, second: number];

/** The distinct values in order, and each given value's place among them. */
function placesOf(values: readonly number[]) {
  const distinct = Float64Array.from(new Set(values)).sort();
  const places = new Map(Array.from(distinct, (value, place) => [value, place]));
  return { distinct, places: Int32Array.from(values, (value) => places.get(value)!) };
}

type Variable = ReturnType<typeof placesOf>;

function countsOf({ distinct, places }: Variable, weights?: Float64Array): Float64Array {
  const counts = new Float64Array(distinct.length);
  for (let at = 0; at < places.length; at++) counts[places[at]!]! += weights ? weights[at]! : 1;
  return counts;
}

/** Ranks from 1, with tied values sharing their mean rank. */
export function midranks(values: readonly number[]): Float64Array {
  const side = placesOf(values);
  const ranks = fillMidranks(countsOf(side), new Float64Array(side.distinct.length));
  return Float64Array.from(side.places, (place) => ranks[place]! + 0.5);
}

/** The distinct pairs, by x and then y. A correlation is a function of how often each occurs. */
function tabulate(pairs: readonly Pair[]) {
  const cells: Pair[] = [];
  const cellOf = new Int32Array(pairs.length);
  for (const at of [...pairs.keys()].sort((a, b) => pairs[a]![0] - pairs[b]![0] || pairs[a]![1] - pairs[b]![1])) {
    const [pair, last] = [pairs[at]!, cells.at(-1)];
    if (last?.[0] !== pair[0] || last[1] !== pair[1]) cells.push(pair);
    cellOf[at] = cells.length - 1;
  }
  const weights = new Float64Array(cells.length);
  for (const cell of cellOf) weights[cell]!++;
  return { x: placesOf(cells.map(([x]) => x)), y: placesOf(cells.map(([, y]) => y)), cellOf, weights };
}

type Cells = ReturnType<typeof tabulate>;
export type CorrelationMethod = 'pearson' | 'spearman' | 'kendall';

const sumOf = (counts: Float64Array, term: (count: number, at: number) => number) =>
  counts.reduce((sum, count, at) => sum + term(count, at), 0);
const orderedPairs = (t: number) => t * (t - 1);

/** Concordant less discordant pairs, in O(n log n): a Fenwick tree holds the y of every pair with a lower x. */
function concordance({ x, y }: Cells, weights: Float64Array): number {
  const tree = new Float64Array(y.distinct.length + 1);
  const below = (place: number) => {
    let sum = 0;
    for (let node = place; node > 0; node -= node & -node) sum += tree[node]!;
    return sum;
  };
  let score = 0;
  let held = 0;
  for (let cell = 0, next = 0; cell < weights.length; cell++) {
    for (; x.places[next]! < x.places[cell]!; next++) {
      for (let node = y.places[next]! + 1; node < tree.length; node += node & -node) tree[node]! += weights[next]!;
      held += weights[next]!;
    }
    score += weights[cell]! * (below(y.places[cell]!) - (held - below(y.places[cell]! + 1)));
  }
  return score;
}

function coefficient(method: CorrelationMethod, cells: Cells, weights: Float64Array): number | string {
  const n = sumOf(weights, (weight) => weight);
  if (n < 3) return 'too_few_items';
  const [xCounts, yCounts] = [countsOf(cells.x, weights), countsOf(cells.y, weights)];
  const varies = (counts: Float64Array) => counts.findIndex(Boolean) < counts.findLastIndex(Boolean);
  if (!varies(xCounts) || !varies(yCounts)) return 'no_variation';
  if (method === 'kendall') {
    const untied = (counts: Float64Array) => (orderedPairs(n) - sumOf(counts, orderedPairs)) / 2;
    return concordance(cells, weights) / Math.sqrt(untied(xCounts) * untied(yCounts));
  }
  const centred = ({ distinct }: Variable, counts: Float64Array) => {
    const scores = method === 'spearman' ? fillMidranks(counts, new Float64Array(counts.length)) : distinct;
    const mean = sumOf(counts, (count, at) => count * (scores[at]! - scores[0]!)) / n;
    return scores.map((score) => score - scores[0]! - mean);
  };
  const [xs, ys] = [centred(cells.x, xCounts), centred(cells.y, yCounts)];
  const product = sumOf(weights, (weight, at) => weight * xs[cells.x.places[at]!]! * ys[cells.y.places[at]!]!);
  const squares = (counts: Float64Array, scores: Float64Array) =>
    sumOf(counts, (count, at) => count * scores[at]! ** 2);
  const r = product / Math.sqrt(squares(xCounts, xs) * squares(yCounts, ys));
  return 1 - r * r < 1e-14 ? Math.sign(r) : r;
}

export interface Correlation {
  value: number;
  /** Two-sided. */
  p: number;
  n: number;
}

function withTTest(method: 'pearson' | 'spearman', pairs: readonly Pair[]): Correlation | UndefinedEstimate {
  const cells = tabulate(pairs);
  const value = coefficient(method, cells, cells.weights);
  if (typeof value === 'string') return undefinedBecause(value);
  const n = pairs.length;
  return { value, n, p: Math.abs(value) === 1 ? 0 : tTwoSided(value * Math.sqrt((n - 2) / (1 - value ** 2)), n - 2) };
}

/** With Fisher's interval. */
export function pearson(
  pairs: readonly Pair[],
  confidence = DEFAULT_CONFIDENCE,
): (Correlation & DefinedEstimate) | UndefinedEstimate {
  const result = withTTest('pearson', pairs);
  if (result.value === null) return result;
  if (result.n <= 3 || Math.abs(result.value) === 1) return { ...result, low: null, high: null };
  const [centre, half] = [Math.atanh(result.value), criticalZ(confidence) / Math.sqrt(result.n - 3)];
  return { ...result, low: Math.tanh(centre - half), high: Math.tanh(centre + half) };
}

export const spearman = (pairs: readonly Pair[]) => withTTest('spearman', pairs);

/** The chance that a random order of n has at most this many inversions. */
function inversionsBelow(most: number, n: number): number {
  let chances = new Float64Array(most + 1);
  chances[0] = 1;
  for (let size = 2; size <= n; size++) {
    const before = chances;
    chances = before.map(
      (_, count) => sumOf(before.subarray(Math.max(0, count - size + 1), count + 1), (c) => c) / size,
    );
  }
  return sumOf(chances, (chance) => chance);
}

/** Kendall's tau-b. p is exact with no ties and fewer than 50 pairs. */
export function kendall(pairs: readonly Pair[]): (Correlation & { method: 'exact' | 'normal' }) | UndefinedEstimate {
  const cells = tabulate(pairs);
  const value = coefficient('kendall', cells, cells.weights);
  if (typeof value === 'string') return undefinedBecause(value);
  const n = pairs.length;
  const score = Math.abs(concordance(cells, cells.weights));
  if (n < 50 && cells.x.distinct.length === n && cells.y.distinct.length === n) {
    return { value, n, method: 'exact', p: Math.min(1, 2 * inversionsBelow((orderedPairs(n) / 2 - score) / 2, n)) };
  }
  const [t, u] = [countsOf(cells.x, cells.weights), countsOf(cells.y, cells.weights)];
  const triples = (size: number) => orderedPairs(size) * (size - 2);
  const spread = (size: number) => orderedPairs(size) * (2 * size + 5);
  const variance =
    (spread(n) - sumOf(t, spread) - sumOf(u, spread)) / 18 +
    (sumOf(t, orderedPairs) * sumOf(u, orderedPairs)) / (2 * orderedPairs(n)) +
    (sumOf(t, triples) * sumOf(u, triples)) / (9 * triples(n));
  return { value, n, method: 'normal', p: 2 * normalBelow(-score / Math.sqrt(variance)) };
}

/** The correlation of a few pairs, with no test. */
export function correlationOf(method: CorrelationMethod, pairs: readonly Pair[]): number | string {
  const cells = tabulate(pairs);
  return coefficient(method, cells, cells.weights);
}

/**
 * A correlation with its bootstrap interval, given each unit's pairs. Ranks are taken anew in every replicate. A pair
 * counts as often as its entry in `weights` says, which are in the order of the pairs and at least 1.
 */
export function bootstrapCorrelation(
  method: CorrelationMethod,
  groups: readonly (readonly Pair[])[],
  options: BootstrapOptions,
  weights?: readonly number[],
): BootstrapEstimate {
  const cells = tabulate(groups.flat());
  const units = new UnitVectors(cells.weights.length);
  let next = 0;
  for (const group of groups) {
    for (const end = next + group.length; next < end; next++) units.add(cells.cellOf[next]!, weights?.[next] ?? 1);
    if (group.length > 0) units.endUnit();
  }
  return bootstrap(units, [(counts) => coefficient(method, cells, counts)], options)[0];
}

/** The second pair's correlation minus the first's, where each observation has one of each. The resamples are shared. */
export function bootstrapCorrelationGain(
  method: CorrelationMethod,
  groups: readonly (readonly { first: Pair; second: Pair; weight: number }[])[],
  options: BootstrapOptions,
): BootstrapEstimate {
  const firsts = tabulate(groups.flat().map(({ first }) => first));
  const seconds = tabulate(groups.flat().map(({ second }) => second));
  const split = firsts.weights.length;
  const units = new UnitVectors(split + seconds.weights.length);
  let next = 0;
  for (const group of groups) {
    for (const { weight } of group) {
      units.add(firsts.cellOf[next]!, weight);
      units.add(split + seconds.cellOf[next++]!, weight);
    }
    units.endUnit();
  }
  function gain(counts: Float64Array): number | string {
    const first = coefficient(method, firsts, counts.subarray(0, split));
    const second = coefficient(method, seconds, counts.subarray(split));
    return typeof first === 'string' ? first : typeof second === 'string' ? second : second - first;
  }
  return bootstrap(units, [gain], options)[0];
}
