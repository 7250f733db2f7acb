// The packet that a ballot answers, in this study's terms: one of its own, or one from a co-author's copy.
import { isDeepStrictEqual } from 'node:util';
import { blocksShown } from '../../../shared/cards.ts';
import { Refusal, UserError } from '../../../shared/errors.ts';
import type { Card } from '../../../shared/nouns/card.ts';
import { pairLabels, wasSwapped } from '../../../shared/nouns/pair.ts';
import { ownQuestion } from '../../../shared/nouns/question.ts';
import { questionsEverAsked } from '../../../shared/nouns/set.ts';
import { oncePer } from '../../../shared/once.ts';
import { isAttempt, type Stage } from '../../../shared/people/steps.ts';
import { optionsSince } from '../../../shared/respelling.ts';
import { quoted } from '../../../shared/text.ts';
import { roundBegunAt } from '../../store/copied-rounds.ts';
import { textDigestOf } from '../../store/handouts.ts';
import type { CardSource, Issue, PacketHead } from '../../store/packets.ts';
import { getRater } from '../../store/raters.ts';
import { roundOfItem } from '../../store/rounds.ts';
import { QUESTIONNAIRE } from '../../store/screening-answers.ts';
import type { Study } from '../../store/study.ts';
import { type SetTraces, traceGuidelines } from '../../store/traces.ts';
import * as here from '../importing/counterparts.ts';
import type { DraftItem, DraftRater, DraftSet } from '../importing/draft-rows.ts';
import type { StudyDraft } from '../importing/draft.ts';
import type { FilePlan } from '../importing/plan.ts';
import type { Dealt } from '../labelling/deal.ts';
import type { Origin } from './origin.ts';

type ItemSource = Extract<CardSource, { kind: 'item' }>;

export interface ItemCard {
  card: Card;
  source: ItemSource;
  item: DraftItem;
  /** Its text has changed since the rater was sent it. */
  isRewritten: boolean;
  /** The round that a finished answer belongs to, once the import is written. */
  roundIn(study: Study): number | undefined;
}

export interface PacketHere {
  issue: Issue;
  /** Null where a copy issued it. */
  head: PacketHead | null;
  rater: DraftRater;
  /** Refuses a card that this study cannot place. */
  itemCard(card: Card, source: ItemSource): ItemCard;
  /** Null where only a copy has the item. */
  screeningCard(dealt: Dealt, stage: Stage): Dealt | null;
}

/** What the files of one import have planned so far, which the study does not show yet. */
export const plannedIn = oncePer((_: StudyDraft) => ({
  marks: new Set<string>(),
  /** By packet, from copies. */
  origins: new Map<string, string>(),
  /** By the time at which each began. */
  rounds: new Set<string>(),
}));

const itemsById = oncePer(
  (draft: StudyDraft) =>
    new Map(draft.sets.flatMap((set) => [...draft.itemsOf(set).values()]).map((item) => [item.id, item])),
);

/** A pair's texts may have changed places since packing. `swapped` says how the card shows them, as they now stand. */
function followingTexts(draft: StudyDraft, item: DraftItem, source: ItemSource, swapped: boolean): ItemSource {
  const followed = source.pairLabels?.map((shown, at) => {
    const question = questionsEverAsked(item.set.content).find(({ id }) => id === source.questions[at]);
    const labels = question && pairLabels(question, item);
    if (!shown || !labels) return shown;
    const shownNow = optionsSince(shown, draft.respellingsOf(item, question.id));
    const hasMoved = shownNow.includes(labels.second) && wasSwapped(labels, shownNow) !== swapped;
    return hasMoved ? [...shown.slice(0, 2).reverse(), ...shown.slice(2)] : shown;
  });
  return { ...source, pairLabels: followed };
}

export function ownPacket({ draft }: FilePlan, head: PacketHead, issue: Issue): PacketHere {
  return {
    issue,
    head,
    rater: getRater(draft.study, head.raterId),
    itemCard(card, source) {
      const { itemId } = source;
      const item = itemsById(draft).get(itemId)!;
      const isShown = (swapped: boolean) => isDeepStrictEqual(blocksShown(draft.contentOf(item), swapped), card.blocks);
      const roundIn = (study: Study) => roundOfItem(study, itemId, head.raterId);
      const orders = [false, true].filter(isShown);
      const sourceNow = orders.length === 1 ? followingTexts(draft, item, source, orders[0]!) : source;
      return { card, source: sourceNow, item, isRewritten: orders.length === 0, roundIn };
    },
    screeningCard: (dealt) => dealt,
  };
}

const IMPORT_THE_COPY = 'Import that copy’s .jury file, with this ballot or before it.';

/** The named set's item or, as a set may have been renamed in the copy, the one of the same number. */
function findItem({ draft }: FilePlan, set: SetTraces, theirs: Origin['items'][number]): DraftItem {
  const withKey = draft.sets.flatMap((each) =>
    each.content.origin === set.origin ? (draft.itemsOf(each).get(theirs.key) ?? []) : [],
  );
  const isNamed = (item: DraftItem) => item.set === draft.setCalled(set.name);
  const same = withKey.filter((item) => here.isSameItem(draft, item, theirs));
  const found =
    same.find(isNamed) ??
    same.find((item) => item.id === theirs.id || item.set.content.name.startsWith(`${set.name} (`));
  if (found) return found;
  if (withKey.some((item) => isNamed(item) && item.id === theirs.id)) throw here.anotherText(theirs.key);
  throw new Refusal(`the item ${quoted(theirs.key)} is only in the copy that made the packet. ${IMPORT_THE_COPY}`);
}

