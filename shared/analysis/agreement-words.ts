import { detail, inWords, type Statement, statement } from '../finding.ts';
import type { Level } from '../statistics/alpha.ts';
import { type BootstrapEstimate, explainWarning } from '../statistics/bootstrap.ts';
import { type DefinedEstimate, explainReason, formatNumber } from '../statistics/estimate.ts';
import type { Profile, Sheet } from '../statistics/sheet.ts';
import { formatCount, plural, quotedList } from '../text.ts';
import type { Coefficient, Coefficients } from './coefficients.ts';
import type { PanelRatings } from './panel-ratings.ts';
import { countUnits } from './units.ts';

const FEW = 10;
const ROUNDING_ERROR = 1e-9;

export const UNNAMED_RATERS =
  'The file does not say who gave each label. Such labels count for agreement and the majority, and give no figure for a person or a pair.';

const NAMES = {
  percent: 'Percent agreement',
  fleiss: "Fleiss' kappa",
  randolph: "Randolph's kappa",
  gwet: "Gwet's AC1",
};

export const SHORT_NAMES = {
  krippendorff: 'Alpha',
  percent: 'Percent',
  fleiss: 'Fleiss',
  randolph: 'Randolph',
  gwet: 'Gwet',
};

export function nameCoefficient(
  coefficient: Coefficient,
  of: Pick<Coefficients, 'level' | 'stratified' | 'masi'>,
): string {
  if (coefficient !== 'krippendorff') return NAMES[coefficient];
  return `Krippendorff's alpha (${of.stratified ? 'stratified, ' : ''}${of.masi ? 'MASI' : of.level})`;
}

export const formatOf = (coefficient: Coefficient) => (coefficient === 'percent' ? { percent: true } : { digits: 3 });

export function describeSample({ labels, raters, items, pairable, categories, masi, warnings }: Coefficients): string {
  const who = warnings.includes(UNNAMED_RATERS) ? 'an unknown number of raters' : plural(raters, 'rater');
  const paired = pairable === items ? '' : ` (${formatCount(pairable)} rated twice or more)`;
  const scale = categories === null || masi ? '' : `, in ${plural(categories, 'category', 'categories')}`;
  return `${plural(labels, 'label')} from ${who} on ${plural(items, 'item')}${paired}${scale}.`;
}

export function describeResampling({ unit, units, replicates, seed }: Coefficients['resampling']): string {
  return `The 95% intervals come from ${plural(replicates, 'resample')} of ${countUnits(unit, units)}, with seed ${seed}.`;
}

/** Krippendorff's own guide: rely on 0.8, and draw only tentative conclusions from 0.667. */
function verdictOn({ value, low, high }: DefinedEstimate): string {
  if (value >= 0.8) {
    return low !== null && low >= 0.8
      ? 'That is enough to rely on a single rater: the usual bar is 0.8.'
      : 'That meets the usual bar of 0.8 for relying on a single rater, but it takes more items to be sure of it.';
  }
  const doubt = low !== null && low < 2 / 3 ? ', though the interval reaches below that' : '';
  if (value >= 2 / 3)
    return `That is short of the usual bar of 0.8. It allows tentative conclusions from a single rater, which take 0.667${doubt}.`;
  const hope =
    high !== null && high >= 2 / 3 ? ' The interval reaches above 0.667, so more items could change that.' : '';
  return `That is too little to rely on a single rater: the usual bar is 0.8, or 0.667 for tentative conclusions.${hope}`;
}

/** Alpha, unless every item has options of its own. */
const leadCoefficient = ({ krippendorff, masi }: Pick<Coefficients, 'krippendorff' | 'masi'>): Coefficient =>
  krippendorff.value === null && krippendorff.reason === 'no_two_items_share_their_options'
    ? masi
      ? 'percent'
      : 'randolph'
    : 'krippendorff';

