import { alpha } from '../statistics/alpha.ts';
import { bootstrap, type BootstrapOptions, ratioOf, UnitVectors } from '../statistics/bootstrap.ts';
import type { Figure } from '../statistics/estimate.ts';
import { withoutRater } from '../statistics/ratings.ts';
import { holdingWilson } from '../statistics/share-interval.ts';
import { profileSheet } from '../statistics/sheet.ts';
import { sumOf } from '../sums.ts';
import { plainEstimate, resamplingFor } from './agreement.ts';
import type { LabelTable } from './label-table.ts';
import type { PanelRatings } from './panel-ratings.ts';
import { resamplingUnits } from './units.ts';

/** How many of other raters' ratings on the item match this one. A second by the same rater is not another's. */
function shareOfOthers({ starts, rater, code }: PanelRatings, item: number, at: number): number | null {
  let [others, matching] = [0, 0];
  for (let other = starts[item]!; other < starts[item + 1]!; other++) {
    if (rater[other] === rater[at]) continue;
    others++;
    if (code[other] === code[at]) matching++;
  }
  return others === 0 ? null : matching / others;
}

/** One rater's work on one item. A figure is null where the item has no say in it. */
function readRating(table: LabelTable, ratings: PanelRatings, item: number, at: number) {
  const { head, options } = ratings.items[item]!;
  const [code, gold, row] = [ratings.code[at]!, ratings.goldOf[item]!, ratings.row[at]!];
  const abstained = code === options.length;
  const isShuffled = table.level === 'nominal' && table.shownAt[row]! >= 0;
  return {
    head,
    weight: ratings.weights?.[item] ?? 1,
    withOthers: shareOfOthers(ratings, item, at),
    accuracy: gold < 0 || abstained ? null : +(code === gold),
    abstention: +abstained,
    positionBias: isShuffled ? +(table.shownAt[row] === 0) - 1 / options.length : null,
    seconds: table.activeMs[row]! < 0 ? null : Math.round(table.activeMs[row]! / 100) / 10,
  };
}

type Rating = ReturnType<typeof readRating>;

function meanOf(
  work: readonly Rating[],
  figure: Exclude<keyof Rating, 'head' | 'weight'>,
  options: BootstrapOptions,
): Figure {
  const counted = work.filter((rating) => rating[figure] !== null);
  const vectors = resamplingUnits(counted).groups.map((group) => [
    sumOf(group, (rating) => rating.weight * rating[figure]!),
    sumOf(group, ({ weight }) => weight),
  ]);
  const [mean] = bootstrap(UnitVectors.from(vectors, 2), [ratioOf(0, 1)], options);
  const isShare = figure !== 'positionBias';
  return { n: counted.length, ...plainEstimate(isShare ? holdingWilson(mean, vectors.length) : mean) };
}

function medianSeconds(work: readonly Rating[], options: BootstrapOptions): Figure {
  const timed = work.filter(({ seconds }) => seconds !== null);
  const times = Float64Array.from(new Set(timed.map(({ seconds }) => seconds!))).sort();
  const columns = new Map(Array.from(times, (time, column) => [time, column]));
  const units = new UnitVectors(times.length + 1);
  for (const group of resamplingUnits(timed).groups) {
    for (const { seconds } of group) units.add(columns.get(seconds!)!, 1);
    units.add(times.length, group.length);
    units.endUnit();
  }
  function median(counts: Float64Array): number | string {
    const half = counts[times.length]! / 2;
    let lower: number | undefined;
    for (let column = 0, seen = 0; column < times.length; column++) {
      seen += counts[column]!;
      if (seen >= half) lower ??= times[column]!;
      if (seen > half) return (lower! + times[column]!) / 2;
    }
    return 'too_few_items';
  }
  return { n: timed.length, ...plainEstimate(bootstrap(units, [median], options)[0]) };
}

/** Each rater's own figures, and what alpha would be without them. `onRater` is called before each. */
export function raterFigures(
  table: LabelTable,
  ratings: PanelRatings,
  options: BootstrapOptions,
  onRater: (done: number) => void,
) {
  const works = ratings.raters.map((): Rating[] => []);
  ratings.items.forEach((_, item) => {
    for (let at = ratings.starts[item]!; at < ratings.starts[item + 1]!; at++) {
      works[ratings.rater[at]!]!.push(readRating(table, ratings, item, at));
    }
  });
  return ratings.raters.flatMap((rater, place) => {
    if (rater.unnamed) return [];
    onRater(place);
    const work = works[place]!;
    const rest = withoutRater(ratings, place);
    const sheet = profileSheet(rest);
    const statistic = alpha(sheet, rest, table.level);
    return {
      ...rater,
      items: new Set(work.map(({ head }) => head)).size,
      withOthers: meanOf(work, 'withOthers', options),
      accuracy: meanOf(work, 'accuracy', options),
      abstention: meanOf(work, 'abstention', options),
      positionBias: meanOf(work, 'positionBias', options),
      seconds: medianSeconds(work, options),
      alphaWithout: plainEstimate(bootstrap(sheet.units(), [statistic], resamplingFor(ratings, options))[0]),
    };
  });
}
