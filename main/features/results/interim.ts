// Whether a locked plan's sample is in. Label tables carry the answer, so every result that is made from one has it.
import type { PlanTerms } from '../../../shared/plan/locked-plan.ts';
import { sumOf } from '../../../shared/sums.ts';
import { formatCount, plural } from '../../../shared/text.ts';
import { listItemHeads } from '../../store/items.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { lockedPlans, peopleOnItems } from '../../store/plans.ts';
import { retiredItems } from '../../store/retirement.ts';
import { listDrawnItems } from '../../store/rounds.ts';
import { heldOutItems } from '../../store/screening-items.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { AS_USUAL, countedRounds, voteUses } from './counting.ts';

function progressOn(study: Study, planned: PlanTerms['sets'][number], answersPerItem: number) {
  const itemIds = new Set(listItemHeads(study, planned.setId, { withRetired: true }).map(({ id }) => id));
  const rounds = new Map(countedRounds(study, AS_USUAL).map(({ id, request }) => [id, request]));
  const drawn = listDrawnItems(study).filter(({ itemId, roundId }) => itemIds.has(itemId) && rounds.has(roundId));
  const settled = drawn
    .filter(({ needed, roundId }) => needed === 0 && rounds.get(roundId)!.answersPerItem >= answersPerItem)
    .map(({ itemId }) => itemId);
  const [voteUseOf, retired] = [voteUses(study, AS_USUAL), retiredItems(study)];
  const answers = Map.groupBy(
    peopleOnItems(study, planned.setId).filter(({ itemId, raterId }) => voteUseOf(itemId, raterId)),
    ({ itemId }) => itemId,
  );
  // A skip counts, since there may be nobody left to ask.
  const full = [...answers].flatMap(([itemId, { length }]) => (length >= answersPerItem ? itemId : []));
  const complete = new Set([...full, ...settled]).difference(retired);

  // Retired and held-out items will never have their answers. The sample is in without them once all the others have.
  const asked = drawn.length > 0 ? new Set(drawn.map(({ itemId }) => itemId)) : itemIds;
  const awaited = asked.difference(retired).difference(heldOutItems(study)).difference(complete);
  const isIn = complete.size >= planned.items || (asked.size >= planned.items && awaited.size === 0);
  const votes = [...answers].flatMap(([itemId, own]) =>
    retired.has(itemId) ? [] : sumOf(own, ({ isSkip }) => 1 - isSkip),
  );
  return {
    ...planned,
    complete: complete.size,
    isIn,
    answered: votes.filter((count) => count > 0).length,
    withMoreAnswers: votes.filter((count) => count > answersPerItem).length,
  };
}

/** The plan in force, and how far each of its sets has come. A set that was retired or deleted is not waited for. */
export const planProgress = keptUntilChanged((study) => {
  const plan = lockedPlans.read(study).at(-1);
  if (!plan) return null;
  const active = new Set(listSets(study).map(({ id }) => id));
  const sets = plan.terms.sets
    .filter(({ setId }) => active.has(setId))
    .map((planned) => progressOn(study, planned, plan.terms.answersPerItem));
  const [complete, wanted] = [sumOf(sets, (set) => Math.min(set.complete, set.items)), sumOf(sets, (set) => set.items)];
  const notice = `Interim: the locked plan’s sample is not in yet (${formatCount(complete)} of ${plural(wanted, 'item')}).`;
  return { plan, sets, interim: sets.every(({ isIn }) => isIn) ? undefined : notice };
});

/** The sentence that opens each result on a set of the plan, until the whole of its sample is in. */
export function interimNotice(study: Study, setId: number): string | undefined {
  const progress = planProgress(study);
  return progress?.sets.some((set) => set.setId === setId) ? progress.interim : undefined;
}
