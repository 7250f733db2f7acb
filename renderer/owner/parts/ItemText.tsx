import type { ItemContent } from '../../../shared/nouns/item.ts';
import { ownersTextNames } from '../../../shared/nouns/pair.ts';
import type { SetContent } from '../../../shared/nouns/set.ts';
import { Blocks } from '../../ui/Blocks.tsx';

/** An item's text for the owner, who sees a pair in its original order, with its labels and writers. */
export function ItemText({ set, item }: { set: SetContent; item: Pick<ItemContent, 'blocks' | 'facets'> }) {
  return <Blocks blocks={item.blocks} markdown={set.markdown} textNames={ownersTextNames(set, item)} />;
}
