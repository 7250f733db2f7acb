import { pseudonymOf } from '../../../shared/nouns/rater.ts';
import type { Episode } from '../../../shared/play/episode.ts';
import { plural } from '../../../shared/text.ts';
import { deleteEpisodes, getEpisode } from '../../store/episodes.ts';
import { getRater } from '../../store/raters.ts';
import { unbegunEpisodesOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { logUndoable } from './undo.ts';

/** Takes back the games that a person has not begun. One that is a partner's too stays, unless `fromPartners`. */
export function takeBackGames(study: Study, raterId: number, fromPartners: boolean) {
  const partnersIn = ({ players }: Episode) => players.filter((player) => (player.raterId ?? raterId) !== raterId);
  return study.write(() => {
    const episodes = unbegunEpisodesOf(study, raterId).map((id) => getEpisode(study, id));
    const kept = fromPartners ? [] : episodes.filter((episode) => partnersIn(episode).length > 0);
    // Whoever still has a game needs the practice for it.
    const taken = episodes.filter((episode) => !kept.includes(episode) && !(episode.practice && kept.length > 0));
    const entry = `Took back ${plural(taken.length, 'game')} that ${pseudonymOf(getRater(study, raterId))} had not begun.`;
    const ids = taken.map(({ id }) => id);
    if (ids.length > 0) logUndoable(study, entry, deleteEpisodes(study, ids));
    const partners = [...new Set(kept.flatMap(partnersIn).map(({ name }) => name))];
    return { taken: taken.length, kept: kept.length, partners };
  });
}
