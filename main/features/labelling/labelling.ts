import { isComplete } from '../../../shared/cards.ts';
import { UserError } from '../../../shared/errors.ts';
import type { Remark, Standing, Submission } from '../../../shared/nouns/card.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { Stage } from '../../../shared/people/steps.ts';
import { seededRandom, shuffled } from '../../../shared/random.ts';
import { answersByRaterOnItem, insertAnswer, lastSequenceOf } from '../../store/answers.ts';
import { appendAssignments, listSparedItems, markAssignment } from '../../store/assignments.ts';
import {
  insertScreeningAnswer,
  lastScreeningSequence,
  QUESTIONNAIRE,
  screeningHistory,
} from '../../store/screening-answers.ts';
import { markCheck, screeningIds } from '../../store/screening-items.ts';
import type { Study } from '../../store/study.ts';
import { mayBeAsked } from '../../store/turns.ts';
import { hasReachedReference } from '../../store/written-answers.ts';
import type { RaterContext } from '../procedure.ts';
import { deal, type Dealt, noteCardSeen } from './deal.ts';
import { answerRows, saveRemarkOn, screeningRow } from './rows.ts';
import { dealTurns } from './turns.ts';
import { type CardOrder, addCheckItems, workOrder } from './work-order.ts';

function screeningOrder(study: Study, raterId: number, stage: Stage): number[] {
  if (stage === 'questionnaire') return [QUESTIONNAIRE];
  if (stage === 'practice') return screeningIds(study, 'practice');
  return shuffled(screeningIds(study, 'qualification'), seededRandom(stage, raterId));
}

export function orderOf(study: Study, raterId: number, stage: Stage): CardOrder {
  if (stage === 'work') return workOrder(study, raterId);
  const slots = screeningOrder(study, raterId, stage).map((screeningId) => ({ screeningId }));
  const open = slots.flatMap((slot, position) => {
    const { card } = deal(study, raterId, stage, slot, position);
    return isComplete(card.questions, card.responses) ? [] : [position];
  });
  return {
    countDone: () => slots.length - open.length,
    total: slots.length,
    firstOpen: open[0] ?? null,
    at: (position) => slots[position],
  };
}

function dealAt(study: Study, raterId: number, stage: Stage, position: number, order: CardOrder): Dealt {
  const slot = order.at(position);
  if (!slot) throw new UserError('not-found', 'That item is not in your work.');
  return deal(study, raterId, stage, slot, position);
}

/**
 * The card that the rater has on screen. Its position is only where to look first, since a round that is undone or work
 * that is taken back renumbers the rest. A remark from a caller that gives no version goes by position alone.
 * An item that was settled, or whose round ended, while they read it rejoins their work.
 */
function cardSeen(study: Study, raterId: number, stage: Stage, seen: { position: number; version?: string }): Dealt {
  const order = orderOf(study, raterId, stage);
  if (seen.version === undefined) return dealAt(study, raterId, stage, seen.position, order);
  const start = Math.min(seen.position, order.total - 1);
  for (let step = 0; step < order.total; step++) {
    const dealt = dealAt(study, raterId, stage, (start - step + order.total) % order.total, order);
    if (dealt.card.version === seen.version) return dealt;
  }
  const spared = (stage === 'work' ? listSparedItems(study, raterId) : []).find(
    (item) => deal(study, raterId, stage, { ...item, position: 0 }, 0).card.version === seen.version,
  );
  if (spared) {
    appendAssignments(study, raterId, spared.roundId, [spared.itemId]);
    return dealAt(study, raterId, stage, order.total, orderOf(study, raterId, stage));
  }
  const outcome = 'What you last did was not saved.';
  if (seen.position >= order.total) throw new UserError('not-found', `That item is not in your work. ${outcome}`);
  throw new UserError('conflict', `This item was changed while you were reading it, or was withdrawn. ${outcome}`);
}

export const highestSequence = (study: Study, raterId: number): number =>
  Math.max(lastSequenceOf(study, raterId), lastScreeningSequence(study, raterId));

/** The card at `position`, or for null the first that is still open: that is how a rater resumes in place. */
export function standingOf(study: Study, rater: Rater, position: number | null, stage: Stage = 'work'): Standing {
  if (stage === 'work') addCheckItems(study, rater.id);
  return study.snapshot(() => {
    const order = orderOf(study, rater.id, stage);
    const shown = position ?? order.firstOpen;
    return {
      done: order.countDone(),
      total: order.total,
      card: shown === null ? null : dealAt(study, rater.id, stage, shown, order).card,
      ...(shown === null && stage === 'work' && mayBeAsked(study, rater.id) && { mayGetMore: true }),
      lastSequence: highestSequence(study, rater.id),
    };
  });
}

/**
 * Stores a card's responses, and returns the position that it has now. Sending the same submission again, or an older
 * one late, changes nothing that counts.
 */
export function submit({ study, rater, via }: RaterContext, submission: Submission, stage: Stage = 'work'): number {
  return study.write(() => {
    const { card: asNow, source } = cardSeen(study, rater.id, stage, submission);
    const guidelines = asNow.guidelines && Math.min(asNow.guidelines, submission.guidelines ?? Infinity);
    const card = { ...asNow, guidelines };
    noteCardSeen(study, rater.id, { card, source });
    if (submission.responses.length !== card.questions.length) {
      throw new UserError('conflict', 'This item takes one response for each of its questions.');
    }
    const given = { ...submission, raterId: rater.id, at: new Date().toISOString() };
    if (source.kind === 'screening') {
      const row = screeningRow(card, source, given, stage);
      insertScreeningAnswer(study, row);
      markCheck(
        study,
        rater.id,
        source.screeningId,
        isComplete(card.questions, screeningHistory(study, row).at(-1)!.outcomes),
      );
      return card.position;
    }
    const current = () => {
      const stored = answersByRaterOnItem(study, rater.id, source.itemId);
      return source.questions.map((id) => stored.find(({ question }) => question === id));
    };
    const before = current();
    for (const [index, row] of answerRows(card, source, given, via).entries()) {
      const { state, value } = before[index] ?? { state: 'cleared', value: null };
      const isChanged = state !== row.state || value !== row.value;
      if (isChanged && state !== 'cleared' && hasReachedReference(study, rater.id, source.itemId, row.question)) {
        throw new UserError(
          'conflict',
          'This answer can no longer be changed, because a later item shows its reference answer.',
        );
      }
      // With one question even a repeat is kept, or a delayed "4" would win over the "5" before and after it.
      if (card.questions.length === 1 || isChanged) insertAnswer(study, row);
    }
    markAssignment(study, rater.id, source.itemId, isComplete(card.questions, current()));
    dealTurns(study, [source.itemId]);
    return card.position;
  });
}

export function leaveRemark(
  { study, rater }: RaterContext,
  remark: Remark & { version?: string },
  stage: Stage = 'work',
): void {
  const { source } = cardSeen(study, rater.id, stage, remark);
  saveRemarkOn(study, rater.id, source, remark, new Date().toISOString());
}
