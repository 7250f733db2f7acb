import { splitLabels } from '../nouns/answer.ts';
import type { Rater, RaterKind } from '../nouns/rater.ts';
import type { Ratings, Scale } from '../statistics/ratings.ts';
import { parseNumber } from '../tables/table.ts';
import { compareText, foldLabel } from '../text.ts';
import { ABSTAINED, type LabelledItem, type LabelTable } from './label-table.ts';
import { resamplingUnits, type UnitName } from './units.ts';
import { unequalWeights } from './weights.ts';

export const ABSTAIN_LABEL = "can't tell";

/** One list of options, and the items that have it. */
interface OptionSet {
  /** Its categories: the options, then "can't tell" where that counts. */
  labels: string[];
  items: LabelledItem[];
}

/** One panel's part of a label table, in the form that the statistics take. */
export interface PanelRatings extends Ratings, Pick<LabelTable, 'interim'> {
  /** Those with a rating, in the order of the ratings. */
  items: LabelledItem[];
  raters: Rater[];
  /** One for each scale. */
  optionSets: OptionSet[];
  /** Whether "can't tell" is a category, the last of every scale. */
  hasAbstain: boolean;
  unit: UnitName;
  /** Each item's gold, coded as its ratings are; -1 if it has none. */
  goldOf: Int32Array;
  /** Each rating's row in the label table. */
  row: Int32Array;
}

/** The label's value, if it is written as a number. */
export function numberIn(label: string): number | null {
  const value = parseNumber(label);
  return Number.isFinite(value) ? value : null;
}

/** A label's value if all are numbers; else its position, if the list is a scale. */
export function scoresOf(options: readonly string[], isOrdered: boolean): number[] | null {
  const values = options.map(numberIn);
  if (values.every((value) => value !== null) && new Set(values).size === values.length) return values;
  return isOrdered ? options.map((_, place) => place + 1) : null;
}

/** Case does not count, unless it is all that tells two of the options apart. */
function comparable(options: readonly string[]): readonly string[] {
  const folded = options.map(foldLabel);
  return new Set(folded).size === folded.length ? folded : options;
}

/** Finds each list's option set. Unless order matters, the same options in another order are the same set. */
function optionSetFinder(isOrdered: boolean) {
  const lists: (readonly string[])[] = [];
  const byText = new Map<string, number>();
  const byList = new Map<readonly string[], { set: number; codes: number[] }>();
  function find(options: readonly string[]) {
    const known = byList.get(options);
    if (known) return known;
    const folded = comparable(options);
    const text = JSON.stringify(isOrdered ? folded : folded.toSorted(compareText));
    const earlier = byText.get(text);
    const set = earlier ?? lists.push(options) - 1;
    const codes =
      earlier === undefined ? [...options.keys()] : folded.map((each) => comparable(lists[set]!).indexOf(each));
    byText.set(text, set);
    byList.set(options, { set, codes });
    return { set, codes };
  }
  return { lists, find };
}

/**
 * Skips, unparsed replies and free text are not ratings. Of a model's samples on an item, the first is its rating. A person
 * has a second only where a benchmark's importer keeps one, and then it is a rating of its own.
 * "Can't tell" is a category if anyone used it, or if `countAbstain` says so for a part of a table.
 */
export function panelRatings(table: LabelTable, panel: RaterKind, countAbstain = false): PanelRatings {
  const inPanel = Uint8Array.from(table.raters, ({ kind }) => +(kind === panel && table.form !== 'text'));
  const isRating = (row: number) => table.code[row]! >= ABSTAINED && inPanel[table.rater[row]!] === 1;
  const hasRated = new Uint8Array(table.raters.length);
  let most = 0;
  let hasAbstain = countAbstain;
  const rated = table.items.filter(({ start, end }) => {
    const before = most;
    for (let row = start; row < end; row++) {
      if (!isRating(row)) continue;
      most++;
      hasRated[table.rater[row]!] = 1;
      hasAbstain ||= table.code[row] === ABSTAINED;
    }
    return most > before;
  });
  const raters: Rater[] = [];
  const places = Int32Array.from(table.raters, (rater, place) => (hasRated[place] ? raters.push(rater) - 1 : -1));

  const { name: unit, groups } = resamplingUnits(rated);
  const isOrdered = table.level !== 'nominal';
  const sets = optionSetFinder(isOrdered);
  const itemsOfSet: LabelledItem[][] = [];
  const items: LabelledItem[] = [];
  const unitStarts = new Int32Array(groups.length + 1);
  const scaleOf = new Int32Array(rated.length);
  const goldOf = new Int32Array(rated.length);
  const starts = new Int32Array(rated.length + 1);
  const [rater, code, rows] = [new Int32Array(most), new Int32Array(most), new Int32Array(most)];
  const lastItemOf = new Int32Array(raters.length).fill(-1);
  let count = 0;
  groups.forEach((group, unitIndex) => {
    for (const item of group) {
      const { set, codes } = sets.find(item.options);
      const index = items.push(item) - 1;
      (itemsOfSet[set] ??= []).push(item);
      scaleOf[index] = set;
      goldOf[index] = item.gold === null ? -1 : codes[item.gold]!;
      for (let row = item.start; row < item.end; row++) {
        const place = places[table.rater[row]!]!;
        if (!isRating(row) || (panel === 'model' && lastItemOf[place] === index)) continue;
        lastItemOf[place] = index;
        rater[count] = place;
        code[count] = table.code[row] === ABSTAINED ? codes.length : codes[table.code[row]!]!;
        rows[count++] = row;
      }
      starts[index + 1] = count;
    }
    unitStarts[unitIndex + 1] = items.length;
  });

  const scales = sets.lists.map((options): Scale => ({
    size: options.length + +hasAbstain,
    scores: scoresOf(options, isOrdered),
    ...(table.form === 'multiple' && { members: options.map(splitLabels) }),
  }));
  const optionSets = sets.lists.map((options, set) => {
    const labels = scales[set]!.members?.map((members) => members.join(' + ')) ?? [...options];
    return { labels: hasAbstain ? [...labels, ABSTAIN_LABEL] : labels, items: itemsOfSet[set]! };
  });
  const columns = { rater: rater.subarray(0, count), code: code.subarray(0, count), row: rows.subarray(0, count) };
  const layout = { unit, unitStarts, starts, scaleOf, scales, raterCount: raters.length };
  const weightOf = unequalWeights(table, rated);
  const weights = weightOf ? items.map((item) => weightOf.get(item)!) : undefined;
  return { ...columns, ...layout, weights, goldOf, items, raters, optionSets, hasAbstain, interim: table.interim };
}
