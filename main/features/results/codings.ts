import { combinationsOf } from '../../../shared/analysis/combinations.ts';
import {
  ABSTAINED,
  JUDGED_CORRECT,
  JUDGED_WRONG,
  type LabelledItem,
  type LabelTable,
  OMITTED,
  UNPARSED,
} from '../../../shared/analysis/label-table.ts';
import type { MeasuredQuestion } from '../../../shared/analysis/measured-question.ts';
import { splitLabels, Verdict } from '../../../shared/nouns/answer.ts';
import type { ItemHead } from '../../../shared/nouns/item.ts';
import { optionsFor, ownQuestion, type Question } from '../../../shared/nouns/question.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { type AnswerColumns, answersTo } from '../../store/question-answers.ts';
import type { Study } from '../../store/study.ts';
import { markedAnswers } from './marks.ts';
import { sharedLabels } from './scale-labels.ts';

/** How one kind of question's stored answers become the codes of a label table. */
interface Coding extends Pick<LabelTable, 'form'> {
  /** Null where the item was not asked this. */
  itemOf(head: ItemHead): Pick<LabelledItem, 'options' | 'gold'> | null;
  codeOf(item: LabelledItem, answer: AnswerColumns): number;
}

const VERDICT_CODES: Record<Verdict, number> = {
  correct: JUDGED_CORRECT,
  incorrect: JUDGED_WRONG,
  'not attempted': ABSTAINED,
};
const Verdicts = Verdict.array();
const CHOSEN_OR_NOT = ['chosen', 'not chosen'];
const MARKED_RIGHT = ['correct'];

/** `placeOf` gives a stored value's place in the item's options, or -1. */
const byPlace =
  (placeOf: (item: LabelledItem, value: string) => number): Coding['codeOf'] =>
  (item, { 2: state, 3: value, 7: verdicts }) => {
    // Only an answer with no label of its own is scored by a verdict: that of the first judge to give one.
    const [verdict] = verdicts === null ? [] : Verdicts.parse(JSON.parse(verdicts));
    if (verdict) return VERDICT_CODES[verdict];
    if (state === 'abstained') return ABSTAINED;
    if (state === 'skipped') return OMITTED;
    const place = state === 'answered' && value !== null ? placeOf(item, value) : -1;
    return place < 0 ? UNPARSED : place;
  };

function oneLabel(question: Question, shared: readonly string[]): Coding {
  const places = new Map(shared.map((label, place) => [label, place]));
  // A number may have been stored as 2.0 before its question became a scale.
  const sharedPlace = (label: string) => places.get(label) ?? places.get(matchOption(label, shared) ?? label) ?? -1;
  const placeIn = (options: readonly string[], label: string) =>
    options === shared ? sharedPlace(label) : options.indexOf(label);
  return {
    itemOf(head) {
      const own = ownQuestion(head, question.id);
      const options = question.kind === 'single' ? (own.options ?? shared) : shared;
      const gold = own.gold === null ? -1 : placeIn(options, own.gold);
      return { options, gold: gold < 0 ? null : gold };
    },
    codeOf: byPlace(({ options }, value) => placeIn(options, value)),
  };
}

/** An item that did not offer the option says nothing of whether raters would agree on it. */
const oneOption = (question: Question, option: string): Coding => ({
  itemOf: (head) => (optionsFor(question, head).includes(option) ? { options: CHOSEN_OR_NOT, gold: null } : null),
  codeOf: byPlace((_, value) => (splitLabels(value).includes(option) ? 0 : 1)),
});

function combinations(question: Question, heads: readonly ItemHead[], answers: Iterable<AnswerColumns>): Coding {
  const lists = combinationsOf(
    new Map(heads.map((head) => [head.id, optionsFor(question, head)])),
    Iterator.from(answers).flatMap(({ 0: itemId, 3: value }) => (value === null ? [] : [[itemId, value] as const])),
  );
  return {
    form: 'multiple',
    itemOf: ({ id }) => ({ options: lists.get(id)!, gold: null }),
    codeOf: byPlace(({ options }, value) => options.indexOf(value)),
  };
}

/**
 * An answer that awaits its verdict is left out. Until an item and a rater have some verdict, so are their abstentions,
 * which would otherwise be all that was scored.
 */
function freeText(study: Study, measured: MeasuredQuestion): Coding {
  const answers = markedAnswers(study, measured);
  const marked = answers.filter(({ verdict }) => verdict !== null);
  const verdicts = new Map(marked.map(({ id, verdict }) => [id, verdict!]));
  const items = new Set(marked.map(({ itemId }) => itemId));
  const waiting = new Set(answers.map(({ raterId }) => raterId)).difference(
    new Set(marked.map(({ raterId }) => raterId)),
  );
  return {
    form: 'text',
    itemOf: ({ id }) => ({ options: MARKED_RIGHT, gold: items.has(id) ? 0 : null }),
    codeOf({ gold }, { 1: raterId, 2: state, 6: answerId }) {
      const verdict = verdicts.get(answerId);
      if (verdict) return VERDICT_CODES[verdict];
      if (gold === null || waiting.has(raterId)) return OMITTED;
      return state === 'abstained' ? ABSTAINED : state === 'unparsed' ? UNPARSED : OMITTED;
    },
  };
}

export function codingOf(
  study: Study,
  measured: MeasuredQuestion,
  question: Question,
  heads: readonly ItemHead[],
): Coding {
  if (measured.option !== null) return oneOption(question, measured.option);
  if (question.kind === 'multiple')
    return combinations(
      question,
      heads,
      answersTo(study, measured)
        .byItem()
        .flatMap((answers) => answers),
    );
  if (question.kind === 'text') return freeText(study, measured);
  return oneLabel(question, sharedLabels(study, measured.setId, question));
}
