// Finds what stands, in this study, for something of a co-author's copy.
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../../shared/errors.ts';
import { optionsFor, type Question } from '../../../shared/nouns/question.ts';
import { questionsEverAsked } from '../../../shared/nouns/set.ts';
import { oncePer } from '../../../shared/once.ts';
import { formerSpellings } from '../../../shared/respelling.ts';
import { quoted } from '../../../shared/text.ts';
import { textDigestOf } from '../../store/handouts.ts';
import { insertAlias } from '../../store/rater-aliases.ts';
import { listRaters } from '../../store/raters.ts';
import { screeningIdsOfSet, getScreeningItem } from '../../store/screening-items.ts';
import { listConsentTexts } from '../../store/steps.ts';
import {
  type ItemTraces,
  type QuestionTraces,
  type RaterTraces,
  traceRater,
  traceSet,
  wasErased,
} from '../../store/traces.ts';
import type { Wording } from '../../../shared/people/language.ts';
import { type DraftItem, type DraftRater, type DraftSet, UNWRITTEN } from './draft-rows.ts';
import type { StudyDraft } from './draft.ts';
import type { FilePlan } from './plan.ts';

const share = (ours: readonly string[], theirs: readonly string[]) => ours.some((each) => theirs.includes(each));

const panelOf = oncePer(({ study }: StudyDraft) =>
  listRaters(study).flatMap(({ id, kind }) => (kind === 'model' ? [] : traceRater(study, id))),
);

const aliasesOfNew = new WeakMap<DraftRater, string[]>();

function newRater(plan: FilePlan, theirs: RaterTraces): DraftRater {
  const { draft } = plan;
  const { kind, aliases, names } = theirs;
  const named = draft.raterNamed(names[0], null);
  const isPlanned = named.id === UNWRITTEN && draft.hasRater(named);
  if (isPlanned && named.kind === kind && isDeepStrictEqual(aliasesOfNew.get(named) ?? [], aliases)) return named;
  if (named.id === UNWRITTEN && !isPlanned) return { ...named, kind, unnamed: theirs.unnamed };
  const nameOf = (attempt: number) => `${names[0]} (${attempt + 1})`;
  const rater = draft.raterKnownAs(JSON.stringify(['copy', kind, aliases[0] ?? names[0]]), nameOf, kind);
  plan.warnOnce(`the copy’s ${quoted(names[0])} is someone else than this study’s, and is ${quoted(rater.name)} here`);
  return rater;
}

/**
 * The same person here, or a new rater; null for one whom this study erased. Whatever only one person can have decides
 * before a name does. `sharingWork` are the raters here who hold some of the very same answers.
 */
export function raterHere(plan: FilePlan, theirs: RaterTraces, sharingWork: ReadonlySet<number>): DraftRater | null {
  const panel = panelOf(plan.draft).filter(({ kind }) => kind === theirs.kind);
  const erased = wasErased(plan.draft.study, theirs);
  const proven = panel.filter(
    (ours) =>
      sharingWork.has(ours.id) ||
      share(ours.holdings, theirs.holdings) ||
      share(ours.aliases, theirs.aliases) ||
      (ours.id === theirs.id && share(ours.names, theirs.names)),
  );
  if (proven.length === 0 && erased === 'surely') return null;
  // Each copy numbers another tool's workers from 1.
  const namesakes = panel.filter(
    (ours) => ours.aliases.length * theirs.aliases.length === 0 && share(ours.names, theirs.names),
  );
  const candidates = proven.length > 0 ? proven : namesakes;
  const ours = candidates.find(({ names }) => names[0] === theirs.names[0]) ?? candidates[0];
  if (!ours) return erased ? null : newRater(plan, theirs);
  const [name, theirName] = [ours.names[0], theirs.names[0]];
  if (name !== theirName) plan.warnOnce(`the copy’s ${quoted(theirName)} is ${quoted(name)} here`);
  else if (proven.length === 0)
    plan.warnOnce(`each copy has a rater ${quoted(name)}, taken to be one person. If they are two, rename one first`);
  return plan.draft.raterNamed(name, ours.kind);
}

