import { isDeepStrictEqual } from 'node:util';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { oncePer } from '../../../shared/once.ts';
import { type Attempt, type Grade, hasPassed } from '../../../shared/people/steps.ts';
import { quoted } from '../../../shared/text.ts';
import { type FinishedStep, saveStep, stepsFinishedBy } from '../../store/steps.ts';
import type { StudyDraft } from '../importing/draft.ts';
import type { FilePlan } from '../importing/plan.ts';

const attemptsByRater = oncePer((_: StudyDraft) => new Map<string, FinishedStep[]>());

/** Those in the study, and those that earlier ballots of this import will add. */
function attemptsOf(draft: StudyDraft, { id, name }: Rater): FinishedStep[] {
  const known = attemptsByRater(draft);
  const attempts = known.get(name) ?? stepsFinishedBy(draft.study, id).filter(({ grade }) => grade);
  known.set(name, attempts);
  return attempts;
}

function describeResult(attempt: Attempt, grade: Grade): string {
  const score = `(${grade.right} of ${grade.total} right; ${grade.needed} needed)`;
  if (hasPassed(grade)) return `passed the qualification at the second attempt ${score}`;
  const next =
    attempt === 'qualification-1' ? 'Their next packet holds the second attempt' : 'That was the second attempt';
  return `did not pass the qualification ${score}. ${next}. Their answers count unless you exclude them`;
}

/**
 * Plans a ballot's qualification, and returns the attempt that its answers belong to, or null if they are left out.
 * A graded attempt is never replaced. It comes again from a packet that was begun afresh, or from a top-up of the first
 * release. Such a repeat is the second attempt if it turns a failure into a pass, and otherwise counts for nothing.
 */
export function planAttempt(
  plan: FilePlan,
  rater: Rater,
  packed: Attempt,
  handedIn: { at: string; grade: Grade } | null,
): Attempt | null {
  const attempts = attemptsOf(plan.draft, rater);
  const isGraded = (attempt: Attempt) => attempts.some(({ step }) => step === attempt);
  if (!handedIn) return isGraded(packed) ? null : packed;
  const { at, grade } = handedIn;
  const same = attempts.find((each) => each.at === at && isDeepStrictEqual(each.grade, grade));
  if (same) return same.step === 'qualification-1' ? same.step : 'qualification-2';

  const step = isGraded(packed) ? 'qualification-2' : packed;
  const hadPassed = attempts.some((each) => hasPassed(each.grade!));
  if (isGraded(packed) && (isGraded(step) || hadPassed || !hasPassed(grade))) {
    plan.warn(`${quoted(rater.name)} took the qualification again. The result that the study already has stands`);
    return null;
  }
  const isNews = !hadPassed && (step === 'qualification-2' || !hasPassed(grade));
  if (isNews) plan.warn(`${quoted(rater.name)} ${describeResult(step, grade)}`);
  attempts.push({ step, at, grade });
  plan.onPublish((study, fileId) => saveStep(study, rater.id, { step, at, grade }, fileId));
  return step;
}
