import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../shared/errors.ts';
import type { Episode, LoggedMove, Move } from '../../../shared/play/episode.ts';
import type { Game } from '../../../shared/play/game.ts';
import { runScripts, seatThatTookNoPart, stateOf } from '../../../shared/play/replay.ts';
import { appendMoves, endEpisode, getEpisode } from '../../store/episodes.ts';
import { beginSeat, type HeldSeat, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { playedGameOf } from '../games.ts';
import { queueForRating } from './rating-queue.ts';

export interface Submitted {
  episodeId: number;
  seat: string;
  /** How many moves this seat had made before. It is what makes a move that is sent twice count once. */
  after: number;
  move: Move;
  /** The ballot that brought it, if it was not made in the app. */
  fileId?: number;
}

/** Logs the moves that led to `state`, then whatever the scripts answer. */
function playOn(
  study: Study,
  game: Game,
  episode: Episode,
  state: unknown,
  made: readonly LoggedMove[],
  fileId?: number,
): void {
  const scriptIn = (seat: string) => {
    const player = episode.players.find((each) => each.seat === seat && each.kind === 'script');
    return game.scripts.find(({ id }) => id === player?.name);
  };
  const answered = runScripts(game, state, scriptIn, {
    seed: episode.seed,
    played: episode.moves.length + made.length,
  });
  appendMoves(study, episode.id, episode.moves.length, [...made, ...answered.moves], fileId);
  if (game.turn(answered.state) !== null) return;
  const absent = seatThatTookNoPart(game, { ...episode, moves: [...episode.moves, ...made, ...answered.moves] });
  if (absent) return endEpisode(study, episode.id, 'abandoned', absent);
  endEpisode(study, episode.id, 'finished');
  queueForRating(study, game, episode, answered.state);
}

/** Lets the scripts move, if it is their turn. */
export function advance(study: Study, game: Game, episodeId: number): void {
  study.write(() => {
    const episode = getEpisode(study, episodeId);
    if (episode.status === 'open') playOn(study, game, episode, stateOf(game, episode), []);
  });
}

/** A person sits down. Their exposure is fixed now, when they first see the task. Shadowing counts towards it. */
export function begin(study: Study, game: Game, raterId: number, held: HeldSeat): void {
  study.write(() => {
    const earlier = seatsOf(study, raterId).filter(
      (each) => playedGameOf(each.game) === playedGameOf(game.id) && each.begunAt && !each.practice,
    );
    beginSeat(study, held, earlier.length);
    advance(study, game, held.episodeId);
  });
}

/**
 * The one way into the log for people and models alike; the move is on disk when this returns. A model's illegal move
 * is logged and costs what the rules say. A person's is refused, and costs nothing.
 */
export function submitMove(study: Study, game: Game, { episodeId, seat, after, move, fileId }: Submitted): void {
  study.write(() => {
    const episode = getEpisode(study, episodeId);
    const own = episode.moves.filter((each) => each.seat === seat);
    if (isDeepStrictEqual(own[after], { seat, ...move })) return;
    if (episode.status !== 'open') throw new UserError('conflict', 'This game is over.');
    if (after !== own.length) {
      throw new UserError('conflict', 'The game has moved on since this page last saw it. Have another look.');
    }
    const state = stateOf(game, episode);
    if (game.turn(state) !== seat) throw new UserError('conflict', 'It is not your turn yet.');
    const applied = game.apply(state, move);
    const isModel = episode.players.some((player) => player.seat === seat && player.kind === 'model');
    if (applied.refusal && !isModel) throw new UserError('bad-input', applied.refusal);
    playOn(study, game, episode, applied.state, [{ seat, ...move }], fileId);
  });
}
