import { sumOf } from '../../../sums.ts';
import { ASPECTS, GROUPS, ORIENTATIONS } from '../taxonomy.ts';

/** A category (an orientation or an ability), or a weighted mean of parts. */
type Part = string | readonly (readonly [weight: number, part: Part])[];

export type TaxonomyLevel = 'overall' | 'group' | 'orientation' | 'aspect' | 'ability';

export interface Measure {
  level: TaxonomyLevel;
  name: string;
  part: Part;
}

/** How many trees, or ability labels, each category has among those being scored. */
export type CountOf = (category: string) => number;

const evenly = (parts: readonly Part[]): Part => parts.map((part) => [1, part]);

export function goalMeasures(trees: CountOf): Measure[] {
  const names = ORIENTATIONS.map(({ name }) => name);
  const byTrees = (chosen: readonly string[]): Part => chosen.map((name) => [trees(name), name]);
  const inGroup = (group: string) => ORIENTATIONS.filter((each) => each.group === group).map(({ name }) => name);
  return [
    { level: 'overall', name: 'mean of orientations', part: evenly(names) },
    { level: 'overall', name: 'weighted by trees', part: byTrees(names) },
    ...GROUPS.map((name): Measure => ({ level: 'group', name, part: byTrees(inGroup(name)) })),
    ...names.map((name): Measure => ({ level: 'orientation', name, part: name })),
  ];
}

export function abilityMeasures(labels: CountOf): Measure[] {
  const abilities = [...ASPECTS.values()].flat();
  const labelsIn = (names: readonly string[]) => sumOf(names, (name) => labels(name));
  return [
    { level: 'overall', name: 'mean of abilities', part: evenly(abilities) },
    {
      level: 'overall',
      name: 'aspects weighted by labels',
      part: [...ASPECTS.values()].map((names) => [labelsIn(names), evenly(names)]),
    },
    ...[...ASPECTS].map(([name, names]): Measure => ({ level: 'aspect', name, part: evenly(names) })),
    ...abilities.map((name): Measure => ({ level: 'ability', name, part: name })),
  ];
}

/** Each category's share of a measure. One with nothing scored is left out, and the rest make up for it. */
export function sharesOf(part: Part, isScored: (category: string) => boolean): Map<string, number> {
  if (typeof part === 'string') return new Map(isScored(part) ? [[part, 1]] : []);
  const present = part
    .map(([weight, each]) => ({ weight, shares: sharesOf(each, isScored) }))
    .filter(({ shares }) => shares.size > 0);
  const total = sumOf(present, ({ weight }) => weight);
  return new Map(
    present.flatMap(({ weight, shares }) =>
      [...shares].map(([name, share]) => [name, (share * weight) / total] as const),
    ),
  );
}
