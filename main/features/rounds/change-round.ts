// Growing a round, and ending it.
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { seededRandom, shuffled } from '../../../shared/random.ts';
import { familyOf } from '../../../shared/rounds/families.ts';
import { RoundRequest, type RoundState } from '../../../shared/rounds/request.ts';
import { Counter } from '../../../shared/rounds/select.ts';
import { sumOf } from '../../../shared/sums.ts';
import { andList, plural } from '../../../shared/text.ts';
import {
  appendAssignments,
  closeAnswered,
  firstOpenAssignment,
  hasBegun,
  reclaimWithRound,
  withdrawWithRound,
} from '../../store/assignments.ts';
import { listCover } from '../../store/coverage.ts';
import { listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { recallPackets } from '../../store/packets.ts';
import { listRaters } from '../../store/raters.ts';
import {
  addItemsToRound,
  getRound,
  listDrawnItems,
  listRounds,
  type Round,
  setRoundState,
  updateRequest,
} from '../../store/rounds.ts';
import { getSet, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { MARKING_ORIGIN } from '../../store/written-answers.ts';
import { addWork, dealTurns } from '../labelling/turns.ts';
import { closeGaps } from '../labelling/work-order.ts';
import { candidatesAmong, previewRound } from './draw-round.ts';
import { barOn, listShortfalls, reissue, takeBack } from './shortfalls.ts';

/** An audit's sample, and answers to mark, are drawn by those features and weighed by them. Their rounds can only be closed. */
export const isOrdinary = (study: Study, { isAudit, request }: Round): boolean =>
  !isAudit && request.sets.every(({ setId }) => getSet(study, setId).origin !== MARKING_ORIGIN);

export const Growth = z.object({
  id: z.int(),
  /** How many more items of each of its sets. */
  sets: RoundRequest.shape.sets.default([]),
  answersPerItem: RoundRequest.shape.answersPerItem.optional(),
  /** Raters to add. */
  raterIds: RoundRequest.shape.raterIds.default([]),
});
export type Growth = z.infer<typeof Growth>;

/** Hands newcomers work that others have not begun, until they have as much left. Returns how much that was. */
function shareWithNewcomers(study: Study, roundId: number, request: RoundRequest, newIds: readonly number[]): number {
  const random = seededRandom(request.seed, 'newcomers', ...newIds);
  const unsettled = new Set(
    listDrawnItems(study).flatMap((item) => (item.roundId === roundId && item.needed !== 0 ? [item.itemId] : [])),
  );
  const open = listCover(study).filter((each) => each.roundId === roundId && !each.done && unsettled.has(each.itemId));
  const heads = new Map(
    request.sets.flatMap(({ setId }) => listItemHeads(study, setId)).map((item) => [item.id, item]),
  );
  const left = new Counter<number>();
  for (const { raterId } of open) left.add(raterId);
  const newcomers = candidatesAmong(study, newIds).map((each) => ({
    ...each,
    met: new Set<string | number>([...each.metItems, ...(request.relaxFamilies ? [] : each.metFamilies)]),
    taken: [] as { id: number; from: number }[],
  }));
  for (const { raterId, itemId } of shuffled(open, random)) {
    const item = heads.get(itemId);
    if (!item || hasBegun(study, raterId, itemId) || firstOpenAssignment(study, raterId)?.itemId === itemId) continue;
    const [taker] = newcomers
      .filter(
        ({ met, load, taken, cap }) =>
          !met.has(itemId) && !met.has(familyOf(item)) && load + taken.length < (cap ?? Infinity),
      )
      .sort((a, b) => left.get(a.id) - left.get(b.id));
    if (!taker || left.get(taker.id) + 1 >= left.get(raterId)) continue;
    taker.taken.push({ id: itemId, from: raterId });
    taker.met.add(request.relaxFamilies ? itemId : familyOf(item));
    left.add(taker.id);
    left.add(raterId, -1);
  }
  const moved = addWork(study, roundId, new Map(newcomers.map(({ id, taken }) => [id, taken])));
  for (const [raterId, own] of Map.groupBy(
    newcomers.flatMap(({ taken }) => taken),
    ({ from }) => from,
  ))
    takeBack(study, raterId, new Set(own.map(({ id }) => id)));
  return moved;
}

function addItems(study: Study, round: Round, request: RoundRequest): number {
  const plan = previewRound(study, { ...request, balanceBy: round.balancedBy ?? [] }, round.id);
  if (plan.problem) throw new UserError('bad-input', `${plan.problem} Nothing was changed.`);
  const items = plan.selected.map(({ item, ...chance }) => ({ itemId: item.id, ...chance }));
  addItemsToRound(study, round.id, items, plan.reused);
  addWork(study, round.id, plan.work);
  return items.length;
}

function checkGrowth(
  study: Study,
  round: Round,
  { sets, answersPerItem = round.request.answersPerItem }: Growth,
): void {
  const refuse = (cause: string) => new UserError('conflict', `Round ${round.id} ${cause}`);
  if (round.state !== 'open') throw refuse(`is ${round.state}. Open it again first.`);
  if (!isOrdinary(study, round)) throw refuse('is of an audit or of answers to mark. Add to it where it was drawn.');
  if (answersPerItem < round.request.answersPerItem)
    throw refuse(
      `asks for ${plural(round.request.answersPerItem, 'answer')} an item, and that can only rise. To stop sooner, close it.`,
    );
  if (sets.some(({ setId }) => !round.request.sets.some((own) => own.setId === setId)))
    throw refuse('did not draw from that set. Start a new round for it.');
}

/**
 * Gives an open round more items, more answers an item or more raters. Counts are of answers: `moved` went from other
 * raters to the new ones, and `unassigned` found nobody.
 */
export function growRound(study: Study, growth: Growth) {
  return study.write(() => {
    const round = getRound(study, growth.id);
    checkGrowth(study, round, growth);
    const { id, request: before } = round;
    const inRound = new Set([
      ...before.raterIds,
      ...listCover(study).flatMap((each) => (each.roundId === id ? [each.raterId] : [])),
    ]);
    const newIds = [...new Set(growth.raterIds)].filter((raterId) => !inRound.has(raterId));
    const { answersPerItem = before.answersPerItem } = growth;
    const moreOf = (setId: number) => sumOf(growth.sets, (more) => (more.setId === setId ? more.size : 0));
    const sets = before.sets.map(({ setId, size }) => ({ setId, size: size + moreOf(setId) }));
    const request = { ...before, sets, answersPerItem, raterIds: [...before.raterIds, ...newIds] };
    const able = listRaters(study).flatMap((rater) =>
      request.raterIds.includes(rater.id) && !barOn(study, rater.id) ? [rater.id] : [],
    );
    updateRequest(study, id, request);
    dealTurns(study);
    reissue(study, { from: [], to: able, roundId: id });
    const more = before.sets.map(({ setId }) => ({ setId, size: moreOf(setId) })).filter(({ size }) => size > 0);
    const items = more.length > 0 ? addItems(study, round, { ...request, sets: more, raterIds: able }) : 0;
    const moved =
      newIds.length > 0
        ? shareWithNewcomers(
            study,
            id,
            request,
            newIds.filter((each) => able.includes(each)),
          )
        : 0;
    const changes = [
      items > 0 && plural(items, 'more item'),
      answersPerItem > before.answersPerItem && `${answersPerItem} answers an item`,
      newIds.length > 0 && plural(newIds.length, 'more rater'),
    ].filter((change) => change !== false);
    if (changes.length === 0) throw new UserError('bad-input', `Round ${id} has all of that already.`);
    logChange(study, `Gave round ${id} ${andList(changes)}`);
    const unassigned = sumOf(listShortfalls(study), ({ roundId, missing }) => (roundId === id ? missing : 0));
    return { changes, moved, unassigned };
  });
}

function giveWorkBack(study: Study, { id, request }: Round): void {
  for (const [raterId, own] of reclaimWithRound(study, id)) {
    const itemIds = own.map(({ itemId }) => itemId).sort((a, b) => a - b);
    // Where the round stops early they are waiting turns again, and are dealt as such.
    if (!request.stopEarly)
      appendAssignments(study, raterId, id, shuffled(itemIds, seededRandom(request.seed, 'reopen', raterId)));
  }
  for (const set of listSets(study)) closeAnswered(study, set);
  dealTurns(study);
}

/** Two main rounds never share an item. */
function checkMayCountAgain(study: Study, round: Round): void {
  const main = new Set(listRounds(study).flatMap(({ id, kind }) => (kind === 'main' ? [id] : [])));
  const drawn = listDrawnItems(study);
  const own = new Set(drawn.flatMap(({ itemId, roundId }) => (roundId === round.id ? [itemId] : [])));
  const heir = drawn.find(({ itemId, roundId }) => own.has(itemId) && main.has(roundId));
  if (heir && !round.request.pilot)
    throw new UserError(
      'conflict',
      `Round ${heir.roundId} has since drawn items of round ${round.id}, which must stay withdrawn.`,
    );
}

const DONE_AS: Record<RoundState, string> = { open: 'Reopened', closed: 'Closed', withdrawn: 'Withdrew' };

/** Closes, withdraws or reopens a round. No answer is touched, and one that comes late is still kept. */
export function changeRoundState(study: Study, id: number, state: RoundState): void {
  study.write(() => {
    const round = getRound(study, id);
    if (round.state === state) return;
    if (state === 'withdrawn' && !isOrdinary(study, round))
      throw new UserError(
        'conflict',
        `Round ${id} is of an audit or of answers to mark. It can be closed, but not withdrawn.`,
      );
    if (round.state === 'withdrawn') checkMayCountAgain(study, round);
    setRoundState(study, id, state);
    if (state === 'open') giveWorkBack(study, round);
    else if (round.state === 'open') {
      for (const [raterId, own] of withdrawWithRound(study, id)) {
        closeGaps(study, raterId);
        recallPackets(study, raterId, new Set(own.map(({ itemId }) => itemId)));
      }
    }
    logChange(study, `${DONE_AS[state]} round ${id}`);
  });
}
