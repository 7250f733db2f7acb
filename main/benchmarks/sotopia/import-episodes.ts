import { isDeepStrictEqual } from 'node:util';
import { DIMENSIONS } from '../../../shared/benchmarks/sotopia/dimensions.ts';
import type { RecordedEpisode } from '../../../shared/benchmarks/sotopia/files/episodes.ts';
import type { Rating } from '../../../shared/benchmarks/sotopia/files/ratings.ts';
import { type EpisodeScores, hasScores } from '../../../shared/benchmarks/sotopia/files/scores.ts';
import { isRatingSet, USUAL_SET } from '../../../shared/benchmarks/sotopia/rating-set.ts';
import { Refusal } from '../../../shared/errors.ts';
import { withoutExtension } from '../../../shared/file-stems.ts';
import type { ItemContent } from '../../../shared/nouns/item.ts';
import { oncePer } from '../../../shared/once.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import type { FilePlan } from '../../features/importing/plan.ts';
import { checkItem } from '../../features/importing/put-item.ts';
import type { RolePlayRecord } from '../../store/role-play.ts';
import { draftEpisode, findEpisode, KEY_PREFIX } from './draft-episodes.ts';
import { itemIn, JudgeRecord, RatingRecord, ratingSetNamed, queueJudgeScores, queueScores } from './place-scores.ts';
import { putRecord, recordsOn } from './records.ts';

const numbersOf = (sheet: EpisodeScores) => sheet.map(({ scores, overall }) => [scores, overall]);

function warnOfOddScores(plan: FilePlan, sheet: EpisodeScores): void {
  for (const { scores, overall } of sheet) {
    if (overall !== null) plan.warn("a judge's score is an overall only, and enters no dimension's figures");
    if (DIMENSIONS.some(({ key, min, max }) => (scores[key] ?? 0) < min || (scores[key] ?? 0) > max))
      plan.warn("a judge's score lies outside its scale; it is kept as unparsed, and not counted");
  }
}

export function putJudgeScores(plan: FilePlan, id: string, sheet: EpisodeScores): 'kept' | 'skipped' | 'superseded' {
  if (!hasScores(sheet)) {
    plan.warn("a judge's scores are missing; they are not taken as 0");
    return 'skipped';
  }
  const earlier = recordsOn(plan, 'judge', id);
  const same = earlier.find(({ content }) =>
    isDeepStrictEqual(numbersOf(JudgeRecord.parse(content).sheet), numbersOf(sheet)),
  );
  if (same) return plan.repeat('role_play_record', same.id);
  const episode = findEpisode(plan, id);
  if (episode) plan.draft.raterNamed(episode.judge, 'model');
  warnOfOddScores(plan, sheet);
  const record = putRecord(plan, { kind: 'judge', key: id, rater: null, content: { sheet } });
  if (!episode) plan.warn("a judge's scores wait as pending, until their episode is imported");
  for (const set of plan.draft.sets.filter(({ content }) => isRatingSet(content))) {
    const item = plan.draft.itemsOf(set).get(id);
    if (episode && item) queueJudgeScores(plan, episode, item, record);
  }
  if (earlier.length === 0) return 'kept';
  plan.warn("a judge's scores differ from those in the study; the later count, and the earlier stay in the history");
  return 'superseded';
}

/** The opening words are the same in every layout, whatever else each drops. */
function openingOf({ blocks }: ItemContent): string | undefined {
  const lines = blocks.flatMap((block) => (block.kind === 'transcript' ? block.lines : []));
  return lines.find(({ text }) => !text.startsWith('['))?.text.replace(/\s+/g, '');
}

export function putEpisode(plan: FilePlan, read: RecordedEpisode): 'kept' | 'skipped' | 'superseded' {
  const drafted = draftEpisode(plan, read);
  const { key } = drafted.episode.item;
  const known = findEpisode(plan, key);
  if (known && openingOf(known.item) !== openingOf(drafted.episode.item))
    throw new Refusal(`the id ${quoted(key)} belongs to another conversation. Give each episode its own id.`);
  const episode = known ?? drafted.episode;
  const set = ratingSetNamed(plan, plan.settings.set || USUAL_SET);
  const isNewToSet = !plan.draft.itemsOf(set).has(key);
  const waiting = known ? [] : recordsOn(plan, 'rating', key);
  const setOf = (rating: RolePlayRecord) => ratingSetNamed(plan, RatingRecord.parse(rating.content).set);
  // Whatever can refuse the row comes before anything is queued.
  waiting.forEach(setOf);
  plan.draft.raterNamed(episode.judge, 'model');
  if (isNewToSet) checkItem(plan, set, episode.item, plan.tally.read);

  if (known) plan.repeat('episode', KEY_PREFIX + key);
  else drafted.queue();
  itemIn(plan, set, episode);
  for (const rating of waiting) queueScores(plan, itemIn(plan, setOf(rating), episode), rating.rater!, rating);
  if (read.customDimensions.length > 0)
    plan.warn(`only the seven usual dimensions are read, and not ${quotedList(read.customDimensions)}`);
  const judged = hasScores(read.judgeScores) ? putJudgeScores(plan, key, read.judgeScores) : 'skipped';
  return isNewToSet ? 'kept' : judged;
}

/** The stored ratings that rows of a file have been found to repeat. Each can account for one row only. */
const matched = oncePer((_: FilePlan) => new Set<RolePlayRecord>());

export function putRating(plan: FilePlan, { episode: id, rater: name, sheet }: Rating): 'kept' | 'skipped' {
  const setName = plan.settings.set || withoutExtension(plan.name.split('/').at(-1)!);
  const set = ratingSetNamed(plan, setName);
  const named = plan.draft.raterNamed(name, plan.settings.raterKind);
  const rater = plan.draft.keepRater(plan, named);
  const content = { set: setName, sheet };
  const theirs = recordsOn(plan, 'rating', id).filter(
    (record) =>
      (record.rater === rater || (rater.id > 0 && record.rater?.id === rater.id)) &&
      RatingRecord.parse(record.content).set === setName,
  );
  const used = matched(plan);
  const repeated = theirs.find((record) => !used.has(record) && isDeepStrictEqual(record.content, content));
  const record = repeated ?? putRecord(plan, { kind: 'rating', key: id, rater, content });
  used.add(record);
  if (repeated) return plan.repeat('role_play_record', repeated.id);

  if (theirs.length > 0)
    plan.warn(`${quoted(name)} rated the episode ${quoted(id)} again; each row counts as a rating of its own`);
  const episode = findEpisode(plan, id);
  if (episode) queueScores(plan, itemIn(plan, set, episode), rater, record);
  else plan.warn('a rating waits as pending, until its episode is imported');
  return 'kept';
}
