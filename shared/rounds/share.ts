import type { ItemHead } from '../nouns/item.ts';
import { type Random, shuffled } from '../random.ts';
import { sumOf } from '../sums.ts';
import type { Candidate, Wanted } from './assign.ts';
import { familyOf } from './families.ts';
import { Counter } from './select.ts';

/** Other raters wait while someone joins, and this many in random order hold every common kind. */
const MOST_COMPARED = 200;

/**
 * Picks one person's items, when the others who will come are not known. Families that lack the most answers go first,
 * since each takes as many people as it lacks answers. Among equals, the person gets their share of each kind.
 */
export function chooseShare(
  wanted: readonly Wanted[],
  { metItems, metFamilies }: Pick<Candidate, 'metItems' | 'metFamilies'>,
  { size, relaxFamilies }: { size: number; relaxFamilies: boolean },
  random: Random,
): ItemHead[] {
  const unmet = shuffled(wanted, random).flatMap((each) =>
    metItems.has(each.item.id) ? [] : { ...each, family: familyOf(each.item) },
  );
  const groups = Map.groupBy(unmet, ({ item, family }) => (relaxFamilies ? item.id : family));
  const byLack = Map.groupBy(groups.values(), (members) => sumOf(members, ({ answers }) => answers));
  const [families, kindsGiven] = [new Set(metFamilies), new Counter<string>()];
  const repetitionOf = ({ family, kinds }: (typeof unmet)[number]) =>
    (families.has(family) ? size * kinds.length : 0) + sumOf(kinds, (kind) => kindsGiven.get(kind));
  const chosen: ItemHead[] = [];
  for (const [, equals] of [...byLack].sort(([a], [b]) => b - a)) {
    let left = equals.flat().sort((a, b) => b.answers - a.answers);
    while (chosen.length < size) {
      left = left.filter(({ item, family }) => (relaxFamilies ? item !== chosen.at(-1) : !families.has(family)));
      if (left.length === 0) break;
      const best = left.slice(0, MOST_COMPARED).reduce((a, b) => (repetitionOf(b) < repetitionOf(a) ? b : a));
      chosen.push(best.item);
      families.add(best.family);
      for (const kind of best.kinds) kindsGiven.add(kind);
    }
  }
  return shuffled(chosen, random);
}
