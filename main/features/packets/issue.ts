import { randomBytes } from 'node:crypto';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { Stage } from '../../../shared/people/steps.ts';
import { listAssignments, progressOf } from '../../store/assignments.ts';
import { sha256 } from '../../store/digest.ts';
import { protocol, setChecksAddedTo } from '../../store/enrolment.ts';
import {
  type CardSource,
  insertPacket,
  type Issue,
  itemsOfIssue,
  listPackets,
  readIssue,
} from '../../store/packets.ts';
import { checksPlacedFor, getScreeningItem } from '../../store/screening-items.ts';
import { studyId } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { completionCodeOf, stepsDue } from '../labelling/admission.ts';
import { deal, type Dealt, noteCardSeen, setOf } from '../labelling/deal.ts';
import { highestSequence, orderOf } from '../labelling/labelling.ts';
import { addCheckItems } from '../labelling/work-order.ts';
import { PACKET_WORK, keptBackFor } from './packet-work.ts';
import { sealOrigin } from './origin.ts';

/** The study's own id keys its codes, so it never leaves the study. */
export const studyTag = (study: Study): string => sha256(`packets of ${studyId.read(study)}`).slice(0, 16);

const keyOf = (source: CardSource) =>
  source.kind === 'item' ? `item ${source.itemId}` : `check ${source.screeningId}`;

function dealStage(study: Study, raterId: number, stage: Stage): Dealt[] {
  const order = orderOf(study, raterId, stage);
  return Array.from({ length: order.total }, (_, position) =>
    deal(study, raterId, stage, order.at(position)!, position),
  );
}

/** The rater's unfinished cards that are in no packet of theirs, or have gained a question since. */
function newWork(study: Study, raterId: number, earlier: readonly Issue[], setId: number | undefined): Dealt[] {
  const out = new Map(
    earlier.flatMap(({ sources }) => (sources.work ?? []).map((source) => [keyOf(source), source.questions])),
  );
  const isOut = (source: CardSource) => source.questions.every((id) => out.get(keyOf(source))?.includes(id));
  const isWanted = (work: { setId: number; done: boolean }) => !work.done && work.setId === (setId ?? work.setId);
  const open = new Set([
    ...listAssignments(study, raterId)
      .filter(isWanted)
      .map(({ itemId }) => `item ${itemId}`),
    ...checksPlacedFor(study, raterId)
      .filter(({ screeningId, done }) => isWanted({ ...getScreeningItem(study, screeningId), done }))
      .map(({ screeningId }) => `check ${screeningId}`),
  ]);
  return dealStage(study, raterId, 'work').filter(({ source }) => open.has(keyOf(source)) && !isOut(source));
}

/** A packet's cards are all made at once, and only the first of each set need say that its guidelines are new. */
function announcingOnce(study: Study, raterId: number, work: readonly Dealt[]): Dealt[] {
  const firsts = new Set(
    Array.from(Map.groupBy(work, ({ source }) => setOf(study, source)).values(), ([first]) => first!),
  );
  for (const first of firsts) noteCardSeen(study, raterId, first);
  return work.map((each) => (firsts.has(each) ? each : { ...each, card: { ...each.card, newGuidelines: undefined } }));
}

function makeIssue(study: Study, rater: Rater, earlier: readonly Issue[], setId: number | undefined): Issue | null {
  const work = newWork(study, rater.id, earlier, setId);
  const otherWork = PACKET_WORK.flatMap(({ name, issue }) => {
    const issued = issue(study, rater, keptBackFor(name, earlier));
    return issued ? [{ name, ...issued }] : [];
  });
  // Cards that are out in another packet would be answered twice. Consent is repeated, since either may be opened first.
  const out = new Set<string>(earlier.flatMap(({ packet }) => packet.decks.map(({ stage }) => stage)));
  const steps = stepsDue(study, rater.id).filter(({ step }) => !out.has(step));
  const isOwedAttempt = steps.some(({ step }) => step === 'qualification-2');
  if (work.length + otherWork.length === 0 && !isOwedAttempt) return null;

  const decks = steps.flatMap(({ step }): { stage: Stage; dealt: Dealt[] }[] =>
    step === 'consent' || step === 'instructions' ? [] : [{ stage: step, dealt: dealStage(study, rater.id, step) }],
  );
  decks.push({ stage: 'work', dealt: announcingOnce(study, rater.id, work) });
  return {
    packet: {
      id: randomBytes(12).toString('hex'),
      study: studyTag(study),
      keys: { seal: randomBytes(32).toString('base64'), storage: randomBytes(32).toString('base64') },
      raterName: rater.name,
      lastSequence: highestSequence(study, rater.id),
      steps,
      decks: decks.map(({ stage, dealt }) => ({
        stage,
        cards: dealt.map(({ card }, position) => ({ ...card, position })),
      })),
      enclosures: otherWork.map(({ name, content }) => ({ name, content })),
      completionCode: completionCodeOf(study, rater.id),
    },
    sources: Object.fromEntries(decks.map(({ stage, dealt }) => [stage, dealt.map(({ source }) => source)])),
    firstPosition: work[0]?.card.position ?? 0,
    passMark: protocol.read(study).passMark,
    keptBack: otherWork.map(({ name, keptBack }) => ({ name, content: keptBack })),
  };
}

/**
 * Issues a packet of whatever the rater has to do and has not been sent. With nothing new, it gives their unfinished
 * packets again, unchanged, so that a lost file can be replaced and still resume. Returns the packets' ids.
 */
export function issuePackets(study: Study, rater: Rater, setId?: number): string[] {
  return study.write(() => {
    addCheckItems(study, rater.id);
    // A check added later could no longer join these items.
    setChecksAddedTo(study, rater.id, progressOf(study, rater.id).total);
    const held = listPackets(study).filter(({ raterId, recalled }) => raterId === rater.id && !recalled);
    const earlier = held.map(({ id }) => readIssue(study, id));
    const issue = makeIssue(study, rater, earlier, setId);
    if (issue) {
      issue.packet.origin = sealOrigin(study, rater.id, issue);
      insertPacket(study, rater.id, issue);
      return [issue.packet.id];
    }
    const open = new Set(listAssignments(study, rater.id).flatMap(({ itemId, done }) => (done ? [] : [itemId])));
    const unfinished = earlier.filter(
      (each, index) => held[index]?.returnedAt === null || itemsOfIssue(each).some((id) => open.has(id)),
    );
    return unfinished.map(({ packet }) => packet.id);
  });
}
