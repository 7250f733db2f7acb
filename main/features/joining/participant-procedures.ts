import type { z } from 'zod';
import type { Standing } from '../../../shared/nouns/card.ts';
import type { Admission } from '../../../shared/people/steps.ts';
import { currentParticipant } from '../../store/participants.ts';
import { admissionProcedures } from '../labelling/admission-procedures.ts';
import { standingOf } from '../labelling/labelling.ts';
import { labellingProcedures } from '../labelling/procedures.ts';
import { NoInput, type Procedure, type RaterContext, raterCall } from '../procedure.ts';
import { attend, decline, endingOf, topUpOrFinish } from './participation.ts';

/** Takes the place of the procedure that it `adapts`. */
function adapt<Schema extends z.ZodType, Output>(
  procedure: Procedure<RaterContext, Schema, Output>,
  run: (context: RaterContext, input: z.output<Schema>, proceed: () => Output) => Output,
) {
  const adapted = raterCall(procedure.input, (context, input) =>
    run(context, input, () => procedure.run(context, input)),
  );
  return { ...adapted, adapts: procedure };
}

function afterTopUp({ study, rater }: RaterContext, standing: Standing): Standing {
  return topUpOrFinish(study, rater.id) ? standingOf(study, rater, standing.card?.position ?? null) : standing;
}

/** A rater's own acts, which for a participant also keep their share. To any other rater they are unchanged. */
export const participantProcedures = {
  openCard: adapt(labellingProcedures.openCard, (context, { stage }, proceed) => {
    attend(context.study, context.rater.id);
    return stage === 'work' ? afterTopUp(context, proceed()) : proceed();
  }),

  submitCard: adapt(labellingProcedures.submitCard, (context, { stage, submission }, proceed) => {
    attend(context.study, context.rater.id, submission.version);
    return stage === 'work' ? afterTopUp(context, proceed()) : proceed();
  }),

  leaveRemark: adapt(labellingProcedures.leaveRemark, ({ study, rater }, { version }, proceed) => {
    attend(study, rater.id, version);
    proceed();
  }),

  /** Nobody is led on through the training when there will be nothing for them to label. */
  finishStep: adapt(admissionProcedures.finishStep, ({ study, rater }, _, proceed): Admission => {
    const admission = proceed();
    attend(study, rater.id);
    const hasNoShare = currentParticipant(study, rater.id)?.state === 'left';
    return hasNoShare && !['not-qualified', 'consent'].includes(admission.step) ? { step: 'no-share' } : admission;
  }),

  /** Someone whose share was taken back has nothing open, and yet has not finished. */
  myCompletionCode: adapt(admissionProcedures.myCompletionCode, ({ study, rater }, _, proceed) =>
    currentParticipant(study, rater.id) ? (endingOf(study, rater.id)?.code ?? null) : proceed(),
  ),

  myEnding: raterCall(NoInput, ({ study, rater }) => endingOf(study, rater.id)),

  declineConsent: raterCall(NoInput, ({ study, rater }) => decline(study, rater.id)),
};
