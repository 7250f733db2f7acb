import type { Statistic } from './bootstrap.ts';
import { partialMatches, similarityOn } from './masi.ts';
import type { Ratings } from './ratings.ts';
import { ratioDistance, ratioSpread } from './ratio-distance.ts';
import { type Profile, scaleOffsets, type Sheet, sumOverPairs } from './sheet.ts';

export const LEVELS = ['nominal', 'ordinal', 'interval', 'ratio'] as const;
export type Level = (typeof LEVELS)[number];

/** Without the categories from `size` up, and empty unless two ratings remain. */
function pairablePart(profile: Profile, size: number): Profile {
  const counts = profile.counts.filter((_, at) => profile.codes[at]! < size);
  const kept = counts.reduce((sum, count) => sum + count, 0);
  if (kept < 2) return { scale: profile.scale, codes: [], counts: [], size: 0 };
  return { scale: profile.scale, codes: profile.codes.filter((code) => code < size), counts, size: kept };
}

/** The squared differences within an item, over its size less one. Taken about its first score, to keep precision. */
function squaredDisagreement({ codes, counts, size }: Profile, scores: ArrayLike<number>): number {
  let sum = 0;
  let squares = 0;
  for (let at = 1; at < codes.length; at++) {
    const gap = scores[codes[at]!]! - scores[codes[0]!]!;
    sum += counts[at]! * gap;
    squares += counts[at]! * gap * gap;
  }
  return size === 0 ? 0 : (2 * (size * squares - sum * sum)) / (size - 1);
}

function squaredSpread(counts: Float64Array, scores: ArrayLike<number>, n: number): number {
  let mean = 0;
  for (let k = 0; k < counts.length; k++) mean += (counts[k]! * scores[k]!) / n;
  let squares = 0;
  for (let k = 0; k < counts.length; k++) squares += counts[k]! * (scores[k]! - mean) ** 2;
  return 2 * n * squares;
}

/** Fills `ranks` with each category's midrank, less a half, and returns it. */
export function fillMidranks(counts: Float64Array, ranks: Float64Array): Float64Array {
  for (let k = 0, before = 0; k < counts.length; before += counts[k++]!) ranks[k] = before + counts[k]! / 2;
  return ranks;
}

/**
 * For each scale, the share of all pairs of its ratings that pair a rating with itself. It is given where it is not one
 * over a resample's size: with weights, and for a scale that lies within a single unit. Otherwise it is 0.
 */
function selfPairShares(sheet: Sheet<Profile>, parts: readonly Profile[], scaleCount: number): Float64Array {
  const [sizes, squares] = [new Float64Array(scaleCount), new Float64Array(scaleCount)];
  if (scaleCount < 2 && !sheet.weights) return sizes;
  const homes = new Int32Array(scaleCount).fill(-1);
  const spread = new Set<number>();
  for (let unit = 0; unit < sheet.unitStarts.length - 1; unit++) {
    for (let item = sheet.unitStarts[unit]!; item < sheet.unitStarts[unit + 1]!; item++) {
      const part = parts[sheet.kindOf[item]!];
      if (!part || part.size === 0) continue;
      if (homes[part.scale]! >= 0 && homes[part.scale] !== unit) spread.add(part.scale);
      homes[part.scale] = unit;
      const weight = sheet.weights?.[item] ?? 1;
      sizes[part.scale]! += weight * part.size;
      squares[part.scale]! += weight ** 2 * part.size;
    }
  }
  return sizes.map((size, scale) =>
    size === 0 || (spread.has(scale) && !sheet.weights) ? 0 : squares[scale]! / size ** 2,
  );
}

/** Within a lone item, expected disagreement equals observed: alpha would be 0 however well raters agreed. */
function hasOnlyLoneItems(sheet: Sheet<Profile>, parts: readonly Profile[]): boolean {
  const used = new Set<number>();
  for (const kind of sheet.kindOf) {
    const part = parts[kind];
    if (!part || part.size === 0) continue;
    if (used.has(part.scale)) return false;
    used.add(part.scale);
  }
  return used.size > 1;
}

