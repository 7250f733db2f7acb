import type { Screen } from '../app/screens.ts';

export const PANEL_SCREENS: readonly Screen[] = [];
