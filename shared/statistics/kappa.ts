import type { Statistic } from './bootstrap.ts';
import { agreementWeight, type Ratings, type Weights } from './ratings.ts';
import { type Profile, type Sheet, sumOverPairs } from './sheet.ts';

export type Kappas = Record<'percent' | 'fleiss' | 'randolph' | 'gwet', Statistic>;

/**
 * Percent agreement, and the coefficients that correct it for chance: Fleiss (1971, as Gwet generalises it to unequal
 * numbers of ratings), Randolph (2005) and Gwet's AC1 (2008). With weights, Gwet's is AC2; the others stay unweighted.
 */
export function kappas(sheet: Sheet<Profile>, { scales }: Ratings, weights: Weights = 'none'): Kappas {
  const agreementColumn = (weight: (k: number, l: number) => number) =>
    sheet.column((item) =>
      item.size < 2 ? 0 : (sumOverPairs(item, weight) - item.size) / (item.size * (item.size - 1)),
    );
  const pairable = sheet.column(({ size }) => (size < 2 ? 0 : 1));
  const agreed = agreementColumn((k, l) => (k === l ? 1 : 0));

  const ifPairs =
    (statistic: Statistic): Statistic =>
    (sums) =>
      sums[pairable] === 0 ? 'no_pairs' : statistic(sums);
  const beyond = (chance: number, sums: Float64Array, column = agreed) =>
    (sums[column]! / sums[pairable]! - chance) / (1 - chance);

  const guessed = sheet.column(({ size, scale }) => (size < 2 ? 0 : 1 / scales[scale]!.size));
  const percent = ifPairs((sums) => beyond(0, sums));
  const randolph = ifPairs((sums) =>
    sums[guessed] === sums[pairable] ? 'one_category' : beyond(sums[guessed]! / sums[pairable]!, sums),
  );
  const [scale] = scales;
  if (scale?.members) {
    const needsOneLabel = ifPairs(() => 'several_labels');
    return { percent, randolph: needsOneLabel, fleiss: needsOneLabel, gwet: needsOneLabel };
  }
  if (!scale || scales.length > 1) {
    const pooled = ifPairs(() => 'options_differ');
    return { percent, randolph, fleiss: pooled, gwet: pooled };
  }

  const q = scale.size;
  const shares = sheet.columns(q, ({ codes, counts, size }, put) =>
    codes.forEach((k, at) => put(k, counts[at]! / size)),
  );
  /** The chance that two ratings match, from the labels' shares; null if only one label is in use. */
  function matchChance(sums: Float64Array): number | null {
    let total = 0;
    let squares = 0;
    let used = 0;
    for (let column = shares; column < shares + q; column++) {
      const share = sums[column]!;
      total += share;
      squares += share * share;
      // With no branch, as among many labels it would go either way at random.
      used += Number(share > 0);
    }
    return used < 2 ? null : squares / total ** 2;
  }
  const fleiss = ifPairs((sums) => {
    const chance = matchChance(sums);
    return chance === null ? 'no_variation' : beyond(chance, sums);
  });

  const weight = agreementWeight(scale, weights);
  if (typeof weight === 'string') return { percent, randolph, fleiss, gwet: () => weight };
  const weighted = weights === 'none' ? agreed : agreementColumn(weight);
  let allWeights = q;
  for (let k = 0; k < q && weights !== 'none'; k++) for (let l = 0; l < k; l++) allWeights += 2 * weight(k, l);
  const gwet = ifPairs((sums) =>
    q < 2 ? 'one_category' : beyond((allWeights / (q * (q - 1))) * (1 - (matchChance(sums) ?? 1)), sums, weighted),
  );
  return { percent, randolph, fleiss, gwet };
}
