import { createElement } from 'react';
import { Problem } from '../ui/states.tsx';
import type { SeatProps, SeatScreens } from './seat-screen.ts';

const found = import.meta.glob<SeatScreens>('../benchmarks/*/seats.ts', { eager: true, import: 'seatScreens' });
const SCREENS = new Map(Object.values(found).flatMap((screens) => Object.entries(screens)));

/** A game's own screen for one seat. */
export function SeatView({ game, ...props }: SeatProps<unknown> & { game: string }) {
  const screen = SCREENS.get(game);
  // The view was made by the game that this screen is registered for.
  return screen ? createElement(screen, props as SeatProps<never>) : <Problem>This game has no screen.</Problem>;
}
