import type { PlayTask, Run } from '../../../shared/models/run.ts';
import type { Player } from '../../../shared/play/episode.ts';
import { statesOf } from '../../../shared/play/replay.ts';
import { getEpisode } from '../../store/episodes.ts';
import { gamesOfModel, type ModelsGame } from '../../store/model-episodes.ts';
import type { Study } from '../../store/study.ts';
import { gameNamed } from '../games.ts';
import { isModelAway } from '../playing/presence.ts';
import type { Position } from './choose-move.ts';

/** Finds the games in which a model is to move, and gives each to one worker at a time. */
export class TurnFinder {
  /** Games whose last request failed, and when they may be tried again. */
  readonly setAside = new Map<number, number>();
  readonly taken = new Set<number>();
  readonly #study: Study;
  readonly #run: Run<PlayTask>;
  readonly #inApp: boolean;
  /** Who else each game waits for, so that one which has not moved is not replayed. */
  readonly #awaited = new Map<number, { moves: number; player: Player }>();
  #listed: { revision: string; games: ModelsGame[] } = { revision: '', games: [] };

  constructor(study: Study, run: Run<PlayTask>, inApp: boolean) {
    this.#study = study;
    this.#run = run;
    this.#inApp = inApp;
  }

  get games(): ModelsGame[] {
    const revision = this.#study.revision();
    if (this.#listed.revision !== revision) {
      this.#listed = { revision, games: gamesOfModel(this.#study, this.#run.task.game, this.#run.name) };
    }
    return this.#listed.games;
  }

  #ownTurnIn({ id, moves }: ModelsGame): Position | null {
    if (this.#awaited.get(id)?.moves === moves) return null;
    this.#awaited.delete(id);
    const game = gameNamed(this.#run.task.game);
    const episode = getEpisode(this.#study, id);
    const states = statesOf(game, episode);
    const player = episode.players.find(({ seat }) => seat === game.turn(states.at(-1)));
    if (player?.kind === 'model' && player.name === this.#run.name) return { game, episode, states, seat: player.seat };
    if (player) this.#awaited.set(id, { moves, player });
    return null;
  }

  /** A game to move in. Failing that, whether one may yet come, and any absent models that others wait for. */
  take(): Position | { mayCome: boolean; away: string[] } {
    const { task } = this.#run;
    const away = new Set<string>();
    let mayCome = task.schedule.kind === 'on-call' || this.taken.size > 0;
    for (const game of this.games) {
      if (game.status !== 'open' || (game.people > 0 && !this.#inApp)) continue;
      if (game.people > 0) mayCome = true;
      if (this.taken.has(game.id) || game.absent > 0 || (this.setAside.get(game.id) ?? 0) > Date.now()) continue;
      const position = this.#ownTurnIn(game);
      if (position) {
        this.taken.add(game.id);
        return position;
      }
      const player = this.#awaited.get(game.id)?.player;
      if (player && isModelAway(this.#study, task.game, game.id, player)) away.add(player.name);
      else if (player) mayCome = true;
    }
    // In the app, the owner can bring the other model back.
    return { mayCome: mayCome || (this.#inApp && away.size > 0), away: [...away] };
  }
}
