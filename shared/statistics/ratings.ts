/** The categories that an item can be given. */
export interface Scale {
  size: number;
  /**
   * The categories' scores, in their declared order; null if they have no order. Categories beyond the end of this
   * list ("can't tell") are off the scale, and count as missing wherever scores are needed.
   */
  scores: readonly number[] | null;
  /** In a multiple choice a category is a combination, and these are the options in each. "Can't tell" has no entry. */
  members?: readonly (readonly string[])[];
}

/** Ratings as integer codes. Items lie unit by unit, in a canonical order. */
export interface Ratings {
  /** More than one where options differ between items. */
  scales: readonly Scale[];
  raterCount: number;
  /** Unit u holds the items from `unitStarts[u]` up to `unitStarts[u + 1]`. */
  unitStarts: Int32Array;
  scaleOf: Int32Array;
  /** Item i holds the ratings from `starts[i]` up to `starts[i + 1]`. */
  starts: Int32Array;
  rater: Int32Array;
  code: Int32Array;
  /** How many of the set's items each stands for, where a draw makes that differ. */
  weights?: ArrayLike<number>;
}

/** The code that one rater gave to each item, or -1. Of two, it is the first. */
export function codesOf({ starts, rater, code }: Ratings, wanted: number): Int32Array {
  const codes = new Int32Array(starts.length - 1).fill(-1);
  for (let item = 0; item < codes.length; item++) {
    for (let row = starts[item + 1]! - 1; row >= starts[item]!; row--)
      if (rater[row] === wanted) codes[item] = code[row]!;
  }
  return codes;
}

/** The same items and units, without one rater's ratings. */
export function withoutRater(ratings: Ratings, dropped: number): Ratings {
  const starts = new Int32Array(ratings.starts.length);
  const rater = new Int32Array(ratings.rater.length);
  const code = new Int32Array(ratings.code.length);
  let kept = 0;
  for (let item = 0; item < starts.length - 1; item++) {
    for (let row = ratings.starts[item]!; row < ratings.starts[item + 1]!; row++) {
      if (ratings.rater[row] === dropped) continue;
      rater[kept] = ratings.rater[row]!;
      code[kept++] = ratings.code[row]!;
    }
    starts[item + 1] = kept;
  }
  return { ...ratings, starts, rater: rater.subarray(0, kept), code: code.subarray(0, kept) };
}

export type Weights = 'none' | 'linear' | 'quadratic';

/** How far two categories agree, from 0 to 1. Weights follow scores, so a step that nobody used still counts. */
export function agreementWeight(scale: Scale, weights: Weights): ((k: number, l: number) => number) | 'needs_order' {
  if (weights === 'none') return (k, l) => (k === l ? 1 : 0);
  const { scores, size } = scale;
  if (scores === null || scores.length < size) return 'needs_order';
  const range = scores.reduce((a, b) => Math.max(a, b), -Infinity) - scores.reduce((a, b) => Math.min(a, b), Infinity);
  const power = weights === 'linear' ? 1 : 2;
  return (k, l) => (k === l ? 1 : 1 - (Math.abs(scores[k]! - scores[l]!) / range) ** power);
}

/** Where each of some lists starts once they are joined, and then where the last ends. */
export function startsOf(lengths: readonly number[]): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  lengths.forEach((length, place) => (starts[place + 1] = starts[place]! + length));
  return starts;
}
