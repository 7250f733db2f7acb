import { auditProcedures } from '../features/audits/procedures.ts';
import { endpointProcedures } from '../features/endpoint/procedures.ts';
import { endpointRaterProcedures } from '../features/endpoint/rater-procedures.ts';
import { findingProcedures } from '../features/findings/procedures.ts';
import { homeProcedures } from '../features/home/procedures.ts';
import { importProcedures } from '../features/importing/procedures.ts';
import { itemProcedures } from '../features/items/procedures.ts';
import { setProcedures } from '../features/items/set-procedures.ts';
import { participantProcedures } from '../features/joining/participant-procedures.ts';
import { joinLinkProcedures } from '../features/joining/procedures.ts';
import { admissionProcedures } from '../features/labelling/admission-procedures.ts';
import { labellingOwnerProcedures, labellingProcedures } from '../features/labelling/procedures.ts';
import { modelProcedures } from '../features/models/procedures.ts';
import { replyProcedures } from '../features/models/reply-procedures.ts';
import { packetProcedures } from '../features/packets/procedures.ts';
import { raterListProcedures } from '../features/people/procedures.ts';
import { protocolProcedures } from '../features/people/protocol-procedures.ts';
import { screeningProcedures } from '../features/people/screening-procedures.ts';
import { planProcedures } from '../features/plan/procedures.ts';
import { playerProcedures } from '../features/playing/player-procedures.ts';
import { playOwnerProcedures } from '../features/playing/procedures.ts';
import { agreementProcedures } from '../features/results/agreement/procedures.ts';
import { baselineProcedures } from '../features/results/baseline/procedures.ts';
import { analysisProcedures } from '../features/results/procedures.ts';
import { plannerProcedures } from '../features/rounds/planner-procedures.ts';
import { roundProcedures } from '../features/rounds/procedures.ts';
import { progressProcedures } from '../features/rounds/progress-procedures.ts';
import { backupProcedures } from '../features/sharing/backup-procedures.ts';
import { exportProcedures } from '../features/sharing/export/procedures.ts';
import { replicationProcedures } from '../features/sharing/replication/procedures.ts';
import { reportProcedures } from '../features/sharing/report/procedures.ts';
import { benchmarkProcedures } from './benchmarks.ts';
import { releasedAuditProcedures } from './released/audits.ts';
import { releasedDrawProcedures } from './released/draws.ts';
import { releasedItemProcedures } from './released/item-questions.ts';
import { releasedResultProcedures } from './released/results.ts';
import { deskProcedures } from './workspace/desk-procedures.ts';
import { workspaceProcedures } from './workspace/procedures.ts';
import { restoreProcedures } from './workspace/restore-procedures.ts';

/** Open to the owner's browser even while a rater has the computer. */
export const sessionProcedures = deskProcedures;

export const appProcedures = { ...workspaceProcedures, ...restoreProcedures };

export const ownerProcedures = {
  ...screeningProcedures,
  ...protocolProcedures,
  ...homeProcedures,
  ...importProcedures,
  ...itemProcedures,
  ...setProcedures,
  ...raterListProcedures,
  ...roundProcedures,
  ...exportProcedures,
  ...backupProcedures,
  ...labellingOwnerProcedures,
  ...analysisProcedures,
  ...findingProcedures,
  ...agreementProcedures,
  ...baselineProcedures,
  ...playOwnerProcedures,
  ...auditProcedures,
  ...packetProcedures,
  ...joinLinkProcedures,
  ...modelProcedures,
  ...replyProcedures,
  ...endpointProcedures,
  ...plannerProcedures,
  ...planProcedures,
  ...progressProcedures,
  ...reportProcedures,
  ...replicationProcedures,
  ...benchmarkProcedures,
  ...releasedItemProcedures,
  ...releasedDrawProcedures,
  ...releasedAuditProcedures,
  ...releasedResultProcedures,
};

export const raterProcedures = {
  ...labellingProcedures,
  ...playerProcedures,
  ...admissionProcedures,
  ...participantProcedures,
  ...endpointRaterProcedures,
};
