import type { ItemHead } from '../nouns/item.ts';
import { type Random, shuffled } from '../random.ts';
import { sumOf } from '../sums.ts';
import type { Candidate, Wanted } from './assign.ts';
import { familyOf } from './families.ts';
import { Counter } from './select.ts';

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
  const unmet = shuffled(wanted, random).filter(({ item }) => !metItems.has(item.id));
  const groups = Map.groupBy(unmet, ({ item }) => (relaxFamilies ? item.id : familyOf(item)));
  const byLack = Map.groupBy(groups.values(), (members) => sumOf(members, ({ answers }) => answers));
  const [families, kindsGiven] = [new Set(metFamilies), new Counter<string>()];
  const chosen: ItemHead[] = [];
  for (const [, equals] of [...byLack].sort(([a], [b]) => b - a)) {
    let left = equals.flat().map((each) => ({ ...each, family: familyOf(each.item) }));
    while (chosen.length < size) {
      left = left.filter(({ item, family }) => (relaxFamilies ? item !== chosen.at(-1) : !families.has(family)));
      const [best] = left
        .map((each) => ({
          each,
          hasMet: families.has(each.family),
          given: sumOf(each.kinds, (kind) => kindsGiven.get(kind)),
        }))
        .sort((a, b) => Number(a.hasMet) - Number(b.hasMet) || a.given - b.given || b.each.answers - a.each.answers);
      if (!best) break;
      chosen.push(best.each.item);
      families.add(best.each.family);
      for (const kind of best.each.kinds) kindsGiven.add(kind);
    }
  }
  return shuffled(chosen, random);
}
