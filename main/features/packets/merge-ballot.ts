import { isComplete } from '../../../shared/cards.ts';
import { Refusal, UserError } from '../../../shared/errors.ts';
import type { AddedKind, RowResult } from '../../../shared/import-settings.ts';
import { cardKey, compareMarks, idOfMark, type Mark, type MarkOf } from '../../../shared/packet.ts';
import { languageShown } from '../../../shared/people/language.ts';
import { type Attempt, gradeOf, isAttempt, type Stage } from '../../../shared/people/steps.ts';
import { quoted } from '../../../shared/text.ts';
import type { Document } from '../../files/document.ts';
import { historyOf, insertAnswer } from '../../store/answers.ts';
import { remarkedAt } from '../../store/assignments.ts';
import { roundDealtIn } from '../../store/copied-rounds.ts';
import { noteMerged } from '../../store/copies.ts';
import { enrolmentOf } from '../../store/enrolment.ts';
import { insertBallot, isBallotMerged, type CardSource, type PacketHead } from '../../store/packets.ts';
import { insertScreeningAnswer, remarksOnScreeningItem, screeningHistory } from '../../store/screening-answers.ts';
import { markCheck } from '../../store/screening-items.ts';
import { consentsOf, saveConsent, saveStep, stepsFinishedBy } from '../../store/steps.ts';
import type { Study } from '../../store/study.ts';
import type { FilePlan } from '../importing/plan.ts';
import type { Dealt } from '../labelling/deal.ts';
import { answerRows, saveRemarkOn, screeningRow } from '../labelling/rows.ts';
import { fitToQuestion, onceWritten, settleAssignment } from './merge-answers.ts';
import { planAttempt } from './merge-attempts.ts';
import { type ItemCard, type PacketHere, plannedIn } from './packet-here.ts';
import { PACKET_WORK } from './packet-work.ts';
import { readBallot } from './read-ballot.ts';

interface Merge extends PacketHere {
  plan: FilePlan;
  /** The answer that counts on each card, of those in this ballot. */
  latest: Map<string, MarkOf<'answer'>>;
  /** What earlier ballots of this import will add, which the study does not show yet. */
  planned: Set<string>;
  /** The attempt that each qualification in the packet counts as, if any. */
  attempts: Map<Stage, Attempt | null>;
}

function cardOf({ issue }: Merge, { stage, position }: { stage: Stage; position: number }): Dealt {
  const card = issue.packet.decks.find((deck) => deck.stage === stage)?.cards[position];
  const source = issue.sources[stage]?.[position];
  if (!card || !source) throw new Refusal('its packet has no such item. Ask the rater to save the ballot again.');
  return { card: { ...card, position: issue.firstPosition + position }, source };
}

const givenBy = ({ rater, issue }: Merge, mark: MarkOf<'answer'>) => ({
  ...mark,
  id: `${issue.packet.id}/${idOfMark(mark)}`,
  raterId: rater.id,
});

/** Two ballots of one import may hold the same note or consent. */
function countOnce({ plan, planned }: Merge, kind: AddedKind, key: string): void {
  if (!planned.has(`${kind} ${key}`)) plan.tally.added[kind]++;
  planned.add(`${kind} ${key}`);
}

type MarkResult = Exclude<RowResult, 'refused'>;

const isStored = (history: readonly Pick<Mark, 'device' | 'sequence'>[], mark: Mark) =>
  history.some((row) => compareMarks(row, mark) === 0);

function planScreeningAnswer(merge: Merge, mark: MarkOf<'answer'>, dealt: Dealt, isLatest: boolean): MarkResult {
  const { plan, rater } = merge;
  const { card, source } = merge.screeningCard(dealt, mark.stage) ?? {};
  if (!card || source?.kind !== 'screening') return plan.skip('to screening items that only the copy has');
  const stage = isAttempt(mark.stage) ? merge.attempts.get(mark.stage) : mark.stage;
  const planned = screeningRow(card, source, givenBy(merge, mark), stage ?? mark.stage);
  if (isStored(screeningHistory(plan.draft.study, planned), mark)) return 'skipped';
  if (!stage) return plan.skip('in a qualification that is already graded');
  if (isLatest) plan.tally.added.screeningAnswers++;
  plan.onPublish((study, fileId) => {
    const row = { ...planned, raterId: rater.id };
    insertScreeningAnswer(study, row, fileId);
    markCheck(
      study,
      rater.id,
      row.screeningId,
      isComplete(card.questions, screeningHistory(study, row).at(-1)!.outcomes),
    );
  });
  return isLatest ? 'kept' : 'superseded';
}

