import { isDeepStrictEqual } from 'node:util';
import { oncePer } from '../../../shared/once.ts';
import type { Move } from '../../../shared/play/episode.ts';
import { getEpisode } from '../../store/episodes.ts';
import { closeSeat, type HeldSeat } from '../../store/seats.ts';
import { gameNamed } from '../games.ts';
import type { StudyDraft } from '../importing/draft.ts';
import type { FilePlan } from '../importing/plan.ts';
import { submitMove } from './loop.ts';

const planned = oncePer((_: StudyDraft) => new Map<number, readonly Move[]>());

const isSameMove = (a: Move, b: Move) => a.tool === b.tool && isDeepStrictEqual(a.args, b.args);

/** Adds what the study lacks of a ballot's moves in a game for one player. `what` names its task in a warning. */
export function planBallotMoves(plan: FilePlan, held: HeldSeat, moves: readonly Move[], what: string) {
  const episode = getEpisode(plan.draft.study, held.episodeId);
  const plannedMoves = planned(plan.draft);
  const known = plannedMoves.get(episode.id) ?? episode.moves;
  if (known.some((move, step) => step < moves.length && !isSameMove(move, moves[step]!))) {
    plan.warn(`the study already has other choices of this rater's in ${what}. Those stand, and these are left out`);
    return 'skipped';
  }
  if (moves.length <= known.length) return 'skipped';
  if (episode.status === 'abandoned') {
    plan.warn(`the game of ${what} had been ended as abandoned, so its choices are left out`);
    return 'skipped';
  }
  plannedMoves.set(episode.id, moves);
  plan.onPublish((study, fileId) => {
    const game = gameNamed(held.game);
    for (const [after, move] of moves.entries()) submitMove(study, game, { ...held, after, move, fileId });
    if (getEpisode(study, episode.id).status === 'finished') closeSeat(study, held);
  });
  return 'kept';
}
