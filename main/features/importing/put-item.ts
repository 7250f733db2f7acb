import { isDeepStrictEqual } from 'node:util';
import { Refusal, UserError } from '../../../shared/errors.ts';
import { type ItemContent, looksDifferentOn } from '../../../shared/nouns/item.ts';
import {
  mapQuestions,
  optionsFor,
  ownQuestion,
  type OwnQuestion,
  promptFor,
  type Question,
} from '../../../shared/nouns/question.ts';
import { StoredContent } from '../../../shared/nouns/stored-item.ts';
import { oncePer } from '../../../shared/once.ts';
import { lettersFacet } from '../../../shared/tables/coded.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import { answeredQuestions } from '../../store/answers.ts';
import { lastChangeOf, recordChange } from '../../store/import-undo.ts';
import { getItem, insertItem, updateItem } from '../../store/items.ts';
import type { Study } from '../../store/study.ts';
import { recordItemChange } from '../items/edit-item.ts';
import { describeRescoring } from '../items/rescore.ts';
import { type DraftItem, type DraftSet, UNWRITTEN } from './draft-rows.ts';
import { respelledItem } from './former-spellings.ts';
import { withEditsKept } from './keep-edits.ts';
import { adoptOption, takesNewOptions } from './options-seen.ts';
import type { FilePlan } from './plan.ts';
import { askForMarkdown, offerMarkdown } from './put-markdown.ts';
import { inPairTerms } from './put-pair.ts';
import { scaleLabel } from './read-label.ts';

const LARGEST_ITEM = 2 * 1024 ** 2;

/** Something that has been checked. `keep` queues it, once the rest of its row is known to be good. */
export interface Checked {
  keep(): 'kept' | 'skipped' | 'superseded';
}

function checkQuestion(plan: FilePlan, set: DraftSet, question: Question, item: ItemContent): OwnQuestion {
  const own = ownQuestion(item, question.id);
  const where = set.content.questions.length > 1 ? ` for ${quoted(question.name)}` : '';
  if (own.options && (own.options.length < 2 || new Set(own.options).size < own.options.length)) {
    throw new Refusal(`an item needs two or more different options${where}, and this has ${quotedList(own.options)}.`);
  }
  if (own.gold === null || question.kind === 'text') return own;
  const label = inPairTerms(plan, set, question, item, own.gold);
  const options = optionsFor(question, item);
  const named = question.kind === 'scale' ? scaleLabel(question, label) : matchOption(label, options);
  const gold = named ?? (takesNewOptions(set, question, item) ? own.gold : undefined);
  if (gold !== undefined) {
    plan.noteSpelling(label, gold);
    return { ...own, gold };
  }
  plan.noteStrayLabel(own.gold, options);
  throw new Refusal(
    `the gold ${quoted(own.gold)} is not one of the options${where} (${quotedList(options)}). Give an option's text or, if it is a position, say how that is counted (--coded).`,
  );
}

/** Measuring is slow, and one short text needs none: a character takes at most six bytes of JSON. */
function isTooLarge({ blocks }: ItemContent): boolean {
  const [only] = blocks;
  const isShort = blocks.length === 1 && only?.kind === 'prose' && !only.heading && only.text.length < LARGEST_ITEM / 7;
  return !isShort && Buffer.byteLength(JSON.stringify(blocks)) > LARGEST_ITEM;
}

function checkContent(plan: FilePlan, set: DraftSet, item: ItemContent): ItemContent {
  if (item.blocks.length === 0) throw new Refusal(`the item ${quoted(item.key)} has no text.`);
  if (isTooLarge(item)) {
    throw new Refusal(`the item ${quoted(item.key)} is over the limit of 2 MB an item.`);
  }
  return { ...item, questions: mapQuestions(set.content, (question) => checkQuestion(plan, set, question, item)) };
}

/** What a file leaves blank stays as it was, and so does what merely repeats the set's own question. */
function merged({ content: set }: DraftSet, before: ItemContent, row: ItemContent): ItemContent {
  const questions = mapQuestions(set, (question) => {
    const [was, { prompt, options, gold }] = [ownQuestion(before, question.id), ownQuestion(row, question.id)];
    return {
      prompt: prompt === promptFor(question, before) ? was.prompt : (prompt ?? was.prompt),
      options: isDeepStrictEqual(options, optionsFor(question, before)) ? was.options : (options ?? was.options),
      gold: gold ?? was.gold,
    };
  });
  const [cluster, family] = [row.cluster ?? before.cluster, row.family ?? before.family];
  // Options that come anew bring their own letters.
  const relettered = set.questions.filter(({ id }) => ownQuestion(row, id).options).map(({ id }) => lettersFacet(id));
  const kept = Object.entries(before.facets).filter(([name]) => !relettered.includes(name));
  return { ...row, questions, facets: { ...Object.fromEntries(kept), ...row.facets }, cluster, family };
}

/** No file speaks of a retired question, so an item keeps what it has for one. */
function withRetiredQuestions({ content: { retiredQuestions } }: DraftSet, before: ItemContent, item: ItemContent) {
  if (!retiredQuestions) return item;
  const kept = mapQuestions({ questions: retiredQuestions }, ({ id }) => ownQuestion(before, id));
  return { ...item, questions: { ...kept, ...item.questions } };
}

const isSameItem = (a: ItemContent, b: ItemContent) =>
  (['blocks', 'questions', 'facets', 'cluster', 'family'] as const).every((part) =>
    isDeepStrictEqual(a[part], b[part]),
  );

function adoptGolds(plan: FilePlan, item: DraftItem): void {
  for (const question of item.set.content.questions) {
    const { gold } = ownQuestion(item, question.id);
    if (gold !== null) adoptOption(plan, item, question, gold);
  }
}

