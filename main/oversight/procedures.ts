import { z } from 'zod';
import { pseudonymOf } from '../../shared/nouns/rater.ts';
import { Scope } from '../analysis/scope.ts';
import { Id, NoInput, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { eraseRater } from '../store/erasure.ts';
import { excludedRaters, setExclusion } from '../store/exclusions.ts';
import { listRemarks } from '../store/oversight.ts';
import { listChanges, logChange } from '../store/owner-log.ts';
import { getRater } from '../store/raters.ts';
import { adjudicationQueue, rule, RulingRequest } from './adjudication.ts';
import { itemProgress, itemsAtStage, raterProgress, STAGES } from './progress.ts';

export const oversightProcedures = {
  describeProgress: readingJob(NoInput, ({ study }) =>
    study.snapshot(() => ({ raters: raterProgress(study), sets: itemProgress(study) })),
  ),

  itemsAtStage: readingJob(z.object({ setId: Id, stage: z.enum(STAGES) }), ({ study }, { setId, stage }) =>
    itemsAtStage(study, setId, stage),
  ),

  listRemarks: readingJob(NoInput, ({ study }) => listRemarks(study)),
  listChanges: readingJob(NoInput, ({ study }) => listChanges(study)),

  adjudicationQueue: readingJob(Scope, ({ study }, scope) => adjudicationQueue(study, scope)),
  ruleOnItem: ownerCall(RulingRequest, ({ study }, ruling) => rule(study, ruling)),

  hasExcludedRaters: ownerCall(NoInput, ({ study }) => excludedRaters(study).length > 0),

  /** A null reason takes the rater back. */
  excludeRater: ownerCall(
    z.object({ id: Id, reason: z.string().trim().min(1, 'Give the reason: the report will state it.').nullable() }),
    ({ study }, { id, reason }) =>
      study.write(() => {
        const name = pseudonymOf(getRater(study, id));
        setExclusion(study, id, reason);
        logChange(study, reason === null ? `Took ${name} back into the results` : `Excluded ${name}`);
      }),
  ),

  eraseRater: writingJob(z.object({ id: Id }), ({ study }, { id }) => {
    const rater = getRater(study, id);
    eraseRater(study, rater);
    logChange(study, `Erased ${pseudonymOf(rater)} from the study and its backups`);
  }),
};
