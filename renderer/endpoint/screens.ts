import type { Screen } from '../app/screens.ts';

export const ENDPOINT_SCREENS: readonly Screen[] = [];
