import { sum } from '../sums.ts';
import type { Ratings } from './ratings.ts';
import { UnitVectors } from './unit-vectors.ts';

/** Over the items that take part, so that sums of weights can stand where a formula has a number of items. */
function withMeanOne(weights: ArrayLike<number>, kindOf: Int32Array): Float64Array {
  const taking = Float64Array.from(weights).filter((_, item) => kindOf[item]! >= 0);
  const mean = sum(taking) / taking.length;
  return Float64Array.from(weights, (weight) => weight / mean);
}

/**
 * Where statistics lay out their sufficient statistics, so that they can share one bootstrap. Items that look alike
 * are of one kind, and a kind's vector is worked out once: a statistic reserves columns and fills them for each kind.
 */
export class Sheet<Kind> {
  readonly kinds: readonly Kind[];
  /** Each item's kind, or -1 where it takes no part. */
  readonly kindOf: Int32Array;
  readonly unitStarts: Int32Array;
  /** What each item counts for, where they differ. */
  readonly weights: ArrayLike<number> | undefined;
  width = 0;
  /** For each kind: column, value, column, value, ... */
  readonly #entries: number[][];

  constructor(kinds: readonly Kind[], kindOf: Int32Array, unitStarts: Int32Array, weights?: ArrayLike<number>) {
    this.kinds = kinds;
    this.kindOf = kindOf;
    this.unitStarts = unitStarts;
    this.weights = weights && withMeanOne(weights, kindOf);
    this.#entries = kinds.map(() => []);
  }

  /** Adds `count` columns, has `fill` put each kind's values in them (counting from 0), and returns the first. */
  columns(count: number, fill: (kind: Kind, put: (column: number, value: number) => void, index: number) => void) {
    const first = this.width;
    this.width += count;
    let entries: number[] = [];
    const put = (column: number, value: number) => void (value !== 0 && entries.push(first + column, value));
    this.kinds.forEach((kind, index) => {
      entries = this.#entries[index]!;
      fill(kind, put, index);
    });
    return first;
  }

  column(valueOf: (kind: Kind) => number): number {
    return this.columns(1, (kind, put) => put(0, valueOf(kind)));
  }

  addKind(units: UnitVectors, kind: number, weight = 1): void {
    const entries = this.#entries[kind]!;
    for (let at = 0; at < entries.length; at += 2) units.add(entries[at]!, weight * entries[at + 1]!);
  }

  /** Each column's total with no weights, for counts of items and ratings. */
  counts(): Float64Array {
    const copies = this.#copiesOfKinds();
    const totals = new Float64Array(this.width);
    this.#entries.forEach((entries, kind) => {
      for (let at = 0; at < entries.length; at += 2) totals[entries[at]!]! += copies[kind]! * entries[at + 1]!;
    });
    return totals;
  }

  #copiesOfKinds(): Int32Array {
    const { kindOf } = this;
    const copies = new Int32Array(this.kinds.length);
    for (let item = 0; item < kindOf.length; item++) if (kindOf[item]! >= 0) copies[kindOf[item]!]!++;
    return copies;
  }

  /** A unit in which no item takes part is not a unit. */
  units(): UnitVectors {
    const { kindOf, unitStarts, weights } = this;
    const units = new UnitVectors(this.width);
    if (!weights && unitStarts.length === kindOf.length + 1) {
      this.#copiesOfKinds().forEach((count, kind) => {
        if (count === 0) return;
        this.addKind(units, kind);
        units.endUnit(count);
      });
      return units;
    }
    for (let unit = 0; unit < unitStarts.length - 1; unit++) {
      let isEmpty = true;
      for (let item = unitStarts[unit]!; item < unitStarts[unit + 1]!; item++) {
        if (kindOf[item]! < 0) continue;
        this.addKind(units, kindOf[item]!, weights?.[item]);
        isEmpty = false;
      }
      if (!isEmpty) units.endUnit();
    }
    return units;
  }
}

/** A sheet on which each group is a unit, and each of its members a kind of its own. */
export function sheetOfGroups<Kind>(groups: readonly (readonly Kind[])[], weights?: ArrayLike<number>): Sheet<Kind> {
  const kinds = groups.flat();
  const unitStarts = new Int32Array(groups.length + 1);
  groups.forEach((group, unit) => (unitStarts[unit + 1] = unitStarts[unit]! + group.length));
  return new Sheet(kinds, Int32Array.from(kinds.keys()), unitStarts, weights);
}

/** How often an item was given each category that it was given at all. */
export interface Profile {
  scale: number;
  codes: number[];
  counts: number[];
  size: number;
}

/** Where each scale's categories begin when all are laid end to end; the last entry is their number. */
export function scaleOffsets({ scales }: Pick<Ratings, 'scales'>): number[] {
  const offsets = [0];
  for (const { size } of scales) offsets.push(offsets.at(-1)! + size);
  return offsets;
}

/** Items with the same counts on the same scale are of one kind. */
export function profileSheet(ratings: Ratings): Sheet<Profile> {
  const { starts, code, scaleOf } = ratings;
  const offsets = scaleOffsets(ratings);
  const merged = new UnitVectors(offsets.at(-1)!);
  const kindOf = new Int32Array(scaleOf.length).fill(-1);
  const profiles: Profile[] = [];
  for (let item = 0; item < scaleOf.length; item++) {
    const size = starts[item + 1]! - starts[item]!;
    if (size === 0) continue;
    const scale = scaleOf[item]!;
    const offset = offsets[scale]!;
    for (let row = starts[item]!; row < starts[item + 1]!; row++) merged.add(offset + code[row]!, 1);
    const kind = (kindOf[item] = merged.endUnit());
    if (kind < profiles.length) continue;
    const codes = merged.columns.slice(merged.starts[kind]).map((column) => column - offset);
    profiles.push({ scale, codes, counts: merged.values.slice(merged.starts[kind]), size });
  }
  return new Sheet(profiles, kindOf, ratings.unitStarts, ratings.weights);
}

/** The sum of `term` over every ordered pair of an item's ratings, each rating with itself included. */
export function sumOverPairs({ codes, counts }: Profile, term: (k: number, l: number) => number): number {
  let sum = 0;
  for (let a = 0; a < codes.length; a++) {
    for (let b = 0; b < codes.length; b++) sum += counts[a]! * counts[b]! * term(codes[a]!, codes[b]!);
  }
  return sum;
}
