import { z } from 'zod';
import { facetValue } from '../nouns/item.ts';
import { wilson } from '../statistics/hypothesis-tests.ts';
import { countEach, sum } from '../sums.ts';
import { compareText } from '../text.ts';
import type { PanelRatings } from './panel-ratings.ts';

/** Which rated items stand behind a figure. An item must meet every condition given. */
export const Behind = z.object({
  facet: z.object({ name: z.string(), value: z.string() }).optional(),
  optionSet: z.int().min(0).optional(),
  /** Rated by each of these. */
  raterIds: z.array(z.int()).default([]),
  /** Given each of these labels, by as many raters as it is listed; with `raterIds`, by those raters. */
  labels: z.array(z.string()).default([]),
  pairable: z.boolean().default(false),
  hasGold: z.boolean().default(false),
});
export type Behind = z.input<typeof Behind>;

export function itemsBehind(ratings: PanelRatings, behind: z.output<typeof Behind>): number[] {
  const { facet, optionSet, raterIds, labels, pairable, hasGold } = behind;
  return ratings.items.flatMap(({ head, gold }, item) => {
    const [start, end, scale] = [ratings.starts[item]!, ratings.starts[item + 1]!, ratings.scaleOf[item]!];
    if ((pairable && end - start < 2) || (hasGold && gold === null) || (optionSet ?? scale) !== scale) return [];
    if (facet && facetValue(head, facet.name) !== facet.value) return [];
    const given: string[] = [];
    for (let row = start; row < end; row++) {
      const isWanted = raterIds.length === 0 || raterIds.includes(ratings.raters[ratings.rater[row]!]!.id);
      if (isWanted) given.push(ratings.optionSets[scale]!.labels[ratings.code[row]!]!);
    }
    const times = (list: string[], label: string) => list.filter((each) => each === label).length;
    const hasLabels = labels.every((label) => times(given, label) >= times(labels, label));
    return given.length >= raterIds.length && hasLabels ? [head.id] : [];
  });
}

/** An item's votes, the most first. */
function votesOn(ratings: PanelRatings, item: number) {
  const { labels } = ratings.optionSets[ratings.scaleOf[item]!]!;
  return [...countEach(ratings.code.subarray(ratings.starts[item], ratings.starts[item + 1]))]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .map(([code, count]) => ({ label: labels[code]!, code, count }));
}

export function describeItem(ratings: PanelRatings, item: number) {
  const { head, options, gold } = ratings.items[item]!;
  const total = ratings.starts[item + 1]! - ratings.starts[item]!;
  return {
    id: head.id,
    key: head.key,
    gold: gold === null ? null : options[gold]!,
    votes: votesOn(ratings, item),
    total,
  };
}

export type VotedItem = ReturnType<typeof describeItem>;

/** The items on which raters differ, the most split first. On an ordered scale, the furthest apart come first. */
export function disputedItems(ratings: PanelRatings, isOrdered: boolean) {
  const disputed = ratings.items.flatMap((_, item) => {
    const described = describeItem(ratings, item);
    const { votes, total } = described;
    if (votes.length < 2) return [];
    const scores = (isOrdered && ratings.scales[ratings.scaleOf[item]!]!.scores) || [];
    const gaps = votes.flatMap((a) =>
      votes.map((b) => a.count * b.count * Math.abs(scores[a.code]! - scores[b.code]! || 0)),
    );
    const pairs = total * (total - 1);
    const agreement = votes.reduce((sum, { count }) => sum + count * (count - 1), 0) / pairs;
    return [{ ...described, agreement, meanGap: sum(gaps) / pairs }];
  });
  return disputed.sort(
    (a, b) => b.meanGap - a.meanGap || a.agreement - b.agreement || b.total - a.total || compareText(a.key, b.key),
  );
}

export const FEWEST_VOTES_AGAINST_GOLD = 3;

/** Items on which at least `share` of the votes went to one option that is not the gold, the surest first. */
export function suspectGold(ratings: PanelRatings, share: number) {
  const suspects = ratings.items.flatMap(({ gold, options }, item) => {
    if (gold === null) return [];
    const described = describeItem(ratings, item);
    const { label, code, count } = described.votes[0]!;
    const isOtherOption = code < options.length && code !== ratings.goldOf[item];
    if (!isOtherOption || count < FEWEST_VOTES_AGAINST_GOLD || count / described.total < share) return [];
    const against = wilson(count, described.total);
    return against.value === null ? [] : [{ ...described, label, against }];
  });
  return suspects.sort((a, b) => b.against.low! - a.against.low! || compareText(a.key, b.key));
}
