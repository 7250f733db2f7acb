import type { Screen } from '../app/screens.ts';
import { AuditScreen } from './AuditScreen.tsx';

export const AUDIT_SCREENS: readonly Screen[] = [
  { path: 'audit', title: 'Judge audit', group: 'Results', component: AuditScreen },
];
