import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { splitLabels } from '../../../shared/nouns/answer.ts';
import { Blocks, type Item, type ItemContent, plainText } from '../../../shared/nouns/item.ts';
import { changesSides, pairLabels, pairTexts } from '../../../shared/nouns/pair.ts';
import {
  isOnScale,
  OptionList,
  optionsFor,
  ownQuestion,
  ownQuestions,
  promptFor,
  type Question,
} from '../../../shared/nouns/question.ts';
import { optionsSince, respellingsIn } from '../../../shared/respelling.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { StoredQuestion } from '../../../shared/nouns/stored-item.ts';
import { parseNumber } from '../../../shared/tables/table.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import { recordAmendment } from '../../store/amendments.ts';
import { answeredQuestions, answersOnItem } from '../../store/answers.ts';
import { getItem, insertItem, listItemHeads, updateItem } from '../../store/items.ts';
import { recordItemEdit } from '../../store/owner-edits.ts';
import { logChange } from '../../store/owner-log.ts';
import { retiredItems } from '../../store/retirement.ts';
import { wasSentOut } from '../../store/set-deletion.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { dealTurns } from '../labelling/turns.ts';
import { Id } from '../procedure.ts';
import { rescore } from './rescore.ts';
import { respell } from './respell.ts';
import { retire } from './retire.ts';

const OwnOptions = OptionList.refine(({ length }) => length > 1, 'Give two or more options, or none to use the set’s.');

/** What is left out stays as it is. */
export const ItemEdit = z.object({
  id: Id,
  blocks: Blocks.refine(
    (blocks) => blocks.some((block) => plainText([{ ...block, heading: undefined }]).trim() !== ''),
    'Give the item some text.',
  ).optional(),
  questions: z.record(z.string(), StoredQuestion.extend({ options: OwnOptions.nullable() })).default({}),
  /** Whether answers given so far hold for the new wording. If not, the item is retired and a new one takes its place. */
  same: z.boolean().optional(),
  /** A reworded option is corrected on every item of the set that has it. */
  everywhere: z.boolean().default(false),
  /** A free-text gold says what it said before, so its verdicts and marks stand. */
  sameReference: z.boolean().default(false),
});
export type ItemEdit = z.infer<typeof ItemEdit>;

function checkGold(question: Question, item: ItemContent): void {
  const { gold } = ownQuestion(item, question.id);
  if (gold === null || question.kind === 'text') return;
  const fits =
    question.kind === 'scale' ? isOnScale(question, parseNumber(gold)) : optionsFor(question, item).includes(gold);
  if (!fits) throw new UserError('bad-input', 'The gold must be one of the options.');
}

function checkAnswersFit(study: Study, item: Item, question: Question): void {
  if (!('options' in question)) return;
  const lost = answersOnItem(study, item.id)
    .flatMap((answer) => (answer.question === question.id ? (answer.value ?? []) : []))
    .flatMap((value) => (question.kind === 'multiple' ? splitLabels(value) : value))
    .find((label) => !optionsFor(question, item).includes(label));
  if (lost !== undefined)
    throw new UserError('conflict', `${quoted(lost)} has been given as an answer, so it must stay an option.`);
}

/** An answer to a pair is stored by its text's place, so swapping the labels or the texts would make it its opposite. */
function checkSidesStay({ questions }: ItemSet, before: Item, after: Item): void {
  const [was, now] = [pairTexts(before.blocks), pairTexts(after.blocks)];
  const areTextsSwapped = was && now && was[0] !== was[1] && (now[0] === was[1] || now[1] === was[0]);
  if (areTextsSwapped || questions.some((each) => changesSides(pairLabels(each, before), pairLabels(each, after)))) {
    throw new UserError(
      'conflict',
      'This pair has been answered or sent out, so which label means which text cannot change.',
    );
  }
}

/** Puts what differs between two versions of an item on the record, and rescores for a new gold. Returns notes for the owner. */
export function recordItemChange(
  study: Study,
  { questions }: Pick<ItemSet, 'questions'>,
  { before, after }: { before: Item; after: ItemContent },
  { fileId = null, sameReference = false }: { fileId?: number | null; sameReference?: boolean },
): string[] {
  const record = (amendment: Omit<Parameters<typeof recordAmendment>[1], 'setId'>) => {
    if (amendment.before !== amendment.after)
      recordAmendment(study, { ...amendment, setId: before.setId, itemId: before.id }, fileId);
  };
  const changeIn = (read: (item: ItemContent) => string | null) => ({ before: read(before), after: read(after) });
  record({ kind: 'text', ...changeIn(({ blocks }) => JSON.stringify(Blocks.parse(blocks))) });
  return questions.flatMap((asked) => {
    const question = asked.id;
    record({ kind: 'wording', question, ...changeIn((item) => promptFor(asked, item)) });
    record({ kind: 'options', question, ...changeIn((item) => quotedList(optionsFor(asked, item), Infinity)) });
    const stands = sameReference && asked.kind === 'text';
    const notes = stands ? [] : rescore(study, { before, after, question: asked });
    record({ kind: 'gold', question, note: notes.join(' '), ...changeIn((item) => ownQuestion(item, question).gold) });
    return notes;
  });
}

