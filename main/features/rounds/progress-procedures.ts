import { z } from 'zod';
import { listRemarks } from '../../store/oversight.ts';
import { listChanges } from '../../store/owner-log.ts';
import { Id, NoInput, ownerCall, readingJob } from '../procedure.ts';
import { Scope } from '../results/scope.ts';
import { adjudicationQueue, rule, RulingRequest } from './adjudication.ts';
import { labelRounds, listAllRounds } from './list-rounds.ts';
import { itemProgress, itemsAtStage, raterProgress, COMPLETENESS } from './progress.ts';

export const progressProcedures = {
  listAllRounds: readingJob(NoInput, ({ study }) => study.snapshot(() => listAllRounds(study))),

  describeProgress: readingJob(NoInput, ({ study }) =>
    study.snapshot(() => ({
      raters: raterProgress(study),
      sets: itemProgress(study),
      savings: labelRounds(study).flatMap(({ id, saving }) => (saving ? [{ id, ...saving }] : [])),
    })),
  ),

  itemsAtStage: readingJob(z.object({ setId: Id, stage: z.enum(COMPLETENESS) }), ({ study }, { setId, stage }) =>
    itemsAtStage(study, setId, stage),
  ),

  listRemarks: readingJob(NoInput, ({ study }) => listRemarks(study)),
  listChanges: readingJob(NoInput, ({ study }) => listChanges(study)),

  adjudicationQueue: readingJob(Scope, ({ study }, scope) => adjudicationQueue(study, scope)),
  ruleOnItem: ownerCall(RulingRequest, ({ study }, ruling) => rule(study, ruling)),
};
