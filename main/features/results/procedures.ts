import { hasPilot } from '../../store/rounds.ts';
import { NoInput, ownerCall, readingJob } from '../procedure.ts';
import { listGroupings } from './groups.ts';
import { METRICS } from './metrics.ts';
import { describeQuestions, Scope } from './scope.ts';

export const analysisProcedures = {
  describeQuestions: readingJob(Scope.pick({ withPilot: true }), ({ study }, counting) =>
    describeQuestions(study, counting),
  ),
  hasPilot: ownerCall(NoInput, ({ study }) => hasPilot(study)),
  listGroupings: ownerCall(NoInput, ({ study }) => listGroupings(study)),
  listMetrics: ownerCall(NoInput, ({ study }) => METRICS.map(({ read }) => read(study))),
};
