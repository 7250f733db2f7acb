import { NoInput, readingJob } from '../procedure.ts';
import { listDraws } from '../store/draws.ts';
import { listRaters } from '../store/raters.ts';
import { listSets } from '../store/sets.ts';
import { countAnswersByKind, summariseItems } from '../store/summaries.ts';

export const overviewProcedures = {
  describeStudy: readingJob(NoInput, ({ study }) => {
    const answers = countAnswersByKind(study);
    const draws = listDraws(study);
    return {
      name: study.name,
      path: study.path,
      sets: listSets(study).map(({ id, name, instructions, optionsOpen, questions }) => {
        const items = summariseItems(study, id);
        const count = (kind: string) => answers.find((row) => row.setId === id && row.kind === kind)?.answers ?? 0;
        const [first] = questions;
        return {
          id,
          name,
          ...items,
          answers: { human: count('human'), simulated: count('simulated'), model: count('model') },
          needsLook:
            (optionsOpen && items.withOwnOptions < items.items) ||
            (!first?.prompt && items.withOwnPrompt < items.items && !instructions),
        };
      }),
      people: listRaters(study).filter(({ kind }) => kind === 'human').length,
      work: {
        done: draws.reduce((sum, { done }) => sum + done, 0),
        total: draws.reduce((sum, { total }) => sum + total, 0),
      },
    };
  }),
};
