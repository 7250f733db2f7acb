import type { Screen } from '../app/screens.ts';
import { EndpointScreen } from './EndpointScreen.tsx';

export const ENDPOINT_SCREENS: readonly Screen[] = [
  { path: 'endpoint', title: 'Endpoint', group: 'Collect', component: EndpointScreen },
];