/**
 * Krippendorff's alpha: one minus observed over expected disagreement. With several scales it is stratified: each is
 * summed over the scales, so that labels from different option lists are never compared. On a multiple choice the
 * nominal distance is MASI.
 */
export function alpha(sheet: Sheet<Profile>, ratings: Ratings, level: Level): Statistic {
  const { scales } = ratings;
  if (level !== 'nominal' && scales.some(({ scores }) => scores === null)) return () => 'needs_order';
  const scores = scales.map((scale) => scale.scores ?? []);
  if (level === 'ratio' && scores.some((list) => list.some((score) => score < 0))) return () => 'negative_ratio';

  const sizes = scales.map(({ size }, scale) => (level === 'nominal' ? size : scores[scale]!.length));
  const parts = sheet.kinds.map((profile) => pairablePart(profile, sizes[profile.scale]!));
  if (hasOnlyLoneItems(sheet, parts)) return () => 'no_two_items_share_their_options';
  const offsets = scaleOffsets(ratings);
  const totals = sheet.columns(offsets.at(-1)!, ({ scale }, put, kind) =>
    parts[kind]!.codes.forEach((code, at) => put(offsets[scale]! + code, parts[kind]!.counts[at]!)),
  );

  function disagreement(part: Profile): number {
    const list = scores[part.scale]!;
    if (level === 'interval' || part.size === 0) return squaredDisagreement(part, list);
    const distance = (k: number, l: number) =>
      level === 'ratio' ? ratioDistance(list[k]!, list[l]!) : 1 - similarityOn(scales[part.scale]!, k, l);
    return sumOverPairs(part, distance) / (part.size - 1);
  }
  // Ordinal distances change with the totals, so each replicate needs the profiles themselves.
  const observedAt =
    level === 'ordinal'
      ? sheet.columns(parts.length, (_, put, kind) => put(kind, 1))
      : sheet.columns(1, (_, put, kind) => put(0, disagreement(parts[kind]!)));

  const selfPairs = selfPairShares(sheet, parts, scales.length);
  const counts = sizes.map((size) => new Float64Array(size));
  const ranks = level === 'ordinal' ? sizes.map((size) => new Float64Array(size)) : [];
  const ratioSpreads = level === 'ratio' ? scores.map(ratioSpread) : [];
  const partlyAlike = scales.map((scale) => scale.members && partialMatches(scale));

  return (sums) => {
    let expected = 0;
    let hasPairs = false;
    let varies = false;
    for (let scale = 0; scale < counts.length; scale++) {
      const own = counts[scale]!;
      const first = totals + offsets[scale]!;
      let n = 0;
      let squares = 0;
      let used = 0;
      for (let k = 0; k < own.length; k++) {
        const count = (own[k] = sums[first + k]!);
        n += count;
        squares += count * count;
        used += Number(count > 0);
      }
      hasPairs ||= used > 0;
      if (used < 2) continue;
      varies = true;
      let spread = n * n - squares - (partlyAlike[scale]?.(own) ?? 0);
      if (level === 'ratio') spread = ratioSpreads[scale]!(own);
      else if (level === 'interval') spread = squaredSpread(own, scores[scale]!, n);
      else if (level === 'ordinal') spread = squaredSpread(own, fillMidranks(own, ranks[scale]!), n);
      // A cluster with options of its own, drawn twice, is two strata and not one of twice the size.
      expected += spread / (n - (selfPairs[scale] === 0 ? 1 : n * selfPairs[scale]!));
    }
    if (!varies) return hasPairs ? 'no_variation' : 'no_pairs';
    if (level !== 'ordinal') return 1 - sums[observedAt]! / expected;
    let observed = 0;
    for (let kind = 0; kind < parts.length; kind++) {
      const copies = sums[observedAt + kind]!;
      if (copies > 0) observed += copies * squaredDisagreement(parts[kind]!, ranks[parts[kind]!.scale]!);
    }
    return 1 - observed / expected;
  };
}
