import { z } from 'zod';
import { refuse } from '../../../errors.ts';
import { cellText } from '../../../tables/table.ts';
import { bothSeats, DIMENSIONS } from '../dimensions.ts';
import { type Fields, OptionalText, readFields, structured } from './fields.ts';
import { type EpisodeScores, hasScores, readRewards, readSeatScores } from './scores.ts';

export interface Rating {
  episode: string;
  rater: string;
  sheet: EpisodeScores;
}

/** A column's name without its case, its spaces, or the prefix that oTree puts before it. */
export const plainColumn = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/^player\./, '')
    .replace(/\s+/g, '_');

const SHORT_KEYS = new Map([
  ['social_rules', 'socialrules'],
  ['financial_and_material_benefits', 'financial'],
]);

function readRow(record: Fields): Rating {
  const cells = new Map(Object.entries(record).map(([name, cell]) => [plainColumn(name), cell]));
  const first = (...names: string[]) => names.map((name) => cells.get(name)).find((cell) => cell !== undefined);
  const sheet = bothSeats((seat) =>
    readSeatScores(seat, (key) => {
      const turk = [key, SHORT_KEYS.get(key) ?? key].map((name) => `answer.agent${seat + 1}_${name}`);
      return {
        score: first(`${key}_${seat + 1}`, ...turk),
        reason: first(`${key}_reasoning_${seat + 1}`, ...turk.map((name) => `${name}_rationale`)),
      };
    }),
  );
  const text = (...names: string[]) => cellText(first(...names)).trim();
  return { episode: text('pk', 'input.episode_id'), rater: text('prolific_id', 'workerid'), sheet };
}

const Annotation = z.object({
  episode: OptionalText,
  annotator_id: OptionalText,
  rewards: structured(z.array(z.unknown())),
  reasoning: OptionalText,
});

function readAnnotation(record: Fields): Rating {
  const { episode, annotator_id: rater, rewards, reasoning } = readFields(Annotation, record);
  return { episode, rater, sheet: readRewards(rewards, reasoning) };
}

/** A person's rating from Prolific, MTurk or an annotation record. Null for a row that was begun and left empty. */
export function readRating(record: Fields): Rating | null {
  const rating = 'annotator_id' in record ? readAnnotation(record) : readRow(record);
  if (!hasScores(rating.sheet)) return null;
  if (rating.episode === '') refuse('the rating names no episode.');
  if (rating.rater === '') refuse('the rating names no rater.');
  for (const [seat, { scores }] of rating.sheet.entries()) {
    for (const { key, min, max } of DIMENSIONS) {
      const score = scores[key];
      if (score !== undefined && !(Number.isInteger(score) && score >= min && score <= max))
        refuse(`character ${seat + 1}'s ${key} is ${score}, and must be a whole number from ${min} to ${max}.`);
    }
  }
  return rating;
}
