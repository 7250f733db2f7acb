import { sum } from '../sums.ts';
import { logChoose } from './distributions.ts';

/** One item's votes. */
export interface VoteCounts {
  gold: number;
  /** "Can't tell". */
  abstained: number;
  /** For each wrong label. */
  others: readonly number[];
}

export interface SubsetRule {
  /** The winner needs over half of the votes that count. */
  strict: boolean;
  /** "Can't tell" can be drawn, but is set aside before counting. */
  ignoreAbstain?: boolean;
}

/** How a vote among k raters ends. The first four add up to 1. */
export interface SubsetChances {
  win: number;
  /** "Can't tell" wins, or is all that was drawn. */
  abstain: number;
  /** No single winner: a tie for first place or, under the strict rule, a leader without over half. */
  tie: number;
  loss: number;
  /** The chance that a tie for first place is broken in gold's favour, by lot. 0 under the strict rule. */
  winByLot: number;
}

/** Visits every vector of counts that k votes drawn without replacement can have, with its probability. */
function forEachDraw(counts: readonly number[], k: number, visit: (drawn: number[], chance: number) => void): void {
  const total = sum(counts);
  const logWays = counts.map((count) => Array.from({ length: count + 1 }, (_, taken) => logChoose(count, taken)));
  const drawn = counts.map(() => 0);
  const extend = (label: number, toDraw: number, pool: number, logChance: number): void => {
    const count = counts[label];
    if (count === undefined) return visit(drawn, Math.exp(logChance));
    for (let taken = Math.max(0, toDraw - (pool - count)); taken <= Math.min(count, toDraw); taken++) {
      drawn[label] = taken;
      extend(label + 1, toDraw - taken, pool - count, logChance + logWays[label]![taken]!);
    }
  };
  extend(0, k, total, -logChoose(total, k));
}

function enumerateChances(counts: readonly number[], k: number, { strict, ignoreAbstain }: SubsetRule): SubsetChances {
  const chances = { win: 0, abstain: 0, tie: 0, loss: 0, winByLot: 0 };
  forEachDraw(counts, k, ([gold = 0, abstained = 0, ...others], chance) => {
    const standing = [gold, ignoreAbstain ? 0 : abstained, ...others];
    const most = Math.max(...standing);
    const leaders = standing.filter((count) => count === most).length;
    if (abstained === k) chances.abstain += chance;
    else if (strict ? 2 * most <= k - (ignoreAbstain ? abstained : 0) : leaders > 1) {
      chances.tie += chance;
      if (!strict && gold === most) chances.winByLot += chance / leaders;
    } else if (gold === most) chances.win += chance;
    else if (standing[1] === most) chances.abstain += chance;
    else chances.loss += chance;
  });
  return chances;
}

/**
 * Gives the exact chances for k of an item's votes drawn at random, or null if it has fewer than k.
 * The function remembers its answers, so make one for a whole table.
 */
export function subsetChances(rule: SubsetRule): (votes: VoteCounts, k: number) => SubsetChances | null {
  const known = new Map<string, SubsetChances>();
  return ({ gold, abstained, others }, k) => {
    const counts = [gold, abstained, ...others.filter((count) => count > 0).sort((a, b) => a - b)];
    if (sum(counts) < k) return null;
    const key = `${k} ${counts.join(' ')}`;
    const chances = known.get(key) ?? enumerateChances(counts, k, rule);
    known.set(key, chances);
    return chances;
  };
}
