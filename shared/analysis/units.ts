import type { ItemFacts } from '../nouns/item.ts';
import { compareText, plural } from '../text.ts';

export type UnitName = 'cluster' | 'family' | 'item';

type Placed = { head: Pick<ItemFacts, 'key' | 'cluster' | 'family'> };

export interface Units<Item> {
  name: UnitName;
  /** Each unit's items. The order depends on names alone, so that the same data gives the same intervals. */
  groups: Item[][];
}

function varies(items: readonly Placed[], field: 'cluster' | 'family'): boolean {
  const first = items[0]?.head[field];
  return items.some(({ head }) => head[field] !== first);
}

/** The coarsest grouping that splits these items: cluster, else family, else each item alone. */
const unitNameOf = (items: readonly Placed[]): UnitName =>
  varies(items, 'cluster') ? 'cluster' : varies(items, 'family') ? 'family' : 'item';

/**
 * What a bootstrap resamples. Pass only the items that enter the figure: a unit with nothing in it would count as one.
 * Among clusters, an item that has none goes with its family, or else stands alone.
 */
export function resamplingUnits<Item extends Placed>(items: readonly Item[]): Units<Item> {
  const name = unitNameOf(items);
  const inOrder = items.toSorted((a, b) => compareText(a.head.key, b.head.key));
  if (name === 'item') return { name, groups: inOrder.map((item) => [item]) };
  const groups = Map.groupBy(inOrder, ({ head: { cluster, family, key } }) => {
    if (name === 'cluster' && cluster !== null) return `c${cluster}`;
    return family === null ? `i${key}` : `f${family}`;
  });
  return { name, groups: [...groups.keys()].sort().map((key) => groups.get(key)!) };
}

/** "30 clusters". */
export const countUnits = (name: UnitName, count: number): string =>
  plural(count, name, name === 'family' ? 'families' : undefined);
