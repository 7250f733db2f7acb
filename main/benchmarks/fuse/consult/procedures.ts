import { z } from 'zod';
import { consult } from '../../../../shared/benchmarks/fuse/consult/game.ts';
import { consultResults } from '../../../../shared/benchmarks/fuse/consult/results.ts';
import { Id, NoInput, readingJob, writingJob } from '../../../features/procedure.ts';
import { AS_USUAL, countedEpisodes } from '../../../features/results/counting.ts';
import { verdictMargin } from '../../../features/results/settings.ts';
import { listOrdinarySets } from '../../../store/sets.ts';
import { listTaskSources } from '../../../store/tasks.ts';
import { abstainCredit } from '../metric.ts';
import { makeConsultTasks } from './tasks.ts';

export const consultProcedures = {
  describeConsultTasks: readingJob(NoInput, ({ study }) => ({
    sets: listOrdinarySets(study).map(({ id, name }) => ({ id, name })),
    sources: listTaskSources(study).filter(({ game }) => game === consult.id),
  })),

  makeConsultTasks: writingJob(z.object({ setId: Id }), ({ study }, { setId }) => makeConsultTasks(study, setId)),

  consultResults: readingJob(NoInput, ({ study }) =>
    consultResults(countedEpisodes(study, consult.id, AS_USUAL), {
      credit: abstainCredit.read(study),
      margin: verdictMargin.read(study),
    }),
  ),
};
