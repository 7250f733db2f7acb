import { createHmac } from 'node:crypto';
import { UserError } from '../../../shared/errors.ts';
import { isBlank, type Language, languageShown } from '../../../shared/people/language.ts';
import {
  type Admission,
  type Due,
  type Grade,
  gradeOf,
  hasPassed,
  isAttempt,
  type Stage,
} from '../../../shared/people/steps.ts';
import { protocol } from '../../store/enrolment.ts';
import { currentParticipant } from '../../store/participants.ts';
import { screeningHistory } from '../../store/screening-answers.ts';
import { screeningIds } from '../../store/screening-items.ts';
import { studyId } from '../../store/settings.ts';
import { consentsOf, listConsentTexts, saveConsent, saveStep, stepsFinishedBy } from '../../store/steps.ts';
import type { Study } from '../../store/study.ts';
import { orderOf } from './labelling.ts';

export interface Qualification {
  status: 'none' | 'due' | 'passed' | 'failed';
  /** Of each attempt made. */
  grades: Grade[];
}

export function qualificationOf(study: Study, raterId: number): Qualification {
  const grades = stepsFinishedBy(study, raterId).flatMap(({ grade }) => grade ?? []);
  if (screeningIds(study, 'qualification').length === 0) return { status: 'none', grades };
  return { status: grades.some(hasPassed) ? 'passed' : grades.length < 2 ? 'due' : 'failed', grades };
}

/** What the rater has yet to go through before their work, in order. */
export function stepsDue(study: Study, raterId: number): Due[] {
  const { instructions, questionnaire } = protocol.read(study);
  const [consent] = listConsentTexts(study);
  const {
    status,
    grades: [earlier],
  } = qualificationOf(study, raterId);
  const due: Due[] = [];
  if (consent && !isBlank(consent) && !consentsOf(study, raterId).some(({ version }) => version === consent.version)) {
    due.push({ step: 'consent', version: consent.version, text: { en: consent.en, zh: consent.zh } });
  }
  if (!isBlank(instructions)) due.push({ step: 'instructions', text: instructions });
  if (questionnaire.length > 0) due.push({ step: 'questionnaire' });
  if (screeningIds(study, 'practice').length > 0) due.push({ step: 'practice' });
  if (status === 'due') due.push(earlier ? { step: 'qualification-2', earlier } : { step: 'qualification-1' });
  const finished = new Set(stepsFinishedBy(study, raterId).map(({ step }) => step));
  return due.filter(({ step }) => !finished.has(step));
}

export function admissionOf(study: Study, raterId: number): Admission {
  if (qualificationOf(study, raterId).status === 'failed') return { step: 'not-qualified' };
  return stepsDue(study, raterId)[0] ?? { step: 'work' };
}

/** Nothing of a stage is shown or taken out of turn, whatever the page asks for. */
export function requireStage(study: Study, raterId: number, stage: Stage): void {
  if (study.snapshot(() => admissionOf(study, raterId)).step !== stage) {
    throw new UserError('forbidden', 'This part of the study is not open to you now. Please reload the page.');
  }
}

function gradeAttempt(study: Study, raterId: number, stage: Stage): Grade {
  const marks = screeningIds(study, 'qualification').flatMap(
    (screeningId) => screeningHistory(study, { raterId, stage, screeningId }).at(-1)?.correct ?? [],
  );
  return gradeOf(marks.filter(Boolean).length, marks.length, protocol.read(study).passMark);
}

/** Records the step that is due. Any other is a repeat, or agrees to a text that has since changed, and is passed over. */
export function finishStep(
  study: Study,
  raterId: number,
  given: { step: Due['step']; version?: number; language: Language },
): void {
  study.write(() => {
    const due = admissionOf(study, raterId);
    const at = new Date().toISOString();
    if (due.step !== given.step) return;
    if (due.step === 'consent') {
      const { version, text } = due;
      if (version === given.version)
        saveConsent(study, raterId, { version, language: languageShown(text, given.language), at });
      return;
    }
    const { step } = due;
    if (step !== 'instructions' && orderOf(study, raterId, step).firstOpen !== null) {
      throw new UserError('conflict', 'Some items in this part are still unanswered. Please reload the page.');
    }
    saveStep(study, raterId, { step, at, grade: isAttempt(step) ? gradeAttempt(study, raterId, step) : null });
  });
}

/** Someone who came by a join link has a code for each round, or the first would pass for the next. */
export function completionCodeOf(
  study: Study,
  raterId: number,
  roundId = currentParticipant(study, raterId)?.roundId,
): string | null {
  const { completion } = protocol.read(study);
  if (completion.kind === 'shared') return completion.code;
  // Someone who came by a join link has no other proof of their work.
  if (completion.kind === 'none' && roundId === undefined) return null;
  return createHmac('sha256', studyId.read(study))
    .update(roundId === undefined ? `completion ${raterId}` : `completion ${raterId} ${roundId}`)
    .digest('hex')
    .slice(0, 8)
    .toUpperCase();
}
