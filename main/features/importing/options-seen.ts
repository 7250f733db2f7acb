import { ABSTAIN_LABEL } from '../../../shared/nouns/answer.ts';
import type { ItemFacts } from '../../../shared/nouns/item.ts';
import { ownQuestion, type Question } from '../../../shared/nouns/question.ts';
import { oncePer } from '../../../shared/once.ts';
import { addOption, looksMissing, matchOption, meansAbstained } from '../../../shared/tables/labels.ts';
import { compareNaturally, quoted } from '../../../shared/text.ts';
import type { DraftItem, DraftSet } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

/** Questions whose options a file has declared in full. */
const closed = new WeakSet<Question>();

export const closeOptions = (question: Question): void => void closed.add(question);

/** The questions that a file has added options to, each with those that it had before. */
export const extendedQuestions = oncePer<FilePlan, Map<Question, readonly string[]>>(() => new Map());

/** Items with no options of their own take the labels seen, until the owner confirms the list. */
export function takesNewOptions(
  { content }: DraftSet,
  question: Question,
  item: Pick<ItemFacts, 'questions'>,
): boolean {
  if (question.kind !== 'single' || question.ordered || question.pair || closed.has(question)) return false;
  return content.optionsOpen && ownQuestion(item, question.id).options === null;
}

/** Adds a label to the question's options if it is new and they are open. Returns the option's own spelling. */
export function adoptOption(plan: FilePlan, item: DraftItem, question: Question, label: string): string {
  if (question.kind !== 'single' || !takesNewOptions(item.set, question, item)) return label;
  const known = matchOption(label, question.options);
  if (known !== undefined) {
    plan.noteSpelling(label, known);
    return known;
  }
  if (!extendedQuestions(plan).has(question)) {
    extendedQuestions(plan).set(question, question.options);
    question.options = question.options.toSorted(compareNaturally);
  }
  addOption(question.options, label);
  plan.draft.noteSetChanged(plan, item.set);
  const warning = `${quoted(item.set.content.name)} takes the labels seen as its options. Confirm them on the Questions screen.`;
  plan.warnOnce(warning);
  if (looksMissing(label)) {
    plan.warnOnce(
      `${quoted(label)} is kept as a label. If it marks a missing answer, recode it to nothing (--recode "${label}=").`,
    );
  } else if (meansAbstained(label)) {
    plan.warnOnce(
      `${quoted(label)} is kept as an option. To score it as an abstention, recode it (--recode "${label}=${ABSTAIN_LABEL}").`,
    );
  }
  return label;
}
