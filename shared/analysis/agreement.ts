import { splitByFacet } from '../nouns/item.ts';
import type { RaterKind } from '../nouns/rater.ts';
import { alpha, type Level } from '../statistics/alpha.ts';
import {
  bootstrap,
  type BootstrapEstimate,
  type BootstrapOptions,
  DEFAULT_REPLICATES,
  MANY_UNITS,
  quickly,
} from '../statistics/bootstrap.ts';
import { cohen, pairSheet } from '../statistics/cohen.ts';
import type { Estimate } from '../statistics/estimate.ts';
import { kappas } from '../statistics/kappa.ts';
import { masiAgreement } from '../statistics/masi.ts';
import { codesOf } from '../statistics/ratings.ts';
import { holdingWilson } from '../statistics/share-interval.ts';
import { type Profile, profileSheet, type Sheet } from '../statistics/sheet.ts';
import { agreementWarnings, UNNAMED_RATERS } from './agreement-words.ts';
import { type Coefficients } from './coefficients.ts';
import type { LabelTable } from './label-table.ts';
import { panelRatings, type PanelRatings } from './panel-ratings.ts';
import { stopsEarly } from './stop-early.ts';

const MOST_RATERS_FOR_PAIRS = 12;
/** Beyond this, labels are measurements, and a share for each says nothing. */
const MOST_LABELS_FOR_SHARES = 30;

/** Items that look alike are resampled as one, and among many labels none do. Large tables of those get a quicker interval. */
export function resamplingFor({ scales, unitStarts }: PanelRatings, options: BootstrapOptions): BootstrapOptions {
  const isCostly = unitStarts.length > MANY_UNITS && scales.some(({ size }) => size > MOST_LABELS_FOR_SHARES);
  return isCostly ? quickly(options, 1) : options;
}

export interface AgreementOptions extends BootstrapOptions {
  /** Alpha's level of measurement; by default the question's. */
  level?: Level;
}

export interface PairAgreement {
  a: string;
  b: string;
  items: number;
  percent: Estimate;
  cohen: Estimate;
}

export interface Agreement extends Coefficients {
  /** A round stopped early, and its later votes are left out. */
  firstVotesOnly?: true;
  /** For two raters. */
  cohen?: Estimate;
  /** For up to twelve. */
  pairs?: PairAgreement[];
  /** Where options differ between items. */
  optionSets?: (Coefficients & { options: string[] })[];
}

/** The estimate as results show it, with the number of replicates left out where there were any. */
export function plainEstimate(estimate: BootstrapEstimate): Estimate {
  if (estimate.value === null) return estimate;
  const { value, low, high, undefinedReplicates } = estimate;
  return { value, low, high, ...(undefinedReplicates > 0 && { undefinedReplicates }) };
}

function shareColumns(sheet: Sheet<Profile>, { optionSets, hasAbstain, scales }: PanelRatings) {
  const all = optionSets[0]?.labels ?? [];
  const isWhole = optionSets.length === 1 && all.length <= MOST_LABELS_FOR_SHARES;
  const labels = isWhole ? all : hasAbstain ? all.slice(-1) : [];
  const total = sheet.column(({ size }) => size);
  const first = sheet.columns(labels.length, ({ codes, counts, scale }, put) =>
    codes.forEach((code, at) => {
      const column = code - (scales[scale]!.size - labels.length);
      if (column >= 0) put(column, counts[at]!);
    }),
  );
  return labels.map((label, at) => ({
    label,
    column: first + at,
    statistic: (sums: Float64Array) => sums[first + at]! / sums[total]!,
  }));
}

function unweightedAlpha(weighted: PanelRatings, level: Level): number | null {
  const ratings = { ...weighted, weights: undefined };
  const sheet = profileSheet(ratings);
  const value = alpha(sheet, ratings, level)(sheet.counts());
  return typeof value === 'number' ? value : null;
}

