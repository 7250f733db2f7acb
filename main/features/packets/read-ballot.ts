import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { Ballot, BALLOT_FORMAT, sealedText } from '../../../shared/packet.ts';
import type { Document } from '../../files/document.ts';
import { type Issue, listPackets, readIssue } from '../../store/packets.ts';
import { originOfCopyPacket } from '../../store/copies.ts';
import type { FilePlan } from '../importing/plan.ts';
import { studyTag } from './issue.ts';
import { openOrigin } from './origin.ts';
import { copysPacket, ownPacket, type PacketHere, plannedIn } from './packet-here.ts';

/** Either sign will do, so that a ballot damaged in one is still refused as a ballot. */
const LooksLikeBallot = z.union([
  z.object({ juryroom: z.literal('ballot') }),
  z.object({ packet: z.string(), seal: z.string() }),
]);
const Newer = z.object({ format: z.int().gt(BALLOT_FORMAT) });

export const isBallot = ({ data }: Document): boolean => LooksLikeBallot.safeParse(data).success;

/** A ballot with the packet that it answers, once it is known to be whole and this study's or a copy's. */
export function readBallot(plan: FilePlan, { name, data }: Document): { ballot: Ballot; packet: PacketHere } {
  const { study } = plan.draft;
  const refusal = (cause: string) => new UserError('bad-input', `${name} ${cause}`);
  const damaged = (how: string) =>
    refusal(`is a damaged ballot: ${how}. Ask the rater to save it again from their packet.`);
  if (Newer.safeParse(data).success) throw refusal('is a ballot from a newer Juryroom. Update Juryroom to merge it.');
  const parsed = Ballot.safeParse(data);
  if (!parsed.success) throw damaged(`${parsed.error.issues[0]?.path.join('.')} is missing or malformed`);
  const ballot = parsed.data;
  const head = listPackets(study).find(({ id }) => id === ballot.packet);
  function checkSeal({ packet }: Issue): void {
    const seal = createHmac('sha256', Buffer.from(packet.keys.seal, 'base64')).update(sealedText(ballot)).digest('hex');
    if (seal !== ballot.seal) throw damaged('it has been changed since it was saved');
  }
  if (head) {
    const issue = readIssue(study, head.id);
    checkSeal(issue);
    return { ballot, packet: ownPacket(plan, head, issue) };
  }
  if (ballot.study !== studyTag(study))
    throw refusal('is a ballot from another study. Import it into the study that its packet came from.');
  const sealed =
    ballot.origin ?? plannedIn(plan.draft).origins.get(ballot.packet) ?? originOfCopyPacket(study, ballot.packet);
  if (sealed === undefined) {
    throw refusal(
      'answers a packet that this study has no record of. If a co-author made the packet, ask for their copy of the study, closed, and import that .jury file with this ballot or before it. Otherwise its rater was erased, or the ballot is damaged.',
    );
  }
  const origin = openOrigin(study, ballot.packet, sealed);
  if (!origin) throw damaged('it has been changed since it was saved');
  checkSeal(origin.issue);
  return { ballot, packet: copysPacket(plan, origin) };
}
