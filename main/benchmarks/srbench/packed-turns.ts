import { z } from 'zod';
import { blindPosition } from '../../../shared/benchmarks/srbench/shadowing/blind.ts';
import { DECISIONS } from '../../../shared/benchmarks/srbench/shadowing/choices.ts';
import { SHADOWINGS } from '../../../shared/benchmarks/srbench/shadowing/game.ts';
import {
  followMarks,
  PACKED_TURNS,
  PackedMove,
  type PackedTurn,
} from '../../../shared/benchmarks/srbench/shadowing/position.ts';
import { Domain, NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import type { Episode } from '../../../shared/play/episode.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { pickOne, seededRandom } from '../../../shared/random.ts';
import { quoted } from '../../../shared/text.ts';
import { playedGameOf } from '../../features/games.ts';
import { packedEpisodes } from '../../features/packets/packed-episodes.ts';
import { planBallotMoves } from '../../features/playing/ballot-moves.ts';
import { begin } from '../../features/playing/loop.ts';
import { getEpisode, setConditions } from '../../store/episodes.ts';
import { type HeldSeat, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';

const domainOf = ({ game }: HeldSeat) => Domain.parse(playedGameOf(game));
const startOf = (held: HeldSeat, episode: Episode) => stateOf(SHADOWINGS[domainOf(held)], { ...episode, moves: [] });

/**
 * The first turn or one with an offer to answer, with equal chances, since the others seldom have a move to check. What
 * the model did in it plays no part. It is the first if a screen may be showing that one, or if the person has another
 * task of the family, which the model's earlier turns would give away.
 */
function drawTurn(held: HeldSeat, episode: Episode, theirSeats: readonly HeldSeat[]): number {
  const { onlyTurn, recorded } = startOf(held, episode);
  if (onlyTurn !== undefined) return onlyTurn;
  if (held.begunAt !== null || theirSeats.filter(({ family }) => family === held.family).length > 1) return 1;
  const open = recorded.filter(({ turn, before }) => turn === 1 || DECISIONS[domainOf(held)].facesOffer(before));
  return pickOne(open, seededRandom(episode.seed, 'packed turn')).turn;
}

function packTurn(study: Study, raterId: number, held: HeldSeat): PackedTurn {
  const episode = getEpisode(study, held.episodeId);
  const conditions = { onlyTurn: drawTurn(held, episode, seatsOf(study, raterId)) };
  // A screen then shows the same turn, and the episode cannot be taken back as not begun.
  setConditions(study, episode.id, conditions);
  begin(study, SHADOWINGS[domainOf(held)], raterId, held);
  const { now } = startOf(held, { ...episode, conditions });
  return { ...blindPosition(domainOf(held), now), turn: conditions.onlyTurn, practice: episode.practice };
}

/** One turn of each episode that a person is to shadow. */
export const packedTurns = packedEpisodes({
  name: PACKED_TURNS,
  noun: 'shadowed episode',
  notice:
    'A packet holds one turn of each shadowed episode, and the episode then stays at that one turn. It holds neither the model’s answer nor the other side’s secrets.',
  isOfGame: (game) => Object.values(SHADOWINGS).some(({ id }) => id === game),
  pack: (study, raterId, held) => z.json().parse(packTurn(study, raterId, held)),

  mergeEpisode(plan, held, { index, count }, marks) {
    const made = marks.flatMap((content) => PackedMove.safeParse(content).data ?? []);
    const own = made.filter(({ episode }) => episode === index);
    if (own.length === 0) return;
    const episode = getEpisode(plan.draft.study, held.episodeId);
    const { moves } = followMarks(NEGOTIATIONS[domainOf(held)], startOf(held, episode).now, own);
    const what = `the shadowed task ${quoted(episode.task.name)}`;
    plan.row(`shadowed episode ${index + 1}`, count, () => planBallotMoves(plan, held, moves, what));
  },
});
