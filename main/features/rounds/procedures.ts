import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { countFacets, withGoldFacets } from '../../../shared/nouns/item.ts';
import { RoundRequest, RoundState } from '../../../shared/rounds/request.ts';
import { familyOf } from '../../../shared/rounds/families.ts';
import { Counter, OUTER_FACETS, outermostFirst } from '../../../shared/rounds/select.ts';
import { sumOf } from '../../../shared/sums.ts';
import { compareNaturally } from '../../../shared/text.ts';
import { listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { listRaters } from '../../store/raters.ts';
import { canUndoRound, deleteRound, listRounds } from '../../store/rounds.ts';
import { countLostGames } from '../../store/seats.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { closeGaps } from '../labelling/work-order.ts';
import { Id, NoInput, readingJob, writingJob } from '../procedure.ts';
import { changeRoundState, growRound, Growth } from './change-round.ts';
import { drawRound, previewRound } from './draw-round.ts';
import { listShortfalls, reissue } from './shortfalls.ts';

/** A facet with more values than this has too few items of each to balance. */
const MOST_VALUES_BALANCED = 50;

const rangeOf = (counts: Iterable<number>) =>
  [...counts].reduce(({ least, most }, count) => ({ least: Math.min(least, count), most: Math.max(most, count) }), {
    least: Infinity,
    most: 0,
  });

function summarise(request: RoundRequest, { selected, work, balanceBy, ...plan }: ReturnType<typeof previewRound>) {
  const items = selected.map(({ item }) => item);
  const families = new Counter<string>();
  for (const item of items) families.add(familyOf(item));
  const balance = [...Map.groupBy(items, ({ setId }) => setId)].flatMap(([setId, members]) =>
    [...countFacets(members)]
      .filter(([facet]) => [...OUTER_FACETS, ...balanceBy].includes(facet))
      .map(([facet, counts]) => ({ setId, facet, values: counts.size, ...rangeOf(counts.values()) })),
  );
  return {
    ...plan,
    items: items.length,
    families: new Set(items.map(familyOf)).size,
    mostInFamily: families.highest,
    itemsPerRater: work.size > 0 ? rangeOf(work.values().map(({ length }) => length)) : null,
    balance,
    /** Answers that raters' caps leave to be given out later. */
    unassigned:
      work.size > 0
        ? work.values().reduce((left, { length }) => left - length, items.length * request.answersPerItem)
        : 0,
  };
}

/** What a round can take equal shares of: gold and cluster first, where a set has them, and then facets. */
function facetsToBalance(study: Study): string[] {
  const names = listSets(study).flatMap(({ id, questions }) =>
    [...countFacets(withGoldFacets(questions, listItemHeads(study, id)))].flatMap(([facet, { size }]) => {
      const name = facet.startsWith('gold:') ? 'gold' : facet;
      return size > 1 && (size <= MOST_VALUES_BALANCED || OUTER_FACETS.includes(name)) ? [name] : [];
    }),
  );
  return outermostFirst(names.filter((name) => name !== 'family').sort(compareNaturally));
}

export const roundProcedures = {
  describeRounds: readingJob(NoInput, ({ study }) => ({
    rounds: listRounds(study).map((round) => ({ ...round, canUndo: canUndoRound(study, round.id) })),
    facets: facetsToBalance(study),
  })),

  previewRound: readingJob(RoundRequest, ({ study }, request) => summarise(request, previewRound(study, request))),

  drawRound: writingJob(RoundRequest, ({ study }, request) => drawRound(study, request)),

  growRound: writingJob(Growth, ({ study }, growth) => growRound(study, growth)),

  changeRoundState: writingJob(z.object({ id: Id, state: RoundState }), ({ study }, { id, state }) =>
    changeRoundState(study, id, state),
  ),

  undoRound: writingJob(z.object({ id: Id }), ({ study }, { id }) =>
    study.write(() => {
      if (!canUndoRound(study, id))
        throw new UserError('conflict', 'Only the latest round can be undone, before anyone starts on it.');
      deleteRound(study, id);
      for (const rater of listRaters(study)) closeGaps(study, rater.id);
      logChange(study, `Undid round ${id}`);
    }),
  ),

  /** What would be missing if these raters did no more. */
  countShortfall: readingJob(z.object({ gone: z.array(Id) }), ({ study }, { gone }) => {
    const shortfalls = listShortfalls(study, gone);
    return {
      lostGames: countLostGames(study),
      answers: sumOf(shortfalls, ({ missing }) => missing),
      itemIds: shortfalls.map(({ itemId }) => itemId),
    };
  }),

  reissue: writingJob(z.object({ from: z.array(Id), to: z.array(Id) }), ({ study }, request) =>
    reissue(study, request),
  ),
};
