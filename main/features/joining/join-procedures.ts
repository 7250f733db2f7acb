import { hash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { readAddress } from '../../../shared/people/join-link.ts';
import { enrolmentOf } from '../../store/enrolment.ts';
import {
  enterRound,
  findVisitor,
  type JoinLink,
  listJoinLinks,
  listParticipants,
  type Participant,
  type Visitor,
} from '../../store/participants.ts';
import { insertRater, linkOf } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { procedureOf } from '../procedure.ts';
import { isSameSecret } from '../request-guards.ts';
import { barOn } from '../rounds/shortfalls.ts';
import { takePlace } from './participation.ts';
import { giveBack, hasFreePlace, isPoolEmpty, nextItems, reclaimShares } from './pool.ts';

export interface JoinContext {
  study: Study;
  link: JoinLink;
}

const joinCall = procedureOf<JoinContext>();

const Arrival = z.strictObject({
  /** What follows `?` in the page's address. */
  query: z.string().max(4000),
  /** A secret that the browser keeps, for someone whose address has no id. */
  browser: z.string().min(16).max(100),
});
type Arrival = z.infer<typeof Arrival>;

/** All that someone who has not joined is told. `raterKey` is what a rater's own link holds. */
type Greeting =
  | { state: 'joined'; raterKey: string }
  | { state: 'welcome' | 'preview'; items: number }
  | { state: 'no-id' | 'closed' | 'full' | 'barred' };

export function joinContext(study: Study | undefined, key: string | undefined): JoinContext {
  const link = study && listJoinLinks(study).find((each) => isSameSecret(key, each.key));
  if (!link) throw new UserError('forbidden', 'This link is not valid. Ask the person running the study for another.');
  return { study, link };
}

/** The answer for a visitor who cannot join or need not, or else who they are. */
function recognise(
  { study, link }: JoinContext,
  arrival: Arrival,
): Greeting | { visitor: Visitor; known?: Participant } {
  const address = readAddress(arrival.query, link.terms.site);
  if ('refusal' in address) {
    return address.refusal === 'preview' ? { state: 'preview', items: link.terms.share } : { state: 'no-id' };
  }
  const visitor = { ...address, browser: address.participantId === null ? hash('sha256', arrival.browser) : null };
  const known = findVisitor(study, visitor);
  if (known) {
    const { raterId, roundId } = known;
    const { excluded, linkRevoked } = enrolmentOf(study, raterId);
    if (excluded || linkRevoked) return { state: 'barred' };
    if (roundId === link.roundId) return { state: 'joined', raterKey: linkOf(study, raterId) };
    if (barOn(study, raterId)) return { state: 'barred' };
    const hasBeenHere = listParticipants(study).some(
      (each) => each.raterId === raterId && each.roundId === link.roundId,
    );
    if (hasBeenHere) return { visitor, known };
  }
  if (!link.terms.isOpen || !link.isRoundOpen) return { state: 'closed' };
  reclaimShares(study);
  const hasWork = known ? nextItems(study, link, known.raterId).length > 0 : !isPoolEmpty(study, link.roundId);
  return hasWork && hasFreePlace(study, link) ? { visitor, known } : { state: 'full' };
}

/** A name that says nothing of them, and that no other copy of the study will give to someone else. */
const addParticipant = (study: Study) =>
  insertRater(study, { name: `Participant ${randomBytes(5).toString('hex').toUpperCase()}`, kind: 'human' }).id;

/** Open to anyone who has a round's join link. */
export const joinProcedures = {
  /** Takes no place, so a program that previews links, even by running the page, uses none up. */
  look: joinCall(Arrival, (context, arrival): Greeting => {
    const found = recognise(context, arrival);
    return 'state' in found ? found : { state: 'welcome', items: context.link.terms.share };
  }),

  /** Sent again, or from a second tab, it finds the same person. */
  join: joinCall(Arrival, (context, arrival): Greeting => {
    const { study, link } = context;
    return study.write(() => {
      const found = recognise(context, arrival);
      if ('state' in found) return found;
      const { visitor, known } = found;
      if (known) giveBack(study, known);
      const raterId = known?.raterId ?? addParticipant(study);
      takePlace(study, link, enterRound(study, { raterId, roundId: link.roundId }, visitor));
      return { state: 'joined', raterKey: linkOf(study, raterId) };
    });
  }),
};
