import type { Screen } from '../app/screens.ts';
import { ModelsScreen } from './ModelsScreen.tsx';

export const MODEL_SCREENS: readonly Screen[] = [
  { path: 'models', title: 'Models', group: 'Collect', component: ModelsScreen },
];
