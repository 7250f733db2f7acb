import { z } from 'zod';
import {
  compareFacetValues,
  countFacets,
  FacetFilter,
  facetValue,
  type ItemHead,
  plainText,
  withGoldFacets,
} from '../../../shared/nouns/item.ts';
import { itemsThatAre } from '../../store/item-search.ts';
import { iterateItems, listItemHeads } from '../../store/items.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';

/** A facet with more values than this is searched for, not picked from a menu. */
const MOST_FACET_VALUES = 200;

export const ItemSearch = z.object({
  setId: z.int().nullable(),
  text: z.string(),
  where: z.array(FacetFilter),
  status: z.enum(['drawn', 'answered', 'unanswered', 'flagged', 'retired']).nullable(),
  /** Only these items, in this order: the ones behind a figure. */
  among: z.array(z.int()).nullable(),
});

const allHeads = keptUntilChanged((study) =>
  listSets(study, { withRetired: true }).flatMap(({ id, questions }) =>
    withGoldFacets(questions, listItemHeads(study, id, { withRetired: true })),
  ),
);

const searchableText = keptUntilChanged((study) => {
  const texts = new Map<number, string>();
  for (const set of listSets(study, { withRetired: true })) {
    for (const { id, key, blocks, questions, facets, cluster, family } of iterateItems(study, set.id, {
      withRetired: true,
    })) {
      const asked = Object.values(questions).flatMap(({ prompt, options }) => [prompt, ...(options ?? [])]);
      const parts = [key, plainText(blocks), asked, Object.values(facets), cluster, family];
      texts.set(id, parts.flat().join('\n').toLowerCase());
    }
  }
  return texts;
});

function describeFacets(heads: readonly ItemHead[]) {
  return [...countFacets(heads)]
    .filter(([, counts]) => counts.size <= MOST_FACET_VALUES)
    .map(([name, counts]) => ({ name, values: [...counts.keys()].sort(compareFacetValues) }));
}

export function searchItems(study: Study, { setId, text, where, status, among }: z.infer<typeof ItemSearch>) {
  const byId = among && new Map(allHeads(study).map((head) => [head.id, head]));
  const listed = among && byId ? among.flatMap((id) => byId.get(id) ?? []) : allHeads(study);
  const heads = listed.filter((head) => setId === null || head.setId === setId);

  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const texts = words.length > 0 ? searchableText(study) : null;
  const withStatus = status && itemsThatAre(study, status === 'unanswered' ? 'answered' : status);
  const found = heads.filter(
    (head) =>
      where.every(({ facet, value }) => facetValue(head, facet) === value) &&
      (!withStatus || withStatus.has(head.id) === (status !== 'unanswered')) &&
      words.every((word) => texts?.get(head.id)?.includes(word)),
  );
  return { ids: found.map(({ id }) => id), outOf: heads.length, facets: describeFacets(heads) };
}
