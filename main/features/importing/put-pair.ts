import { asksPair, PAIR_PROMPT, pairLabels, writersOf } from '../../../shared/nouns/pair.ts';
import type { Facets } from '../../../shared/nouns/item.ts';
import { optionsFor, type OwnQuestions, type Question } from '../../../shared/nouns/question.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { placeOfPairWord, TIE_PLACE } from '../../../shared/tables/pair-labels.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import type { DraftSet } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

export const HOW_TO_SAY = 'Say which mean the first text, the second and any tie (--pair FIRST,SECOND,TIE).';

/** Makes a question that nothing has defined yet ask which text wins. It is changed in place, as planned rows refer to it. */
export function askAsPair(plan: FilePlan, set: DraftSet, question: Question, labels: readonly string[]): void {
  if (asksPair(question)) return;
  if (question.kind !== 'single' || question.options.length > 0 || !set.content.optionsOpen) {
    plan.warnOnce(
      `the question ${quoted(question.name)} of ${quoted(set.content.name)} does not ask which text wins. To make it, name a new set (--set).`,
    );
    return;
  }
  Object.assign(question, { pair: true, options: [...labels], prompt: question.prompt || PAIR_PROMPT });
  plan.draft.noteSetChanged(plan, set);
  const [first = '', second = '', ...ties] = labels;
  const tie = ties.length > 0 ? `a tie is ${quotedList(ties)}` : 'no tie is offered';
  plan.warnOnce(`${quoted(first)} means the first text and ${quoted(second)} the second; ${tie} (--pair)`);
}

/** The place of the text that a label names by its writer; -1 if it names neither, or both. */
export function placeOfWriter(label: string, writers: readonly (string | null)[]): number {
  return writers[0] === writers[1] ? -1 : writers.indexOf(label);
}

/** A file's label for a pair's winner, as the question's own option. Any other label comes back as it is. */
export function inPairTerms(
  plan: FilePlan,
  set: DraftSet,
  question: Question,
  item: { questions: OwnQuestions; facets: Facets },
  label: string,
): string {
  const labels = label === '' ? null : pairLabels(question, item);
  if (!labels || question.kind !== 'single') return label;
  const { pair: stated = [] } = plan.settings;
  let place = stated.indexOf(matchOption(label, stated) ?? '');
  if (place < 0) {
    if (matchOption(label, optionsFor(question, item)) !== undefined) return label;
    place = placeOfWriter(label, writersOf(item));
  }
  if (place < 0) place = placeOfPairWord(label);
  if (place < 0) return label;
  if (place < TIE_PLACE) return place === 0 ? labels.first : labels.second;

  const tie = matchOption(label, labels.ties) ?? labels.ties[0];
  if (tie !== undefined || !set.content.optionsOpen) return tie ?? label;
  question.options = [...question.options, label];
  plan.draft.noteSetChanged(plan, set);
  plan.warnOnce(`${quoted(label)} is a tie, so raters will be offered one`);
  return label;
}
