import { z } from 'zod';
import { lockedPlans } from '../../store/plans.ts';
import { NoInput, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { answersSoFar, draftPlan, lockPlan, PlanRequest } from './lock.ts';
import { currentPlan } from './report.ts';

export const planProcedures = {
  describePlan: readingJob(NoInput, ({ study }) => currentPlan(study)),

  plannedTerms: ownerCall(NoInput, ({ study }) => lockedPlans.read(study).at(-1)?.terms ?? null),

  draftPlan: readingJob(PlanRequest, ({ study }, request) => {
    const terms = draftPlan(study, request);
    return { terms, answersBefore: answersSoFar(study, terms).others };
  }),

  lockPlan: writingJob(
    PlanRequest.extend({ reason: z.string().trim().max(5000).default('') }),
    ({ study }, { reason, ...request }) => lockPlan(study, request, reason),
  ),
};
