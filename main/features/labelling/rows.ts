import { storedResponseOf } from '../../../shared/cards.ts';
import type { AnswerRow } from '../../../shared/nouns/answer.ts';
import type { Card, CardQuestion, Submission } from '../../../shared/nouns/card.ts';
import type { Stage } from '../../../shared/people/steps.ts';
import { saveRemark, type RemarkText } from '../../store/assignments.ts';
import type { CardSource } from '../../store/packets.ts';
import { saveScreeningRemark, type ScreeningAnswer } from '../../store/screening-answers.ts';
import type { Study } from '../../store/study.ts';

type SourceOf<Kind> = Extract<CardSource, { kind: Kind }>;

/** A card's responses, however they came. */
export interface Given extends Pick<Submission, 'id' | 'device' | 'sequence' | 'responses' | 'activeMs'> {
  raterId: number;
  at: string;
}

/** A card's questions, with the labels that are stored in place of a pair's neutral words. */
const inStoredTerms = ({ questions }: Card, { pairLabels }: CardSource): CardQuestion[] =>
  questions.map((shown, index) => ({ ...shown, options: pairLabels?.[index] ?? shown.options }));

/** A row of the answer log for each of the card's questions. */
export function answerRows(card: Card, source: SourceOf<'item'>, given: Given, via: AnswerRow['source']): AnswerRow[] {
  return inStoredTerms(card, source).map((shown, index) => ({
    ...storedResponseOf(shown, given.responses[index]!),
    uid: `${given.raterId}/${given.id}/${index}`,
    raterId: given.raterId,
    itemId: source.itemId,
    question: source.questions[index]!,
    sample: 0,
    device: given.device,
    sequence: given.sequence,
    optionOrder: shown.kind === 'single' || shown.kind === 'multiple' ? shown.options : null,
    position: card.position,
    activeMs: given.activeMs,
    toldCredit: card.toldCredit,
    abstainOffered: shown.allowAbstain,
    guidelines: card.guidelines,
    raw: null,
    source: via,
    createdAt: given.at,
  }));
}

/** Right if each answer that has a key is right; "can't tell" and a skip are wrong. A key that was not on offer is none. */
export function screeningRow(card: Card, source: SourceOf<'screening'>, given: Given, stage: Stage): ScreeningAnswer {
  const { raterId, device, sequence, activeMs } = given;
  const { screeningId, gold } = source;
  const questions = inStoredTerms(card, source);
  const outcomes = questions.map((shown, index) => ({
    question: source.questions[index]!,
    ...storedResponseOf(shown, given.responses[index]!),
  }));
  const marks = [gold].flat().flatMap((key, at) => {
    const isGraded = key !== null && questions[at]?.options.includes(key) && outcomes[at]?.state !== 'cleared';
    return isGraded ? [outcomes[at]?.value === key] : [];
  });
  const correct = marks.length > 0 ? marks.every(Boolean) : null;
  return { raterId, stage, screeningId, device, sequence, activeMs, outcomes, correct };
}

export function saveRemarkOn(study: Study, raterId: number, source: CardSource, remark: RemarkText, at: string): void {
  if (source.kind === 'item') saveRemark(study, raterId, source.itemId, remark, at);
  else saveScreeningRemark(study, raterId, source.screeningId, remark, at);
}