/** A row holds the stored item and, if it would have made it too, the last change that an import made to it. */
function noteRepeated(plan: FilePlan, { id, set }: DraftItem, incoming: ItemContent, stored: ItemContent, row: number) {
  plan.repeat('item', id, row);
  const change = lastChangeOf(plan.draft.study, id);
  if (!change) return;
  const remade = merged(set, StoredContent.parse(JSON.parse(change.before)), incoming);
  // The file may spell a gold otherwise.
  const questions = mapQuestions(set.content, ({ id: question }) => ({
    ...ownQuestion(remade, question),
    gold: ownQuestion(ownQuestion(incoming, question).gold === null ? remade : stored, question).gold,
  }));
  if (isSameItem({ ...remade, questions }, stored)) plan.repeat('import_change', change.id);
}

const MOST_KINDS_SHARED = 2000;
const kindsIn = oncePer((_: FilePlan) => new Map<string, Pick<ItemContent, 'questions' | 'facets'>>());

/** Items of one template differ only in their text, so they share the rest while they wait to be written. */
function sharingParts(plan: FilePlan, content: ItemContent): ItemContent {
  const [kinds, { questions, facets }] = [kindsIn(plan), content];
  if (kinds.size >= MOST_KINDS_SHARED) return content;
  const key = JSON.stringify([questions, facets]);
  if (!kinds.has(key)) kinds.set(key, { questions, facets });
  return Object.assign(content, kinds.get(key));
}

/** Apart, so that the write holds on to nothing else. */
const itemWrite = (item: DraftItem, row: number) => (study: Study, fileId: number) =>
  (item.id = insertItem(study, item.set.id, item.content!, { fileId, row }));

function checkNewItem(plan: FilePlan, set: DraftSet, content: ItemContent, row: number): Checked & { item: DraftItem } {
  const item: DraftItem = { id: UNWRITTEN, set, questions: content.questions, facets: content.facets, content };
  plan.firstItems.noteItem(item, content);
  offerMarkdown(plan, set, content);
  const keep = () => {
    plan.draft.keepSet(plan, set);
    plan.draft.itemsOf(set).set(content.key, item);
    adoptGolds(plan, item);
    plan.queue('items', itemWrite(item, row));
    return 'kept' as const;
  };
  return { item, keep };
}

/** Checks an item against the study. The text, wording and options that an answer was given to are never replaced. */
export function checkItem(
  plan: FilePlan,
  set: DraftSet,
  given: ItemContent,
  row: number,
): Checked & { item: DraftItem } {
  const { draft } = plan;
  askForMarkdown(plan, set);
  const item = draft.itemsOf(set).get(given.key);
  const incoming = respelledItem(plan, item ?? { id: UNWRITTEN, set, questions: {} }, given);
  if (!item) return checkNewItem(plan, set, sharingParts(plan, checkContent(plan, set, incoming)), row);

  const before = draft.contentOf(item);
  const edits = withEditsKept(plan, item, before, merged(set, before, incoming));
  const content = withRetiredQuestions(set, before, checkContent(plan, set, edits.content));
  const noteEdits = () => edits.notes.forEach((note) => plan.noteKeptEdit(note));
  if (isSameItem(before, content)) {
    item.content = before;
    plan.firstItems.noteItem(item, before);
    const keep = () => {
      noteEdits();
      noteRepeated(plan, item, incoming, before, row);
      return 'skipped' as const;
    };
    return { item, keep };
  }
  const name = quoted(content.key);
  const changed = set.content.questions.filter(({ id }) => looksDifferentOn(before, content, id)).map(({ id }) => id);
  const looksDifferent = changed.length > 0;
  const isAnswered = (study: Study) => answeredQuestions(study, item.id).some((id) => changed.includes(id));
  const changesGold = Object.entries(before.questions).some(
    ([id, { gold }]) => gold !== null && gold !== ownQuestion(content, id).gold,
  );
  if (item.content && (looksDifferent || changesGold)) {
    throw new Refusal(`the id ${name} is used twice, for items that differ. Give each item its own id.`);
  }
  const answeredMessage = `the text, question or options of ${name} changed after it was answered. Give the new version a new id or, to correct it, edit it under Data, Items.`;
  if (looksDifferent && isAnswered(draft.study)) throw new Refusal(answeredMessage);

  const keep = () => {
    noteEdits();
    Object.assign(item, { content, questions: content.questions, facets: content.facets });
    adoptGolds(plan, item);
    if (item.id === UNWRITTEN) return 'superseded' as const;
    plan.warn(
      changesGold
        ? 'an item that is already in the study gets another gold'
        : 'an item that is already in the study is updated',
    );
    for (const question of changesGold ? set.content.questions : []) {
      const change = { before: { ...before, id: item.id, setId: set.id }, after: content, question };
      for (const note of describeRescoring(draft.study, change)) plan.warn(`on an item with another gold: ${note}`);
    }
    plan.onPublish((study, fileId) => {
      // A rater may have answered it while the import was being written.
      if (looksDifferent && isAnswered(study)) throw new UserError('conflict', `${plan.name}: ${answeredMessage}`);
      const current = getItem(study, item.id);
      if (!isSameItem(current, before))
        throw new UserError('conflict', `${plan.name}: ${name} was edited during the import. Try again.`);
      const stored = JSON.stringify(current);
      recordChange(study, fileId, { kind: 'item', rowId: item.id, before: stored, after: JSON.stringify(content) });
      updateItem(study, item.id, content);
      recordItemChange(study, set.content, { before: current, after: content }, { fileId });
    });
    return 'superseded' as const;
  };
  const asChanged = looksDifferent ? { ...item, questions: content.questions, facets: content.facets } : item;
  plan.firstItems.noteItem(asChanged, content);
  return { item: asChanged, keep };
}
