import type { Rater } from '../../shared/nouns/rater.ts';
import type { Episode } from '../../shared/play/episode.ts';
import { iterateEpisodes } from './episodes.ts';
import type { Study } from './study.ts';

export function excludedRaters(study: Study): (Rater & { reason: string })[] {
  const select = study.sql<Rater & { reason: string }>(
    'SELECT id, name, kind, excluded_because AS reason FROM live_rater WHERE excluded_because IS NOT NULL',
  );
  return select.all();
}

/** A null reason takes the rater back. */
export function setExclusion(study: Study, raterId: number, reason: string | null): void {
  study.sql('UPDATE rater SET excluded_because = ? WHERE id = ?').run(reason, raterId);
}

const countingEveryone = new WeakSet<Study>();

/** Does synchronous `work` with the excluded raters counted after all, if `wanted`, in whatever results it computes. */
export function countingExcluded<Result>(study: Study, wanted: boolean, work: () => Result): Result {
  if (!wanted || countingEveryone.has(study)) return work();
  countingEveryone.add(study);
  try {
    return work();
  } finally {
    countingEveryone.delete(study);
  }
}

/** The raters whom results leave out. */
export const uncountedRaters = (study: Study): Set<number> =>
  new Set(countingEveryone.has(study) ? [] : excludedRaters(study).map(({ id }) => id));

/** The episodes that enter results: those in which no excluded rater had a seat. */
export function countedEpisodes(study: Study, game: string): Episode[] {
  return study.snapshot(() => {
    const uncounted = uncountedRaters(study);
    return iterateEpisodes(study, game)
      .filter(({ players }) => players.every(({ raterId }) => raterId === null || !uncounted.has(raterId)))
      .toArray();
  });
}
