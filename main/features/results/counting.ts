// Which answers a result counts, with what weight, and which of them are first votes. Nothing else decides these.
import type { MeasuredQuestion } from '../../../shared/analysis/measured-question.ts';
import type { Panel } from '../../../shared/nouns/rater.ts';
import type { RaterGroup } from '../../../shared/people/groups.ts';
import type { Episode } from '../../../shared/play/episode.ts';
import { asItStands } from '../../../shared/play/replay.ts';
import type { Inclusion, Sample } from '../../../shared/rounds/inclusion.ts';
import { iterateEpisodes } from '../../store/episodes.ts';
import { excludedIds } from '../../store/exclusions.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { type AnswerTally, tallyPanelAnswers } from '../../store/provenance.ts';
import { listRaters } from '../../store/raters.ts';
import { listDealings, listDrawnItems, listRounds, type Round } from '../../store/rounds.ts';
import { samplesOfRounds } from '../../store/samples.ts';
import { backgroundAnswers } from '../../store/screening-answers.ts';
import type { Study } from '../../store/study.ts';
import { gameNamed } from '../games.ts';

/** Whom a result counts, if not the usual. Whatever reads answers or episodes for a result takes one. */
export interface Counting {
  withExcluded?: boolean;
  withPilot?: boolean;
  /** Of people's answers, only those of this round, whatever its kind. */
  roundId?: number;
  /** Of the people, only these. Models are in every group. */
  group?: RaterGroup;
  /** Only what a finding needs: no exposures, and answers on the items that people answered, often a tenth of them all. */
  forFindings?: boolean;
}

export const AS_USUAL: Counting = {};

export function uncountedRaters(study: Study, { withExcluded, group } = AS_USUAL): Set<number> {
  const excluded = withExcluded ? new Set<number>() : excludedIds(study);
  if (!group) return excluded;
  const answers = backgroundAnswers(study, group.question);
  const others = listRaters(study).filter(({ id, kind }) => kind !== 'model' && answers.get(id) !== group.answer);
  return excluded.union(new Set(others.map(({ id }) => id)));
}

/** The part of a request that says what to count, to be handed on whole. */
export const countingOf = ({ withExcluded, withPilot, roundId, group }: Counting): Counting => ({
  withExcluded,
  withPilot,
  roundId,
  group,
});

const [roundsOf, dealingsOf] = [keptUntilChanged(listRounds), keptUntilChanged(listDealings)];

export const countedRounds = (study: Study, { withPilot, roundId }: Counting): Round[] =>
  roundsOf(study).filter(({ id, kind }) =>
    roundId === undefined ? kind === 'main' || (kind === 'pilot' && withPilot) : id === roundId,
  );

/**
 * A `first` vote enters every figure. A `later` one was asked only because the first left the majority open, and enters the
 * majority alone. Every vote is a first one unless its round stops early. Null does not count.
 */
export type VoteUse = 'first' | 'later' | null;

/** How a rater's answers on an item are used. One that no round asked for counts, as an imported label does. */
export function voteUses(study: Study, counting: Counting): (itemId: number, raterId: number) => VoteUse {
  const [uncounted, rounds] = [uncountedRaters(study, counting), countedRounds(study, counting)];
  const counted = new Set(rounds.map(({ id }) => id));
  const isPlain =
    counting.roundId === undefined && roundsOf(study).every(({ id, request }) => counted.has(id) && !request.stopEarly);
  const dealings = isPlain ? null : dealingsOf(study);
  return (itemId, raterId) => {
    if (uncounted.has(raterId)) return null;
    const dealing = dealings?.get(itemId)?.get(raterId);
    if (!dealing) return counting.roundId === undefined ? 'first' : null;
    if (!counted.has(dealing.roundId)) return null;
    // Within a group, the first votes that called for a later one may be other people's.
    return dealing.isFirst !== 0 ? 'first' : counting.group ? null : 'later';
  };
}

/** Those that a counted round asked for, or that no round did. */
export function inCountedRounds(study: Study, tallies: readonly AnswerTally[], counting: Counting): AnswerTally[] {
  const counted = new Set(countedRounds(study, counting).map(({ id }) => id));
  return tallies.filter(({ roundId }) => (roundId === null ? counting.roundId === undefined : counted.has(roundId)));
}

/** Each credit for "can't tell" behind the panel's counted answers, lowest first; null stands for those with none on record. */
export function toldCredits(study: Study, scope: MeasuredQuestion & Counting & { panel: Panel }): (number | null)[] {
  const uncounted = uncountedRaters(study, scope);
  const own = inCountedRounds(study, tallyPanelAnswers(study), scope).filter(
    ({ setId, question, kind, raterId }) =>
      setId === scope.setId && question === scope.question && kind === scope.panel && !uncounted.has(raterId),
  );
  return [...new Set(own.map(({ toldCredit }) => toldCredit))];
}

/** For each item of a counted round that stops early, how many votes it was to have. */
export function plannedVotes(study: Study, counting: Counting): Map<number, number> {
  const stopping = countedRounds(study, counting).filter(({ request }) => request.stopEarly);
  const planned = new Map(stopping.map(({ id, request }) => [id, request.answersPerItem]));
  const drawn = stopping.length > 0 ? listDrawnItems(study).filter(({ roundId }) => planned.has(roundId)) : [];
  return new Map(drawn.map(({ itemId, roundId }) => [itemId, planned.get(roundId)!]));
}

const samplesOf = (study: Study, counting: Counting) =>
  samplesOfRounds(study, new Set(countedRounds(study, counting).map(({ id }) => id)));

/** The items that the counted rounds drew from a set, with their strata and inclusion probabilities. Null if they drew none. */
export const sampleOfSet = (study: Study, setId: number, counting = AS_USUAL): Sample | null =>
  samplesOf(study, counting).get(setId) ?? null;

/** The same for the whole study, by item. An audit's case has the chance that it had among the judge's verdicts. */
export function inclusionsOf(study: Study, counting = AS_USUAL): Map<number, Inclusion> {
  const counted = new Set(countedRounds(study, counting).map(({ id }) => id));
  const recorded = listDrawnItems(study).filter(({ roundId }) => counted.has(roundId));
  return new Map([
    ...recorded.map(({ itemId, stratum, probability }) => [itemId, { stratum, probability }] as const),
    ...samplesOf(study, counting)
      .values()
      .flatMap(({ drawn }) => drawn),
  ]);
}

/** The episodes in which no uncounted rater had a seat, read one at a time. Take them within a snapshot. */
export function eachCountedEpisode(study: Study, game: string, counting: Counting): IteratorObject<Episode> {
  const uncounted = uncountedRaters(study, counting);
  return iterateEpisodes(study, game)
    .filter(({ players }) => players.every(({ raterId }) => raterId === null || !uncounted.has(raterId)))
    .map((episode) => asItStands(gameNamed(game), episode));
}

export const countedEpisodes = (study: Study, game: string, counting: Counting): Episode[] =>
  study.snapshot(() => eachCountedEpisode(study, game, counting).toArray());
