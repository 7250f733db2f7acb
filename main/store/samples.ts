import { facetValue, type ItemHead, withGoldFacets } from '../../shared/nouns/item.ts';
import { ownQuestion } from '../../shared/nouns/question.ts';
import { chancesOver, type RoundDesign, type Sample, sampleFrom } from '../../shared/rounds/inclusion.ts';
import type { DrawStep } from '../../shared/rounds/request.ts';
import { stratumName } from '../../shared/rounds/select.ts';
import { compareText } from '../../shared/text.ts';
import { listItemHeads } from './items.ts';
import { keptUntilChanged } from './kept.ts';
import { itemsUnavailableAt, retiredItems } from './retirement.ts';
import { type ItemInRound, listDrawnItems, listRounds, type Round } from './rounds.ts';
import { heldOutItems } from './screening-items.ts';
import { getSet } from './sets.ts';
import type { Study } from './study.ts';

function itemsWithGold(study: Study, setId: number): ItemHead[] {
  const { questions } = getSet(study, setId);
  // A round that balanced `gold` keeps its meaning when a second question gains some.
  return withGoldFacets(questions, listItemHeads(study, setId, { withRetired: true })).map((item) => ({
    gold: ownQuestion(item, questions[0]!.id).gold,
    ...item,
  }));
}

/** An item whose gold or facet was corrected after its draw keeps the stratum that it was drawn from. */
function asDrawn(items: ItemHead[], drawn: readonly ItemInRound[], { id, balancedBy }: Round): ItemHead[] {
  if (!balancedBy) return items;
  const records = new Map(drawn.flatMap((each) => (each.roundId === id ? [[each.itemId, each]] : [])));
  const peers = new Map(items.map((item) => [stratumName(item, balancedBy), item]));
  return items.map((item) => {
    const record = records.get(item.id);
    const peer = record && record.stratum !== stratumName(item, balancedBy) && peers.get(record.stratum);
    if (!peer) return item;
    const values = balancedBy.flatMap((facet) => {
      const value = facetValue(peer, facet);
      return value === null ? [] : [[facet, value] as const];
    });
    return { ...item, facets: { ...item.facets, ...Object.fromEntries(values) } };
  });
}

function importedAfter(study: Study, time: string): Set<number> {
  const select = study.sql<number>(`
    SELECT item.id FROM import JOIN import_file ON import_id = import.id JOIN item ON file_id = import_file.id
    WHERE started_at > ?`);
  return new Set(select.pluck().all(time));
}

/** The items that a step could not have taken: those imported after it, and those that were out of its reach. */
function outOfReach(study: Study, { at, copied }: DrawStep) {
  const later = importedAfter(study, copied?.at ?? at);
  return { later, unavailable: copied ? new Set(copied.lacked) : itemsUnavailableAt(study, at) };
}

export function itemsBeyond(study: Study, step: DrawStep): Set<number> {
  const { later, unavailable } = outOfReach(study, step);
  return later.union(unavailable);
}

/** Every taking of items, in the order in which it happened: an addition to a round may come after later rounds. */
const stepsInOrder = (rounds: readonly Round[]) =>
  rounds
    .flatMap((round) => round.steps.map((step, place) => ({ ...step, round, place })))
    .sort(
      (a, b) => a.latestRound - b.latestRound || Math.sign(a.place) - Math.sign(b.place) || compareText(a.at, b.at),
    );

function readSamples(study: Study, counted: ReadonlySet<number>): Map<number, Sample> {
  const rounds = listRounds(study).filter(({ isAudit }) => !isAudit);
  const records = listDrawnItems(study);
  const everDrawn = new Set(records.map(({ itemId }) => itemId));
  const heldOut = heldOutItems(study);
  const setIdsOf = ({ request }: Round) => request.sets.map(({ setId }) => setId);
  const sets = new Map(
    [...new Set(rounds.flatMap(setIdsOf))].map((setId) => {
      const items = itemsWithGold(study, setId).filter(({ id }) => everDrawn.has(id) || !heldOut.has(id));
      return [setId, rounds.reduce((kept, round) => asDrawn(kept, records, round), items)];
    }),
  );

  const steps = stepsInOrder(rounds);
  const soFar = new Set<number>();
  const designs = steps.map((taking): RoundDesign => {
    const { round, place, reused } = taking;
    const { later, unavailable } = outOfReach(study, taking);
    const taken = new Map(
      records.flatMap((each) => (each.roundId === round.id && each.step === place ? [[each.itemId, each]] : [])),
    );
    for (const itemId of taken.keys()) soFar.add(itemId);
    const pools = setIdsOf(round).map((setId) => {
      const items = sets.get(setId)!.filter(({ id }) => !unavailable.has(id) || taken.has(id));
      const own = items.flatMap(({ id }) => taken.get(id) ?? []);
      // Ids only rise. They also date the items that came from no file, if the round took all that there was.
      const lastId = items.findLast(({ id }) => soFar.has(id))?.id ?? 0;
      const tookAll = own.length > 0 && own.every(({ stratum, probability }) => stratum === '' && probability === 1);
      const present = items.filter(({ id }) => id <= lastId || !(tookAll || later.has(id)));
      return { itemIds: new Set(present.map(({ id }) => id)), size: own.length };
    });
    return {
      balancedBy: round.balancedBy,
      relaxFamilies: round.request.relaxFamilies,
      sets: pools,
      isLeftOut: !counted.has(round.id),
      reused: steps.map((step) => reused[step.round.id] ?? 0),
    };
  });

  const chances = chancesOver([...sets.values()].flat(), designs);
  const drawn = Map.groupBy(
    records.filter(({ roundId }) => counted.has(roundId)),
    ({ itemId }) => itemId,
  );
  const samples = new Map<number, Sample>();
  const retired = retiredItems(study);
  for (const [setId, all] of sets) {
    // Chances are those of the draw as it was made. The sample then stands for the items that are not retired.
    const items = all.filter(({ id }) => !retired.has(id));
    const own = items.flatMap(({ id }) => drawn.get(id) ?? []);
    const roundIds = new Set(own.map(({ roundId }) => roundId));
    const facets = new Set(rounds.flatMap(({ id, balancedBy }) => (roundIds.has(id) ? (balancedBy ?? []) : [])));
    if (own.length > 0)
      samples.set(setId, sampleFrom(items, new Set(own.map(({ itemId }) => itemId)), chances, [...facets]));
  }
  return samples;
}

const keptSamples = keptUntilChanged(() => new Map<string, Map<number, Sample>>());

/**
 * By set, the items that these rounds drew, with their strata and joint inclusion probabilities. An audit's set has none:
 * it is itself the sample. Items held out for screening are no part of a set here. Results ask `sampleOfSet`.
 */
export function samplesOfRounds(study: Study, roundIds: ReadonlySet<number>): Map<number, Sample> {
  const [kept, key] = [keptSamples(study), [...roundIds].join()];
  if (!kept.has(key))
    kept.set(
      key,
      study.snapshot(() => readSamples(study, roundIds)),
    );
  return kept.get(key)!;
}
