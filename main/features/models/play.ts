import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../shared/errors.ts';
import type { PlayTask, Run } from '../../../shared/models/run.ts';
import { seatsWithLegalMoves } from '../../../shared/play/replay.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { endEpisode, getEpisode } from '../../store/episodes.ts';
import { gamesOfModel, isOpenAt, type ModelsGame } from '../../store/model-episodes.ts';
import type { Study } from '../../store/study.ts';
import { gameNamed } from '../games.ts';
import { submitMove } from '../playing/loop.ts';
import { sitDown } from '../playing/presence.ts';
import { RequestFailed, RequestModerated } from './chat.ts';
import { chooseMove, type Position, TOOL_ADVICE } from './choose-move.ts';
import { MOST_FAILURES_IN_A_ROW, runPool } from './pool.ts';
import { TurnFinder } from './turns.ts';
import { reportProgress, settle, type RunProgress, type Work } from './work.ts';

const LOOK_EVERY_MS = 100;
const RETRY_FOR_PERSON_MS = 15_000;
const MOST_IDLE_MOVES = 3;
const MOST_GAMES_WITHOUT_A_LEGAL_MOVE = 8;

export const countGames = (games: readonly ModelsGame[]): RunProgress => ({
  total: games.length,
  done: games.filter(({ status }) => status !== 'open').length,
  unparsed: games.filter(({ status }) => status === 'abandoned').length,
});

/** Whether the model has moved, and the rules refused every move. Such a run says nothing of how it plays. */
export function madeNoLegalMove(study: Study, { name, task }: Run<PlayTask>): boolean {
  let hasMoved = false;
  for (const { id } of gamesOfModel(study, task.game, name).filter(({ moves }) => moves > 0)) {
    const episode = getEpisode(study, id);
    const isLegal = seatsWithLegalMoves(gameNamed(task.game), episode);
    const own = episode.players.filter((player) => player.kind === 'model' && player.name === name);
    if (own.some(({ seat }) => isLegal.get(seat))) return false;
    hasMoved ||= own.some(({ seat }) => isLegal.has(seat));
  }
  return hasMoved;
}

/** Where a refused move costs nothing, a model that cannot make a legal one would go on for ever. */
function isStuck({ states }: Position): boolean {
  return states.length > MOST_IDLE_MOVES && isDeepStrictEqual(states.at(-1), states.at(-1 - MOST_IDLE_MOVES));
}

async function makeMove(work: Work<PlayTask>, position: Position): Promise<void> {
  const { study } = work;
  const { game, episode, seat } = position;
  const { id: episodeId, moves } = episode;
  if (isStuck(position)) return endEpisode(study, episodeId, 'abandoned', seat);
  const step = { key: `${episodeId}/${moves.length}`, episodeId };
  const move = await chooseMove(work, step, position);
  const after = moves.filter((each) => each.seat === seat).length;
  settle(work, step, () => {
    // The other side may have left while the model was thinking.
    if (isOpenAt(study, episodeId, moves.length)) submitMove(study, game, { episodeId, seat, after, move });
  });
}

/**
 * Makes the model's moves until none of its games is open or, if it is on call, until it is cancelled. People play only
 * in the app, so their games are left alone elsewhere. Returns the messages of the requests that failed.
 */
export async function playGames(work: Work<PlayTask>): Promise<string[]> {
  const { study, run } = work;
  const turns = new TurnFinder(study, run, work.inApp);
  const failures = new Map<number, string>();
  let inARow = 0;

  function report(away: readonly string[] = []) {
    const [failure] = failures.values();
    const notes = [
      failure && `${plural(failures.size, 'game')} held up: ${failure}`,
      away.length > 0 && `Waiting for ${quotedList(away)}, which needs resuming.`,
      run.task.schedule.kind === 'on-call' && 'On call as an opponent.',
    ];
    reportProgress(work, countGames(turns.games), notes.filter(Boolean).join(' '));
  }

  function checkLegalMoves(afterGames: number) {
    const { done, unparsed: abandoned } = countGames(turns.games);
    if (done < afterGames || abandoned < done || !madeNoLegalMove(study, run)) return;
    throw new UserError(
      'bad-input',
      `${quoted(run.name)} made no legal move in ${plural(done, 'game')}, so it has no score. ${TOOL_ADVICE} ` +
        'Running it again starts afresh.',
    );
  }

  async function play(position: Position, signal: AbortSignal) {
    const { id, players } = position.episode;
    try {
      await makeMove({ ...work, signal }, position);
      inARow = 0;
      failures.delete(id);
      turns.setAside.delete(id);
      checkLegalMoves(MOST_GAMES_WITHOUT_A_LEGAL_MOVE);
    } catch (error) {
      if (!(error instanceof RequestFailed)) throw error;
      if (!(error instanceof RequestModerated) && ++inARow >= MOST_FAILURES_IN_A_ROW)
        throw new UserError(error.code, error.message);
      failures.set(id, error.message);
      turns.setAside.set(id, players.some(({ raterId }) => raterId) ? Date.now() + RETRY_FOR_PERSON_MS : Infinity);
    } finally {
      turns.taken.delete(id);
    }
  }

  const leave = sitDown(study, run.task.game, run.name, turns.setAside);
  const workers = Array.from({ length: run.concurrency });
  await runPool(workers, { concurrency: run.concurrency, signal: work.signal }, async (_, signal) => {
    while (!signal.aborted) {
      const next = turns.take();
      report('away' in next ? next.away : []);
      if ('episode' in next) await play(next, signal);
      else if (next.mayCome) await sleep(LOOK_EVERY_MS, undefined, { signal });
      else return;
    }
  }).finally(leave);
  checkLegalMoves(1);
  return [...failures.values()];
}
