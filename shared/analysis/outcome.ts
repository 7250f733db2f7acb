import { ABSTAINED, JUDGED_CORRECT, JUDGED_WRONG } from './label-table.ts';
import { TIED } from './majority.ts';

/** `abstained` is "can't tell" alone. A tie earns the same credit, and is kept apart from it. */
export type Outcome = 'correct' | 'abstained' | 'tied' | 'wrong';

/** How an answer or a majority fares. Null where it is not scored: unparsed, skipped, or a label with no gold to meet. */
export function outcomeOf(code: number, gold: number | null): Outcome | null {
  if (code >= 0) return gold === null ? null : code === gold ? 'correct' : 'wrong';
  if (code === ABSTAINED) return 'abstained';
  if (code === TIED) return 'tied';
  if (code === JUDGED_CORRECT) return 'correct';
  return code === JUDGED_WRONG ? 'wrong' : null;
}
