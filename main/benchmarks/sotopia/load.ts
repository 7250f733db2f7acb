import { DIMENSIONS, scoreQuestionId, SEATS } from '../../../shared/benchmarks/sotopia/dimensions.ts';
import { rolePlay } from '../../../shared/benchmarks/sotopia/game.ts';
import { isRatingSet, playedKey, playerGroup } from '../../../shared/benchmarks/sotopia/rating-set.ts';
import type { Given, Performance } from '../../../shared/benchmarks/sotopia/results/performance.ts';
import type { RatedEpisodes } from '../../../shared/benchmarks/sotopia/results/results.ts';
import { speechOf } from '../../../shared/benchmarks/sotopia/turns.ts';
import { Panel } from '../../../shared/nouns/rater.ts';
import type { Episode } from '../../../shared/play/episode.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { countedEpisodes, type Counting, sampleOfSet, voteUses } from '../../features/results/counting.ts';
import { type EpisodeItem, listEpisodeItems } from '../../store/episode-items.ts';
import { iterateEpisodes } from '../../store/episodes.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { retiredItems } from '../../store/retirement.ts';
import { type GivenScore, listGivenScores, listRecords } from '../../store/role-play.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { EpisodeNotes } from './draft-episodes.ts';
import { JudgeRecord } from './place-scores.ts';

const ALL_SETS = 'All role-play sets';

const QUESTIONS = new Map(
  SEATS.flatMap((seat) => DIMENSIONS.map((each) => [scoreQuestionId(each.key, seat), { ...each, seat }] as const)),
);

/** An imported judge's score that falls between two steps is stored as a raw reply, and counts here. */
function withScore(given: GivenScore) {
  const { key, seat, min, max } = QUESTIONS.get(given.question)!;
  const isBetweenSteps = given.state === 'unparsed' && given.source === 'import' && given.raw;
  const score = Number((isBetweenSteps ? given.raw : given.value) ?? NaN);
  return score >= min && score <= max ? [{ ...given, key, seat, score }] : [];
}
type Score = ReturnType<typeof withScore>[number];

const readStudy = keptUntilChanged((study) => {
  const retired = retiredItems(study);
  const items = listEpisodeItems(study, rolePlay.id).filter(({ itemId }) => !retired.has(itemId));
  const shown = new Set(items.map(({ episodeId }) => episodeId));
  const episodes = iterateEpisodes(study, rolePlay.id).filter(({ id }) => shown.has(id));
  const scores = listGivenScores(study, [...QUESTIONS.keys()]).flatMap(withScore);
  return {
    items,
    episodes: new Map(episodes.map((episode) => [episode.id, episode])),
    scores: Map.groupBy(scores, ({ itemId }) => itemId),
    judged: new Map(listRecords(study, 'judge').map(({ key, content }) => [key, JudgeRecord.parse(content).sheet])),
  };
});

function givenIn(scores: readonly Score[]): Given {
  const given: Given = {};
  for (const { key, score } of scores) (given[key] ??= []).push(score);
  return given;
}

function performancesIn(
  study: Study,
  episode: Episode,
  { itemId, setId }: EpisodeItem,
  scores: Score[],
  panel: Panel,
  counting: Counting,
): Performance[] {
  const { turns } = stateOf(rolePlay, episode);
  const notes = EpisodeNotes.nullable().parse(episode.notes);
  const name = notes?.id ?? playedKey(episode);
  const groups = episode.players.map((player) => playerGroup(player, episode.run));
  return SEATS.map((seat) => {
    const own = scores.filter((score) => score.seat === seat);
    const byJudge = Map.groupBy(
      own.filter(({ kind }) => kind === 'model'),
      ({ rater }) => rater,
    );
    const judges = new Map(Array.from(byJudge, ([judge, given]) => [judge, givenIn(given)]));
    const overall = notes && readStudy(study).judged.get(notes.id)?.[seat].overall;
    if (notes && typeof overall === 'number' && !judges.has(notes.judge))
      judges.set(notes.judge, { overall: [overall] });
    const { kind, name: model } = episode.players[seat]!;
    return {
      head: { key: `${name}, character ${seat + 1}`, cluster: episode.task.family, family: name },
      setId,
      itemId,
      drawn: sampleOfSet(study, setId, counting)?.drawn.get(itemId),
      episodeId: episode.id,
      seat,
      player: { group: groups[seat]!, kind, model: kind === 'model' ? model : null },
      partner: groups[1 - seat]!,
      speech: speechOf(turns, seat),
      panel: givenIn(own.filter((score) => score.kind === panel)),
      judges,
    };
  });
}

