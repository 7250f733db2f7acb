import type { ComponentType } from 'react';
import { AgreementScreen } from '../agreement/AgreementScreen.tsx';
import { AUDIT_SCREENS } from '../audit/screens.ts';
import { BackupsScreen } from '../backups/BackupsScreen.tsx';
import { BaselineScreen } from '../baseline/BaselineScreen.tsx';
import { ENDPOINT_SCREENS } from '../endpoint/screens.ts';
import { ExportScreen } from '../export/ExportScreen.tsx';
import { ImportScreen } from '../import/ImportScreen.tsx';
import { ItemsScreen } from '../items/ItemsScreen.tsx';
import { MODEL_SCREENS } from '../models/screens.ts';
import { OversightScreen } from '../oversight/OversightScreen.tsx';
import { OverviewScreen } from '../overview/OverviewScreen.tsx';
import { PANEL_SCREENS } from '../panel/screens.ts';
import { PlannerScreen } from '../planner/PlannerScreen.tsx';
import { PLAY_SCREENS } from '../play/screens.ts';
import { QuestionsScreen } from '../questions/QuestionsScreen.tsx';
import { RatersScreen } from '../raters/RatersScreen.tsx';
import { ReportScreen } from '../report/ReportScreen.tsx';
import { SampleScreen } from '../sample/SampleScreen.tsx';

export interface Screen {
  path: string;
  title: string;
  group: 'Study' | 'Collect' | 'Results';
  component: ComponentType;
}

/** The owner's screens, in the order of the sidebar. */
export const SCREENS: readonly [Screen, ...Screen[]] = [
  { path: 'overview', title: 'Overview', group: 'Study', component: OverviewScreen },
  { path: 'import', title: 'Import', group: 'Study', component: ImportScreen },
  { path: 'items', title: 'Items', group: 'Study', component: ItemsScreen },
  { path: 'questions', title: 'Questions', group: 'Study', component: QuestionsScreen },
  { path: 'backups', title: 'Backups', group: 'Study', component: BackupsScreen },
  { path: 'planner', title: 'Planner', group: 'Collect', component: PlannerScreen },
  { path: 'raters', title: 'Raters', group: 'Collect', component: RatersScreen },
  { path: 'sample', title: 'Sample', group: 'Collect', component: SampleScreen },
  { path: 'agreement', title: 'Agreement', group: 'Results', component: AgreementScreen },
  { path: 'baseline', title: 'Baseline', group: 'Results', component: BaselineScreen },
  ...PANEL_SCREENS,
  ...PLAY_SCREENS,
  ...MODEL_SCREENS,
  ...ENDPOINT_SCREENS,
  { path: 'oversight', title: 'Oversight', group: 'Collect', component: OversightScreen },
  ...AUDIT_SCREENS,
  { path: 'report', title: 'Report', group: 'Results', component: ReportScreen },
  { path: 'export', title: 'Export', group: 'Results', component: ExportScreen },
];
