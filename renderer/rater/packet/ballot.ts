import { movesOnAtOnce } from '../../../shared/cards.ts';
import { Ballot, BALLOT_FORMAT, cardKey, type Mark, type Packet, sealedText } from '../../../shared/packet.ts';
import { bytesOf } from './vault.ts';

async function sealOf({ keys }: Packet, ballot: Pick<Ballot, 'study' | 'packet' | 'marks'>): Promise<string> {
  const key = await crypto.subtle.importKey('raw', bytesOf(keys.seal), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const seal = await crypto.subtle.sign('HMAC', key, new TextEncoder().encode(sealedText(ballot)));
  return Array.from(new Uint8Array(seal), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Notes and cards of several parts are saved at every key. A ballot keeps changes of mind, and leaves out those drafts. */
function withoutDrafts({ decks }: Packet, marks: readonly Mark[]): Mark[] {
  return marks.filter((mark, index) => {
    const next = marks[index + 1];
    if (
      (mark.kind !== 'answer' && mark.kind !== 'remark') ||
      next?.kind !== mark.kind ||
      cardKey(next) !== cardKey(mark)
    )
      return true;
    const card = decks.find(({ stage }) => stage === mark.stage)?.cards[mark.position];
    return mark.kind === 'answer' && card !== undefined && movesOnAtOnce(card);
  });
}

export async function writeBallot(packet: Packet, marks: readonly Mark[]): Promise<Ballot> {
  const content = { study: packet.study, packet: packet.id, marks: withoutDrafts(packet, marks) };
  return {
    juryroom: 'ballot',
    format: BALLOT_FORMAT,
    ...content,
    seal: await sealOf(packet, content),
    origin: packet.origin,
  };
}

export async function readBallot(packet: Packet, file: Blob): Promise<Mark[] | 'damaged' | 'foreign'> {
  const ballot = await file
    .text()
    .then((text) => Ballot.parse(JSON.parse(text)))
    .catch(() => null);
  if (!ballot) return 'damaged';
  if (ballot.packet !== packet.id) return 'foreign';
  return ballot.seal === (await sealOf(packet, ballot)) ? ballot.marks : 'damaged';
}
