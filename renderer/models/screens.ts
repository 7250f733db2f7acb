import type { Screen } from '../app/screens.ts';

export const MODEL_SCREENS: readonly Screen[] = [];
