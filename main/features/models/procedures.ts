import { z } from 'zod';
import { DEFAULT_TEMPLATE } from '../../../shared/models/prompt.ts';
import { RunRequest, subjectOf } from '../../../shared/models/run.ts';
import { ServerAccess } from '../../../shared/models/server.ts';
import { findRun, getRun, listRuns } from '../../store/model-runs.ts';
import type { Study } from '../../store/study.ts';
import { gameNamed, GAMES } from '../games.ts';
import { Id, NoInput, ownerCall, readingJob } from '../procedure.ts';
import { cancelBackground, checkStopped, forgetBackground, listBackground, startInBackground } from './background.ts';
import { JUDGINGS, PRESETS, wordingFor } from './contributions.ts';
import { describeSettings } from './run-record.ts';
import { describeRun, discardRun, failureOf, nameOf, openRun, performRun, summaryOf, titleOf } from './runs.ts';
import { peoplesGames } from './schedule.ts';
import { listModels } from './server.ts';
import { tryOne } from './try-one.ts';

const OfRun = z.object({ runId: Id });

const jobIdOf = (runId: number) => `run/${runId}`;

function start(study: Study, request: RunRequest): { runId: number } {
  const stored = findRun(study, nameOf(request), subjectOf(request.task));
  if (stored) checkStopped(study, jobIdOf(stored.id), stored.name);
  const run = openRun(study, request);
  startInBackground(study, jobIdOf(run.id), titleOf(study, run), async (job) => {
    const failures = await performRun(study, run, request.server.key, job, true);
    if (failures.length > 0) throw failureOf(failures);
    return summaryOf(describeRun(study, run.id));
  });
  return { runId: run.id };
}

export const modelProcedures = {
  /** The wording that a run starts from. */
  modelPrompts: ownerCall(NoInput, () => ({
    presets: PRESETS,
    judge: DEFAULT_TEMPLATE,
    judgings: JUDGINGS.map(({ id, title, description, games }) => ({ id, title, description, games })),
    games: GAMES.map(({ id, withBrief }) => {
      const { briefing, defensive, reshuffle } = wordingFor(id);
      return { id, briefing, defensive, canVote: reshuffle !== undefined, hasBriefs: withBrief !== undefined };
    }),
  })),

  countPeoplesGames: readingJob(z.object({ game: z.string() }), ({ study }, { game }) => {
    const { repeatable, ...counts } = peoplesGames(study, gameNamed(game));
    return { ...counts, repeatable: repeatable.length };
  }),

  listModelRuns: readingJob(NoInput, ({ study }) => listRuns(study).map(({ id }) => describeRun(study, id))),

  describeRunSettings: readingJob(OfRun, ({ study }, { runId }) => describeSettings(study, getRun(study, runId))),

  /** The models that can be chosen as an opponent. */
  listModelPlayers: ownerCall(z.object({ game: z.string() }), ({ study }, { game }) =>
    listRuns(study).flatMap(({ name, task }) => (task.kind === 'play' && task.game === game ? [name] : [])),
  ),

  listServerModels: ownerCall(ServerAccess, ({ study }, access) => listModels(access, study.closed)),

  tryModel: ownerCall(RunRequest, ({ study }, request) => tryOne(study, request, study.closed)),

  startModelRun: ownerCall(RunRequest, ({ study }, request) => start(study, request)),

  resumeModelRun: ownerCall(OfRun.extend({ key: z.string().trim() }), ({ study }, { runId, key }) => {
    const run = getRun(study, runId);
    return start(study, { ...run, server: { ...run.server, key } });
  }),

  discardModelRun: ownerCall(OfRun, ({ study }, { runId }) => {
    checkStopped(study, jobIdOf(runId), getRun(study, runId).name);
    discardRun(study, runId);
    forgetBackground(study, jobIdOf(runId));
  }),

  listBackgroundJobs: ownerCall(NoInput, ({ study }) => listBackground(study)),
  cancelBackgroundJob: ownerCall(z.object({ id: z.string() }), ({ study }, { id }) => cancelBackground(study, id)),
};
