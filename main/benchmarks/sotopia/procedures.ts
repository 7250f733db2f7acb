import { z } from 'zod';
import { REASON_QUESTIONS } from '../../../shared/benchmarks/sotopia/rating-set.ts';
import { rolePlayResults } from '../../../shared/benchmarks/sotopia/results/results.ts';
import { editSet } from '../../features/items/edit-set.ts';
import { Id, NoInput, readingJob, writingJob } from '../../features/procedure.ts';
import { countPending } from '../../store/role-play.ts';
import { getSet } from '../../store/sets.ts';
import { KEY_PREFIX } from './draft-episodes.ts';
import { listRatingSets, loadRatedEpisodes } from './load.ts';

export const rolePlayProcedures = {
  describeRolePlay: readingJob(NoInput, ({ study }) => ({
    pending: countPending(study, KEY_PREFIX),
    sets: listRatingSets(study).map(({ set: { id, name, questions }, items }) => ({
      id,
      name,
      episodes: items.length,
      undrawn: items.filter(({ isDrawn }) => !isDrawn).length,
      reasonsRequired: questions.some((question) => REASON_QUESTIONS.has(question.id) && !question.optional),
    })),
  })),

  rolePlayResults: readingJob(
    z.object({ setId: Id.nullable(), withExcluded: z.boolean().default(false), withPilot: z.boolean().default(false) }),
    ({ study }, { setId, ...counting }) =>
      study.snapshot(() => loadRatedEpisodes(study, setId, counting)).map((rated) => rolePlayResults(rated, 1)),
  ),

  requireReasons: writingJob(z.object({ setId: Id, required: z.boolean() }), ({ study }, { setId, required }) => {
    const set = getSet(study, setId);
    const questions = set.questions.map((each) =>
      REASON_QUESTIONS.has(each.id) ? { ...each, optional: !required } : each,
    );
    editSet(study, { ...set, questions });
  }),
};
