// A file may spell an option as it was before the owner corrected it.
import type { ItemContent } from '../../../shared/nouns/item.ts';
import { optionsFor, ownQuestion, type OwnQuestion } from '../../../shared/nouns/question.ts';
import { formerSpellings, optionsSince, type Respelling } from '../../../shared/respelling.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { quoted } from '../../../shared/text.ts';
import type { DraftItem } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

/** The option that a label names by an earlier spelling, or else the label. */
export function optionNow(
  plan: FilePlan,
  label: string,
  options: readonly string[],
  respellings: readonly Respelling[],
) {
  if (respellings.length === 0 || options.includes(label)) return label;
  const former = formerSpellings(options, respellings);
  const option = former.get(matchOption(label, [...options, ...former.keys()]) ?? label);
  if (option !== undefined) plan.warnOnce(`the option ${quoted(label)} is spelled ${quoted(option)} in this study`);
  return option ?? label;
}

/** An item from a file, with its options and golds as the study now spells them. */
export function respelledItem(plan: FilePlan, item: Pick<DraftItem, 'id' | 'set' | 'questions'>, given: ItemContent) {
  const questions = { ...given.questions };
  for (const question of plan.settings.replaceEdits ? [] : item.set.content.questions) {
    const respellings = plan.draft.respellingsOf(item, question.id);
    if (respellings.length === 0 || !Object.hasOwn(questions, question.id)) continue;
    const own: OwnQuestion = { ...ownQuestion(given, question.id) };
    const stored = optionsFor(question, item);
    own.options &&= [
      ...new Set(optionsSince(own.options, respellings).map((label) => optionNow(plan, label, stored, respellings))),
    ];
    own.gold &&= optionNow(plan, own.gold, own.options ?? stored, respellings);
    questions[question.id] = own;
  }
  return { ...given, questions };
}