function planItemAnswer(
  merge: Merge,
  mark: MarkOf<'answer'>,
  placed: ItemCard,
  isLatest: boolean,
  fileRow: number,
): MarkResult {
  const { plan, rater } = merge;
  const { card, source, item } = placed;
  const unmerged = answerRows(card, source, givenBy(merge, mark), 'packet').flatMap((row, index) => {
    const history = historyOf(plan.draft.study, onceWritten(row, rater, item));
    for (const stored of history) if (isStored([stored], mark)) plan.repeat('answer', stored.id, fileRow);
    const fitted = isStored(history, mark) ? null : fitToQuestion(plan, row, rater, item, card.questions[index]!);
    return fitted ? [{ row: fitted, counts: isLatest && history.every((other) => compareMarks(other, mark) < 0) }] : [];
  });
  if (unmerged.length === 0) return 'skipped';
  for (const { row, counts } of unmerged) {
    plan.queue(counts && row.state !== 'cleared' ? 'answers' : null, (study, fileId) =>
      insertAnswer(study, onceWritten(row, rater, item), { fileId, row: fileRow }),
    );
  }
  // Until a ballot comes, the study takes a packed item for unanswered, and lets its text be replaced.
  if (placed.isRewritten) {
    plan.warnOnce(
      `the item ${quoted(plan.draft.contentOf(item).key)} has been rewritten since packing. The answer is kept, and is to its earlier text`,
    );
  }
  plan.onPublish((study, fileId) => {
    const isNewWork = merge.head === null && roundDealtIn(study, item.id, rater.id) === undefined;
    if (settleAssignment(study, rater.id, item, placed.roundIn(study)) && isNewWork)
      noteMerged(study, fileId, { kind: 'dealt', itemId: item.id, raterId: rater.id });
  });
  return unmerged.some(({ counts }) => counts) ? 'kept' : 'superseded';
}

function planAnswer(merge: Merge, mark: MarkOf<'answer'>, fileRow: number): MarkResult {
  const { card, source } = cardOf(merge, mark);
  if (mark.responses.length !== card.questions.length) throw new Refusal('it does not fit the item’s questions.');
  const { id } = givenBy(merge, mark);
  if (merge.planned.has(id)) return 'skipped';
  const isLatest = merge.latest.get(cardKey(mark)) === mark;
  const outcome =
    source.kind === 'item'
      ? planItemAnswer(merge, mark, merge.itemCard(card, source), isLatest, fileRow)
      : planScreeningAnswer(merge, mark, { card, source }, isLatest);
  if (outcome !== 'skipped') merge.planned.add(id);
  return outcome;
}

