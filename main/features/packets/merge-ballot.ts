import { isComplete } from '../../../shared/cards.ts';
import { Refusal, UserError } from '../../../shared/errors.ts';
import type { AddedKind, RowResult } from '../../../shared/import-settings.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { oncePer } from '../../../shared/once.ts';
import { cardKey, compareMarks, idOfMark, type Mark, type MarkOf } from '../../../shared/packet.ts';
import { languageShown } from '../../../shared/people/language.ts';
import { type Attempt, gradeOf, isAttempt, type Stage } from '../../../shared/people/steps.ts';
import { quoted } from '../../../shared/text.ts';
import type { Document } from '../../files/document.ts';
import { historyOf, insertAnswer } from '../../store/answers.ts';
import { remarkedAt } from '../../store/assignments.ts';
import { enrolmentOf } from '../../store/enrolment.ts';
import { insertBallot, isBallotMerged, type Issue, type PacketHead } from '../../store/packets.ts';
import { getRater } from '../../store/raters.ts';
import { insertScreeningAnswer, remarksOnScreeningItem, screeningHistory } from '../../store/screening-answers.ts';
import { markCheck } from '../../store/screening-items.ts';
import { consentsOf, saveConsent, saveStep, stepsFinishedBy } from '../../store/steps.ts';
import type { Study } from '../../store/study.ts';
import type { StudyDraft } from '../importing/draft.ts';
import type { FilePlan } from '../importing/plan.ts';
import type { Dealt } from '../labelling/deal.ts';
import { answerRows, saveRemarkOn, screeningRow } from '../labelling/rows.ts';
import { fitToQuestion, itemNow, settleAssignment, warnIfRewritten } from './merge-answers.ts';
import { planAttempt } from './merge-attempts.ts';
import { PACKET_WORK } from './packet-work.ts';
import { readBallot } from './read-ballot.ts';

interface Merge {
  plan: FilePlan;
  rater: Rater;
  issue: Issue;
  /** The answer that counts on each card, of those in this ballot. */
  latest: Map<string, MarkOf<'answer'>>;
  /** What earlier ballots of this import will add, which the study does not show yet. */
  planned: Set<string>;
  /** The attempt that each qualification in the packet counts as, if any. */
  attempts: Map<Stage, Attempt | null>;
}

const plannedBy = oncePer((_: StudyDraft) => new Set<string>());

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

function planAnswer(merge: Merge, mark: MarkOf<'answer'>, fileRow: number): Exclude<RowResult, 'refused'> {
  const { plan, rater, latest, planned } = merge;
  const { card, source } = cardOf(merge, mark);
  if (mark.responses.length !== card.questions.length) throw new Refusal('it does not fit the item’s questions.');
  const given = givenBy(merge, mark);
  const isLatest = latest.get(cardKey(mark)) === mark;
  const isStored = (history: readonly Pick<Mark, 'device' | 'sequence'>[]) =>
    history.some((row) => compareMarks(row, mark) === 0);
  if (planned.has(given.id)) return 'skipped';

  if (source.kind === 'screening') {
    const stage = isAttempt(mark.stage) ? merge.attempts.get(mark.stage) : mark.stage;
    const row = screeningRow(card, source, given, stage ?? mark.stage);
    if (isStored(screeningHistory(plan.draft.study, row))) return 'skipped';
    if (!stage) return plan.skip('in a qualification that is already graded');
    if (isLatest) plan.tally.added.screeningAnswers++;
    plan.onPublish((study, fileId) => {
      insertScreeningAnswer(study, row, fileId);
      markCheck(
        study,
        rater.id,
        row.screeningId,
        isComplete(card.questions, screeningHistory(study, row).at(-1)!.outcomes),
      );
    });
  } else {
    const unmerged = answerRows(card, source, given, 'packet').flatMap((row, index) => {
      const history = historyOf(plan.draft.study, row);
      for (const stored of history) if (isStored([stored])) plan.repeat('answer', stored.id, fileRow);
      const fitted = isStored(history)
        ? null
        : fitToQuestion(plan, row, itemNow(plan.draft, row.itemId), card.questions[index]!);
      return fitted
        ? [{ row: fitted, counts: isLatest && history.every((other) => compareMarks(other, mark) < 0) }]
        : [];
    });
    if (unmerged.length === 0) return 'skipped';
    for (const { row, counts } of unmerged) {
      plan.queue(counts && row.state !== 'cleared' ? 'answers' : null, (study, fileId) =>
        insertAnswer(study, row, { fileId, row: fileRow }),
      );
    }
    const item = itemNow(plan.draft, source.itemId);
    warnIfRewritten(plan, item, card);
    plan.onPublish((study) => settleAssignment(study, rater.id, item));
    planned.add(given.id);
    return unmerged.some(({ counts }) => counts) ? 'kept' : 'superseded';
  }
  planned.add(given.id);
  return isLatest ? 'kept' : 'superseded';
}