/** Every coefficient and label share, on one set of resamples. */
export function coefficientsOf(ratings: PanelRatings, level: Level, asked: BootstrapOptions): Coefficients {
  const options = resamplingFor(ratings, asked);
  const sheet = profileSheet(ratings);
  const { percent, fleiss, randolph, gwet } = kappas(sheet, ratings);
  const krippendorff = alpha(sheet, ratings, level);
  const pairable = sheet.column(({ size }) => +(size > 1));
  const shares = shareColumns(sheet, ratings);
  const masi = ratings.scales[0]?.members && masiAgreement(sheet, ratings);
  const units = sheet.units();
  const counts = sheet.counts();
  const statistics = [percent, fleiss, randolph, gwet, krippendorff, ...shares.map(({ statistic }) => statistic)];
  const isShare = (index: number) => index === 0 || (index >= 5 && index < statistics.length);
  const estimates = bootstrap(units, masi ? [...statistics, masi] : statistics, options).map((each, index) =>
    isShare(index) ? holdingWilson(each, units.count) : each,
  );
  const estimate = (index: number) => plainEstimate(estimates[index]!);
  const { seed, replicates = DEFAULT_REPLICATES, byStandardError } = options;
  return {
    items: ratings.items.length,
    raters: ratings.raterCount,
    labels: ratings.code.length,
    percent: estimate(0),
    fleiss: estimate(1),
    randolph: estimate(2),
    gwet: estimate(3),
    krippendorff: estimate(4),
    ...(masi && { masi: estimate(statistics.length) }),
    ...(ratings.interim && { interim: ratings.interim }),
    level,
    stratified: ratings.scales.length > 1,
    pairable: counts[pairable]!,
    categories: ratings.scales.length === 1 ? ratings.scales[0]!.size : null,
    shares: shares.map(({ label, column }, at) => ({ label, count: counts[column]!, share: estimate(5 + at) })),
    ...(ratings.weights && { alphaOnItemsDrawn: unweightedAlpha(ratings, level) }),
    resampling: {
      unit: ratings.unit,
      units: units.count,
      replicates,
      seed,
      ...(byStandardError && { byStandardError }),
    },
    warnings: agreementWarnings(ratings, sheet, level, {
      percent: estimates[0]!,
      fleiss: estimates[1]!,
      randolph: estimates[2]!,
      gwet: estimates[3]!,
      krippendorff: estimates[4]!,
    }),
  };
}

/** Measures pairs among these raters, who are given by their places. */
export function pairMeasure(ratings: PanelRatings, places: readonly number[], options: BootstrapOptions) {
  const codes = new Map(places.map((place) => [place, codesOf(ratings, place)]));
  return (a: number, b: number): PairAgreement => {
    const sheet = pairSheet(ratings, codes.get(a)!, codes.get(b)!);
    const columns = cohen(sheet, ratings);
    const units = sheet.units();
    const [percent, kappa] = bootstrap(units, [columns.percent, columns.kappa], resamplingFor(ratings, options));
    const names = { a: ratings.raters[a]!.name, b: ratings.raters[b]!.name };
    return {
      ...names,
      items: sheet.counts()[columns.items]!,
      percent: plainEstimate(holdingWilson(percent, units.count)),
      cohen: plainEstimate(kappa),
    };
  };
}

/** Every pair among these raters. */
export function pairsOf(ratings: PanelRatings, places: readonly number[], options: BootstrapOptions): PairAgreement[] {
  const measure = pairMeasure(ratings, places, options);
  return places.flatMap((a, index) => places.slice(index + 1).map((b) => measure(a, b)));
}

/** How well one panel agrees with itself. */
export function agreementOf(table: LabelTable, panel: RaterKind, options: AgreementOptions): Agreement {
  const { level = table.level } = options;
  const ratings = panelRatings(table, panel);
  const agreement: Agreement = coefficientsOf(ratings, level, options);
  if (panel !== 'model' && stopsEarly(table)) agreement.firstVotesOnly = true;
  if (ratings.raters.some(({ unnamed }) => unnamed)) agreement.warnings.push(UNNAMED_RATERS);
  else if (ratings.raterCount <= MOST_RATERS_FOR_PAIRS) {
    agreement.pairs = pairsOf(ratings, [...ratings.raters.keys()], options);
    if (ratings.raterCount === 2) agreement.cohen = agreement.pairs[0]!.cohen;
  }
  if (agreement.stratified) {
    agreement.optionSets = ratings.optionSets.map(({ labels, items }, set) => ({
      options: labels
        .slice(0, ratings.hasAbstain ? -1 : undefined)
        .filter((_, code) => (ratings.scales[set]!.members?.[code]!.length ?? 1) === 1),
      ...coefficientsOf(panelRatings({ ...table, items }, panel, ratings.hasAbstain), level, options),
    }));
  }
  return agreement;
}

export interface FacetAgreement {
  facet: string;
  values: (Coefficients & { value: string })[];
}

/** The coefficients for each value of a facet that the panel has rated. "Can't tell" counts in all or in none. */
export function agreementByFacet(
  table: LabelTable,
  panel: RaterKind,
  facet: string,
  options: AgreementOptions,
): FacetAgreement {
  const { items, hasAbstain } = panelRatings(table, panel);
  const values = splitByFacet(items, facet, ({ head }) => head).map(({ value, members }) => ({
    value,
    ...coefficientsOf(
      panelRatings({ ...table, items: members }, panel, hasAbstain),
      options.level ?? table.level,
      options,
    ),
  }));
  return { facet, values };
}
