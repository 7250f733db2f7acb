// Dealing. In a round that stops early, each item has its raters in an order, and a turn is dealt only while its vote is needed.
import type { MajorityRule, Votes } from '../../../shared/analysis/majority.ts';
import { isComplete } from '../../../shared/cards.ts';
import { splitLabels } from '../../../shared/nouns/answer.ts';
import { ownQuestion, type Question } from '../../../shared/nouns/question.ts';
import { seededRandom, shuffled } from '../../../shared/random.ts';
import { areNear, votesToSettle } from '../../../shared/analysis/stop-early.ts';
import { sumOf } from '../../../shared/sums.ts';
import { appendAssignments, hasAnswered, hasBegun, removeAssignment } from '../../store/assignments.ts';
import { getItem } from '../../store/items.ts';
import { requestOfRound } from '../../store/rounds.ts';
import { getSet } from '../../store/sets.ts';
import { majorityRule } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import {
  answersToSettle,
  type CastAnswer,
  insertTurns,
  listStoppingItems,
  saveNeeds,
  setFirstTurn,
  type StoppingItem,
  type Turn,
  turnsOn,
} from '../../store/turns.ts';
import { closeGaps, mixIntoWork } from './work-order.ts';

/** Each majority that results take of a question: of the label or, for a multiple choice, also of each option. */
function talliesOf(question: Question, answers: readonly CastAnswer[], { nearScoresAgree }: StoppingItem): Votes[] {
  const { id, kind } = question;
  const own = answers.filter((answer) => answer.question === id);
  const values = own.flatMap(({ state, value }) => (state === 'answered' && value !== null ? [value] : []));
  const abstained = own.filter(({ state }) => state === 'abstained').length;
  const tally = (labelOf: (value: string) => unknown): Votes => ({
    options: Array.from(Map.groupBy(values, labelOf).values(), ({ length }) => length),
    abstained,
    total: values.length + abstained,
  });
  if (nearScoresAgree && areNear(question, values)) return [tally(() => 'near')];
  const options = kind === 'multiple' ? [...new Set(values.flatMap(splitLabels))] : [];
  return [tally((value) => value), ...options.map((option) => tally((value) => splitLabels(value).includes(option)))];
}

/** Writing that will be marked has a majority too, but not until then. Other writing has none, and holds nothing up. */
function awaitsMarking(study: Study, itemId: number, questions: readonly Question[]): boolean {
  const written = questions.filter(({ kind }) => kind === 'text');
  if (written.length === 0) return false;
  const item = getItem(study, itemId);
  return written.length === questions.length || written.some(({ id }) => ownQuestion(item, id).gold !== null);
}

/**
 * A first turn that its rater left unanswered passes to the next rater. One that was answered never does, even if its
 * rater is excluded: later votes exist only where the first ones differed, and must not stand in for them.
 */
function fillFirstTurns(study: Study, item: StoppingItem, turns: readonly Turn[], candidates: readonly Turn[]): number {
  const mark = (turn: Turn, isFirst: boolean) => {
    turn.isFirst = isFirst ? 1 : 0;
    setFirstTurn(study, item.itemId, turn.raterId, isFirst);
  };
  const left = turns.filter((turn) => turn.isFirst && turn.isGone && !hasAnswered(study, turn.raterId, item.itemId));
  const unheld = item.firstUnheld + left.length;
  const heirs = candidates.filter(({ isFirst }) => !isFirst).slice(0, unheld);
  for (const turn of left) mark(turn, false);
  for (const turn of heirs) mark(turn, true);
  return unheld - heirs.length;
}

