import { UserError } from '../../shared/errors.ts';
import type { Game } from '../../shared/play/game.ts';
import { quoted } from '../../shared/text.ts';

/** Filled by `addBenchmark`. */
export const GAMES: Game[] = [];

export function gameNamed(id: string): Game {
  const game = GAMES.find((each) => each.id === id);
  if (!game) throw new UserError('not-found', `This version of Juryroom has no game called ${quoted(id)}.`);
  return game;
}

/** The game itself or, for shadowing, the game that was recorded. */
export const playedGameOf = (id: string): string => GAMES.find((each) => each.id === id)?.shadows?.game ?? id;
