import { LEAST_LABELS } from './reading.ts';
import type { Row } from './sheet.ts';

/** How much more often a third label must follow a disagreement than an agreement, to have been asked for because of it. */
const TELLING_DIFFERENCE = 0.5;

/** Marks as extra the votes of all but the first `asked` raters of each case. Votes are in the order given. */
export const withExtraVotesAfter = (rows: readonly Row[], asked: number): Row[] =>
  rows.map((row) => {
    const late = [...new Set(row.votes.map(({ rater }) => rater))].slice(asked);
    return { ...row, votes: row.votes.map((vote) => (late.includes(vote.rater) ? { ...vote, isExtra: true } : vote)) };
  });

/** Labels from elsewhere do not say why a case got a third. Where thirds mostly follow disagreements, they are extra. */
export function withExtraVotes(rows: readonly Row[]): readonly Row[] {
  // A round that stopped early has said which they are.
  if (rows.some(({ votes }) => votes.some(({ isExtra }) => isExtra))) return rows;
  const { agreed = [], differed = [] } = Object.groupBy(
    rows.filter(({ votes }) => votes.length > 1),
    ({ votes: [first, second] }) => (first!.label === second!.label ? 'agreed' : 'differed'),
  );
  const shareWithThird = (some: readonly Row[]) => some.filter(({ votes }) => votes.length > 2).length / some.length;
  if (Math.min(agreed.length, differed.length) < LEAST_LABELS) return rows;
  return shareWithThird(differed) - shareWithThird(agreed) < TELLING_DIFFERENCE ? rows : withExtraVotesAfter(rows, 2);
}
