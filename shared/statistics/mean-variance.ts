/** A stratum of a draw, with the number of its items that were answered. */
export interface Stratum {
  answered: number;
}

export interface WeightedValue {
  value: number;
  /** How many items of the set it stands for. */
  weight: number;
  stratum: Stratum | null;
  /** Its cluster, or whatever else is independent of the rest, counting from 0. */
  unit: number;
}

/** How a mean would vary over new items. Counts are effective ones (Kish, 1965), so need not be whole. */
export interface ItemVariance {
  variance: number;
  /** The variance and the third moment that it would have if no items shared a unit. */
  independent: number;
  thirdMoment: number;
  items: number;
  units: number;
}

export function weightedMean(values: readonly Pick<WeightedValue, 'value' | 'weight'>[]): number {
  let [sum, total] = [0, 0];
  for (const { value, weight } of values) {
    sum += value * weight;
    total += weight;
  }
  return sum / total;
}

/**
 * Each value's distance from the mean, under two-phase sampling: the set is a sample of such items, and the draw is a
 * stratified sample of the set. So what differs between strata counts only by the share of the set that was drawn.
 * A stratum that is here only in part has no fixed size, and its differences count in full.
 */
function residualFinder(values: readonly WeightedValue[]): (each: WeightedValue) => number {
  const mean = weightedMean(values);
  const stratified = values.filter(({ stratum }) => stratum !== null && stratum.answered > 1);
  const means = new Map<Stratum | null, number>();
  for (const [stratum, own] of Map.groupBy(stratified, (each) => each.stratum!)) {
    if (own.length === stratum.answered) means.set(stratum, weightedMean(own));
  }
  return ({ value, weight, stratum }) => {
    const centre = stratum === null ? undefined : means.get(stratum);
    if (centre === undefined) return value - mean;
    const within = (value - centre) * Math.sqrt(1 + (1 - 1 / weight) / (stratum!.answered - 1));
    return within + (centre - mean) / Math.sqrt(weight);
  };
}

/** How far each unit pulls a weighted mean, to first order. Null with one unit. */
function pullsOn(values: readonly WeightedValue[], unitCount: number) {
  let total = 0;
  for (const { weight } of values) total += weight;
  const residualOf = residualFinder(values);
  const [pulls, shares] = [new Float64Array(unitCount), new Float64Array(unitCount)];
  let [independent, thirdMoment, itemSquares, unitSquares] = [0, 0, 0, 0];
  for (const each of values) {
    const share = each.weight / total;
    const pull = share * residualOf(each);
    pulls[each.unit]! += pull;
    shares[each.unit]! += share;
    independent += pull * pull;
    thirdMoment += pull * pull * pull;
    itemSquares += share * share;
  }
  for (const share of shares) unitSquares += share * share;
  if (unitSquares > 1 - 1e-9) return null;
  // A large unit draws the mean towards itself, which hides part of its pull. With G equal units this is G / (G - 1).
  for (let unit = 0; unit < unitCount; unit++) pulls[unit]! /= Math.sqrt(1 - 2 * shares[unit]! + unitSquares);
  return { pulls, independent, thirdMoment, items: 1 / itemSquares, units: 1 / unitSquares };
}

/** The cluster-robust variance of a weighted mean, or of one less another. Null where either has just one unit. */
export function itemVariance(
  unitCount: number,
  added: readonly WeightedValue[],
  taken?: readonly WeightedValue[],
): ItemVariance | null {
  const [first, second] = [pullsOn(added, unitCount), taken && pullsOn(taken, unitCount)];
  if (first === null || second === null) return null;
  const { pulls, ...moments } = first;
  let variance = 0;
  for (let unit = 0; unit < unitCount; unit++) variance += (pulls[unit]! - (second?.pulls[unit] ?? 0)) ** 2;
  if (!second) return { variance, ...moments };
  return {
    variance,
    // What the two sides' units have in common cancels, and must not be brought back as a floor.
    independent: Math.min(variance, first.independent + second.independent),
    thirdMoment: 0,
    items: Math.min(first.items, second.items),
    units: Math.min(first.units, second.units),
  };
}
