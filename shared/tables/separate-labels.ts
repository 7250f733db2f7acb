import type { Recipe } from '../recipe.ts';
import { sum } from '../sums.ts';
import { foldLabel, quoted, quotedList } from '../text.ts';
import { labelIdentity, meansAbstained } from './labels.ts';
import { parseNumber, Unclear } from './table.ts';

// Raters who have no label in common are writing the same things in different words, or one of them is no rater.

interface ItemVotes {
  key: string;
  votes: readonly { rater: string; label: string }[];
}

/** Raters who are linked by the labels that they share, with how often each label is given. */
interface LinkedRaters {
  raters: Set<string>;
  counts: Map<string, number>;
}

const FEWEST_LABELS = 6;
/** More different labels than this are measurements, which raters need not share. */
const MOST_CATEGORIES = 2000;

const SAME_MEANING = [
  ['1', 'true', 'yes', 'y', 't'],
  ['0', 'false', 'no', 'n', 'f'],
];

/** Turns each of `labels` into the one of `others` that says the same yes or no, if there is one for all. */
export function recodeBetween(labels: readonly string[], others: readonly string[]): Recipe | null {
  const meaningOf = (label: string) => SAME_MEANING.find((words) => words.includes(String(labelIdentity(label))));
  const recode = labels.flatMap((from) => {
    const to = meaningOf(from) && others.find((other) => meaningOf(other) === meaningOf(from));
    return to ? [{ from, to }] : [];
  });
  return recode.length > 0 && recode.length === labels.length ? { recode } : null;
}

/** Null as soon as one label is seen to come from everyone, which in an ordinary table takes a few items. */
function countLabels(items: Iterable<ItemVotes>, raterCount: number) {
  const byLabel = new Map<string, LinkedRaters>();
  for (const { votes } of items) {
    for (const { rater, label } of votes) {
      if (byLabel.size > MOST_CATEGORIES) return null;
      if (!byLabel.has(label)) byLabel.set(label, { raters: new Set(), counts: new Map() });
      const { raters, counts } = byLabel.get(label)!;
      counts.set(label, (counts.get(label) ?? 0) + 1);
      if (raters.add(rater).size === raterCount && !meansAbstained(label)) return null;
    }
  }
  return [...byLabel].filter(([label]) => !meansAbstained(label));
}

/** Each rater's group. The smaller of two that meet joins the larger. */
function linkRaters(byLabel: readonly [string, LinkedRaters][]): Map<string, LinkedRaters> {
  const groups = new Map<string, LinkedRaters>();
  for (const spellings of Map.groupBy(byLabel, ([label]) => labelIdentity(label)).values()) {
    const own = spellings.map(([, group]) => group);
    const linked = own.flatMap(({ raters }) => [...raters]).flatMap((rater) => groups.get(rater) ?? []);
    const sizeOf = ({ raters, counts }: LinkedRaters) => raters.size + counts.size;
    const [largest, ...others] = [...new Set([...linked, ...own])].sort((a, b) => sizeOf(b) - sizeOf(a));
    for (const { raters, counts } of others) {
      for (const rater of raters) largest!.raters.add(rater);
      for (const [label, count] of counts) largest!.counts.set(label, count);
    }
    for (const { raters } of [...own, ...others]) for (const rater of raters) groups.set(rater, largest!);
  }
  return groups;
}

/** Its labels repeat, so they are neither free text nor measurements. */
function usesCategories({ counts }: LinkedRaters): boolean {
  return sum(counts.values()) >= Math.max(FEWEST_LABELS, 2 * counts.size);
}

const labelsOf = ({ counts }: LinkedRaters) => [...counts.keys()];
const isNumeric = (group: LinkedRaters) => labelsOf(group).every((label) => Number.isFinite(parseNumber(label)));

/** Refuses two groups of raters who labelled the same items and have no label in common. Scores may differ so. */
export function refuseSeparateLabels(
  fileName: string,
  items: () => Iterable<ItemVotes>,
  { raterCount, areScores }: { raterCount: number; areScores: boolean },
): void {
  const groups = linkRaters(countLabels(items(), raterCount) ?? []);
  const firm = new Set([...new Set(groups.values())].filter(usesCategories));
  if (firm.size < 2) return;
  for (const { key, votes } of items()) {
    const [first, ...rest] = votes.filter(({ rater }) => firm.has(groups.get(rater)!));
    const second = rest.find(({ rater }) => groups.get(rater) !== groups.get(first!.rater));
    if (!first || !second) continue;
    const [one, other] = [groups.get(first.rater)!, groups.get(second.rater)!];
    const recode = recodeBetween(labelsOf(other), labelsOf(one));
    const areConstant = one.counts.size + other.counts.size < 3 && !recode;
    if (areConstant || (areScores && isNumeric(one) && isNumeric(other))) continue;
    const [kept, odd] = one.raters.size < other.raters.size ? [other, one] : [one, other];
    const all = [...labelsOf(kept), ...labelsOf(odd)].sort((a, b) => foldLabel(a).localeCompare(foldLabel(b), 'en'));
    throw new Unclear(
      `${fileName}, item ${quoted(key)}: ${quoted(first.rater)} has ${quoted(first.label)} and ${quoted(second.rater)} has ${quoted(second.label)}, ` +
        `and they have no label in common: one uses ${quotedList(labelsOf(one))}, the other ${quotedList(labelsOf(other))}. ` +
        'If these mean the same, use --recode FROM=TO. If a column is no rater, use --map ignore=COLUMN. ' +
        `If the labels do differ, list them all, as in --order ${quoted(all.join(','))}.`,
      recode,
    );
  }
}