function planRemark(merge: Merge, mark: MarkOf<'remark'>): void {
  const { plan, rater } = merge;
  const { source } = cardOf(merge, mark);
  function isNewTo(study: Study): boolean {
    const before =
      source.kind === 'item'
        ? remarkedAt(study, rater.id, source.itemId)
        : remarksOnScreeningItem(study, source.screeningId).find(({ raterId }) => raterId === rater.id)?.at;
    return mark.at > (before ?? '');
  }
  if (isNewTo(plan.draft.study)) countOnce(merge, 'notes', `${merge.issue.packet.id}/${cardKey(mark)}`);
  plan.onPublish((study) => {
    if (isNewTo(study)) saveRemarkOn(study, rater.id, source, mark, mark.at);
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
    const { card, source } = cardOf(merge, { stage, position });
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
    if (!isRecorded) countOnce(merge, 'consents', `${rater.id}/${due.version}`);
    const consent = { version: due.version, language: languageShown(due.text, language), at };
    plan.onPublish((study, fileId) => saveConsent(study, rater.id, consent, fileId));
  } else if (due && !isAttempt(step)) {
    if (isRepeat && stepsFinishedBy(plan.draft.study, rater.id).some((each) => each.step === step)) return;
    plan.onPublish((study, fileId) => saveStep(study, rater.id, { step, at, grade: null }, fileId));
  }
}

const describePacket = ({ number }: PacketHead) => (number === 1 ? 'first packet' : `top-up ${number - 1}`);

/** Adds what the study lacks of a ballot. Nothing is ever replaced, so ballots can come twice, and in any order. */
export function planBallot(document: Document, plan: FilePlan): void {
  const { draft } = plan;
  const { ballot, head, issue } = readBallot(draft.study, document);
  const rater = getRater(draft.study, head.raterId);
  const marks = ballot.marks.toSorted(compareMarks);
  const answers = marks.filter((mark) => mark.kind === 'answer');
  const merge = {
    plan,
    rater,
    issue,
    latest: new Map(answers.map((mark) => [cardKey(mark), mark])),
    planned: plannedBy(draft),
    attempts: new Map<Stage, Attempt | null>(),
  };

  plan.repeat('ballot', head.id);
  // Its file's name does not say, since the study keeps that name after an erasure.
  plan.warn(`this is the ballot of ${quoted(rater.name)}, from their ${describePacket(head)}`);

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
    const isRepeat = isBallotMerged(draft.study, head.id, ballot.seal);
    for (const mark of marks) if (mark.kind === 'step') planStep(merge, mark, isRepeat);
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
  plan.onPublish((study, fileId) => insertBallot(study, head, ballot.seal, fileId));
  if (enrolmentOf(draft.study, rater.id).excluded)
    plan.warn(`${quoted(rater.name)} is excluded, so these answers are kept but do not count`);
  else if (head.recalled && plan.tally.kept > 0)
    plan.warn(
      'this packet’s unfinished items had been taken back, so some may now get more answers than were asked for',
    );
}
