import type { Rater } from '../../../shared/nouns/rater.ts';
import { seededRandom } from '../../../shared/random.ts';
import { assignItems, kindsOf } from '../../../shared/rounds/assign.ts';
import { sumOf } from '../../../shared/sums.ts';
import { plural } from '../../../shared/text.ts';
import { withdrawAssignment, firstOpenAssignment, unfinishedItemsOf, progressOf } from '../../store/assignments.ts';
import { countUnsent, hasStoppedShort, lastActiveAt, listCover, wasRelieved } from '../../store/coverage.ts';
import { listDrawnItems, listRounds } from '../../store/rounds.ts';
import { enrolmentOf, noteWorkTakenBack, protocol } from '../../store/enrolment.ts';
import { erasedItems } from '../../store/episode-items.ts';
import { listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { markSeen, recallPackets } from '../../store/packets.ts';
import { participantIds } from '../../store/participants.ts';
import { listPeople, listRaters } from '../../store/raters.ts';
import { retiredItems } from '../../store/retirement.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { qualificationOf } from '../labelling/admission.ts';
import { addWork, dealTurns } from '../labelling/turns.ts';
import { closeGaps } from '../labelling/work-order.ts';
import { candidateOf } from './draw-round.ts';

/** Why a rater may do no more work. */
export function barOn(study: Study, raterId: number): 'excluded' | 'not-qualified' | null {
  if (enrolmentOf(study, raterId).excluded) return 'excluded';
  return qualificationOf(study, raterId).status === 'failed' ? 'not-qualified' : null;
}

export interface Worker extends Rater {
  /** Items that they have been given and have not finished. */
  open: number;
  /** Of those, the ones that have been in no packet. */
  unsent: number;
  /** They have failed the qualification once. */
  isOwedAttempt: boolean;
  lastActiveAt: string | null;
  /** Why their open items count as abandoned. The owner may overrule all but the first two. */
  gone: 'excluded' | 'not-qualified' | 'revoked' | 'partial-ballot' | 'idle' | 'taken-back' | null;
}

/** The people whom the owner gives work to. Those who came by a join link take theirs from its pool. */
export function listWorkers(study: Study, now = Date.now()): Worker[] {
  const idleSince = new Date(now - protocol.read(study).idleHours * 3_600_000).toISOString();
  const joined = participantIds(study);
  const people = listPeople(study).filter(({ id }) => !joined.has(id));
  return people.map((rater) => {
    const { done, total } = progressOf(study, rater.id);
    const active = lastActiveAt(study, rater.id);
    function whyGone(): Worker['gone'] {
      if (enrolmentOf(study, rater.id).linkRevoked) return 'revoked';
      if (done === total) return wasRelieved(study, rater.id) ? 'taken-back' : null;
      if (hasStoppedShort(study, rater.id)) return 'partial-ballot';
      return active !== null && active < idleSince ? 'idle' : null;
    }
    const { status, grades } = qualificationOf(study, rater.id);
    return {
      ...rater,
      open: total - done,
      unsent: countUnsent(study, rater.id),
      isOwedAttempt: status === 'due' && grades.length > 0,
      lastActiveAt: active,
      gone: barOn(study, rater.id) ?? whyGone(),
    };
  });
}

/**
 * Items of open rounds that will not get all their answers, if the raters in `gone` do no more. `missing` raters would complete an
 * item's panel. Where the round stops early, only `due` of them would be asked now, and the rest would wait their turn.
 */
export function listShortfalls(study: Study, gone: readonly number[] = []) {
  const cover = Map.groupBy(
    listCover(study).filter(({ raterId, done }) => done || !gone.includes(raterId)),
    ({ itemId }) => itemId,
  );
  const wanted = new Map(
    listRounds(study).flatMap(({ id, state, request }) => (state === 'open' ? [[id, request.answersPerItem]] : [])),
  );
  const unwanted = erasedItems(study).union(retiredItems(study));
  return listDrawnItems(study)
    .filter(({ itemId, needed }) => !unwanted.has(itemId) && needed !== 0)
    .map(({ itemId, roundId, needed }) => {
      const own = cover.get(itemId)?.filter((each) => each.roundId === roundId) ?? [];
      const missing = (wanted.get(roundId) ?? 0) - own.length;
      const due = needed === null ? missing : Math.max(0, needed - own.filter(({ done }) => !done).length);
      return { itemId, roundId, missing, due };
    })
    .filter(({ missing }) => missing > 0);
}

export function takeBack(study: Study, raterId: number, itemIds: ReadonlySet<number>): void {
  if (itemIds.size === 0) return;
  const onScreen = firstOpenAssignment(study, raterId);
  if (onScreen && onScreen.position > 0 && itemIds.has(onScreen.itemId)) markSeen(study, raterId, [onScreen.itemId]);
  for (const itemId of itemIds) withdrawAssignment(study, raterId, itemId);
  closeGaps(study, raterId);
  recallPackets(study, raterId, itemIds);
  if (onScreen && !firstOpenAssignment(study, raterId)) noteWorkTakenBack(study, raterId);
  dealTurns(study, [...itemIds]);
}

/** Takes back what the others now cover. The rest stays, since a rater is never given an item a second time. */
function takeBackCovered(study: Study, leaving: readonly number[], items: ReadonlyMap<number, unknown>) {
  const missing = new Map(listShortfalls(study, leaving).map((short) => [short.itemId, short.missing]));
  const counts = { takenBack: 0, kept: 0 };
  for (const raterId of leaving) {
    const covered = new Set<number>();
    for (const itemId of unfinishedItemsOf(study, raterId)) {
      if (!items.has(itemId)) continue;
      const stillMissing = missing.get(itemId) ?? 0;
      if (stillMissing === 0) covered.add(itemId);
      else missing.set(itemId, stillMissing - 1);
      counts[stillMissing === 0 ? 'takenBack' : 'kept']++;
    }
    takeBack(study, raterId, covered);
  }
  return counts;
}

export interface Reissue {
  /** Raters whose unfinished items are offered to others, besides those who are barred. */
  from: readonly number[];
  to: readonly number[];
  setId?: number;
  roundId?: number;
}

/**
 * Shares the missing answers among raters, by the rules of the round that each item came from. Counts are of answers:
 * `left` found nobody, and `kept` are those of them that stay with the raters who had them.
 */
export function reissue(
  study: Study,
  { from, to, setId, roundId: onlyRound }: Reissue,
): { takenBack: number; given: number; left: number; kept: number } {
  const sets = listSets(study).filter(({ id }) => id === (setId ?? id));
  const heads = new Map(sets.flatMap(({ id }) => listItemHeads(study, id)).map((item) => [item.id, item]));
  return study.write(() => {
    const raters = listRaters(study);
    const barred = raters.filter(({ id, kind }) => kind === 'human' && barOn(study, id));
    // The barred come last, so that an item which must stay with someone stays with one who may yet do it.
    const leaving = [...raters.filter((rater) => from.includes(rater.id) && !barred.includes(rater)), ...barred].map(
      ({ id }) => id,
    );
    const takers = [...new Set(to)].filter((id) => !leaving.includes(id)).sort((a, b) => a - b);
    const shortfalls = listShortfalls(study, leaving).filter(
      ({ itemId, roundId }) => heads.has(itemId) && roundId === (onlyRound ?? roundId),
    );
    let given = 0;
    for (const { id: roundId, request } of listRounds(study)) {
      const wanted = shortfalls.flatMap((short) => {
        const item = heads.get(short.itemId)!;
        return short.roundId === roundId
          ? [{ item, answers: short.missing, kinds: kindsOf(item, request.balanceBy) }]
          : [];
      });
      if (wanted.length === 0) continue;
      const candidates = takers.map((id) => candidateOf(study, id));
      given += addWork(study, roundId, assignItems(wanted, candidates, request, seededRandom(request.seed, 'reissue')));
    }
    const { takenBack, kept } = takeBackCovered(study, leaving, heads);
    if (takenBack > 0) logChange(study, `Took back ${plural(takenBack, 'unfinished item')}`);
    if (given > 0)
      logChange(study, `Gave out ${plural(given, 'missing answer')} among ${plural(takers.length, 'rater')}`);
    return { takenBack, given, left: sumOf(shortfalls, ({ missing }) => missing) - given, kept };
  });
}
