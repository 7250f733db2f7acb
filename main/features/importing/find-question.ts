import { Refusal } from '../../../shared/errors.ts';
import {
  choiceQuestion,
  defaultQuestion,
  optionsFor,
  ownQuestion,
  type Question,
  UNNAMED_QUESTION,
} from '../../../shared/nouns/question.ts';
import { questionsEverAsked } from '../../../shared/nouns/set.ts';
import { oncePer } from '../../../shared/once.ts';
import { distinctLabels, recoded } from '../../../shared/tables/labels.ts';
import { foldLabel, quoted, quotedList } from '../../../shared/text.ts';
import type { AskedItem, DraftSet } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';
import { readLabel } from './read-label.ts';

/** The question that each name has been found to mean, in each set of an import. */
const namesIn = oncePer<DraftSet, Map<string, Question>>(() => new Map());

const isUnnamed = ({ id, name }: Question) => id === UNNAMED_QUESTION && name === UNNAMED_QUESTION;

/** Nothing has said yet what the question that the set started with is. */
function isUndefined(question: Question, item: AskedItem): boolean {
  const isBlank = question.kind === 'single' && question.options.length + optionsFor(question, item).length === 0;
  return isBlank && isUnnamed(question) && item.set.content.optionsOpen;
}

/** Until the owner confirms a set's options, a file may add to them. Single choices are added as they are met. */
function widen(plan: FilePlan, set: DraftSet, question: Question, form: Question | undefined): void {
  if (!set.content.optionsOpen) return;
  const before = JSON.stringify(question);
  if (question.kind === 'multiple' && form && 'options' in form) {
    question.options = distinctLabels([...question.options, ...form.options]);
  } else if (question.kind === 'scale' && form?.kind === 'scale') {
    const [min, max] = [Math.min(question.min, form.min), Math.max(question.max, form.max)];
    if (max - min <= 100) Object.assign(question, { min, max });
  }
  if (JSON.stringify(question) !== before) plan.draft.noteSetChanged(plan, set);
}

/** Adds a question, in the place of `blank` if there is one. */
function addQuestion(plan: FilePlan, set: DraftSet, name: string, form: Question, blank?: Question): Question {
  const { content } = set;
  const { questions } = content;
  if (!content.optionsOpen) {
    const names = quotedList(questions.map((each) => each.name));
    throw new Refusal(
      `${quoted(content.name)} has no question ${quoted(name)}, only ${names}. Add it on the Questions screen.`,
    );
  }
  // An id is a key of every item's `questions`, so it is never one that all objects have.
  const isTaken = name in {} || questions.some((each) => each.id === name);
  const id = blank?.id ?? (isTaken ? `${name} ${questions.length + 1}` : name);
  const question = { ...structuredClone(form), id, name, prompt: blank?.prompt || form.prompt };
  questions[blank ? questions.indexOf(blank) : questions.length] = question;
  plan.draft.noteSetChanged(plan, set);
  return question;
}

const isSameName = (name: string, text: string | null) => text !== null && foldLabel(text) === foldLabel(name);
const isClaimed = (set: DraftSet, question: Question) => [...namesIn(set).values()].includes(question);

/** The question that has this name or wording, or had it. */
function knownQuestion(plan: FilePlan, set: DraftSet, name: string): Question | undefined {
  const { questions } = set.content;
  let question = namesIn(set).get(name) ?? questionsEverAsked(set.content).find((each) => isSameName(name, each.name));
  question ??= questions.find(
    (each) => isSameName(name, each.prompt) || (isSameName(name, each.id) && !isClaimed(set, each)),
  );
  if (question) return question;
  const edits = [...plan.draft.formerly('name', name), ...plan.draft.formerly('prompt', name)];
  question = questions.find(({ id }) => edits.some((edit) => edit.setId === set.id && edit.question === id));
  if (question) plan.warnOnce(`the question ${quoted(name)} is ${quoted(question.name)} in this study`);
  return question;
}

/** A new name goes to the question that has none yet, if that takes the label, and otherwise starts another. */
function questionForNewName(plan: FilePlan, item: AskedItem, name: string, label: string, form: Question): Question {
  const { set } = item;
  const unnamed = set.content.questions.find((each) => isUnnamed(each) && !isClaimed(set, each));
  if (!unnamed || isUndefined(unnamed, item)) return addQuestion(plan, set, name, form, unnamed);
  const takesLabel =
    label === '' || (unnamed.kind !== 'text' && readLabel(item, unnamed, recoded(plan, label)) !== null);
  if (!takesLabel) return addQuestion(plan, set, name, form);
  plan.warn(`the question ${quoted(name)} is taken to be the one that ${quoted(set.content.name)} already asks`);
  plan.draft.noteSetChanged(plan, set);
  return Object.assign(unnamed, { name });
}

/** The question that an answer names, by its name or wording. A new one is of the `form` that the file gives. */
export function questionNamed(plan: FilePlan, item: AskedItem, name: string, label: string, form?: Question): Question {
  const { set } = item;
  if (name === '') return defaultQuestion(set.content);
  let question = knownQuestion(plan, set, name);
  if (!question) {
    const worded = set.content.questions.find(({ id }) => isSameName(name, ownQuestion(item, id).prompt));
    if (worded) return worded;
    question = questionForNewName(plan, item, name, label, form ?? choiceQuestion());
  } else if (form && form.kind !== 'single' && !namesIn(set).has(name) && isUndefined(question, item)) {
    question = addQuestion(plan, set, name, form, question);
  }
  if (question.kind === 'multiple' || question.kind === 'scale') widen(plan, set, question, form);
  namesIn(set).set(name, question);
  return question;
}

/** The question whose wording, options or gold a file gives. A new name never takes over a question that is in use. */
export function questionToFill(plan: FilePlan, set: DraftSet, name: string, isDefaultFilled: boolean): Question {
  if (name === '') return defaultQuestion(set.content);
  const isUnused = (question: Question) =>
    isUndefined(question, { set, questions: {} }) &&
    !isDefaultFilled &&
    !isClaimed(set, question) &&
    !plan.draft
      .itemsOf(set)
      .values()
      .some((item) => question.id in item.questions);
  const question =
    knownQuestion(plan, set, name) ??
    addQuestion(plan, set, name, choiceQuestion(), set.content.questions.find(isUnused));
  namesIn(set).set(name, question);
  return question;
}