/** The turns on an item that are still to be answered, each with whether it should be in its rater's work. */
function reviewItem(study: Study, item: StoppingItem, questions: readonly Question[], rule: MajorityRule) {
  const turns = turnsOn(study, item);
  const panel = answersToSettle(study, item).filter(({ kind }) => kind === (turns[0]?.kind ?? 'human'));
  const byRater = Map.groupBy(panel, ({ raterId }) => raterId);
  const answersOf = ({ raterId }: Turn) => byRater.get(raterId) ?? [];
  const hasFinished = (turn: Turn) =>
    isComplete(
      questions,
      questions.map(({ id }) => answersOf(turn).find(({ question }) => question === id)),
    );
  const toCome = turns.filter((turn) => !turn.isGone && !hasFinished(turn));
  const voted = turns.filter((turn) => hasFinished(turn) && answersOf(turn).some(({ state }) => state !== 'skipped'));
  const firstUnheld = fillFirstTurns(study, item, turns, [...toCome, ...voted]);

  // A vote that was skipped or lost may yet be made up, so it counts as one that remains.
  const remaining = Math.max(item.planned - voted.length, toCome.length);
  const cast = panel.filter(({ raterId }) => !toCome.some((turn) => turn.raterId === raterId));
  const tallies = questions.flatMap((question) => (question.kind === 'text' ? [] : talliesOf(question, cast, item)));
  const needed = Math.max(
    Math.min(remaining, firstUnheld + sumOf(toCome, ({ isFirst }) => isFirst)),
    awaitsMarking(study, item.itemId, questions) ? remaining : 0,
    ...tallies.map((votes) => votesToSettle(votes, remaining, rule)),
  );
  if (needed !== item.needed || firstUnheld !== item.firstUnheld) saveNeeds(study, { ...item, needed, firstUnheld });
  return toCome
    .toSorted((a, b) => b.isFirst - a.isFirst || b.isDealt - a.isDealt)
    .map((turn, place) => ({ ...item, ...turn, isWanted: place < needed }));
}

/**
 * Deals the turns whose votes are needed, on these items or on all, and takes back those that are not and that nobody has
 * begun. Call it, in the same write, after anything that changes the votes on an item or how they are counted.
 */
export function dealTurns(study: Study, itemIds?: readonly number[]): void {
  const items = listStoppingItems(study, itemIds);
  if (items.length === 0) return;
  const rule = majorityRule.read(study);
  const sets = new Map([...new Set(items.map(({ setId }) => setId))].map((id) => [id, getSet(study, id)]));
  const turns = items.flatMap((item) => reviewItem(study, item, sets.get(item.setId)!.questions, rule));
  for (const [raterId, own] of Map.groupBy(turns, (turn) => turn.raterId)) {
    const spared = own.filter((turn) => turn.isDealt && !turn.isWanted && !hasBegun(study, raterId, turn.itemId));
    for (const { itemId } of spared) removeAssignment(study, raterId, itemId);
    if (spared.length > 0) closeGaps(study, raterId);
    const due = own.filter((turn) => !turn.isDealt && turn.isWanted);
    for (const [roundId, ofRound] of Map.groupBy(due, (turn) => turn.roundId)) {
      const random = seededRandom(ofRound[0]!.seed, 'mix', raterId, ofRound[0]!.itemId);
      const { first = [], later = [] } = Object.groupBy(shuffled(ofRound, random), (turn) =>
        turn.isFirst ? 'first' : 'later',
      );
      const firstIds = first.map(({ itemId }) => itemId);
      appendAssignments(study, raterId, roundId, firstIds);
      mixIntoWork(study, raterId, later, random);
    }
  }
}

type ItemsByRater = ReadonlyMap<number, readonly { id: number }[]>;

export function assignAtOnce(study: Study, roundId: number, work: ItemsByRater): void {
  for (const [raterId, items] of work) {
    const itemIds = items.map(({ id }) => id);
    appendAssignments(study, raterId, roundId, itemIds);
  }
}

/**
 * Gives each rater their items of a round, and returns how many answers that asks for at most. If the round stops early
 * they get turns, in a seeded order on each item, and are dealt only those whose votes are needed.
 */
export function addWork(study: Study, roundId: number, work: ItemsByRater): number {
  const { stopEarly, seed } = requestOfRound(study, roundId);
  const given = [...work].flatMap(([raterId, items]) => items.map(({ id }) => ({ raterId, itemId: id })));
  if (stopEarly) {
    const random = seededRandom(seed, 'turns');
    const byItem = Map.groupBy(given, ({ itemId }) => itemId);
    for (const [itemId, own] of byItem) {
      const raterIds = own.map(({ raterId }) => raterId);
      insertTurns(study, roundId, itemId, shuffled(raterIds, random));
    }
    dealTurns(study, [...byItem.keys()]);
  } else {
    assignAtOnce(study, roundId, work);
  }
  return given.length;
}

/** An item that one rule had settled may need more votes under another. */
export function saveMajorityRule(study: Study, rule: MajorityRule): void {
  study.write(() => {
    majorityRule.write(study, rule);
    dealTurns(study);
  });
}
