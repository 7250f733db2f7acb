import { z } from 'zod';
import { StudyJob } from '../../../shared/nouns/study-job.ts';
import { listPeople, listRaters } from '../../store/raters.ts';
import { listOrdinarySets, listSets } from '../../store/sets.ts';
import { chosenJob } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { countAnswersByKind, summariseItems, summarisePlay } from '../../store/summaries.ts';
import { NoInput, ownerCall, readingJob } from '../procedure.ts';
import { listConcerns } from './concerns.ts';
import { countWork, describeContents, describeStanding, needsLook } from './standing.ts';

function describeSets(study: Study) {
  const answers = countAnswersByKind(study);
  return listOrdinarySets(study).map((set) => {
    const { id, name } = set;
    const items = summariseItems(study, set);
    const count = (kind: string) => answers.find((row) => row.setId === id && row.kind === kind)?.answers ?? 0;
    return {
      id,
      name,
      ...items,
      answers: { human: count('human'), simulated: count('simulated'), model: count('model') },
      needsLook: needsLook(set, items),
    };
  });
}

export const homeProcedures = {
  /** Decides which tabs are shown, so it must not wait behind a long job. */
  describeContents: ownerCall(NoInput, ({ study }) => describeContents(study)),
  listNames: ownerCall(NoInput, ({ study }) => ({
    sets: listSets(study).map(({ id, name }) => ({ id, name })),
    raters: listRaters(study),
  })),
  describeStanding: readingJob(NoInput, ({ study }) => study.snapshot(() => describeStanding(study))),
  listConcerns: readingJob(NoInput, ({ study }) => study.snapshot(() => listConcerns(study))),
  chooseJob: ownerCall(z.object({ job: StudyJob }), ({ study }, { job }) =>
    study.write(() => chosenJob.write(study, job)),
  ),

  describeStudy: readingJob(NoInput, ({ study }) => ({
    name: study.name,
    path: study.path,
    sets: describeSets(study),
    people: listPeople(study).length,
    ...countWork(study),
    play: summarisePlay(study),
  })),
};
