// Pairs a copy's sets, items and raters with this study's, adds those that it lacks, and says where the two differ.
import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../../shared/nouns/item.ts';
import { isGradable, ownQuestion, ownQuestions, type Question } from '../../../shared/nouns/question.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { drawsFrom } from '../../../shared/rounds/request.ts';
import { quoted } from '../../../shared/text.ts';
import { countAnswersTo } from '../../store/amendments.ts';
import { ratersByAnswerMark } from '../../store/copies.ts';
import { excludedIds } from '../../store/exclusions.ts';
import { getItem, iterateItems, listItemHeads } from '../../store/items.ts';
import { listRaters } from '../../store/raters.ts';
import { retiredItems } from '../../store/retirement.ts';
import { listRounds } from '../../store/rounds.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { type QuestionTraces, traceItem, traceRater, traceSet, wasErased } from '../../store/traces.ts';
import * as here from '../importing/counterparts.ts';
import { type DraftItem, type DraftRater, type DraftSet, UNWRITTEN } from '../importing/draft-rows.ts';
import type { FilePlan } from '../importing/plan.ts';
import { keepExcluded } from '../importing/put-exclusion.ts';
import { checkItem } from '../importing/put-item.ts';
import { keepRetired } from '../importing/put-retirement.ts';

const WITH_RETIRED = { withRetired: true };

export interface MatchedSet {
  ours: DraftSet;
  /** By the copy's id for each. */
  questions: Map<string, { theirs: QuestionTraces; ours: Question | undefined }>;
  guidelines: string[];
}

export interface MatchedItem {
  ours: DraftItem;
  set: MatchedSet;
  key: string;
  /** False where the two have one id and unrelated texts. */
  isSame: boolean;
}

/** Each map is by the copy's ids. */
export interface MatchedCopy {
  plan: FilePlan;
  copy: Study;
  sets: Map<number, MatchedSet>;
  items: Map<number, MatchedItem>;
  /** People and simulated raters, but for those whom this study erased. `keep` adds a new one, and goes before their work. */
  raters: Map<number, { ours: DraftRater; keep(): void }>;
  models: Set<number>;
}

/** A set that holds some of the same items: of the same name or, since either may have been renamed, one that the copy has no name for. */
function findSet({ draft }: FilePlan, copy: Study, theirs: ItemSet): DraftSet | undefined {
  const heads = listItemHeads(copy, theirs.id, WITH_RETIRED);
  const sharesItems = (set: DraftSet) =>
    set.content.origin === theirs.origin &&
    heads.some(({ id, key }) => {
      const ours = draft.itemsOf(set).get(key);
      return ours !== undefined && here.isSameItem(draft, ours, traceItem(copy, getItem(copy, id)));
    });
  const named = draft.setCalled(theirs.name);
  if (named && sharesItems(named)) return named;
  const claimed = new Set(listSets(copy, WITH_RETIRED).map(({ name }) => draft.setCalled(name)));
  const wasRenamedHere = (set: DraftSet) => set.content.name.startsWith(`${theirs.name} (`) || !claimed.has(set);
  return theirs.origin === null ? draft.sets.filter(wasRenamedHere).find(sharesItems) : undefined;
}

/** A set that nobody has worked on is not brought, since this study may have deleted it. */
function newSet(plan: FilePlan, copy: Study, { id, ...content }: ItemSet): DraftSet | undefined {
  const isDrawn = listRounds(copy).some(({ request }) => drawsFrom(request, id));
  if (content.origin !== null || (!isDrawn && countAnswersTo(copy, { setId: id }) === 0)) return undefined;
  let name = content.name;
  for (let number = 2; plan.draft.setCalled(name); number++) name = `${content.name} (${number})`;
  if (name !== content.name)
    plan.warn(
      `the copy’s set ${quoted(content.name)} has none of the items of this study’s, and comes in as ${quoted(name)}`,
    );
  return plan.draft.setNamed(name, content);
}

function noteDifferences(plan: FilePlan, { ours, set }: MatchedItem, theirs: Item): void {
  const name = quoted(theirs.key);
  if (!isDeepStrictEqual(plan.draft.contentOf(ours).blocks, theirs.blocks))
    plan.warn(`the text of ${name} differs between the copies. This study’s stays`);
  for (const [id, question] of set.questions) {
    if (!question.ours) continue;
    const [own, theirOwn] = [ownQuestion(ours, question.ours.id), ownQuestion(theirs, id)];
    if (own.prompt !== theirOwn.prompt)
      plan.warn(`the question of ${name} is worded otherwise in the copy. This study’s stays`);
    if (own.gold === theirOwn.gold) continue;
    const labelOf = here.labelsHere(plan, ours, question.ours, question.theirs, theirs.id);
    const gold = theirOwn.gold !== null && isGradable(question.ours) ? labelOf(theirOwn.gold) : theirOwn.gold;
    const [oursSays, theirsSays] = [own.gold, gold].map((label) => (label === null ? 'none' : quoted(label)));
    if (own.gold !== gold)
      plan.warn(`the gold of ${name} is ${oursSays} here and ${theirsSays} in the copy. This study’s stays`);
  }
}

