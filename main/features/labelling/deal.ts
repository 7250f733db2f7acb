import { createHmac } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { asWorded, type CardFace, cardFace, type StoredResponse, responseOf } from '../../../shared/cards.ts';
import type { Card } from '../../../shared/nouns/card.ts';
import { isGradable, ownQuestion } from '../../../shared/nouns/question.ts';
import { isBlank } from '../../../shared/people/language.ts';
import type { Stage } from '../../../shared/people/steps.ts';
import { seededRandom } from '../../../shared/random.ts';
import { answersByRaterOnItem } from '../../store/answers.ts';
import { type Assignment, type RemarkText, remarksOnItem } from '../../store/assignments.ts';
import { guidelinesStanding, listGuidelines, noteGuidelinesSeen } from '../../store/guidelines.ts';
import { seedOfRound } from '../../store/rounds.ts';
import { protocol } from '../../store/enrolment.ts';
import { getItem, setOfItem } from '../../store/items.ts';
import type { CardSource } from '../../store/packets.ts';
import { QUESTIONNAIRE, remarksOnScreeningItem, screeningHistory } from '../../store/screening-answers.ts';
import { getScreeningItem } from '../../store/screening-items.ts';
import { getSet } from '../../store/sets.ts';
import { studyId } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import type { Slot } from './work-order.ts';

/** A card, and what the study alone knows of it. */
export interface Dealt {
  card: Card;
  source: CardSource;
}

interface CardParts {
  source: CardSource;
  face: CardFace;
  key?: Card['key'];
  answers: (StoredResponse & { question: string; activeMs: number | null })[];
  remarks: (RemarkText & { raterId: number })[];
}

function makeItem(study: Study, raterId: number, { itemId, roundId }: Assignment): CardParts {
  const item = getItem(study, itemId);
  const set = getSet(study, item.setId);
  return {
    source: { kind: 'item', itemId, questions: set.questions.map(({ id }) => id) },
    face: cardFace(set, item, seededRandom(seedOfRound(study, roundId), 'options', raterId, itemId)),
    answers: answersByRaterOnItem(study, raterId, itemId),
    remarks: remarksOnItem(study, itemId),
  };
}

function questionnaireFace(study: Study): Pick<CardParts, 'source' | 'face'> {
  const { questionnaire } = protocol.read(study);
  const questions = questionnaire.map(({ prompt, options }) => {
    const kind = options.length > 0 ? ('single' as const) : ('text' as const);
    return { kind, prompt, options, anchors: '', allowAbstain: false, optional: true };
  });
  return {
    source: {
      kind: 'screening',
      screeningId: QUESTIONNAIRE,
      questions: questions.map(({ prompt }) => prompt),
      gold: [],
    },
    face: { instructions: '', toldCredit: null, blocks: [], questions },
  };
}

function screeningFace(
  study: Study,
  raterId: number,
  stage: Stage,
  screeningId: number,
): Pick<CardParts, 'source' | 'face' | 'key'> {
  const item = getScreeningItem(study, screeningId);
  const set = getSet(study, item.setId);
  // An explanation speaks of a pair's texts as its writer saw them.
  const swap = stage === 'practice' && item.explanation !== '' ? false : undefined;
  const face = cardFace(set, item, seededRandom(studyId.read(study), stage, raterId, screeningId), swap);
  const gold = set.questions.map((question) => (isGradable(question) ? ownQuestion(item, question.id).gold : null));
  const places = face.questions.map(({ options }, at) => options.findIndex((option) => option === gold[at]));
  // The released card has room for one place.
  const place = places.find((each) => each >= 0);
  return {
    source: { kind: 'screening', screeningId, questions: set.questions.map(({ id }) => id), gold },
    face,
    key: stage === 'practice' && place !== undefined ? { places, place, explanation: item.explanation } : undefined,
  };
}

function makeScreening(study: Study, raterId: number, stage: Stage, screeningId: number): CardParts {
  const last = screeningHistory(study, { raterId, stage, screeningId }).at(-1);
  const given = last?.outcomes.filter(({ state }) => state !== 'cleared') ?? [];
  return {
    ...(screeningId === QUESTIONNAIRE ? questionnaireFace(study) : screeningFace(study, raterId, stage, screeningId)),
    answers: given.map((outcome) => ({ ...outcome, activeMs: last?.activeMs ?? null })),
    remarks: remarksOnScreeningItem(study, screeningId),
  };
}

export const setOf = (study: Study, source: CardSource): number =>
  source.kind === 'item' ? setOfItem(study, source.itemId) : getScreeningItem(study, source.screeningId).setId;

function guidelinesFor(study: Study, raterId: number, setId: number): Pick<Card, 'guidelines' | 'newGuidelines'> {
  const { version, seen } = guidelinesStanding(study, raterId, setId);
  if (version === null) return {};
  if (seen === null || seen === version) return { guidelines: version };
  const all = listGuidelines(study, setId);
  const [{ ofStudy: before }, { ofStudy }] = [all[seen - 1]!, all.at(-1)!];
  const isNews = !isDeepStrictEqual(before, ofStudy) && !isBlank(ofStudy);
  return { guidelines: version, newGuidelines: isNews ? { ofStudy } : {} };
}

/** Once a rater has answered a card, or been sent it, they are not told again that its guidelines are new. */
export function noteCardSeen(study: Study, raterId: number, { card, source }: Dealt): void {
  if (card.guidelines !== undefined) noteGuidelinesSeen(study, raterId, setOf(study, source), card.guidelines);
}

/** The one place where a card is made, so a check looks as any item does. Its options come in the same order every time. */
export function deal(study: Study, raterId: number, stage: Stage, slot: Slot, position: number): Dealt {
  const { source, face, key, answers, remarks } =
    'itemId' in slot ? makeItem(study, raterId, slot) : makeScreening(study, raterId, stage, slot.screeningId);
  // Keyed, so that it identifies nothing to the rater.
  const version = createHmac('sha256', studyId.read(study))
    .update(JSON.stringify([raterId, 'itemId' in slot ? slot.itemId : -slot.screeningId, face.blocks, face.questions]))
    .digest('base64url')
    .slice(0, 16);
  const current = source.questions.map((id) => answers.find(({ question }) => question === id));
  const remark = remarks.find((each) => each.raterId === raterId);
  const card = {
    ...face,
    questions: face.questions.map(asWorded),
    ...(stage === 'work' && guidelinesFor(study, raterId, setOf(study, source))),
    position,
    version,
    responses: face.questions.map((question, index) => responseOf(question, current[index])),
    activeMs: Math.max(0, ...current.map((answer) => answer?.activeMs ?? 0)),
    note: remark?.note ?? '',
    flagged: remark?.flagged ?? false,
    ...(key && { key }),
  };
  const pairLabels = face.questions.map(({ pair, options }) => (pair ? options : null));
  return { card, source: pairLabels.some(Boolean) ? { ...source, pairLabels } : source };
}
