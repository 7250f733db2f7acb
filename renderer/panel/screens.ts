import type { Screen } from '../app/screens.ts';
import { FieldScreen } from './FieldScreen.tsx';
import { ProtocolScreen } from './ProtocolScreen.tsx';

export const PANEL_SCREENS: readonly Screen[] = [
  { path: 'protocol', title: 'Protocol', group: 'Collect', component: ProtocolScreen },
  { path: 'packets', title: 'Packets and room', group: 'Collect', component: FieldScreen },
];
