import type { Screen } from '../app/screens.ts';
import { EpisodesScreen } from './EpisodesScreen.tsx';
import { GamesScreen } from './GamesScreen.tsx';
import { OWNER_PARTS } from './owner-parts.ts';

export const PLAY_SCREENS: readonly Screen[] = [
  { path: 'games', title: 'Games', group: 'Collect', component: GamesScreen },
  { path: 'episodes', title: 'Episodes', group: 'Results', component: EpisodesScreen },
  ...OWNER_PARTS.flatMap(({ screens }) => screens),
];
