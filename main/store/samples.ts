import { facetValue, type ItemHead, withGoldFacets } from '../../shared/nouns/item.ts';
import { ownQuestion } from '../../shared/nouns/question.ts';
import {
  chancesOver,
  type Inclusion,
  type RoundDesign,
  type Sample,
  sampleFrom,
} from '../../shared/rounds/inclusion.ts';
import { stratumName } from '../../shared/rounds/select.ts';
import { listItemHeads } from './items.ts';
import { keptUntilChanged } from './kept.ts';
import { itemsUnavailableAt, retiredItems } from './retirement.ts';
import { listDrawnItems, listRounds } from './rounds.ts';
import { heldOutItems } from './screening-items.ts';
import { getSet } from './sets.ts';
import type { Study } from './study.ts';

type Round = ReturnType<typeof listRounds>[number];
type Drawn = ReturnType<typeof listDrawnItems>[number];

function itemsWithGold(study: Study, setId: number): ItemHead[] {
  const { questions } = getSet(study, setId);
  // A round that balanced `gold` keeps its meaning when a second question gains some.
  return withGoldFacets(questions, listItemHeads(study, setId, { withRetired: true })).map((item) => ({
    gold: ownQuestion(item, questions[0]!.id).gold,
    ...item,
  }));
}

/** An item whose gold or facet was corrected after its draw keeps the stratum that it was drawn from. */
function asDrawn(items: ItemHead[], drawn: ReadonlyMap<number, Drawn>, { id, balancedBy }: Round): ItemHead[] {
  if (!balancedBy) return items;
  const peers = new Map(items.map((item) => [stratumName(item, balancedBy), item]));
  return items.map((item) => {
    const record = drawn.get(item.id);
    const peer =
      record?.roundId === id && record.stratum !== stratumName(item, balancedBy) && peers.get(record.stratum);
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

function readSamples(study: Study): Map<number, Sample> {
  const rounds = listRounds(study).filter(({ isAudit }) => !isAudit);
  const drawn = new Map(listDrawnItems(study).map((item) => [item.itemId, item]));
  const heldOut = heldOutItems(study);
  const setIdsOf = ({ request }: Round) => request.sets.map(({ setId }) => setId);
  const sets = new Map(
    [...new Set(rounds.flatMap(setIdsOf))].map((setId) => {
      const items = itemsWithGold(study, setId).filter(({ id }) => drawn.has(id) || !heldOut.has(id));
      return [setId, rounds.reduce((kept, round) => asDrawn(kept, drawn, round), items)];
    }),
  );

  const designs = rounds.map((round): RoundDesign => {
    const later = importedAfter(study, round.createdAt);
    const unavailable = itemsUnavailableAt(study, round.createdAt);
    const pools = setIdsOf(round).map((setId) => {
      const items = sets.get(setId)!.filter(({ id }) => !unavailable.has(id) || drawn.get(id)?.roundId === round.id);
      const soFar = items.flatMap(({ id }) => drawn.get(id) ?? []).filter(({ roundId }) => roundId <= round.id);
      const own = soFar.filter(({ roundId }) => roundId === round.id);
      // Ids only rise. They also date the items that came from no file, if the round took all that there was.
      const lastId = soFar.at(-1)?.itemId ?? 0;
      const tookAll = own.length > 0 && own.every(({ stratum, probability }) => stratum === '' && probability === 1);
      const present = items.filter(({ id }) => id <= lastId || !(tookAll || later.has(id)));
      return { itemIds: new Set(present.map(({ id }) => id)), size: own.length };
    });
    return { balancedBy: round.balancedBy, relaxFamilies: round.request.relaxFamilies, sets: pools };
  });

  const chances = chancesOver([...sets.values()].flat(), designs);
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

const samplesOf = keptUntilChanged(readSamples);

/**
 * Each drawn item of a set, with its stratum and its joint inclusion probability over all rounds, or null if no round has
 * drawn from it. An audit's set has none: it is itself the sample. Items held out for screening are no part of a set here.
 */
export const sampleOfSet = (study: Study, setId: number): Sample | null => samplesOf(study).get(setId) ?? null;

/** For every drawn item of the study, by id. An audit's case has the chance that it had among the judge's verdicts. */
export const inclusionsOf = (study: Study): Map<number, Inclusion> =>
  new Map([
    ...listDrawnItems(study).map(({ itemId, stratum, probability }) => [itemId, { stratum, probability }] as const),
    ...samplesOf(study)
      .values()
      .flatMap(({ drawn }) => drawn),
  ]);
