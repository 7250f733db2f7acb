// What happens to a participant's share as they work, stop and come back.
import { returnAddress } from '../../../shared/people/join-link.ts';
import {
  currentParticipant,
  hasLostItems,
  itemsLeftOnScreen,
  type JoinLink,
  joinLinkOf,
  noteActive,
  type Participant,
  setParticipantState,
} from '../../store/participants.ts';
import type { Study } from '../../store/study.ts';
import { admissionOf, completionCodeOf } from '../labelling/admission.ts';
import { deal } from '../labelling/deal.ts';
import { workOrder } from '../labelling/work-order.ts';
import { fillShare, giveBack, hasFreePlace, reclaimShares, restoreItem, shareOf } from './pool.ts';

/** Gives a place and a share to someone who holds neither, if both are to be had. */
export function takePlace(study: Study, link: JoinLink, participant: Participant): void {
  if (participant.state === 'working' || participant.state === 'finished') return;
  const isGiven = hasFreePlace(study, link) && fillShare(study, link, participant.raterId);
  // A late answer may have been the last that their share lacked.
  const held = shareOf(study, participant).length;
  const isWhole = held >= link.terms.share || (held > 0 && !hasLostItems(study, participant));
  setParticipantState(study, participant, isGiven || isWhole ? 'working' : 'left');
}

/** Runs `work` for a rater who came by a join link. For any other it does nothing. */
function asParticipant<Result>(
  study: Study,
  raterId: number,
  work: (participant: Participant, link: JoinLink) => Result,
) {
  const known = currentParticipant(study, raterId);
  const link = known && joinLinkOf(study, known.roundId);
  return link && study.write(() => work(currentParticipant(study, raterId)!, link));
}

/** Notes that a participant is here, and makes up for any absence. `version` is that of the card on their screen. */
export function attend(study: Study, raterId: number, version?: string): void {
  asParticipant(study, raterId, (participant, link) => {
    noteActive(study, participant);
    const { step } = admissionOf(study, raterId);
    if (step === 'not-qualified') return giveBack(study, participant);
    if (step === 'consent') return;
    const onScreen = itemsLeftOnScreen(study, participant).find(
      (itemId) =>
        deal(study, raterId, 'work', { itemId, roundId: link.roundId, position: 0 }, 0).card.version === version,
    );
    if (onScreen !== undefined) restoreItem(study, participant, onScreen);
    if (participant.state === 'left' || participant.state === 'declined') reclaimShares(study);
    takePlace(study, link, participant);
  });
}

/** For a participant with nothing left to do: tops up a share that was short, or else they have finished. True if topped up. */
export function topUpOrFinish(study: Study, raterId: number): boolean | undefined {
  if (currentParticipant(study, raterId)?.state !== 'working' || workOrder(study, raterId).firstOpen !== null)
    return false;
  return asParticipant(study, raterId, (participant, link) => {
    reclaimShares(study);
    if (fillShare(study, link, raterId)) return true;
    giveBack(study, participant, shareOf(study, participant).length > 0 ? 'finished' : 'left');
    return false;
  });
}

export function decline(study: Study, raterId: number): void {
  if (admissionOf(study, raterId).step !== 'consent') return;
  asParticipant(study, raterId, (participant) => giveBack(study, participant, 'declined'));
}

/** Null until they have finished. Either part is what a site pays for. */
export function endingOf(study: Study, raterId: number): { code: string; returnUrl: string | null } | null {
  const participant = currentParticipant(study, raterId);
  if (participant?.state !== 'finished') return null;
  const code = completionCodeOf(study, raterId)!;
  const template = joinLinkOf(study, participant.roundId)?.terms.returnUrl;
  return { code, returnUrl: template ? returnAddress(template, participant.participantId, code) : null };
}