function replaceItem(study: Study, before: Item, after: ItemContent) {
  const { setId } = before;
  const keys = new Set(listItemHeads(study, setId, { withRetired: true }).map(({ key }) => key));
  let version = 2;
  while (keys.has(`${before.key} (${version})`)) version++;
  const key = `${before.key} (${version})`;
  retire(study, { setId, itemId: before.id }, true, `Replaced by ${quoted(key)}.`);
  const id = insertItem(study, setId, { ...after, key });
  recordAmendment(study, { kind: 'new item', setId, itemId: id, before: before.key });
  return {
    id,
    notes: [`${quoted(before.key)} is retired with its answers. ${quoted(key)} is new, and is in no round yet.`],
  };
}

function logEdit(study: Study, set: ItemSet, before: Item, after: Item): void {
  const changes = set.questions.flatMap(({ id, name }) => {
    const [was, now] = [before, after].map((item) => ownQuestion(item, id).gold ?? '');
    const where = set.questions.length > 1 ? `, question ${quoted(name)}` : '';
    return was === now ? [] : [`${where}: gold from ${quoted(was!)} to ${quoted(now!)}`];
  });
  logChange(study, `Edited the item ${quoted(after.key)}${changes.join('')}`);
}

/** Returns the item that now holds the edit, and what the owner should know of its effects. */
export function editItem(study: Study, edit: ItemEdit): { id: number; notes: string[] } {
  return study.write(() => {
    const stored = getItem(study, edit.id);
    const set = getSet(study, stored.setId);
    if (retiredItems(study).has(stored.id))
      throw new UserError('conflict', 'This item is retired. Bring it back before you edit it.');
    const edited = set.questions.filter(({ id }) => Object.hasOwn(edit.questions, id));
    if (edited.length < Object.keys(edit.questions).length)
      throw new UserError('not-found', 'That question is not in this set.');
    const questions = ownQuestions(Object.entries({ ...stored.questions, ...edit.questions }));
    const after = { ...stored, blocks: edit.blocks ?? stored.blocks, questions };
    const isRewritten = !isDeepStrictEqual(stored.blocks, after.blocks);
    if (set.origin !== null && (isRewritten || edit.same === false))
      throw new UserError(
        'conflict',
        `The items of ${quoted(set.name)} show others’ work, so their text cannot change.`,
      );
    for (const question of edited) checkGold(question, after);
    if (edit.same === false) return replaceItem(study, stored, after);

    const answered = answeredQuestions(study, stored.id);
    if (answered.length > 0 || wasSentOut(study, { setId: set.id, itemId: stored.id }))
      checkSidesStay(set, stored, after);
    for (const question of set.questions) {
      const [options, now] = [optionsFor(question, stored), optionsFor(question, after)];
      const respellings = respellingsIn(options, now, edit.same);
      const isReworded =
        isRewritten ||
        promptFor(question, stored) !== promptFor(question, after) ||
        !isDeepStrictEqual(optionsSince(options, respellings), now);
      if (isReworded && !edit.same && answered.includes(question.id)) {
        throw new UserError(
          'conflict',
          'This item has been answered. Say whether it still asks the same, or change only its gold.',
        );
      }
      const where = { setId: set.id, question: question.id, item: edit.everywhere ? null : stored, options };
      for (const respelling of respellings) respell(study, where, respelling);
    }

    const [before, respelledSet] = [getItem(study, stored.id), getSet(study, set.id)];
    for (const question of respelledSet.questions) {
      if (!isDeepStrictEqual(optionsFor(question, before), optionsFor(question, after)))
        checkAnswersFit(study, after, question);
      recordItemEdit(study, before, question.id, ownQuestion(after, question.id));
    }
    updateItem(study, stored.id, after);
    const notes = recordItemChange(study, respelledSet, { before, after }, edit);
    dealTurns(study, [stored.id]);
    logEdit(study, set, before, after);
    return { id: stored.id, notes };
  });
}
