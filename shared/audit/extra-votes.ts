import { LEAST_LABELS } from './reading.ts';
import type { Row } from './sheet.ts';

/** How much more often a third label must follow a disagreement than an agreement, to have been asked for because of it. */
const TELLING_DIFFERENCE = 0.5;

/** A table does not say why a case got a third label. Where they mostly follow disagreements, all after the second are extra. */
export function withExtraVotes(rows: readonly Row[]): readonly Row[] {
  const { agreed = [], differed = [] } = Object.groupBy(
    rows.filter(({ votes }) => votes.length > 1),
    ({ votes: [first, second] }) => (first!.label === second!.label ? 'agreed' : 'differed'),
  );
  const shareWithThird = (some: readonly Row[]) => some.filter(({ votes }) => votes.length > 2).length / some.length;
  if (Math.min(agreed.length, differed.length) < LEAST_LABELS) return rows;
  if (shareWithThird(differed) - shareWithThird(agreed) < TELLING_DIFFERENCE) return rows;
  return rows.map((row) => ({ ...row, votes: row.votes.map((vote, place) => ({ ...vote, isExtra: place > 1 })) }));
}