/** Returns what a note is on, once the import is written. Null if this study does not have that. */
function remarkedOn(merge: Merge, mark: MarkOf<'remark'>): (() => CardSource) | null {
  const { card, source } = cardOf(merge, mark);
  try {
    if (source.kind === 'item') {
      const { item } = merge.itemCard(card, source);
      return () => ({ ...source, itemId: item.id });
    }
    const placed = merge.screeningCard({ card, source }, mark.stage);
    return placed && (() => placed.source);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function planRemark(merge: Merge, mark: MarkOf<'remark'>): void {
  const { plan, rater } = merge;
  const sourceNow = remarkedOn(merge, mark);
  if (!sourceNow) return;
  const lastRemarked = (study: Study, source: CardSource) =>
    source.kind === 'item'
      ? remarkedAt(study, rater.id, source.itemId)
      : remarksOnScreeningItem(study, source.screeningId).find(({ raterId }) => raterId === rater.id)?.at;
  if (mark.at <= (lastRemarked(plan.draft.study, sourceNow()) ?? '')) return;
  countOnce(merge, 'notes', `${merge.issue.packet.id}/${cardKey(mark)}`);
  plan.onPublish((study) => {
    if (mark.at > (lastRemarked(study, sourceNow()) ?? '')) saveRemarkOn(study, rater.id, sourceNow(), mark, mark.at);
  });
}

/** Grades an attempt on the answers that stood when it was handed in. Null if it was not. */
function gradeAttempt(merge: Merge, stage: Attempt, marks: readonly Mark[]) {
  const handIn = marks.findIndex((mark) => mark.kind === 'step' && mark.step === stage);
  if (handIn < 0) return null;
  const answers = marks
    .slice(0, handIn)
    .flatMap((mark) => (mark.kind === 'answer' && mark.stage === stage ? [mark] : []));
  const graded = (merge.issue.sources[stage] ?? []).flatMap((_, position) => {
    const { card, source } = merge.screeningCard(cardOf(merge, { stage, position }), stage)!;
    const mark = answers.findLast((answer) => answer.position === position);
    return mark && source.kind === 'screening'
      ? (screeningRow(card, source, givenBy(merge, mark), stage).correct ?? [])
      : false;
  });
  return { at: marks[handIn]!.at, grade: gradeOf(graded.filter(Boolean).length, graded.length, merge.issue.passMark) };
}

/** A step may be missing though its ballot was merged: undoing the import that first brought it takes it away. */
function planStep(merge: Merge, { step, at, language }: MarkOf<'step'>, isRepeat: boolean): void {
  const { plan, rater, issue } = merge;
  const due = issue.packet.steps.find((each) => each.step === step);
  if (due?.step === 'consent') {
    const isRecorded = consentsOf(plan.draft.study, rater.id).some(({ version }) => version === due.version);
    if (isRecorded && isRepeat) return;
    if (!isRecorded) countOnce(merge, 'consents', `${rater.name}/${due.version}`);
    const consent = { version: due.version, language: languageShown(due.text, language), at };
    plan.onPublish((study, fileId) => saveConsent(study, rater.id, consent, fileId));
  } else if (due && !isAttempt(step)) {
    if (isRepeat && stepsFinishedBy(plan.draft.study, rater.id).some((each) => each.step === step)) return;
    plan.onPublish((study, fileId) => saveStep(study, rater.id, { step, at, grade: null }, fileId));
  }
}

function describePacket(head: PacketHead | null): string {
  if (!head) return 'a packet that another copy of the study made';
  return head.number === 1 ? 'their first packet' : `their top-up ${head.number - 1}`;
}

/** Adds what the study lacks of a ballot. Nothing is ever replaced, so ballots can come twice, and in any order. */
export function planBallot(document: Document, plan: FilePlan): void {
  const { draft } = plan;
  const { ballot, packet } = readBallot(plan, document);
  const { head, issue, rater } = packet;
  const marks = ballot.marks.toSorted(compareMarks);
  const answers = marks.filter((mark) => mark.kind === 'answer');
  const merge = {
    ...packet,
    plan,
    latest: new Map(answers.map((mark) => [cardKey(mark), mark])),
    planned: plannedIn(draft).marks,
    attempts: new Map<Stage, Attempt | null>(),
  };

  if (head) plan.repeat('ballot', head.id);
  // Its file's name does not say, since the study keeps that name after an erasure.
  plan.warn(`this is the ballot of ${quoted(rater.name)}, from ${describePacket(head)}`);

  try {
    for (const { step } of issue.packet.steps) {
      if (isAttempt(step)) merge.attempts.set(step, planAttempt(plan, rater, step, gradeAttempt(merge, step, marks)));
    }
    for (const [index, mark] of answers.entries()) {
      const place = `${mark.stage === 'work' ? '' : `${mark.stage} `}item ${mark.position + 1}`;
      plan.row(place, answers.length, () => planAnswer(merge, mark, index + 1));
    }
    for (const { name, content } of issue.keptBack) {
      const own = marks.flatMap((mark) => (mark.kind === 'enclosure' && mark.name === name ? [mark] : []));
      PACKET_WORK.find((work) => work.name === name)?.merge(plan, rater, content, own);
    }
    const isRepeat = isBallotMerged(draft.study, ballot.packet, ballot.seal);
    for (const mark of marks) if (mark.kind === 'step') planStep(merge, mark, isRepeat || !head);
    if (isRepeat) return;
    const remarks = marks.filter((mark) => mark.kind === 'remark');
    for (const mark of new Map(remarks.map((each) => [cardKey(each), each])).values()) planRemark(merge, mark);
  } catch (error) {
    // Only a ballot that was sealed by something other than its packet gets here.
    if (!(error instanceof Refusal || (error instanceof UserError && error.code === 'bad-input'))) throw error;
    throw new UserError(
      'bad-input',
      `${document.name} is a damaged ballot: it does not fit its packet. Ask the rater to save it again.`,
    );
  }
  if (head) plan.onPublish((study, fileId) => insertBallot(study, head, ballot.seal, fileId));
  if (enrolmentOf(draft.study, rater.id).excluded)
    plan.warn(`${quoted(rater.name)} is excluded, so these answers are kept but do not count`);
  else if (head?.recalled && plan.tally.kept > 0)
    plan.warn(
      'this packet’s unfinished items had been taken back, so some may now get more answers than were asked for',
    );
}