const ratingOf = ({ itemId, raterId, sample }: Score) => `${itemId} ${raterId} ${sample}`;

/** An episode may be in several sets. A rating that is in two of them counts once, and so does a judge. */
function mergedScores(study: Study, items: readonly EpisodeItem[], voteUseOf: ReturnType<typeof voteUses>): Score[] {
  const seen = new Set<string>();
  return items.flatMap(({ itemId }) => {
    const sheets = [...Map.groupBy(readStudy(study).scores.get(itemId) ?? [], ratingOf).values()];
    return sheets.flatMap((sheet) => {
      const numbers = sheet.map(({ question, score }) => `${question}=${score}`).sort();
      const identity = [sheet[0]!.raterId, sheet[0]!.sample, ...numbers].join();
      if (seen.has(identity) || voteUseOf(itemId, sheet[0]!.raterId) !== 'first') return [];
      seen.add(identity);
      return sheet;
    });
  });
}

/** The sets that hold role-play episodes. */
export function listRatingSets(study: Study) {
  const bySet = Map.groupBy(readStudy(study).items, ({ setId }) => setId);
  return listSets(study).flatMap((set) =>
    bySet.has(set.id) && isRatingSet(set) ? [{ set, items: bySet.get(set.id)! }] : [],
  );
}

/** One set's episodes, or with null every set's: once for each panel that has rated them, people first. */
export function loadRatedEpisodes(study: Study, setId: number | null, counting: Counting): RatedEpisodes[] {
  const sets = listRatingSets(study).filter(({ set }) => setId === null || set.id === setId);
  if (sets.length === 0) return [];
  const counted = new Set(countedEpisodes(study, rolePlay.id, counting).map(({ id }) => id));
  const byEpisode = Map.groupBy(
    sets.flatMap(({ items }) => items).filter(({ episodeId }) => counted.has(episodeId)),
    ({ episodeId }) => episodeId,
  );
  const voteUseOf = voteUses(study, counting);
  const shown = Array.from(byEpisode, ([episodeId, items]) => {
    const scores = mergedScores(study, items, voteUseOf);
    const ratedId = scores.find(({ kind }) => kind !== 'model')?.itemId;
    const item = items.find(({ itemId }) => itemId === ratedId) ?? items[0]!;
    return { episode: readStudy(study).episodes.get(episodeId)!, item, scores };
  });
  const panels = Panel.options.filter((panel) => shown.some(({ scores }) => scores.some(({ kind }) => kind === panel)));
  return (panels.length > 0 ? panels : [Panel.enum.human]).map((panel) => {
    const given = shown.flatMap(({ episode, scores }) =>
      scores.filter(({ kind }) => kind === panel).map((score) => ({ score, episodeId: episode.id })),
    );
    const ratings = new Set(given.map(({ score }) => ratingOf(score))).size;
    return {
      name: sets.length > 1 ? ALL_SETS : sets[0]!.set.name,
      panel,
      raters: new Set(given.map(({ score }) => score.raterId)).size,
      ratings,
      repeats: ratings - new Set(given.map(({ score, episodeId }) => `${episodeId} ${score.raterId}`)).size,
      performances: shown.flatMap(({ episode, item, scores }) =>
        performancesIn(study, episode, item, scores, panel, counting),
      ),
    };
  });
}
