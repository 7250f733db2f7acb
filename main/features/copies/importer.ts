import { UserError } from '../../../shared/errors.ts';
import { asUserError } from '../../../shared/failures.ts';
import { andList } from '../../../shared/text.ts';
import { kindsLeftInCopy } from '../../store/copies.ts';
import { isCopyOf, withStudyImage } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import type { Importer } from '../importing/importer.ts';
import type { FilePlan } from '../importing/plan.ts';
import { matchCopy } from './matched-copy.ts';
import { planLabels } from './merge-labels.ts';
import { planPeople } from './merge-people.ts';
import { planRounds } from './merge-rounds.ts';

function planCopy(plan: FilePlan, copy: Study): void {
  const { study } = plan.draft;
  if (!isCopyOf(study, copy)) {
    throw new UserError(
      'bad-input',
      `${plan.name} is another study, or a shareable copy, and not a copy of this study’s file. Open it, export its items and answers, and import those.`,
    );
  }
  const matched = matchCopy(plan, copy);
  planRounds(matched);
  planLabels(matched);
  planPeople(matched);
  const left = kindsLeftInCopy(study, copy);
  if (left.length > 0)
    plan.warn(
      `the copy has more ${andList(left)} than this study. Only people’s labelling is merged, so those stay there`,
    );
}

/** Merges the labelling of a co-author's copy of the study. It goes before ballots, which may need its packets. */
export const COPY_IMPORTER: Importer = {
  name: 'copy of a study',
  order: 1.5,
  recognises: ({ data }) => Buffer.isBuffer(data),
  plan({ name, data }, plan) {
    try {
      if (Buffer.isBuffer(data)) withStudyImage(name, data, (copy) => planCopy(plan, copy));
    } catch (error) {
      throw asUserError(error, name) ?? error;
    }
  },
};