/** The finding: how often raters agree, and what that comes to once chance is allowed for. */
function explainFigures({ percent, krippendorff, randolph, level, masi, resampling, interim }: Coefficients): string {
  if (percent.value === null) return `Agreement cannot be measured, because ${explainReason(percent.reason)}.`;
  const match = `Two raters ${masi ? 'choose exactly the same options' : 'give the same label'} ${formatNumber(percent.value, { percent: true, digits: 0 })} of the time.`;
  if (krippendorff.value === null) {
    const noAlpha = `${match} Alpha is undefined, because ${explainReason(krippendorff.reason)}`;
    if (leadCoefficient({ krippendorff }) === 'randolph' && randolph.value !== null)
      return `${noAlpha}: read Randolph's kappa, ${inWords(randolph, formatOf('randolph'))}, which takes chance from the number of options.`;
    return krippendorff.reason === 'no_variation'
      ? `${noAlpha}, so there is no telling agreement from chance.`
      : `${noAlpha}.`;
  }
  const { value, low, high } = krippendorff;
  // An interval of no width would read as certainty.
  const hasNoWidth = low !== null && high !== null && high - low < ROUNDING_ERROR;
  const alpha = hasNoWidth ? { value, low: null, high: null } : krippendorff;
  const allowance = level === 'nominal' && !masi ? 'chance' : 'chance and for near misses';
  const figures = `${match} Krippendorff's alpha, which allows for ${allowance}, is ${inWords(alpha, formatOf('krippendorff'))}.`;
  // What the figures come to depends on their intervals.
  if (resampling.replicates === 0) return figures;
  if (interim) return figures;
  if (hasNoWidth)
    return `${figures} Every resample gives that same value, which says nothing of how other items would go, so there is no verdict.`;
  if (level === 'nominal' && percent.value >= 0.75 && value < 0.6 && (randolph.value ?? 0) - value >= 0.2)
    return `${figures} It is low because one label is so common that most matches would happen by chance. The raters have not shown that they agree on the rare cases.`;
  if (value <= 0) return `${figures} That is no more agreement than chance would give.`;
  if (low !== null && low <= 0) return `${figures} These items cannot tell that apart from chance.`;
  return `${figures} ${verdictOn(krippendorff)}`;
}

export function explainAgreement(coefficients: Coefficients): Statement {
  const { alphaOnItemsDrawn: alpha } = coefficients;
  const figures = statement(coefficients.interim, explainFigures(coefficients));
  if (alpha === undefined || coefficients.percent.value === null) return figures;
  const unweighted =
    alpha === null ? '' : `; on the items drawn, alpha is ${formatNumber(alpha, formatOf('krippendorff'))}`;
  return statement(figures, detail(`These figures are weighted back to the whole set${unweighted}.`));
}

/** Options that were chosen, but lead the vote in few units. */
function rareLabels({ optionSets, hasAbstain }: PanelRatings, sheet: Sheet<Profile>): string[] {
  const labels = optionSets[0]!.labels;
  const leaders = sheet.kinds.map(({ codes, counts }) => {
    const most = counts.reduce((a, b) => Math.max(a, b));
    return codes.filter((_, at) => counts[at] === most);
  });
  const unitsLed = new Int32Array(labels.length);
  const lastUnit = new Int32Array(labels.length).fill(-1);
  for (let unit = 0; unit < sheet.unitStarts.length - 1; unit++) {
    for (let item = sheet.unitStarts[unit]!; item < sheet.unitStarts[unit + 1]!; item++) {
      for (const code of leaders[sheet.kindOf[item]!]!) {
        if (lastUnit[code] !== unit) unitsLed[code]!++;
        lastUnit[code] = unit;
      }
    }
  }
  const used = new Set(sheet.kinds.flatMap(({ codes }) => codes));
  return labels.filter((_, code) => used.has(code) && unitsLed[code]! < FEW && code < labels.length - +hasAbstain);
}

