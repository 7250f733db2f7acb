import type { ComponentType } from 'react';
import { AgreementScreen } from '../agreement/AgreementScreen.tsx';
import { BaselineScreen } from '../baseline/BaselineScreen.tsx';
import { OverviewScreen } from '../overview/OverviewScreen.tsx';
import { PLAY_SCREENS } from '../play/screens.ts';

export interface Screen {
  path: string;
  title: string;
  group: 'Study' | 'Collect' | 'Results';
  component: ComponentType;
}

/** The owner's screens, in the order of the sidebar. */
export const SCREENS: readonly [Screen, ...Screen[]] = [
  { path: 'overview', title: 'Overview', group: 'Study', component: OverviewScreen },
  { path: 'agreement', title: 'Agreement', group: 'Results', component: AgreementScreen },
  { path: 'baseline', title: 'Baseline', group: 'Results', component: BaselineScreen },
  ...PLAY_SCREENS,
];
