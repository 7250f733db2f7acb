import { optionWords } from '../../../shared/cards.ts';
import { Refusal } from '../../../shared/errors.ts';
import type { Question } from '../../../shared/nouns/question.ts';
import { questionsEverAsked } from '../../../shared/nouns/set.ts';
import { quoted } from '../../../shared/text.ts';
import { findHandout, type Shown, textDigestOf } from '../../store/handouts.ts';
import type { DraftItem } from '../importing/draft-rows.ts';
import type { FilePlan } from '../importing/plan.ts';

/** The item behind an id that this study handed out, and how it was shown. */
export function returned({ draft }: FilePlan, token: string): { item: DraftItem; shown: Shown } {
  const handout = findHandout(draft.study, token);
  if (!handout)
    throw new Refusal(
      `the id ${quoted(token)} was made by another study. Import the file into the study that exported it.`,
    );
  const item = draft.requireItem(handout.itemKey, handout.setName);
  if (draft.textsOf(item).map(textDigestOf).includes(handout.shown.textDigest)) return { item, shown: handout.shown };
  throw new Refusal(
    `the text of ${quoted(handout.itemKey)} has changed since it was exported, so this answers another text.`,
  );
}

/** One of the questions that were shown, with the details that its answer keeps. */
export function askedOf({ item, shown }: ReturnType<typeof returned>, index: number) {
  const asked = shown.questions[index];
  const question: Question | undefined = questionsEverAsked(item.set.content).find(({ id }) => id === asked?.id);
  if (!asked || !question) throw new Refusal('it answers a question that the set does not have, or no longer has.');
  const optionOrder = asked.options.length > 0 ? asked.options : null;
  return {
    question,
    asked,
    /** The stored label of an option, from the words that it was offered in. */
    labelOf: (words: string) => asked.options[optionWords(asked).indexOf(words)] ?? words,
    details: { optionOrder, abstainOffered: asked.allowAbstain, toldCredit: shown.toldCredit },
  };
}
