import type { SetContent } from '../../../shared/nouns/set.ts';
import type { Episode } from '../../../shared/play/episode.ts';
import type { Game } from '../../../shared/play/game.ts';
import { linkItemToEpisode } from '../../store/episode-items.ts';
import { insertItem } from '../../store/items.ts';
import { insertSet, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';

/** The set of this name, made on first use. If the owner has given the name to some other set, a numbered one. */
function setIdFor(study: Study, wanted: SetContent): number {
  const sets = listSets(study, { withRetired: true });
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted.name : `${wanted.name} ${number}`;
    const set = sets.find((each) => each.name === name);
    if (!set) return insertSet(study, { ...wanted, name });
    if (set.questions.some(({ id }) => wanted.questions.some((question) => question.id === id))) return set.id;
  }
}

/** Adds a finished episode to those that can be drawn for raters, if its game is one that people rate. */
export function queueForRating(study: Study, game: Game, episode: Episode, state: unknown): void {
  const shown = episode.practice ? undefined : game.asItem?.(episode, state);
  if (shown) linkItemToEpisode(study, insertItem(study, setIdFor(study, shown.set), shown.item), episode.id);
}
