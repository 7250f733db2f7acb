import { agreementProcedures } from './agreement/procedures.ts';
import { analysisProcedures } from './analysis/procedures.ts';
import { baselineProcedures } from './baseline/procedures.ts';
import { importProcedures } from './import/procedures.ts';
import { deskProcedures, labellingOwnerProcedures, labellingProcedures } from './labelling/procedures.ts';
import { playOwnerProcedures, playProcedures } from './play/procedures.ts';
import { workspaceProcedures } from './workspace/procedures.ts';

/** Open to the owner's browser even while a rater has the computer. */
export const sessionProcedures = deskProcedures;

export const appProcedures = workspaceProcedures;

export const ownerProcedures = {
  ...importProcedures,
  ...labellingOwnerProcedures,
  ...analysisProcedures,
  ...agreementProcedures,
  ...baselineProcedures,
  ...playOwnerProcedures,
};

export const raterProcedures = {
  ...labellingProcedures,
  ...playProcedures,
};
