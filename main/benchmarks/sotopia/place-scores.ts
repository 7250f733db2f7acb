import { z } from 'zod';
import { DIMENSIONS, reasonQuestionId, scoreQuestionId, SEATS } from '../../../shared/benchmarks/sotopia/dimensions.ts';
import { EpisodeScores } from '../../../shared/benchmarks/sotopia/files/scores.ts';
import { isRatingSet, ratingSet } from '../../../shared/benchmarks/sotopia/rating-set.ts';
import { Refusal } from '../../../shared/errors.ts';
import { type AnswerRow, NO_ANSWER_DETAILS } from '../../../shared/nouns/answer.ts';
import { quoted } from '../../../shared/text.ts';
import type { DraftItem, DraftSet } from '../../features/importing/draft-rows.ts';
import type { FilePlan } from '../../features/importing/plan.ts';
import { checkItem } from '../../features/importing/put-item.ts';
import { insertAnswer } from '../../store/answers.ts';
import { linkItemToEpisode } from '../../store/episode-items.ts';
import { highestKeysOf, type RolePlayRecord, uidFromRecord } from '../../store/role-play.ts';
import type { DraftEpisode } from './draft-episodes.ts';
import { recordsOn } from './records.ts';

export const JudgeRecord = z.object({ sheet: EpisodeScores });
export const RatingRecord = JudgeRecord.extend({ set: z.string() });

type Given = Pick<AnswerRow, 'question' | 'state' | 'value' | 'raw'>;

/** A judge's score that is not one of the scale's steps, such as a mean of several, is kept as its raw reply. */
function answersIn(sheet: EpisodeScores): Given[] {
  return SEATS.flatMap((seat) =>
    DIMENSIONS.flatMap(({ key, min, max }) => {
      const [score, reason] = [sheet[seat].scores[key], sheet[seat].reasons[key]];
      const given: Given[] = [];
      const question = scoreQuestionId(key, seat);
      if (score !== undefined) {
        const isStep = Number.isInteger(score) && score >= min && score <= max;
        const [value, raw] = isStep ? [String(score), null] : [null, String(score)];
        given.push({ question, state: isStep ? 'answered' : 'unparsed', value, raw });
      }
      if (reason) given.push({ question: reasonQuestionId(key, seat), state: 'answered', value: reason, raw: null });
      return given;
    }),
  );
}

/** A person's later sheet is one more rating, and a judge's takes the place of the earlier. */
export function queueScores(plan: FilePlan, item: DraftItem, rater: { id: number }, record: RolePlayRecord): void {
  const asked = new Set(item.set.content.questions.map(({ id }) => id));
  const answers = answersIn(JudgeRecord.parse(record.content).sheet).filter(({ question }) => asked.has(question));
  const row = plan.tally.read;
  plan.tally.added.answers += answers.length;
  plan.queue(null, (study, fileId) => {
    const highest = highestKeysOf(study, rater.id, item.id);
    const sample = record.kind === 'rating' ? highest.sample + 1 : 0;
    for (const given of answers) {
      const answer = { ...given, itemId: item.id, raterId: rater.id, sample, sequence: highest.sequence + 1 };
      const origin = { device: 'import', source: 'import', createdAt: plan.draft.startedAt } as const;
      const uid = uidFromRecord(record.id, answer);
      insertAnswer(study, { ...NO_ANSWER_DETAILS, ...answer, ...origin, uid }, { fileId, row });
    }
  });
}

export function queueJudgeScores(plan: FilePlan, episode: DraftEpisode, item: DraftItem, record: RolePlayRecord): void {
  queueScores(plan, item, plan.draft.keepRater(plan, plan.draft.raterNamed(episode.judge, 'model')), record);
}

export function ratingSetNamed(plan: FilePlan, name: string): DraftSet {
  const set = plan.draft.setNamed(name, ratingSet(name));
  if (isRatingSet(set.content)) return set;
  throw new Refusal(`the set ${quoted(name)} does not ask the seven dimensions. Name another set (--set).`);
}

/** The episode's item in a set. A new one comes with the judge's scores so far. */
export function itemIn(plan: FilePlan, set: DraftSet, episode: DraftEpisode): DraftItem {
  const known = plan.draft.itemsOf(set).get(episode.item.key);
  if (known) return known;
  const { item, keep } = checkItem(plan, set, episode.item, plan.tally.read);
  keep();
  plan.queue(null, (study) => linkItemToEpisode(study, item.id, episode.id));
  for (const record of recordsOn(plan, 'judge', episode.item.key)) queueJudgeScores(plan, episode, item, record);
  return item;
}
