import type { Screen } from '../app/screens.ts';

export const PLAY_SCREENS: readonly Screen[] = [];
