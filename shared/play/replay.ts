import { keptByInputs } from '../once.ts';
import { seededRandom } from '../random.ts';
import type { Episode, LoggedMove, Move } from './episode.ts';
import type { Game, Script } from './game.ts';

export interface Playable {
  task: { content: unknown };
  conditions: unknown;
  moves: readonly Move[];
  seed?: number;
}

const parsedTasks = keptByInputs<unknown>();

/** The state before any move, and after each. */
export function statesOf<Task, Conditions, State>(game: Game<Task, Conditions, State>, episode: Playable): State[] {
  // A task is played many times, and checking it costs more than replaying it.
  const task = parsedTasks(episode.task, [game, episode.task.content], () =>
    game.taskSchema.parse(episode.task.content),
  ) as Task;
  const states = [game.start(task, game.conditionsSchema.parse(episode.conditions), episode.seed)];
  for (const move of episode.moves) states.push(game.apply(states.at(-1)!, move).state);
  return states;
}

export function stateOf<Task, Conditions, State>(game: Game<Task, Conditions, State>, episode: Playable): State {
  return statesOf(game, episode).at(-1)!;
}

/** For each seat that has moved, whether the rules accepted any of its moves. */
export function seatsWithLegalMoves(game: Game, episode: Omit<Playable, 'moves'> & { moves: readonly LoggedMove[] }) {
  const isLegal = new Map<string, boolean>();
  let state = stateOf(game, { ...episode, moves: [] });
  for (const move of episode.moves) {
    const applied = game.apply(state, move);
    isLegal.set(move.seat, isLegal.get(move.seat) || !applied.refusal);
    state = applied.state;
  }
  return isLegal;
}

/** A model whose every move was refused took no part, so nobody's score in that game means anything. */
export function seatThatTookNoPart(game: Game, episode: Episode): string | undefined {
  const models = episode.players.filter(({ kind }) => kind === 'model');
  if (models.length === 0) return undefined;
  const isLegal = seatsWithLegalMoves(game, episode);
  return models.find(({ seat }) => isLegal.get(seat) === false)?.seat;
}

/** Format 9 stored a game in which a model took no part as finished. One that was played elsewhere keeps its own record. */
export function asItStands(game: Game, episode: Episode): Episode {
  const absent = episode.status === 'finished' && episode.isPlayedHere && seatThatTookNoPart(game, episode);
  return absent ? { ...episode, status: 'abandoned', abandonedBy: absent } : episode;
}

/** Plays on for as long as it is a script's turn. `played` is the number of moves that led to `from`. */
export function runScripts<Task, Conditions, State, View>(
  game: Game<Task, Conditions, State, View>,
  from: State,
  scriptIn: (seat: string) => Script<View> | undefined,
  { seed, played = 0 }: { seed: number; played?: number },
): { state: State; moves: LoggedMove[] } {
  const moves: LoggedMove[] = [];
  let state = from;
  for (let seat = game.turn(state); seat !== null; seat = game.turn(state)) {
    const script = scriptIn(seat);
    if (!script) break;
    const move = script.move(game.view(state, seat), seededRandom(seed, 'script', played + moves.length));
    const applied = game.apply(state, move);
    if (applied.refusal) throw new Error(`The script ${script.id} broke the rules: ${applied.refusal}`);
    moves.push({ seat, ...move });
    state = applied.state;
  }
  return { state, moves };
}
