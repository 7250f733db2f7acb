import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../shared/errors.ts';
import type { ItemContent } from '../../shared/nouns/item.ts';
import { optionsFor } from '../../shared/nouns/question.ts';
import { matchNumber, matchOption } from '../../shared/tables/labels.ts';
import { foldLabel, quoted, quotedList } from '../../shared/text.ts';
import { isAnswered } from '../store/answers.ts';
import { recordChange } from '../store/import-undo.ts';
import { getItem, insertItem, updateItem } from '../store/items.ts';
import { type DraftItem, type DraftSet, UNWRITTEN } from './draft.ts';
import { adoptOption, takesNewOptions } from './options-seen.ts';
import { type FilePlan, Refusal } from './plan.ts';

const LARGEST_ITEM = 2 * 1024 ** 2;

/** Something that has been checked. `keep` stages it, once the rest of its row is known to be good. */
export interface Checked {
  keep(): 'kept' | 'skipped' | 'superseded';
}

function checkContent(plan: FilePlan, set: DraftSet, item: ItemContent): ItemContent {
  if (item.blocks.length === 0) throw new Refusal(`the item ${quoted(item.key)} has no text.`);
  if (Buffer.byteLength(JSON.stringify(item.blocks)) > LARGEST_ITEM) {
    throw new Refusal(`the item ${quoted(item.key)} is over the limit of 2 MB an item.`);
  }
  if (item.options && (item.options.length < 2 || new Set(item.options.map(foldLabel)).size < item.options.length)) {
    throw new Refusal(`an item needs two or more different options, and this has ${quotedList(item.options)}.`);
  }
  if (item.gold === null) return item;
  const question = set.content.questions[0]!;
  const options = optionsFor(set.content, question, item);
  const gold =
    matchOption(item.gold, options) ??
    matchNumber(item.gold, options) ??
    (takesNewOptions(set, question, item) ? item.gold : undefined);
  if (gold !== undefined) {
    plan.noteSpelling(item.gold, gold);
    return { ...item, gold };
  }
  plan.noteStrayLabel(item.gold, options);
  throw new Refusal(
    `the gold ${quoted(item.gold)} is not one of the options (${quotedList(options)}). Give an option's text.`,
  );
}

/** What a file leaves blank stays as it was, and so does what merely repeats the set's own question. */
function merged({ content: set }: DraftSet, before: ItemContent, row: ItemContent): ItemContent {
  const question = set.questions[0]!;
  const repeatsOptions = isDeepStrictEqual(row.options, optionsFor(set, question, before));
  return {
    key: row.key,
    blocks: row.blocks,
    prompt: row.prompt === (before.prompt ?? question.prompt) ? before.prompt : (row.prompt ?? before.prompt),
    options: repeatsOptions ? before.options : (row.options ?? before.options),
    gold: row.gold ?? before.gold,
    facets: { ...before.facets, ...row.facets },
    cluster: row.cluster ?? before.cluster,
    family: row.family ?? before.family,
  };
}

export const shownPart = ({ blocks, prompt, options }: ItemContent) => [blocks, prompt, options];
const hiddenPart = ({ gold, facets, cluster, family }: ItemContent) => [gold, facets, cluster, family];

function checkNewItem(plan: FilePlan, set: DraftSet, content: ItemContent, row: number): Checked & { item: DraftItem } {
  const item: DraftItem = { id: UNWRITTEN, set, options: content.options, content };
  const keep = () => {
    plan.draft.keepSet(plan, set);
    plan.draft.itemsOf(set).set(content.key, item);
    if (content.gold !== null) adoptOption(plan, item, set.content.questions[0]!, content.gold);
    plan.stage(
      'items',
      (study, fileId) => (item.id = insertItem(study, set.id, item.content ?? content, { fileId, row })),
    );
    return 'kept' as const;
  };
  return { item, keep };
}

/** Checks an item against the study. One that people have answered never has its text, question or options replaced. */
export function checkItem(
  plan: FilePlan,
  set: DraftSet,
  incoming: ItemContent,
  row: number,
): Checked & { item: DraftItem } {
  const { draft } = plan;
  const item = draft.itemsOf(set).get(incoming.key);
  if (!item) return checkNewItem(plan, set, checkContent(plan, set, incoming), row);

  const before = draft.contentOf(item);
  const content = checkContent(plan, set, merged(set, before, incoming));
  const looksDifferent = !isDeepStrictEqual(shownPart(before), shownPart(content));
  if (!looksDifferent && isDeepStrictEqual(hiddenPart(before), hiddenPart(content))) {
    item.content = before;
    return { item, keep: () => 'skipped' };
  }
  const name = quoted(content.key);
  const changesGold = before.gold !== null && before.gold !== content.gold;
  if (item.content && (looksDifferent || changesGold)) {
    throw new Refusal(`the id ${name} is used twice, for items that differ. Give each item its own id.`);
  }
  const answeredMessage = `the text, question or options of ${name} changed after it was answered. Give the new version a new id.`;
  if (looksDifferent && isAnswered(draft.study, item.id)) throw new Refusal(answeredMessage);

  const keep = () => {
    Object.assign(item, { content, options: content.options });
    if (content.gold !== null) adoptOption(plan, item, set.content.questions[0]!, content.gold);
    if (item.id === UNWRITTEN) return 'superseded' as const;
    plan.warn(
      changesGold
        ? 'an item that is already in the study gets another gold'
        : 'an item that is already in the study is updated',
    );
    plan.onPublish((study, fileId) => {
      // A rater may have answered it while the import was being written.
      if (looksDifferent && isAnswered(study, item.id))
        throw new UserError('conflict', `${plan.name}: ${answeredMessage}`);
      const stored = JSON.stringify(getItem(study, item.id));
      recordChange(study, fileId, { kind: 'item', rowId: item.id, before: stored, after: JSON.stringify(content) });
      updateItem(study, item.id, content);
    });
    return 'superseded' as const;
  };
  return { item: looksDifferent ? { ...item, options: content.options } : item, keep };
}
