import { itemValue, measure, type Measured } from '../baseline/figures.ts';
import { ACCURACY } from '../baseline/metric.ts';
import type { Scoresheet } from '../baseline/scoresheet.ts';
import { type Weights, weightsOf } from '../analysis/weights.ts';
import { peopleVariance, PersonTally } from '../statistics/people-variance.ts';
import { sumOf } from '../sums.ts';
import type { ItemScores, SharedItem } from './item-scores.ts';
import type { ItemScore } from './reference.ts';

/** Two people share every score, so nothing shows how another two would differ. */
const FEWEST_TO_VARY = 3;

/** The items of one measure, and how they stand for the set. */
export interface Frame {
  sheet: Scoresheet;
  items: readonly SharedItem[];
  design: Weights | null;
  /** How many raters vary in its intervals; 0 where they are held fixed. */
  varying: number;
}

/** Where only two answered an item, neither can be left out again. Their influence is read off their other items. */
export function withPairsInfluence({ items, varying }: Frame, person: ItemScores): ItemScores {
  const scored = person.filter((score) => score !== undefined);
  const overall = sumOf(scored, ({ value }) => value) / scored.length;
  return person.map((score, at) => {
    if (!score || varying === 0 || items[at]!.votes.size > 2) return score;
    return { value: score.value, influence: () => ((score.value - overall) * varying) / (varying - 2) };
  });
}

export function frameOf(sheet: Scoresheet, items: readonly SharedItem[], person: ItemScores): Frame {
  const { table } = sheet;
  const scored = items.filter((_, at) => person[at]);
  const places = new Set(scored.map(({ place }) => place));
  const raters = new Set(scored.flatMap(({ votes }) => [...votes.keys()]));
  const areKnown = raters.size >= FEWEST_TO_VARY && raters.values().every((rater) => !table.raters[rater]!.unnamed);
  // Items with a gold are no part of what these stand for.
  const withoutGold = table.items.map((item) => (item.gold === null ? item : { ...item, drawn: undefined }));
  const design = weightsOf({ ...table, items: withoutGold }, (place) => places.has(place));
  return { sheet, items, design, varying: areKnown ? raters.size : 0 };
}

const difference = (score: ItemScore, taken: ItemScore): ItemScore => ({
  value: score.value - taken.value,
  influence: (code) => score.influence(code) - taken.influence(code),
});

/** A mean over items in points, or its paired gap to `minus`, by the estimator of the baseline with gold. */
export function measureScores(
  { sheet, items, design, varying }: Frame,
  scores: ItemScores,
  minus?: ItemScores,
): Measured {
  const parts = items.flatMap(({ place, votes }, at) => {
    const [own, taken] = [scores[at], minus?.[at]];
    if (!own || (minus && !taken)) return [];
    const score = taken ? difference(own, taken) : own;
    return { votes, score, item: itemValue(sheet, design, place, 100 * score.value, 0) };
  });
  const measured = measure([{ sheet, values: parts.map(({ item }) => item), panelVotes: [] }], ACCURACY, minus ? 2 : 1);
  if (!measured.mean || varying === 0) return measured;

  const total = sumOf(parts, ({ item }) => item.weight);
  const tallies = new Map<number, PersonTally>();
  for (const { votes, score, item } of parts.sort((a, b) => a.item.unit - b.item.unit)) {
    for (const [rater, code] of votes) {
      if (!tallies.has(rater)) tallies.set(rater, new PersonTally());
      const leadOverOthers = (score.influence(code) * votes.size) / (votes.size - 1);
      tallies.get(rater)!.add(item.unit, item.weight / total, 100 / votes.size, leadOverOthers);
    }
  }
  const overPeople = peopleVariance([...tallies]);
  return { ...measured, mean: { ...measured.mean, overPeople }, covers: 'new raters' };
}
