import { z } from 'zod';
import { Language } from '../../../shared/people/language.ts';
import { Step } from '../../../shared/people/steps.ts';
import { seatsOf } from '../../store/seats.ts';
import { waitedInVain } from '../../store/settings.ts';
import { mayBeAsked } from '../../store/turns.ts';
import { NoInput, raterCall } from '../procedure.ts';
import { admissionOf, completionCodeOf, finishStep } from './admission.ts';
import { workOrder } from './work-order.ts';

/** With the labelling procedures, these are all that is open to a rater who is not yet admitted. */
export const admissionProcedures = {
  myAdmission: raterCall(NoInput, ({ study, rater }) => admissionOf(study, rater.id)),

  finishStep: raterCall(
    z.strictObject({ step: Step, version: z.int().optional(), language: Language }),
    ({ study, rater }, given) => {
      finishStep(study, rater.id, given);
      return admissionOf(study, rater.id);
    },
  ),

  /** Null until every item and game is done, and no turn of theirs can still be needed. */
  myCompletionCode: raterCall(NoInput, ({ study, rater }) => {
    if (mayBeAsked(study, rater.id)) return null;
    const { countDone, total: items } = workOrder(study, rater.id);
    const seats = seatsOf(study, rater.id);
    const hadWork = items + seats.length > 0 || waitedInVain.read(study).includes(rater.id);
    const isFinished = hadWork && countDone() === items && seats.every(({ status }) => status !== 'open');
    return isFinished && admissionOf(study, rater.id).step === 'work' ? completionCodeOf(study, rater.id) : null;
  }),
};
