import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { Id, NoInput, readingJob } from '../../features/procedure.ts';
import { AS_USUAL } from '../../features/results/counting.ts';
import { abilityResults, goalResults, listPlays, summariseTrees } from './results.ts';
import { listTrees } from './trees.ts';

const Asked = z.object({
  board: z.string(),
  exposure: z.int().min(0).nullable(),
  seed: z.int().default(1),
  withExcluded: z.boolean().default(false),
  withPilot: z.boolean().default(false),
});

export const socialEvalProcedures = {
  listWorldTrees: readingJob(NoInput, ({ study }) =>
    study.snapshot(() => summariseTrees(study, listPlays(study, AS_USUAL))),
  ),

  /** A whole tree, labels and all, with every finished play of it. */
  getWorldTree: readingJob(z.object({ taskId: Id }), ({ study }, { taskId }) => {
    const task = listTrees(study).find(({ id }) => id === taskId);
    if (!task) throw new UserError('not-found', 'That tree is not in this study.');
    return { name: task.name, tree: task.content, plays: listPlays(study, AS_USUAL, taskId) };
  }),

  goalResults: readingJob(Asked, ({ study, progress }, asked) =>
    study.snapshot(() => goalResults(study, listPlays(study, asked), { ...asked, progress, linked: true })),
  ),

  abilityResults: readingJob(Asked, ({ study, progress }, asked) =>
    study.snapshot(() => abilityResults(study, { ...asked, progress, linked: true })),
  ),
};
