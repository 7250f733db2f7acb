import { bootstrap, type BootstrapOptions, type Statistic } from '../statistics/bootstrap.ts';
import { undefinedBecause } from '../statistics/estimate.ts';
import { sumOf } from '../sums.ts';
import { type JudgedRow, peopleSaid } from './sheet.ts';
import type { Measure } from './source.ts';
import { atLeastJeffreys, plain, weightedUnits } from './weighted.ts';

/** With more labels than this, a matrix or a row for each is too large to read. */
const MOST_LABELS_SHOWN = 15;

const [TOTAL, AGREED, BY_LABEL] = [0, 1, 2];
const [JUDGE, PEOPLE, BOTH, COLUMNS] = [0, 1, 2, 3];

/** The judge against the majority, on the rows that have one. */
export function categoryFigures(rows: readonly JudgedRow[], measure: Measure, options: BootstrapOptions) {
  const resolved = rows.filter(({ majority }) => majority !== null);
  const seen = new Set(resolved.flatMap(({ judged, majority }) => [judged, majority]));
  const labels = measure.labels.filter((label) => seen.has(label));
  const starts = new Map(labels.map((label, place) => [label, BY_LABEL + COLUMNS * place]));
  const units = weightedUnits(resolved, BY_LABEL + COLUMNS * labels.length, ({ judged, majority }, add) => {
    const agreed = Number(judged === majority);
    add(TOTAL, 1);
    add(AGREED, agreed);
    add(starts.get(judged)! + JUDGE, 1);
    add(starts.get(majority!)! + PEOPLE, 1);
    add(starts.get(judged)! + BOTH, agreed);
  });
  const firsts = [...starts.values()];
  const ratio = (top: number, bottom: number, reason: string) => (sums: Float64Array) =>
    sums[bottom] === 0 ? reason : sums[top]! / sums[bottom]!;
  const kappa: Statistic = (sums) => {
    if (sums[TOTAL] === 0) return 'too_few_items';
    if (measure.optionsDiffer) return 'options_differ';
    const chance = sumOf(firsts, (at) => sums[at + JUDGE]! * sums[at + PEOPLE]!) / sums[TOTAL]! ** 2;
    return chance > 1 - 1e-12 ? 'no_variation' : (sums[AGREED]! / sums[TOTAL]! - chance) / (1 - chance);
  };
  // A label that one side never gave counts as 0, as is usual in macro averages.
  const macro = (sides: readonly number[]) => (sums: Float64Array) => {
    const used = firsts.filter((at) => sums[at + JUDGE]! + sums[at + PEOPLE]! > 0);
    const share = (at: number) => (sides.length * sums[at + BOTH]!) / (sumOf(sides, (side) => sums[at + side]!) || 1);
    return used.length === 0 ? 'too_few_items' : sumOf(used, share) / used.length;
  };
  const shown = labels.length > MOST_LABELS_SHOWN ? [] : labels;
  const ofLabels = shown.flatMap((label) => {
    const at = starts.get(label)!;
    return [
      ratio(at + BOTH, at + JUDGE, 'the_judge_never_gave_it'),
      ratio(at + BOTH, at + PEOPLE, 'no_majority_gave_it'),
    ];
  });
  const overall = [
    ratio(AGREED, TOTAL, 'too_few_items'),
    kappa,
    macro([JUDGE]),
    macro([PEOPLE]),
    macro([JUDGE, PEOPLE]),
  ];
  const estimates = bootstrap(units, [...overall, ...ofLabels], options);
  const at = (place: number) => estimates[place] ?? undefinedBecause('too_few_items');

  return {
    items: resolved.length,
    accuracy: atLeastJeffreys(at(0), resolved),
    cohen: plain(at(1)),
    macro: { precision: plain(at(2)), recall: plain(at(3)), f1: plain(at(4)) },
    labels: shown.map((label, place) => {
      const byJudge = resolved.filter(({ judged }) => judged === label);
      const byPeople = resolved.filter(({ majority }) => majority === label);
      return {
        label,
        judged: byJudge.length,
        majority: byPeople.length,
        precision: atLeastJeffreys(at(overall.length + 2 * place), byJudge),
        recall: atLeastJeffreys(at(overall.length + 2 * place + 1), byPeople),
      };
    }),
  };
}

/** Accuracy if every unresolved case went against the judge, and if each that could went its way. */
export function accuracyBounds(rows: readonly JudgedRow[]): { low: number; high: number } | null {
  if (rows.every(({ majority }) => majority !== null)) return null;
  const share = (counts: (row: JudgedRow) => boolean) =>
    sumOf(rows.filter(counts), ({ weight }) => weight) / sumOf(rows, ({ weight }) => weight);
  return {
    low: share(({ judged, majority }) => judged === majority),
    high: share(({ judged, candidates }) => candidates.includes(judged)),
  };
}

/** A row for each of the judge's labels, and a column for each of people's. `share` is weighted, and `items` is not. */
export function confusionOf(rows: readonly JudgedRow[], measure: Measure) {
  if (new Set(rows.map(({ judged }) => judged)).size > MOST_LABELS_SHOWN) return null;
  const placed = rows.flatMap((row) => {
    const said = peopleSaid(row, measure, row.judged);
    return said === null ? [] : [{ judged: row.judged, weight: row.weight, said }];
  });
  const seen = new Set(placed.flatMap(({ judged, said }) => [judged, said]));
  const labels = measure.labels.filter((label) => seen.has(label));
  if (labels.length === 0 || labels.length > MOST_LABELS_SHOWN) return null;
  const total = sumOf(placed, ({ weight }) => weight);
  const cells = labels.map((judged) => {
    const bySaid = Map.groupBy(
      placed.filter((row) => row.judged === judged),
      ({ said }) => said,
    );
    return labels.map((said) => {
      const members = bySaid.get(said) ?? [];
      return { items: members.length, share: sumOf(members, ({ weight }) => weight) / total };
    });
  });
  return { labels, cells };
}