/** The card with this study's ids for its questions, and its spellings for their options. */
function inOurTerms<Source extends CardSource>(
  plan: FilePlan,
  { card, source }: { card: Card; source: Source },
  item: DraftItem,
  theirs: { set: SetTraces; itemId: number },
) {
  const asked = source.questions.map((id, at) => {
    const traces = theirs.set.questions.find((question) => question.id === id);
    const question = traces && here.questionHere(plan, item.set, traces);
    if (!question) throw here.noSuchQuestion(item.set, { name: id, prompts: [card.questions[at]!.prompt] });
    return { id: question.id, labelOf: here.labelsHere(plan, item, question, traces, theirs.itemId) };
  });
  const questions = card.questions.map((shown, at) => ({ ...shown, options: shown.options.map(asked[at]!.labelOf) }));
  const digest = theirs.set.guidelines[(card.guidelines ?? 0) - 1];
  const version = traceGuidelines(plan.draft.study, item.set.id).findLastIndex((each) => each === digest) + 1;
  return {
    card: { ...card, questions, guidelines: version || undefined },
    source: { ...source, questions: asked.map(({ id }) => id) },
  };
}

function roundFinder(plan: FilePlan, round: Origin['rounds'][number] | undefined): ItemCard['roundIn'] {
  if (!round) return () => undefined;
  const { draft } = plan;
  if (roundBegunAt(draft.study, round.createdAt) === undefined && !plannedIn(draft).rounds.has(round.createdAt)) {
    if (!round.isPlain) {
      throw new Refusal(
        `it is from a pilot, or a round that stops early, which only the copy that made the packet has. ${IMPORT_THE_COPY}`,
      );
    }
    plan.warnOnce(
      'its round is only in the copy that made the packet, so these answers have no sampling weights until you import that copy’s .jury file',
    );
  }
  return (study) => roundBegunAt(study, round.createdAt);
}

export function copysPacket(plan: FilePlan, origin: Origin): PacketHere {
  const { draft } = plan;
  const rater = here.raterHere(plan, origin.rater, new Set());
  if (!rater) throw new UserError('bad-input', `${plan.name} cannot be merged, since its rater was erased. Delete it.`);
  here.keepRaterOfCopy(plan, rater, origin.rater);
  if (origin.hadGames)
    plan.warn('the packet also held games. To keep those, import this ballot into the copy that made it');
  const items = new Map(origin.items.map((item) => [item.id, item]));
  const setOf = ({ setId }: { setId: number }) => origin.sets.find(({ id }) => id === setId)!;

  function screeningItem(screeningId: number) {
    const theirs = origin.screening.find(({ id }) => id === screeningId)!;
    const sets: DraftSet[] = [draft.setCalled(setOf(theirs).name) ?? [], draft.sets].flat();
    const found = sets.flatMap((set) => {
      const item = here.screeningItemHere(draft, set, theirs);
      return item ? [{ item: { ...item, set, facets: {} }, theirSet: setOf(theirs) }] : [];
    });
    return found[0];
  }
  const hasAll = (stage: Stage) =>
    (origin.issue.sources[stage] ?? []).every((source) => source.kind === 'item' || screeningItem(source.screeningId));

  const steps = origin.issue.packet.steps.flatMap((due): (typeof due)[] => {
    if (due.step !== 'consent') return isAttempt(due.step) && !hasAll(due.step) ? [] : [due];
    const version = here.consentVersionHere(plan, due.text, rater);
    return version === undefined ? [] : [{ ...due, version }];
  });
  return {
    issue: { ...origin.issue, packet: { ...origin.issue.packet, steps } },
    head: null,
    rater,
    itemCard(card, source) {
      const { itemId } = source;
      const theirs = items.get(itemId)!;
      const item = findItem(plan, setOf(theirs), theirs);
      return {
        ...inOurTerms(plan, { card, source }, item, { set: setOf(theirs), itemId }),
        item,
        isRewritten: textDigestOf(draft.contentOf(item).blocks) !== theirs.texts[0],
        roundIn: roundFinder(
          plan,
          origin.rounds.find(({ id }) => id === theirs.roundId),
        ),
      };
    },
    screeningCard({ card, source }, stage) {
      if (source.kind === 'item' || source.screeningId === QUESTIONNAIRE) return { card, source };
      const match = screeningItem(source.screeningId);
      if (!match || (isAttempt(stage) && !hasAll(stage))) return null;
      // Corrections to one item's options are kept by its id, which a screening item does not share.
      const ours = inOurTerms(plan, { card, source }, { ...match.item, id: 0 }, { set: match.theirSet, itemId: 0 });
      const gold = ours.source.questions.map((id) => ownQuestion(match.item, id).gold);
      return { ...ours, source: { ...ours.source, screeningId: match.item.id, gold } };
    },
  };
}
