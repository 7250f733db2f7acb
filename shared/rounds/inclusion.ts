// Each item's chance of being in any of a set's rounds. What a round records will not do for that: it is the share drawn
// of what was left in one stratum, and knows nothing of earlier rounds, of families, or of strata that gave no item.
import { facetValue, type ItemHead } from '../nouns/item.ts';
import { sumOf } from '../sums.ts';
import { formatCount, plural } from '../text.ts';
import { addLeastUsedDraw, addRandomDraw, type FamilyLoad, familyOf, type ItemChance } from './families.ts';
import { stepName, stratumName, WHOLE_SET } from './select.ts';

/** How a round drew. */
export interface RoundDesign {
  /** What it took equal shares of, outermost first. Null for a simple random sample. */
  balancedBy: readonly string[] | null;
  relaxFamilies: boolean;
  /** For each set: the ids of its items at the time, drawn before or not, and how many the round took. */
  sets: { itemIds: ReadonlySet<number>; size: number }[];
  /** Its items are no part of the sample, as a pilot's are not. */
  isLeftOut?: boolean;
  /** For each design before it, the share of that one's items which it could draw again. By default none. */
  reused?: readonly number[];
}

export interface Inclusion {
  stratum: string;
  /** The joint inclusion probability. The item stands for one over this many of the set's. */
  probability: number;
}

export interface Sample {
  /** By item id. */
  drawn: Map<number, Inclusion>;
  /** Whether the probabilities differ, so that a figure without weights describes only the items drawn. */
  isUnequal: boolean;
  /** The items that the sample stands for. */
  covered: number;
  /** Items that no round could have drawn, such as those added later. The sample says nothing of them. */
  uncovered: number;
  /** Items of strata that gave none. Such a stratum is merged with its neighbours, whose items stand for it. */
  inEmptyStrata: number;
}

/** Drawing one by one is followed in this many steps. */
const STEPS = 12;
const RAKING_PASSES = 3;
const DUST = 1e-9;

const splitBy = <Each extends ItemChance>(items: readonly Each[], facet: string) =>
  Map.groupBy(items, ({ item }) => facetValue(item, facet));

/** The expected number drawn from each stratum: equal shares, and what a small part cannot give goes to the others. */
function allot(items: ItemChance[], size: number, facets: readonly string[]): { items: ItemChance[]; size: number }[] {
  const [facet, ...rest] = facets;
  if (facet === undefined) return [{ items, size }];
  const parts = [...splitBy(items, facet).values()]
    .map((members) => ({ members, left: sumOf(members, ({ chance }) => 1 - chance) }))
    .filter(({ left }) => left > DUST)
    .sort((a, b) => a.left - b.left);
  // A part with under one item left is there to be drawn from only that often.
  let [wanted, open] = [size, sumOf(parts, ({ left }) => Math.min(1, left))];
  return parts.flatMap(({ members, left }) => {
    const share = Math.min(left, (wanted * Math.min(1, left)) / open);
    wanted -= share;
    open -= Math.min(1, left);
    return allot(members, share, rest);
  });
}

/** Where every family has as many items in each set as any other, keeping them apart favours no item. */
function familiesDiffer(pools: readonly ItemChance[][]): boolean {
  const sizes = pools.map((items) => Map.groupBy(items, ({ item }) => familyOf(item)));
  const families = new Set(sizes.flatMap((bySet) => [...bySet.keys()]));
  const shapes = new Set(
    families.values().map((family) => sizes.map((bySet) => bySet.get(family)?.length ?? 0).join()),
  );
  return shapes.size > 1;
}

/** Adds one round to the chances that the items have been taken. */
function addRound(all: readonly ItemChance[], { balancedBy, relaxFamilies, sets }: RoundDesign): void {
  const pools = sets.map(({ itemIds, size }) => ({ items: all.filter(({ item }) => itemIds.has(item.id)), size }));
  const familiesCount = familiesDiffer(pools.map((pool) => pool.items));
  const load: FamilyLoad = new Map();
  for (const { item, chance } of pools.flatMap((pool) => pool.items))
    load.set(familyOf(item), (load.get(familyOf(item)) ?? 0) + chance);

  for (const pool of pools.filter(({ size }) => size > 0).sort((a, b) => a.items.length - b.items.length)) {
    const strata = allot(pool.items, pool.size, balancedBy ?? []);
    if (balancedBy && familiesCount) {
      for (let step = 0; step < STEPS; step++)
        for (const stratum of strata) addLeastUsedDraw(stratum.items, stratum.size / STEPS, load);
    } else {
      for (const stratum of strata) addRandomDraw(stratum.items, stratum.size, load, familiesCount && !relaxFamilies);
    }
  }
}

/**
 * Each item's chance of being drawn by any of these rounds, in order, by item id. A round that is left out adds nothing to
 * it, but still keeps from later rounds the items that they could not draw again.
 */
