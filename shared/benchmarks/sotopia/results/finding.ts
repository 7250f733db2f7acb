import { inWords, type Statement, statement } from '../../../finding.ts';
import type { MeanScores } from './means.ts';
import { andList } from '../../../text.ts';

const MOST_PLAYERS_NAMED = 3;

/** The Goal scores that `by` gave, highest first. Null where there are none. */
export function rolePlayFinding(by: string, { players }: MeanScores): Statement | null {
  const ranked = players
    .filter(({ means }) => means.goal.value !== null)
    .sort((a, b) => b.means.goal.value! - a.means.goal.value!);
  if (ranked.length === 0) return null;
  const named = ranked.filter(({ kind }, place) => place < MOST_PLAYERS_NAMED || kind === 'human');
  const scores = named.map(({ name, means }) => `${inWords(means.goal)} for ${name}`);
  return statement(
    `As scored by ${by}, the mean Goal score out of 10 is ${andList(scores)}.`,
    ranked.length > 1 && 'Each mean is over that player’s own episodes, so they are not paired.',
  );
}
