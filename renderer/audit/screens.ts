import type { Screen } from '../app/screens.ts';

export const AUDIT_SCREENS: readonly Screen[] = [];