/** Adds a new rater with their first piece of work, with the ids that other tools' files know them by. */
export function keepRaterOfCopy(plan: FilePlan, rater: DraftRater, { aliases }: RaterTraces): void {
  if (plan.draft.hasRater(rater)) return;
  aliasesOfNew.set(plan.draft.keepRater(plan, rater), aliases);
  for (const alias of aliases) plan.queue(null, (study) => insertAlias(study, alias, rater.id));
}

/** Whether they are one item: with the same text, or with texts that an owner edited from the same. */
export const isSameItem = (draft: StudyDraft, ours: DraftItem, theirs: ItemTraces): boolean =>
  share(draft.textsOf(ours).map(textDigestOf), theirs.texts);

export const anotherText = (key: string): Refusal =>
  new Refusal(
    `the item ${quoted(key)} has another text in the copy, and neither is an edit of the other. If they ask the same, edit this study’s to the copy’s text and import again.`,
  );

const questionsOf = oncePer((draft: StudyDraft) =>
  oncePer(({ id, content }: DraftSet) => traceSet(draft.study, { ...content, id }).questions),
);

/** A question that is added on screen is numbered, so each copy may give one id to a question of its own. */
const isNumbered = (id: string) => /^question \d+$/.test(id);

export function questionHere(plan: FilePlan, set: DraftSet, theirs: QuestionTraces): Question | undefined {
  const [prompt] = theirs.prompts;
  const alike = questionsOf(plan.draft)(set).filter(({ storedAs }) => storedAs === theirs.storedAs);
  const ours =
    alike.find(({ id, prompts }) => id === theirs.id && (!isNumbered(id) || share(prompts, theirs.prompts))) ??
    alike.find(({ name, prompts }) => (prompt === '' ? name === theirs.name : prompts.includes(prompt)));
  if (ours && ours.prompts[0] !== prompt)
    plan.warnOnce(
      `the copy asks ${quoted(prompt)} where this study asks ${quoted(ours.prompts[0])}. They are taken as one question`,
    );
  return questionsEverAsked(set.content).find(({ id }) => id === ours?.id);
}

export const noSuchQuestion = (set: DraftSet, { name, prompts }: Pick<QuestionTraces, 'name' | 'prompts'>): Refusal =>
  new Refusal(
    `the copy asks ${quoted(prompts[0] || name)}, and ${quoted(set.content.name)} here does not. Add that question under Data, Questions, in the same words, and import again.`,
  );

/** Returns a translator of the copy's labels, which undoes a correction that only the copy has made to an option. */
export function labelsHere(
  plan: FilePlan,
  item: DraftItem,
  question: Question,
  theirs: QuestionTraces,
  itemId: number,
) {
  const respellings = theirs.respellings.filter((each) => (each.itemId ?? itemId) === itemId).reverse();
  const options = optionsFor(question, item);
  const former = formerSpellings(options, plan.draft.respellingsOf(item, question.id));
  return (label: string): string => {
    let spelling = label;
    const isKnown = () => options.includes(spelling) || former.has(spelling);
    for (const { from, to } of respellings) if (!isKnown() && spelling === to) spelling = from;
    if (isKnown() && spelling !== label)
      plan.warnOnce(
        `the copy has corrected the option ${quoted(spelling)} to ${quoted(label)}. This study’s spelling stays`,
      );
    return isKnown() ? (former.get(spelling) ?? spelling) : label;
  };
}

/** A practice, qualification or check item, by its set here and a digest of its text. Its number decides among several. */
export function screeningItemHere(
  { study }: StudyDraft,
  set: DraftSet,
  theirs: { id: number; role: string; text: string },
) {
  const alike = screeningIdsOfSet(study, set.id)
    .map((id) => getScreeningItem(study, id))
    .filter(({ role, blocks }) => role === theirs.role && textDigestOf(blocks) === theirs.text);
  return alike.find(({ id }) => id === theirs.id) ?? alike[0];
}

/** A consent is on record only against the words that were agreed to. */
export function consentVersionHere(plan: FilePlan, text: Wording, rater: DraftRater): number | undefined {
  const version = listConsentTexts(plan.draft.study).find(({ en, zh }) => en === text.en && zh === text.zh)?.version;
  if (version === undefined)
    plan.warnOnce(
      `${quoted(rater.name)} was asked to agree to a consent text that only the copy has, which keeps that record`,
    );
  return version;
}