export function chancesOver(items: readonly ItemHead[], rounds: readonly RoundDesign[]): Map<number, number> {
  const inSample = items.map(() => 0);
  const earlier: { gains: number[]; isLeftOut?: boolean }[] = [];
  for (const round of rounds) {
    const taken = items.map(() => 0);
    // In the sample already, and yet there to be drawn. To draw such an item adds nothing.
    const twice = items.map(() => 0);
    for (const [place, { gains, isLeftOut }] of earlier.entries()) {
      const share = round.reused?.[place] ?? 0;
      gains.forEach((gain, at) => {
        taken[at] = Math.min(1, taken[at]! + gain * (1 - share));
        if (!isLeftOut) twice[at]! += gain * share;
      });
    }
    const all = items.map((item, at) => ({ item, chance: taken[at]! }));
    addRound(all, round);
    const gains = all.map(({ chance }, at) => chance - taken[at]!);
    earlier.push({ gains, isLeftOut: round.isLeftOut });
    if (round.isLeftOut) continue;
    gains.forEach((gain, at) => {
      if (gain > 0) inSample[at]! += gain * Math.max(0, 1 - twice[at]! / (1 - taken[at]!));
    });
  }
  return new Map(items.map(({ id }, at) => [id, inSample[at]!]));
}

type Member = ItemChance & { isDrawn: boolean };
const hasDrawn = (members: readonly Member[]) => members.some(({ isDrawn }) => isDrawn);

/** Splits by each facet in turn, for as long as every part has a drawn item. */
function strataOf(members: Member[], facets: readonly string[], steps: string[] = []): [string, Member[]][] {
  const [facet, ...rest] = facets;
  const parts = facet === undefined ? [] : [...splitBy(members, facet)];
  if (facet === undefined || !parts.every(([, part]) => hasDrawn(part)))
    return [[steps.filter(Boolean).join('; ') || WHOLE_SET, members]];
  return parts.flatMap(([value, part]) => strataOf(part, rest, [...steps, stepName(facet, value)]));
}

/** Scales the drawn items' chances so that they stand for just as many items as there are. */
function calibrate(members: readonly Member[]): void {
  const drawn = members.filter(({ isDrawn }) => isDrawn);
  const factor = sumOf(drawn, ({ chance }) => 1 / chance) / members.length;
  for (const member of drawn) member.chance *= factor;
}

/**
 * One set's sample. Chances are fitted to what was drawn, so that in a stratum of like items each is the share drawn.
 * Where strata had to be merged, they are also raked to the set's count of each value that was balanced.
 */
export function sampleFrom(
  items: readonly ItemHead[],
  drawnIds: ReadonlySet<number>,
  chances: ReadonlyMap<number, number>,
  balancedBy: readonly string[],
): Sample {
  const members = items.flatMap((item): Member[] => {
    const [chance = 0, isDrawn] = [chances.get(item.id), drawnIds.has(item.id)];
    // An item drawn against the odds, as when its family was edited since, stands for itself.
    return chance > DUST || isDrawn ? [{ item, isDrawn, chance: chance > DUST ? chance : 1 }] : [];
  });
  const strata = strataOf(members, balancedBy);
  const finest = Map.groupBy(members, ({ item }) => stratumName(item, balancedBy));
  const inEmptyStrata = sumOf([...finest.values()], (part) => (hasDrawn(part) ? 0 : part.length));
  const margins = balancedBy
    .toSorted((a, b) => Number(a.startsWith('gold')) - Number(b.startsWith('gold')))
    .map((facet) => [...splitBy(members, facet).values()])
    .filter((parts) => inEmptyStrata > 0 && parts.every(hasDrawn));
  const groups = [...strata.map(([, part]) => part), ...margins.flat()];
  for (let pass = 0; pass < RAKING_PASSES; pass++) groups.forEach(calibrate);

  const drawn = new Map<number, Inclusion>();
  for (const [stratum, part] of strata) {
    for (const { item, chance, isDrawn } of part)
      if (isDrawn) drawn.set(item.id, { stratum, probability: Math.min(1, Number(chance.toPrecision(10))) });
  }
  const isUnequal = designEffect(drawn.values()) > 1 + DUST;
  return { drawn, isUnequal, covered: members.length, uncovered: items.length - members.length, inEmptyStrata };
}

/** How many times the items of a simple random sample these need, to be as precise about the set (Kish, 1965). */
export function designEffect(drawn: Iterable<Pick<Inclusion, 'probability'>>): number {
  const weights = Array.from(drawn, ({ probability }) => 1 / probability);
  const total = sumOf(weights, (weight) => weight);
  return total > 0 ? (weights.length * sumOf(weights, (weight) => weight ** 2)) / total ** 2 : 1;
}

/** A sentence for each way in which the sample falls short of its set. */
export function describeCoverage({ isUnequal, covered, uncovered, inEmptyStrata }: Sample): string[] {
  const sentences = [];
  if (uncovered > 0) {
    sentences.push(
      `The sample does not cover the set: ${formatCount(uncovered)} of its ${plural(covered + uncovered, 'item')} could not have been drawn, having been added later or being of a family that was already used.`,
    );
  }
  if (isUnequal && inEmptyStrata > 0) {
    sentences.push(
      `The sample does not cover every group that it was balanced over: those that gave no item hold ${formatCount(inEmptyStrata)} of the set's ${plural(covered, 'item')}, and items of similar groups stand for them.`,
    );
  }
  return sentences;
}
