import { optionsFor } from '../../../shared/nouns/question.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import {
  aheadOfPeers,
  failedChecks,
  onePosition,
  paceOf,
  type RaterFlag,
  underFloor,
} from '../../../shared/people/flags.ts';
import { listShownAnswers, type ShownAnswer } from '../../store/coverage.ts';
import { enrolmentOf, protocol } from '../../store/enrolment.ts';
import { listRaters } from '../../store/raters.ts';
import { listGradedAnswers } from '../../store/screening-answers.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { type Qualification, qualificationOf } from '../labelling/admission.ts';

export interface Conduct {
  raterId: number;
  flags: RaterFlag[];
  /** Each attention check counts once, by its latest answer. */
  checks: { right: number; total: number };
  qualification: Qualification;
  excluded: boolean;
}

/** An item's questions share its time, so it is taken once. */
function paceIn(answers: readonly ShownAnswer[]): number | null {
  const byItem = new Map<number, number>();
  for (const { itemId, activeMs } of answers) {
    if (activeMs !== null) byItem.set(itemId, Math.max(activeMs / 1000, byItem.get(itemId) ?? 0));
  }
  return paceOf([...byItem.values()]);
}

function placesIn(answers: readonly ShownAnswer[], sets: ReadonlyMap<number, ItemSet>) {
  const places = { shuffled: [] as number[], fixed: [] as number[] };
  for (const { setId, question: id, place, value } of answers) {
    const question = sets.get(setId)?.questions.find((each) => each.id === id);
    if (question?.kind === 'single' && place !== null) places[question.ordered ? 'fixed' : 'shuffled'].push(place);
    if (question?.kind === 'scale' && value !== null) places.fixed.push(optionsFor(question).indexOf(value));
  }
  return places;
}

function failedQualification({ status, grades }: Qualification): RaterFlag | null {
  if (grades.length === 0 || (status !== 'failed' && status !== 'due')) return null;
  const scores = grades.map(({ right, total }) => `${right} of ${total}`).join(', then ');
  return {
    kind: 'failed-qualification',
    detail: `Had ${scores} right${status === 'due' ? '; one attempt is left' : ''}.`,
  };
}

/** How each person and simulated rater has worked. A flag is for the owner to weigh, and changes no result. Reads every answer of theirs. */
export function flagRaters(study: Study): Conduct[] {
  const rules = protocol.read(study);
  const raters = listRaters(study).filter(({ kind }) => kind !== 'model');
  const sets = new Map(listSets(study, { withRetired: true }).map((set) => [set.id, set]));
  const answersBy = Map.groupBy(listShownAnswers(study), ({ raterId }) => raterId);
  const checksBy = Map.groupBy(
    listGradedAnswers(study).filter(({ stage }) => stage === 'work'),
    ({ raterId }) => raterId,
  );
  const paces = raters.flatMap((rater) =>
    Array.from(
      Map.groupBy(answersBy.get(rater.id) ?? [], ({ setId }) => setId),
      ([setId, answers]) => ({ rater, setId, pace: paceIn(answers) }),
    ),
  );
  const pacesBySet = Map.groupBy(paces, ({ setId }) => setId);
  const peersOf = (own: (typeof paces)[number]) =>
    pacesBySet
      .get(own.setId)!
      .flatMap((other) => (other !== own && other.rater.kind === own.rater.kind ? (other.pace ?? []) : []));

  return raters.map(({ id }) => {
    const answers = answersBy.get(id) ?? [];
    const met = checksBy.get(id) ?? [];
    const checks = { right: met.filter(({ correct }) => correct).length, total: met.length };
    const qualification = qualificationOf(study, id);
    const { excluded } = enrolmentOf(study, id);
    const ahead = paces.flatMap((own) => (own.rater.id === id ? (aheadOfPeers(own.pace, peersOf(own)) ?? []) : []));
    const flags = [
      underFloor(paceIn(answers), rules) ?? ahead[0],
      onePosition(placesIn(answers, sets)),
      failedChecks(checks, rules),
      failedQualification(qualification),
    ];
    return { raterId: id, flags: flags.flatMap((flag) => flag ?? []), checks, qualification, excluded };
  });
}
