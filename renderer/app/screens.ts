import type { ComponentType } from 'react';
import { AgreementScreen } from '../agreement/AgreementScreen.tsx';
import { AuditScreen } from '../audit/AuditScreen.tsx';
import { BackupsScreen } from '../backups/BackupsScreen.tsx';
import { BaselineScreen } from '../baseline/BaselineScreen.tsx';
import { EndpointScreen } from '../endpoint/EndpointScreen.tsx';
import { ExportScreen } from '../export/ExportScreen.tsx';
import { ImportScreen } from '../import/ImportScreen.tsx';
import { ItemsScreen } from '../items/ItemsScreen.tsx';
import { ModelsScreen } from '../models/ModelsScreen.tsx';
import { OversightScreen } from '../oversight/OversightScreen.tsx';
import { OverviewScreen } from '../overview/OverviewScreen.tsx';
import { FieldScreen } from '../panel/FieldScreen.tsx';
import { ProtocolScreen } from '../panel/ProtocolScreen.tsx';
import { PlannerScreen } from '../planner/PlannerScreen.tsx';
import { EpisodesScreen } from '../play/EpisodesScreen.tsx';
import { GamesScreen } from '../play/GamesScreen.tsx';
import { OWNER_PARTS } from '../play/owner-parts.ts';
import { QuestionsScreen } from '../questions/QuestionsScreen.tsx';
import { RatersScreen } from '../raters/RatersScreen.tsx';
import { ReportScreen } from '../report/ReportScreen.tsx';
import { SampleScreen } from '../sample/SampleScreen.tsx';

/** The sidebar's groups, in order. Those that not every study needs are folded until they are used. */
export const GROUPS = [
  { name: 'Study', folds: false },
  { name: 'Collect', folds: false },
  { name: 'Results', folds: false },
  { name: 'Games', folds: true },
  { name: 'Models', folds: true },
] as const;

export interface Screen {
  path: string;
  title: string;
  group: (typeof GROUPS)[number]['name'];
  component: ComponentType;
}

/** The owner's screens, in their order within each group. */
export const SCREENS: readonly [Screen, ...Screen[]] = [
  { path: 'overview', title: 'Overview', group: 'Study', component: OverviewScreen },
  { path: 'import', title: 'Import', group: 'Study', component: ImportScreen },
  { path: 'items', title: 'Items', group: 'Study', component: ItemsScreen },
  { path: 'questions', title: 'Questions', group: 'Study', component: QuestionsScreen },
  { path: 'backups', title: 'Backups', group: 'Study', component: BackupsScreen },
  { path: 'planner', title: 'Planner', group: 'Collect', component: PlannerScreen },
  { path: 'raters', title: 'Raters', group: 'Collect', component: RatersScreen },
  { path: 'sample', title: 'Sample', group: 'Collect', component: SampleScreen },
  { path: 'protocol', title: 'Protocol', group: 'Collect', component: ProtocolScreen },
  { path: 'packets', title: 'Packets and room', group: 'Collect', component: FieldScreen },
  { path: 'oversight', title: 'Oversight', group: 'Collect', component: OversightScreen },
  { path: 'agreement', title: 'Agreement', group: 'Results', component: AgreementScreen },
  { path: 'baseline', title: 'Baseline', group: 'Results', component: BaselineScreen },
  { path: 'audit', title: 'Judge audit', group: 'Results', component: AuditScreen },
  { path: 'report', title: 'Report', group: 'Results', component: ReportScreen },
  { path: 'export', title: 'Export', group: 'Results', component: ExportScreen },
  { path: 'games', title: 'Games', group: 'Games', component: GamesScreen },
  { path: 'episodes', title: 'Episodes', group: 'Games', component: EpisodesScreen },
  { path: 'models', title: 'Models', group: 'Models', component: ModelsScreen },
  { path: 'endpoint', title: 'Endpoint', group: 'Models', component: EndpointScreen },
  ...OWNER_PARTS.flatMap(({ screens }) => screens),
];
