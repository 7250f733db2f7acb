// An option is stored as its text, so a corrected one is rewritten wherever it stands.
import { z } from 'zod';
import { TextList } from '../../shared/nouns/answer.ts';
import { optionsFor, ownQuestion, type OwnQuestions, type Question } from '../../shared/nouns/question.ts';
import { mapLabels, respelled, respelledOptions, type Respelling } from '../../shared/respelling.ts';
import type { ItemSet } from '../../shared/nouns/set.ts';
import { listItemHeads, updateOwnQuestions } from './items.ts';
import { mapScreeningAnswers } from './screening-answers.ts';
import { getScreeningItem, updateScreeningItem } from './screening-items.ts';
import { updateSet } from './sets.ts';
import type { Study } from './study.ts';

const EditedValue = z.union([z.string(), TextList]).nullable();

export interface OptionPlace {
  set: ItemSet;
  question: Question;
  /** Null for the set's own options, and every item's. */
  itemIds: ReadonlySet<number> | null;
  /** The new spelling is an option already, and the two become one. */
  isMerge: boolean;
}

/** Null where the item does not offer the option, or offers both spellings as different ones. */
function respelledItem(item: { questions: OwnQuestions }, place: OptionPlace, respelling: Respelling) {
  const { question, itemIds, isMerge } = place;
  const [own, offered] = [ownQuestion(item, question.id), optionsFor(question, item)];
  if (!offered.includes(respelling.from) || (offered.includes(respelling.to) && !isMerge)) return null;
  const options = own.options || itemIds ? respelledOptions(offered, respelling) : null;
  const gold = own.gold && respelled(own.gold, respelling);
  return (options ?? gold) === null ? item.questions : { ...item.questions, [question.id]: { ...own, options, gold } };
}

function respellOnItem(study: Study, itemId: number, question: Question, respelling: Respelling): void {
  const labelOf = (label: string) => respelled(label, respelling);
  const listOf = (json: string) => JSON.stringify(respelledOptions(TextList.parse(JSON.parse(json)), respelling));
  const answers = study.sql<{ id: number; value: string | null; shown: string | null }>(
    'SELECT id, value, option_order AS shown FROM answer WHERE item_id = ? AND question = ?',
  );
  for (const { id, value, shown } of answers.all(itemId, question.id)) {
    const update = study.sql('UPDATE answer SET value = ?, option_order = ? WHERE id = ?');
    update.run(value && mapLabels(question, value, labelOf), shown && listOf(shown), id);
  }
  const key = { itemId, question: question.id, from: respelling.from, to: respelling.to };
  const here = 'item_id = :itemId AND question = :question';
  study.sql(`UPDATE ruling SET label = :to WHERE ${here} AND label = :from`).run(key);
  const verdicts = `answer_id IN (SELECT id FROM answer WHERE ${here})`;
  study.sql(`UPDATE verdict SET given_gold = :to WHERE ${verdicts} AND given_gold = :from`).run(key);
  // An edit is in force for as long as the field has the value on record.
  const edits = study.sql<[string, string]>(`SELECT field, value FROM item_edit WHERE ${here} AND field <> 'prompt'`);
  for (const [field, json] of edits.raw().all(key)) {
    const edited = EditedValue.parse(JSON.parse(json));
    const value = Array.isArray(edited) ? listOf(json) : JSON.stringify(edited && labelOf(edited));
    study.sql(`UPDATE item_edit SET value = :value WHERE ${here} AND field = :field`).run({ ...key, field, value });
  }
}

export function respellScreeningAnswers(study: Study, screeningId: number, question: Question, respelling: Respelling) {
  mapScreeningAnswers(study, screeningId, (answer) => ({
    ...answer,
    outcomes: answer.outcomes.map((outcome) =>
      outcome.question === question.id && outcome.value !== null
        ? { ...outcome, value: mapLabels(question, outcome.value, (label) => respelled(label, respelling)) }
        : outcome,
    ),
  }));
}

/** Rewrites an option in the set, its items, golds, answers and rulings, and its practice, qualification and check items. */
export function respellOption(study: Study, place: OptionPlace, respelling: Respelling): void {
  const { set, question, itemIds } = place;
  if (!('options' in question)) return;
  for (const item of listItemHeads(study, set.id, { withRetired: true })) {
    const questions = itemIds?.has(item.id) === false ? null : respelledItem(item, place, respelling);
    if (!questions) continue;
    updateOwnQuestions(study, item.id, questions);
    respellOnItem(study, item.id, question, respelling);
  }
  const screening = study.sql<[number, number | null]>('SELECT id, copy_of FROM screening_item WHERE set_id = ?');
  for (const [id, copyOf] of screening.raw().all(set.id)) {
    const item = getScreeningItem(study, id);
    const questions = itemIds?.has(copyOf ?? 0) === false ? null : respelledItem(item, place, respelling);
    if (!questions) continue;
    updateScreeningItem(study, { ...item, questions });
    respellScreeningAnswers(study, id, question, respelling);
  }
  if (itemIds) return;
  const changed = { ...question, options: respelledOptions(question.options, respelling) };
  updateSet(study, { ...set, questions: set.questions.map((each) => (each.id === question.id ? changed : each)) });
}
