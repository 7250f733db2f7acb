import { createHmac } from 'node:crypto';
import { cardFace, isComplete, outcomeOf, responseOf } from '../../shared/cards.ts';
import { UserError } from '../../shared/errors.ts';
import type { Card, Remark, Standing, Submission } from '../../shared/nouns/card.ts';
import type { Rater } from '../../shared/nouns/rater.ts';
import { seededRandom } from '../../shared/random.ts';
import type { RaterContext } from '../procedure.ts';
import { answersByRaterOnItem, insertAnswer, lastSequenceOf } from '../store/answers.ts';
import {
  type Assignment,
  assignmentAt,
  firstOpenAssignment,
  markAssignment,
  progressOf,
  remarksOnItem,
  saveRemark,
} from '../store/assignments.ts';
import { seedOfDraw } from '../store/draws.ts';
import { getItem } from '../store/items.ts';
import { getSet } from '../store/sets.ts';
import { studyId } from '../store/settings.ts';
import type { Study } from '../store/study.ts';

/** An assigned item as this rater meets it. The options come in the same order every time. */
function deal(study: Study, rater: Rater, { itemId, drawId }: Assignment) {
  const item = getItem(study, itemId);
  const set = getSet(study, item.setId);
  const face = cardFace(set, item, seededRandom(seedOfDraw(study, drawId), 'options', rater.id, itemId));
  // Keyed, so that it identifies nothing to the rater.
  const version = createHmac('sha256', studyId.read(study))
    .update(JSON.stringify([rater.id, itemId, face.blocks, face.questions]))
    .digest('base64url')
    .slice(0, 16);
  const answers = answersByRaterOnItem(study, rater.id, itemId);
  const current = set.questions.map(({ id }) => answers.find((answer) => answer.question === id));
  return { set, face, version, current };
}

function cardFor(study: Study, rater: Rater, assignment: Assignment): Card {
  const { face, version, current } = deal(study, rater, assignment);
  const remark = remarksOnItem(study, assignment.itemId).find(({ raterId }) => raterId === rater.id);
  return {
    ...face,
    position: assignment.position,
    version,
    responses: face.questions.map((question, index) => responseOf(question, current[index])),
    activeMs: Math.max(0, ...current.map((answer) => answer?.activeMs ?? 0)),
    note: remark?.note ?? '',
    flagged: remark?.flagged ?? false,
  };
}

function requireAssignment(study: Study, rater: Rater, position: number): Assignment {
  const assignment = assignmentAt(study, rater.id, position);
  if (!assignment) throw new UserError('not-found', 'That item is not in your work.');
  return assignment;
}

/** The card at `position`, or for null the first that is still open: that is how a rater resumes in place. */
export function standingOf(study: Study, rater: Rater, position: number | null): Standing {
  const assignment =
    position === null ? firstOpenAssignment(study, rater.id) : requireAssignment(study, rater, position);
  return {
    ...progressOf(study, rater.id),
    card: assignment ? cardFor(study, rater, assignment) : null,
    lastSequence: lastSequenceOf(study, rater.id),
  };
}

/** Stores a card's responses. Sending the same submission again, or an older one late, changes nothing that counts. */
export function submit({ study, rater, via }: RaterContext, submission: Submission): void {
  study.write(() => {
    const assignment = requireAssignment(study, rater, submission.position);
    const { set, face, version, current } = deal(study, rater, assignment);
    if (submission.version !== version || submission.responses.length !== face.questions.length) {
      throw new UserError('conflict', 'This item was changed while you were reading it. Please look at it again.');
    }
    for (const [index, shown] of face.questions.entries()) {
      const outcome = outcomeOf(shown, submission.responses[index]!);
      const before = current[index] ?? { state: 'cleared', value: null };
      // With one question even a repeat is kept, or a delayed "4" would win over the "5" before and after it.
      if (face.questions.length > 1 && before.state === outcome.state && before.value === outcome.value) continue;
      insertAnswer(study, {
        ...outcome,
        uid: `${rater.id}/${submission.id}/${index}`,
        raterId: rater.id,
        itemId: assignment.itemId,
        question: set.questions[index]!.id,
        sample: 0,
        device: submission.device,
        sequence: submission.sequence,
        optionOrder: shown.kind === 'single' || shown.kind === 'multiple' ? shown.options : null,
        position: assignment.position,
        activeMs: submission.activeMs,
        toldCredit: face.toldCredit,
        abstainOffered: shown.allowAbstain,
        raw: null,
        source: via,
        createdAt: new Date().toISOString(),
      });
    }
    const stored = answersByRaterOnItem(study, rater.id, assignment.itemId);
    const responses = face.questions.map((question, index) =>
      responseOf(
        question,
        stored.find((answer) => answer.question === set.questions[index]?.id),
      ),
    );
    markAssignment(study, rater.id, assignment.itemId, isComplete(face.questions, responses));
  });
}

export function leaveRemark({ study, rater }: RaterContext, remark: Remark): void {
  saveRemark(study, rater.id, requireAssignment(study, rater, remark.position).itemId, remark);
}
