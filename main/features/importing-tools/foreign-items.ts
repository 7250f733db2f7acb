import { Refusal } from '../../../shared/errors.ts';
import { stemOf } from '../../../shared/file-stems.ts';
import { type ForeignAnswer, type ForeignItem, SOURCE_DIGEST } from '../../../shared/interchange/foreign.ts';
import { plainText } from '../../../shared/nouns/item.ts';
import {
  isGradable,
  onDefaultQuestion,
  ownQuestion,
  type OwnQuestion,
  ownQuestions,
  type Question,
} from '../../../shared/nouns/question.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { quoted } from '../../../shared/text.ts';
import { sha256 } from '../../store/digest.ts';
import type { AskedItem, DraftItem, DraftSet } from '../importing/draft-rows.ts';
import type { FilePlan } from '../importing/plan.ts';
import { type Checked, checkItem } from '../importing/put-item.ts';

/** An item with no id is known by its fields, in whatever order a file has them. */
export const keyOf = ({ key, content }: ForeignItem): string =>
  key ??
  sha256(
    (content?.blocks ?? [])
      .map((block) => plainText([block]))
      .sort()
      .join('\n\n'),
  ).slice(0, 12);

/** Another tool lays an item out in its own way, so one text need only hold the other. */
function hasSameText({ draft }: FilePlan, stored: DraftItem, { key, content }: ForeignItem): boolean {
  if (!content || key === null) return true;
  const [theirs = '', ...ours] = [content.blocks, ...draft.textsOf(stored)].map((blocks) =>
    plainText(blocks).replace(/\s+/g, ''),
  );
  return ours.some((text) => text.includes(theirs) || theirs.includes(text));
}

/** One task's item has another prompt for each model, with that model's chat template and examples. */
function hasSameSource({ draft }: FilePlan, stored: DraftItem, { content }: ForeignItem): boolean {
  const digest = content?.facets[SOURCE_DIGEST];
  return digest !== undefined && draft.contentOf(stored).facets[SOURCE_DIGEST] === digest;
}

/** Two tasks may ask different things about the same texts. */
function hasSameOptions({ draft }: FilePlan, stored: DraftItem, { content }: ForeignItem): boolean {
  const lists = Object.entries(stored.questions).flatMap(([question, { options }]) =>
    options ? [[...options, ...draft.respellingsOf(stored, question).map(({ from }) => from)]] : [],
  );
  const theirs = content?.options;
  return !theirs || lists.length === 0 || lists.some((ours) => theirs.every((option) => matchOption(option, ours)));
}

/** The set that is named; else the one that has some of these items; else a new one, named after the task or the file. */
export function setFor(plan: FilePlan, items: readonly ForeignItem[], task: string | undefined): DraftSet {
  const { draft, settings } = plan;
  if (settings.set !== '') return draft.setNamed(settings.set);
  const stem = task ?? stemOf(plan.name);
  const holds = (set: DraftSet, item: ForeignItem) => {
    const stored = item.content && draft.itemsOf(set).get(keyOf(item));
    if (!stored || (task && !hasSameOptions(plan, stored, item))) return false;
    // A harness's tasks may share their documents, and each has a score of its own.
    if (task && SOURCE_DIGEST in draft.contentOf(stored).facets)
      return (
        (draft.findSet(stem) === set || set.content.name.startsWith(`${stem} (`)) && hasSameSource(plan, stored, item)
      );
    return hasSameText(plan, stored, item);
  };
  const known = draft.ordinarySets().find((set) => items.some((item) => holds(set, item)));
  let name = stem;
  for (let copy = 2; draft.findSet(name); copy++) name = `${stem} (${copy})`;
  return known ?? draft.setNamed(name);
}

/** An item that the study has already is joined, and never changed. */
export function joinItem(
  plan: FilePlan,
  set: DraftSet,
  foreign: ForeignItem,
  row: number,
  questionOf: (item: AskedItem, answer: ForeignAnswer) => Question,
): { item: DraftItem } & Partial<Checked> {
  const { draft, settings } = plan;
  if (!foreign.content && !foreign.key) throw new Refusal('it has neither an item’s id nor its text.');
  const key = keyOf(foreign);
  if (!foreign.content) return { item: draft.requireItem(key, settings.set) };
  const item = draft.itemsOf(set).get(key);
  if (!item) {
    const content = onDefaultQuestion(set.content, { ...foreign.content, key });
    const add = (id: string, part: Partial<OwnQuestion>) =>
      Object.assign(content.questions, ownQuestions([[id, { ...ownQuestion(content, id), ...part }]]));
    for (const offer of foreign.offered ?? [])
      add(questionOf({ set, questions: {} }, offer).id, { options: offer.labels });
    for (const answer of foreign.golds ?? []) {
      const question = questionOf({ set, questions: {} }, answer);
      if (isGradable(question)) add(question.id, { gold: answer.labels[0] });
    }
    return checkItem(plan, set, content, row);
  }
  if (hasSameText(plan, item, foreign) || hasSameSource(plan, item, foreign))
    return { item, keep: () => plan.repeat('item', item.id, row) };
  throw new Refusal(`the item ${quoted(key)} has another text in ${quoted(set.content.name)}. Name a new set (--set).`);
}
