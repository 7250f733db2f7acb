// What stopping early should save, from how often two raters of an item agree.
import { z } from 'zod';
import { type LabelTable, withFirstVotes } from '../analysis/label-table.ts';
import { countVotes, type MajorityRule } from '../analysis/majority.ts';
import { firstVotesOf, votesToSettle } from '../analysis/stop-early.ts';
import type { Panel } from '../nouns/rater.ts';
import { seededRandom } from '../random.ts';
import { sumOf } from '../sums.ts';

export const Voting = z.object({
  answersPerItem: z.int().min(1).max(1000),
  /** How often two raters of an item give the same label. */
  agreement: z.number().min(0).max(1),
  options: z.int().min(2),
});

/** Null with fewer than ten items that two have answered. */
export function pairAgreement(table: LabelTable, panel: Panel): number | null {
  const first = withFirstVotes(table);
  const shares = table.items.flatMap((item) => {
    const { options, abstained, total } = countVotes(first, item, panel);
    return total < 2 ? [] : sumOf([...options, abstained], (count) => count * (count - 1)) / (total * (total - 1));
  });
  return shares.length < 10 ? null : sumOf(shares, Number) / shares.length;
}

const VOTES_SIMULATED = 30_000;

/**
 * The expected share of answers saved. Items are simulated by Pólya's urn: each vote repeats an earlier one or is a guess,
 * at the rate that gives this agreement. For three answers the share is exactly a third of the agreement.
 */
export function expectedSaving(
  { answersPerItem, agreement, options }: z.infer<typeof Voting>,
  rule: MajorityRule,
): number {
  const guessing = (1 - agreement) / Math.max(1e-9, agreement - 1 / options);
  const [random, items] = [seededRandom('saving'), Math.ceil(VOTES_SIMULATED / answersPerItem)];
  let asked = 0;
  for (let item = 0; item < items; item++) {
    const [cast, counts] = [[] as number[], new Map<number, number>()];
    for (let wanted = firstVotesOf(answersPerItem); wanted > 0;) {
      for (; wanted > 0; wanted--) {
        const label = cast[Math.floor(random() * (cast.length + guessing))] ?? Math.floor(random() * options);
        cast.push(label);
        counts.set(label, (counts.get(label) ?? 0) + 1);
      }
      const votes = { options: [...counts.values()], abstained: 0, total: cast.length };
      wanted = votesToSettle(votes, answersPerItem - cast.length, rule);
    }
    asked += cast.length;
  }
  return 1 - asked / (items * answersPerItem);
}