/** The groups of two or more labels that meet within a unit, and never meet a label of another group. */
function separateLabels({ optionSets, hasAbstain }: PanelRatings, sheet: Sheet<Profile>): string[][] {
  const labels = optionSets[0]!.labels.slice(0, hasAbstain ? -1 : undefined);
  if (labels.length < 4) return [];
  const parents = Int32Array.from(labels.keys());
  function rootOf(code: number): number {
    while (parents[code] !== code) code = parents[code] = parents[parents[code]!]!;
    return code;
  }
  for (let unit = 0; unit < sheet.unitStarts.length - 1; unit++) {
    let root: number | undefined;
    for (let item = sheet.unitStarts[unit]!; item < sheet.unitStarts[unit + 1]!; item++) {
      for (const code of sheet.kinds[sheet.kindOf[item]!]!.codes) {
        if (code < labels.length) parents[rootOf(code)] = root ??= rootOf(code);
      }
    }
  }
  return [...Map.groupBy(labels, (_, code) => rootOf(code)).values()].filter(({ length }) => length > 1);
}

/** Names the coefficients that a warning is about, unless that is all of them. */
function intervalWarnings(estimates: Record<Coefficient, BootstrapEstimate>): string[] {
  const defined = Object.entries(estimates).flatMap(([name, estimate]) =>
    estimate.value === null ? [] : [{ name: SHORT_NAMES[name as Coefficient], codes: estimate.warnings }],
  );
  return [...new Set(defined.flatMap(({ codes }) => codes))].map((code) => {
    const names = defined.filter(({ codes }) => codes.includes(code)).map(({ name }) => name);
    return names.length === defined.length ? explainWarning(code) : `${names.join(', ')}: ${explainWarning(code)}`;
  });
}

export function agreementWarnings(
  ratings: PanelRatings,
  sheet: Sheet<Profile>,
  level: Level,
  estimates: Record<Coefficient, BootstrapEstimate>,
): string[] {
  const warnings = intervalWarnings(estimates);
  if (Object.values(estimates).every(({ value }) => value === null)) return warnings;
  const { optionSets, hasAbstain, scales, unit, unitStarts } = ratings;
  if (optionSets.length > 1) {
    const pairable = optionSets.map(() => 0);
    for (const kind of sheet.kindOf) if (sheet.kinds[kind]!.size > 1) pairable[sheet.kinds[kind]!.scale]!++;
    const thin = pairable.filter((count) => count > 0 && count < FEW).length;
    if (thin > 0 && pairable.some((count) => count > 1)) {
      warnings.push(
        `${thin} of the ${optionSets.length} option sets ${thin === 1 ? 'has' : 'have'} fewer than ${FEW} items rated twice, which biases stratified alpha down.`,
      );
    }
  } else if (level === 'nominal' && !scales[0]!.members && ratings.items.length >= FEW) {
    const separate = separateLabels(ratings, sheet);
    const rare = unitStarts.length > FEW ? rareLabels(ratings, sheet) : [];
    if (separate.length > 1) {
      const examples = separate.slice(0, 2).map((labels) => quotedList(labels, 3));
      warnings.unshift(
        `The labels fall into ${separate.length} groups that no ${unit} mixes (${examples.join('; ')}). If items offer different options, pooling them inflates kappa and alpha: give each item's own in an "options" column.`,
      );
    } else if (rare.length > 0) {
      warnings.push(
        `${quotedList(rare)} ${rare.length === 1 ? 'leads' : 'each lead'} the vote in fewer than ${countUnits(unit, FEW)}. With a rare label, the intervals may be too narrow.`,
      );
    }
  }
  const abstains = ({ codes: used, scale }: Profile) => used.includes(scales[scale]!.size - 1);
  if (level !== 'nominal' && hasAbstain && sheet.kinds.some(abstains)) {
    warnings.push(`"Can't tell" has no place on the scale, so ${level} alpha treats it as missing.`);
  }
  return warnings;
}
