import { UserError } from '../../../shared/errors.ts';
import { countFacets, type Faceted, withGoldFacets } from '../../../shared/nouns/item.ts';
import { optionsFor } from '../../../shared/nouns/question.ts';
import { JoinTerms } from '../../../shared/people/join-link.ts';
import type { Candidate } from '../../../shared/rounds/assign.ts';
import { planRound, type RoundPlan, type RoundPool } from '../../../shared/rounds/plan-round.ts';
import type { DrawStep, RoundRequest } from '../../../shared/rounds/request.ts';
import { familyOf } from '../../../shared/rounds/families.ts';
import { chancesOver, designEffect, sampleFrom } from '../../../shared/rounds/inclusion.ts';
import { outermostFirst } from '../../../shared/rounds/select.ts';
import { sum } from '../../../shared/sums.ts';
import { compareText, plural, quoted } from '../../../shared/text.ts';
import { progressOf } from '../../store/assignments.ts';
import { type DrawnItem, insertRound, itemsMetBy, listDrawnItems, listRounds } from '../../store/rounds.ts';
import { enrolmentOf, protocol } from '../../store/enrolment.ts';
import { listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { saveJoinLink } from '../../store/participants.ts';
import { getRater } from '../../store/raters.ts';
import { heldOutItems } from '../../store/screening-items.ts';
import { familiesPlayedBy } from '../../store/seats.ts';
import { getSet, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { waitingTurnsOf } from '../../store/turns.ts';
import { addWork } from '../labelling/turns.ts';

export function candidateOf(study: Study, raterId: number): Candidate {
  const { name, kind } = getRater(study, raterId);
  if (kind === 'model')
    throw new UserError('bad-input', `${quoted(name)} is a model, and cannot be given items to label.`);
  const met = itemsMetBy(study, raterId);
  const played = familiesPlayedBy(study, raterId).map((family) => ({ id: 0, family }));
  return {
    id: raterId,
    load: progressOf(study, raterId).total + waitingTurnsOf(study, raterId).length,
    cap: enrolmentOf(study, raterId).cap ?? protocol.read(study).cap,
    metItems: new Set(met.map(({ id }) => id)),
    metFamilies: new Set([...met, ...played].map(familyOf)),
  };
}

/** In order of id, so that the deal does not depend on the order in which they were chosen. */
export const candidatesAmong = (study: Study, raterIds: readonly number[]): Candidate[] =>
  [...new Set(raterIds)]
    .filter((id) => !enrolmentOf(study, id).excluded)
    .sort((a, b) => a - b)
    .map((id) => candidateOf(study, id));

/** A drawn item that has nothing to choose from would leave its raters stuck. */
export function unanswerable(study: Study, { selected }: Pick<RoundPlan, 'selected'>): string | null {
  for (const [setId, drawn] of Map.groupBy(selected, ({ item }) => item.setId)) {
    const set = getSet(study, setId);
    const choices = set.questions.filter(({ kind }) => kind !== 'text');
    const bare = drawn.find(({ item }) => choices.some((question) => optionsFor(question, item).length < 2));
    if (bare) {
      return `The item ${quoted(bare.item.key)} in ${quoted(set.name)} has fewer than two options. Add them on the Questions screen, or on the item.`;
    }
  }
  return null;
}

/** The golds of sets that have several, fewest labels first. One that few items share would only make strata of one. */
const goldsToBalance = (items: readonly Faceted[]): string[] =>
  [...countFacets(items)]
    .filter(([facet, counts]) => facet.startsWith('gold:') && 2 * counts.size <= sum([...counts.values()]))
    .sort(([, a], [, b]) => a.size - b.size)
    .map(([facet]) => facet);

/** How many of its labels a round would need to say as much about its sets, if every item had the same chance. */
function costOf(request: RoundRequest, sets: RoundPool['sets'], { selected }: RoundPlan) {
  const balancedBy = outermostFirst(request.balanceBy);
  const drawn = sets.map(({ setId }) => selected.flatMap(({ item }) => (item.setId === setId ? [item.id] : [])));
  const pools = sets.map(({ items }, place) => ({
    itemIds: new Set(items.map(({ id }) => id)),
    size: drawn[place]!.length,
  }));
  const design = { ...request, balancedBy: balancedBy.length > 0 ? balancedBy : null, sets: pools };
  const chances = chancesOver(
    sets.flatMap(({ items }) => items),
    [design],
  );
  const worth = sets.map(({ items }, place) => {
    const sample = sampleFrom(items, new Set(drawn[place]), chances, balancedBy);
    return sample.drawn.size / designEffect(sample.drawn.values());
  });
  const labels = selected.length * request.answersPerItem;
  return { labels, labelsIfRandom: Math.round(sum(worth)) * request.answersPerItem };
}

type Terms = Pick<RoundRequest, 'answersPerItem' | 'relaxFamilies'>;

/**
 * The items that a round cannot draw: those of main rounds and its own. One of a pilot or of a withdrawn round can be drawn
 * again, unless too few of these raters are new to it.
 */
function takenItems(study: Study, terms: Terms, raters: readonly Candidate[], ownRound?: number) {
  const spent = listRounds(study).flatMap(({ id, kind }) => (kind === 'main' || id === ownRound ? [] : [id]));
  const records = listDrawnItems(study);
  const inUse = new Set(records.flatMap(({ itemId, roundId }) => (spent.includes(roundId) ? [] : [itemId])));
  const heads = (spent.length > 0 ? listSets(study) : []).flatMap(({ id }) => listItemHeads(study, id));
  const tooWellKnown = heads.filter((item) => {
    const met = raters.filter((rater) =>
      terms.relaxFamilies ? rater.metItems.has(item.id) : rater.metFamilies.has(familyOf(item)),
    );
    return met.length > 0 && raters.length - met.length < terms.answersPerItem;
  });
  const known = new Set(tooWellKnown.map(({ id }) => id)).difference(inUse);
  const reused: DrawStep['reused'] = {};
  for (const id of spent) {
    const own = records.filter(({ roundId }) => roundId === id);
    reused[id] = 1 - own.filter(({ itemId }) => known.has(itemId)).length / Math.max(1, own.length);
  }
  const met = known.intersection(new Set(records.map(({ itemId }) => itemId)));
  return { drawn: inUse.union(met), met, reused };
}

/** With `ownRound`, of items to add to that round. */
export function previewRound(study: Study, request: RoundRequest, ownRound?: number) {
  const raters = candidatesAmong(study, request.raterIds);
  const { drawn, met, reused } = takenItems(study, request, raters, ownRound);
  const heldOut = heldOutItems(study);
  // In order of id, so that the sample does not depend on the order of the rows in a file.
  const sets = request.sets.map(({ setId }) => {
    const { name, questions } = getSet(study, setId);
    const items = listItemHeads(study, setId).sort((a, b) => compareText(a.key, b.key));
    return { setId, name, items: withGoldFacets(questions, items) };
  });
  const golds = request.balanceBy.includes('gold') ? goldsToBalance(sets.flatMap(({ items }) => items)) : [];
  const design = { ...request, balanceBy: [...new Set([...golds, ...request.balanceBy])] };
  const left = sets.map((set) => ({ ...set, items: set.items.filter(({ id }) => !drawn.has(id) && !heldOut.has(id)) }));
  const plan = planRound(design, {
    sets: left,
    drawnBefore: sets.flatMap(({ items }) => items.filter(({ id }) => drawn.has(id))),
    raters,
  });
  const problem = plan.problem ?? unanswerable(study, plan);
  const metBefore = sets.flatMap(({ items }) => items).filter(({ id }) => met.has(id)).length;
  return { ...plan, balanceBy: design.balanceBy, cost: costOf(design, left, plan), problem, reused, metBefore };
}

/** Puts a round of ordinary items on the record, with nobody dealt to it, and returns its id. */
export function recordRound(
  study: Study,
  request: RoundRequest,
  items: readonly DrawnItem[],
  reused?: DrawStep['reused'],
): number {
  const relaxed = request.relaxFamilies ? '; raters may meet a family more than once' : '';
  const purpose = request.pilot ? ' as a pilot' : '';
  const stopping = request.stopEarly ? ', stopping early' : '';
  logChange(
    study,
    `Drew ${plural(items.length, 'item')}${purpose} for ${plural(request.answersPerItem, 'answer')} each${stopping}, with seed ${request.seed}${relaxed}`,
  );
  return insertRound(study, request, items, reused);
}

export function itemsLeftToDraw(study: Study, setId: number, terms: Terms & Pick<RoundRequest, 'raterIds'>): number {
  const taken = heldOutItems(study).union(takenItems(study, terms, candidatesAmong(study, terms.raterIds)).drawn);
  return listItemHeads(study, setId).filter(({ id }) => !taken.has(id)).length;
}

/** Adds a previewed round's items to the raters' work, and returns the round's id. */
export function saveRound(study: Study, request: RoundRequest, plan: ReturnType<typeof previewRound>): number {
  const { problem, selected, work, balanceBy, reused } = plan;
  if (problem) throw new UserError('bad-input', problem);
  const items = selected.map(({ item, ...chance }) => ({ itemId: item.id, ...chance }));
  return study.write(() => {
    const roundId = recordRound(study, { ...request, balanceBy }, items, reused);
    addWork(study, roundId, work);
    if (request.share !== undefined) saveJoinLink(study, roundId, JoinTerms.parse({ share: request.share }));
    return roundId;
  });
}

export const drawRound = (study: Study, request: RoundRequest): number =>
  saveRound(
    study,
    request,
    study.snapshot(() => previewRound(study, request)),
  );
