// A round's pool is the answers that it lacks and that nobody is due to give. Participants take shares of it.
import { seededRandom } from '../../../shared/random.ts';
import { kindsOf } from '../../../shared/rounds/assign.ts';
import { chooseShare } from '../../../shared/rounds/share.ts';
import {
  appendAssignments,
  firstOpenAssignment,
  listAssignments,
  withdrawAssignment,
} from '../../store/assignments.ts';
import { headsOfItems } from '../../store/items.ts';
import { markSeen } from '../../store/packets.ts';
import {
  countPlacesTaken,
  countUnclaimed,
  itemsLeftOnScreen,
  type JoinLink,
  listHolders,
  listJoinLinks,
  type ParticipantKey,
  participantsAwaiting,
  setParticipantState,
} from '../../store/participants.ts';
import { requestOfRound } from '../../store/rounds.ts';
import type { Study } from '../../store/study.ts';
import { waitingTurnsOf } from '../../store/turns.ts';
import { admissionOf } from '../labelling/admission.ts';
import { addWork, dealTurns } from '../labelling/turns.ts';
import { closeGaps } from '../labelling/work-order.ts';
import { candidateOf } from '../rounds/draw-round.ts';
import { listShortfalls } from '../rounds/shortfalls.ts';

/** For each item in the pool, how many answers it lacks. If the round stops early, that is only those known to be needed. */
export function poolOf(study: Study, roundId: number): Map<number, number> {
  const lacking = listShortfalls(study).filter((short) => short.roundId === roundId && short.due > 0);
  return new Map(lacking.map(({ itemId, due }) => [itemId, due]));
}

/** Asked of every visitor, so the pool itself is read only when nearly all of it has been given out. */
export const isPoolEmpty = (study: Study, roundId: number): boolean =>
  countUnclaimed(study, roundId) === 0 && poolOf(study, roundId).size === 0;

export const shareOf = (study: Study, { raterId, roundId }: ParticipantKey) =>
  listAssignments(study, raterId).filter((assignment) => assignment.roundId === roundId);

export const hasFreePlace = (study: Study, { roundId, terms }: JoinLink): boolean =>
  countPlacesTaken(study, roundId) < (terms.places ?? Infinity);

/** The items that would bring someone's share up to its size, as far as the pool allows. */
export function nextItems(
  study: Study,
  { roundId, terms }: JoinLink,
  raterId: number,
): { id: number; isBegun?: true }[] {
  const held = shareOf(study, { raterId, roundId }).length;
  if (held >= terms.share) return [];
  const candidate = candidateOf(study, raterId);
  const size = Math.min(terms.share - held, (candidate.cap ?? Infinity) - candidate.load);
  const pool = poolOf(study, roundId);
  if (size <= 0 || pool.size === 0) return [];
  // They have met these, but only by beginning them.
  const begun = itemsLeftOnScreen(study, { raterId, roundId })
    .filter((itemId) => pool.has(itemId))
    .slice(0, size);
  const request = requestOfRound(study, roundId);
  const wanted = headsOfItems(study, [...pool.keys()]).map((item) => ({
    item,
    answers: pool.get(item.id)!,
    kinds: kindsOf(item, request.balanceBy),
  }));
  const random = seededRandom(request.seed, 'share', raterId, held);
  const chosen = chooseShare(wanted, candidate, { ...request, size: size - begun.length }, random);
  return [...begun.map((id) => ({ id, isBegun: true as const })), ...chosen];
}

/** Returns whether they were given anything. */
export function fillShare(study: Study, link: JoinLink, raterId: number): boolean {
  const items = nextItems(study, link, raterId);
  const begun = items.flatMap(({ id, isBegun }) => (isBegun ? id : []));
  appendAssignments(study, raterId, link.roundId, begun);
  dealTurns(study, begun);
  addWork(study, link.roundId, new Map([[raterId, items.filter(({ isBegun }) => !isBegun)]]));
  return items.length > 0;
}

function withdraw(study: Study, raterId: number, itemIds: readonly number[]): void {
  for (const itemId of itemIds) withdrawAssignment(study, raterId, itemId);
  closeGaps(study, raterId);
  dealTurns(study, itemIds);
}

/** Returns what a participant has not done to the pool. Their answers stay, and so does their place if they have finished. */
export function giveBack(study: Study, key: ParticipantKey, state: 'left' | 'declined' | 'finished' = 'left'): void {
  const { raterId, roundId } = key;
  const waiting = waitingTurnsOf(study, raterId).flatMap((turn) => (turn.roundId === roundId ? turn.itemId : []));
  const open = shareOf(study, key).flatMap(({ itemId, done }) => (done ? [] : itemId));
  if (admissionOf(study, raterId).step === 'work') markSeen(study, raterId, open.slice(0, 1));
  withdraw(study, raterId, [...open, ...waiting]);
  setParticipantState(study, key, state);
}

/** Takes back the shares of participants who are idle or excluded. */
export function reclaimShares(study: Study): void {
  const idleMs = new Map(listJoinLinks(study).map(({ roundId, terms }) => [roundId, terms.idleMinutes * 60_000]));
  const listGone = () =>
    listHolders(study).filter(
      ({ roundId, activeAt, excluded }) =>
        excluded || Date.now() - Date.parse(activeAt) >= (idleMs.get(roundId) ?? Infinity),
    );
  if (listGone().length > 0) study.write(() => listGone().forEach((gone) => giveBack(study, gone)));
}

/**
 * Returns an item to someone whose answer to it has come late. Whoever took it over gives it up, unless they have come to
 * it already: then it gets one answer more than was planned, which is better than one thrown away.
 */
export function restoreItem(study: Study, { raterId, roundId }: ParticipantKey, itemId: number): void {
  const isTakenOver = !poolOf(study, roundId).has(itemId);
  const taker = participantsAwaiting(study, roundId, itemId).find(
    (id) => firstOpenAssignment(study, id)?.itemId !== itemId,
  );
  if (isTakenOver && taker !== undefined) withdraw(study, taker, [itemId]);
  appendAssignments(study, raterId, roundId, [itemId]);
  dealTurns(study, [itemId]);
}
