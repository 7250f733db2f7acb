import { bootstrap, type BootstrapOptions, ratioOf } from '../statistics/bootstrap.ts';
import { bootstrapIcc } from '../statistics/icc.ts';
import { profileSheet } from '../statistics/sheet.ts';
import { plainEstimate, resamplingFor } from './agreement.ts';
import type { PanelRatings } from './panel-ratings.ts';

const MOST_LABELS_FOR_CONFUSION = 15;

/**
 * For one option set: where a rater gave the row's label, how often another rater of the item gave the column's.
 * Each rating counts once, however many others its item has. Null with too many labels to show.
 */
export function confusionOf(ratings: PanelRatings, options: BootstrapOptions) {
  const labels = ratings.optionSets[0]?.labels ?? [];
  const q = labels.length;
  if (q > MOST_LABELS_FOR_CONFUSION) return null;
  const sheet = profileSheet(ratings);
  const totals = sheet.columns(q, ({ codes, counts, size }, put) =>
    codes.forEach((k, a) => put(k, size > 1 ? counts[a]! : 0)),
  );
  const cells = sheet.columns(q * q, ({ codes, counts, size }, put) => {
    if (size < 2) return;
    codes.forEach((k, a) =>
      codes.forEach((l, b) => put(k * q + l, (counts[a]! * (counts[b]! - +(a === b))) / (size - 1))),
    );
  });
  const units = sheet.units();
  const statistics = Array.from({ length: q * q }, (_, cell) => ratioOf(cells + cell, totals + Math.floor(cell / q)));
  const shares = bootstrap(units, statistics, options).map(plainEstimate);
  const counts = sheet.counts();
  return labels.map((label, k) => ({ label, n: counts[totals + k]!, shares: shares.slice(k * q, (k + 1) * q) }));
}

/** Absolute-agreement ICC of one rater and of the panel's mean, on the items that everyone scored; null with under 2. */
export function panelIcc(ratings: PanelRatings, options: BootstrapOptions) {
  const { unitStarts, starts, raterCount, rater, code } = ratings;
  const scores = ratings.scales[0]?.scores ?? [];
  const weights: number[] = [];
  const groups = Array.from(unitStarts.subarray(1), (end, unit) => {
    const rows: number[][] = [];
    for (let item = unitStarts[unit]!; item < end; item++) {
      if (starts[item + 1]! - starts[item]! < raterCount) continue;
      const row = Array<number>(raterCount).fill(NaN);
      // Backwards, so that of a rater's two scores the first stands.
      for (let at = starts[item + 1]! - 1; at >= starts[item]!; at--) row[rater[at]!] = scores[code[at]!] ?? NaN;
      if (row.includes(NaN)) continue;
      rows.push(row);
      weights.push(ratings.weights?.[item] ?? 1);
    }
    return rows;
  });
  const items = groups.flat().length;
  if (items < 2 || raterCount < 2) return null;
  const [single, mean] = bootstrapIcc(groups, raterCount, ['2,1', '2,k'], resamplingFor(ratings, options), weights).map(
    plainEstimate,
  );
  return { items, single: single!, mean: mean! };
}
