import type { Statistic } from './bootstrap.ts';
import { agreementWeight, type Ratings, type Weights } from './ratings.ts';
import { scaleOffsets, Sheet } from './sheet.ts';

/** The codes that two raters gave to one item. */
export interface Cell {
  scale: number;
  first: number;
  second: number;
}

/** Takes each rater's codes as `codesOf` gives them. Only the items that both rated take part. */
export function pairSheet(ratings: Ratings, firsts: Int32Array, seconds: Int32Array): Sheet<Cell> {
  const offsets = scaleOffsets(ratings);
  const categories = offsets.at(-1)!;
  const cells: Cell[] = [];
  const kindByCell: number[] = [];
  const kindOf = new Int32Array(firsts.length).fill(-1);
  for (let item = 0; item < firsts.length; item++) {
    const first = firsts[item]!;
    const second = seconds[item]!;
    if (first < 0 || second < 0) continue;
    const scale = ratings.scaleOf[item]!;
    const key = (offsets[scale]! + first) * categories + second;
    kindOf[item] = kindByCell[key] ??= cells.push({ scale, first, second }) - 1;
  }
  return new Sheet(cells, kindOf, ratings.unitStarts, ratings.weights);
}

/** Cohen's (1960) kappa, and with weights his 1968 one, beside the share of items on which the two match. */
export function cohen(sheet: Sheet<Cell>, { scales }: Ratings, weights: Weights = 'none') {
  const items = sheet.column(() => 1);
  const matched = sheet.column(({ first, second }) => (first === second ? 1 : 0));
  const percent: Statistic = (sums) => (sums[items] === 0 ? 'no_pairs' : sums[matched]! / sums[items]!);
  const undefinedAs = (reason: string) => ({ items, percent, kappa: ((): string => reason) as Statistic });

  const scaleIndex = sheet.kinds[0]?.scale ?? 0;
  const scale = scales[scaleIndex];
  if (!scale) return undefinedAs('no_pairs');
  if (sheet.kinds.some((cell) => cell.scale !== scaleIndex)) return undefinedAs('options_differ');
  const weight = agreementWeight(scale, weights);
  if (typeof weight === 'string') return undefinedAs(weight);

  // A label that one of the two never gave adds nothing to chance agreement, unless it can partly match another.
  const [ofFirst, ofSecond] = [
    new Set(sheet.kinds.map(({ first }) => first)),
    new Set(sheet.kinds.map(({ second }) => second)),
  ];
  const codes = [...(weights === 'none' ? ofFirst.intersection(ofSecond) : ofFirst.union(ofSecond))].sort(
    (a, b) => a - b,
  );
  const places = new Map(codes.map((code, place) => [code, place]));
  const q = codes.length;
  const marginOf = (rater: 'first' | 'second') =>
    sheet.columns(q, (cell, put) => places.has(cell[rater]) && put(places.get(cell[rater])!, 1));
  const agreed = weights === 'none' ? matched : sheet.column(({ first, second }) => weight(first, second));
  const [firsts, seconds] = [marginOf('first'), marginOf('second')];
  const kappa: Statistic = (sums) => {
    const n = sums[items]!;
    if (n === 0) return 'no_pairs';
    // Chance agreement times n squared.
    let chance = 0;
    for (let k = 0; k < q; k++) {
      if (sums[firsts + k] === n && sums[seconds + k] === n) return 'no_variation';
      if (weights === 'none') chance += sums[firsts + k]! * sums[seconds + k]!;
      else for (let l = 0; l < q; l++) chance += weight(codes[k]!, codes[l]!) * sums[firsts + k]! * sums[seconds + l]!;
    }
    return (sums[agreed]! * n - chance) / (n * n - chance);
  };
  return { items, percent, kappa };
}
