const ascending = (ps: readonly number[]) => [...ps.keys()].sort((a, b) => ps[a]! - ps[b]!);

/** Holm's (1979) adjusted p-values, in the order given. They control the chance of any false rejection. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let highest = 0;
  for (const [rank, index] of ascending(ps).entries()) {
    highest = Math.max(highest, (ps.length - rank) * ps[index]!);
    adjusted[index] = Math.min(1, highest);
  }
  return adjusted;
}

/** Benjamini and Yekutieli's (2001), in the order given. They control the false discovery rate under any dependence. */
export function benjaminiYekutieli(ps: readonly number[]): number[] {
  const harmonic = ps.reduce((sum, _, index) => sum + 1 / (index + 1), 0);
  const adjusted = [...ps];
  let lowest = 1;
  for (const [rank, index] of [...ascending(ps).entries()].reverse()) {
    lowest = Math.min(lowest, (ps.length * harmonic * ps[index]!) / (rank + 1));
    adjusted[index] = lowest;
  }
  return adjusted;
}
