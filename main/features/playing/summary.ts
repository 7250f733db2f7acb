import type { Episode } from '../../../shared/play/episode.ts';
import type { Game, Scores } from '../../../shared/play/game.ts';
import { asItStands, stateOf } from '../../../shared/play/replay.ts';

export type EpisodeStanding = 'not begun' | 'playing' | 'needs a ruling' | 'finished' | 'abandoned';

/** Where an episode stands. Only a finished one has scores. */
export function resultOf(game: Game, episode: Episode): { stage: EpisodeStanding; scores: Scores | null } {
  if (asItStands(game, episode).status === 'abandoned') return { stage: 'abandoned', scores: null };
  if (episode.status === 'open') {
    const begun = episode.moves.length > 0 || episode.players.some(({ exposure }) => exposure !== null);
    return { stage: begun ? 'playing' : 'not begun', scores: null };
  }
  const state = stateOf(game, episode);
  if (episode.ruling === null && game.openQuestion?.(state)) return { stage: 'needs a ruling', scores: null };
  return { stage: 'finished', scores: game.score(state, episode.ruling) };
}

export const conditionsText = (game: Game, episode: Episode): string =>
  game.describeConditions(game.conditionsSchema.parse(episode.conditions));