function matchItems(plan: FilePlan, copy: Study, setId: number, set: MatchedSet, items: MatchedCopy['items']): void {
  const { draft } = plan;
  const retired = retiredItems(copy);
  const all = [...iterateItems(copy, setId, WITH_RETIRED)];
  for (const theirs of all) {
    const { id, key, blocks, facets, cluster, family } = theirs;
    const known = draft.itemsOf(set.ours).get(key);
    if (known) {
      const matched = { ours: known, set, key, isSame: here.isSameItem(draft, known, traceItem(copy, theirs)) };
      // An audit's or a marking's keys are numbers of answers, which mean something else in each copy.
      if (!matched.isSame && set.ours.content.origin !== null) continue;
      items.set(id, matched);
      noteDifferences(plan, matched, theirs);
    } else if (set.ours.content.origin === null) {
      plan.row(`item ${quoted(key)}`, all.length, () => {
        const questions = ownQuestions(
          Array.from(set.questions).flatMap(([asked, { ours }]) =>
            ours ? [[ours.id, ownQuestion(theirs, asked)] as const] : [],
          ),
        );
        const { item, keep } = checkItem(plan, set.ours, { key, blocks, facets, cluster, family, questions }, id);
        items.set(id, { ours: item, set, key, isSame: true });
        return keep();
      });
    }
    if (items.has(id) && retired.has(id) && set.ours.content.origin === null) keepRetired(plan, items.get(id)!.ours);
  }
}

function matchRaters(plan: FilePlan, copy: Study): MatchedCopy['raters'] {
  const { study } = plan.draft;
  const ourAnswers = ratersByAnswerMark(study);
  const sharing = new Map<number, Set<number>>();
  for (const [mark, raterId] of ratersByAnswerMark(copy))
    if (ourAnswers.has(mark))
      sharing.set(raterId, (sharing.get(raterId) ?? new Set<number>()).add(ourAnswers.get(mark)!));

  const raters: MatchedCopy['raters'] = new Map();
  const excluded = excludedIds(copy);
  for (const { id } of listRaters(copy).filter(({ kind }) => kind !== 'model')) {
    const traces = traceRater(copy, id);
    const ours = here.raterHere(plan, traces, sharing.get(id) ?? new Set());
    if (!ours) {
      plan.warn(
        `${quoted(traces.names[0])} was erased from this study, and is not brought back. Have them erased from the copy too. If this is someone else, add a rater of that name first`,
      );
      continue;
    }
    function keep(): void {
      here.keepRaterOfCopy(plan, ours!, traces);
      if (excluded.has(id)) keepExcluded(plan, ours!);
    }
    if (ours.id !== UNWRITTEN) keep();
    raters.set(id, { ours, keep });
  }
  const matched = new Set(raters.values().map(({ ours }) => ours.id));
  for (const { id, name, kind } of listRaters(study)) {
    if (kind !== 'model' && !matched.has(id) && wasErased(copy, traceRater(study, id)))
      plan.warn(`${quoted(name)} seems to have been erased from the copy. If they asked for that, erase them here too`);
  }
  return raters;
}

export function matchCopy(plan: FilePlan, copy: Study): MatchedCopy {
  const models = new Set(listRaters(copy).flatMap(({ id, kind }) => (kind === 'model' ? id : [])));
  const matched: MatchedCopy = {
    plan,
    copy,
    models,
    sets: new Map(),
    items: new Map(),
    raters: matchRaters(plan, copy),
  };
  for (const theirs of listSets(copy, WITH_RETIRED)) {
    const ours = findSet(plan, copy, theirs) ?? newSet(plan, copy, theirs);
    if (!ours) continue;
    const { questions, guidelines } = traceSet(copy, theirs);
    const pairs = questions.map(
      (each) => [each.id, { theirs: each, ours: here.questionHere(plan, ours, each) }] as const,
    );
    const set = { ours, questions: new Map(pairs), guidelines };
    matched.sets.set(theirs.id, set);
    if (ours.content.instructions !== theirs.instructions)
      plan.warn(`the instructions of ${quoted(ours.content.name)} differ between the copies. This study’s stay`);
    matchItems(plan, copy, theirs.id, set, matched.items);
  }
  return matched;
}
