import { isDeepStrictEqual } from 'node:util';
import type { ItemContent } from '../../../shared/nouns/item.ts';
import {
  mapQuestions,
  optionsFor,
  ownQuestion,
  type OwnQuestion,
  type Question,
} from '../../../shared/nouns/question.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import { type EditableField, editedFields } from '../../store/owner-edits.ts';
import { formerTexts } from '../../store/amendments.ts';
import { type DraftItem, UNWRITTEN } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

const FIELD_NAMES = { prompt: 'question', options: 'options', gold: 'gold' };

const describe = (value: OwnQuestion[EditableField]) =>
  value === null ? 'none' : typeof value === 'string' ? quoted(value) : quotedList(value);

function keepEditsTo(
  plan: FilePlan,
  { id, set }: DraftItem,
  question: Question,
  item: ItemContent,
  fromFile: OwnQuestion,
) {
  const [before, own] = [ownQuestion(item, question.id), { ...fromFile }];
  const notes: string[] = [];
  const where = set.content.questions.length > 1 ? ` for ${quoted(question.name)}` : '';
  const optionNamed = (label: string) => {
    const options = optionsFor(question, { questions: { [question.id]: own } });
    return matchOption(label, options);
  };
  function keep(field: EditableField): void {
    if (isDeepStrictEqual(before[field], own[field])) return;
    const isRespelled = field === 'gold' && own.gold !== null && optionNamed(own.gold) === before.gold;
    if (!isRespelled) {
      notes.push(
        `kept your edit to the ${FIELD_NAMES[field]} of ${quoted(item.key)}${where}: ${describe(before[field])}, where the file has ${describe(own[field])}`,
      );
    }
    Object.assign(own, { [field]: before[field] });
  }

  // A file may spell out, for each item, what the set asked before the owner reworded it.
  for (const field of ['prompt', 'options'] as const) {
    if (before[field] !== null || own[field] === null) continue;
    const edits = plan.draft.formerly(field, own[field]);
    if (!edits.some((edit) => edit.setId === set.id && edit.question === question.id)) continue;
    own[field] = null;
    notes.push(`kept your edit to the ${FIELD_NAMES[field]} of the set ${quoted(set.content.name)}${where}`);
  }
  for (const field of editedFields(plan.draft.study, id, question.id, before)) keep(field);
  // A gold belongs with its options, so half of the pair is not taken from the file if the other no longer fits.
  if (notes.length > 0 && own.gold !== null && optionNamed(own.gold) === undefined) {
    keep('options');
    keep('gold');
  }
  return { own, notes };
}

/** Puts the owner's edits back into what a file would make of an item. `notes` says where the two differ. */
export function withEditsKept(plan: FilePlan, item: DraftItem, before: ItemContent, fromFile: ItemContent) {
  const notes: string[] = [];
  if (item.id === UNWRITTEN || plan.settings.replaceEdits) return { content: fromFile, notes };
  const keepsText =
    !isDeepStrictEqual(before.blocks, fromFile.blocks) && formerTexts(plan.draft.study, item.id).length > 0;
  if (keepsText) notes.push(`kept your edit to the text of ${quoted(before.key)}`);
  const content = keepsText ? { ...fromFile, blocks: before.blocks } : fromFile;
  if (isDeepStrictEqual(before.questions, content.questions)) return { content, notes };
  const questions = mapQuestions(item.set.content, (question) => {
    const kept = keepEditsTo(plan, item, question, before, ownQuestion(content, question.id));
    notes.push(...kept.notes);
    return kept.own;
  });
  return { content: { ...content, questions }, notes };
}
