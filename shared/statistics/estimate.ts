/** A value with its interval. The limits are null where there is none. */
export interface DefinedEstimate {
  value: number;
  low: number | null;
  high: number | null;
}

/** Thin data is an ordinary result: `reason` is a code such as `no_pairs`, which `explainReason` puts into words. */
export interface UndefinedEstimate {
  value: null;
  reason: string;
}

export type Estimate = DefinedEstimate | UndefinedEstimate;

/** A value with its interval, or the reason that there is none. `n` counts the items or tasks behind it. */
export type Figure = Estimate & { n: number };

/** Without whatever else the estimate carries. */
export const bareEstimate = (estimate: Estimate): Estimate =>
  estimate.value === null
    ? undefinedBecause(estimate.reason)
    : { value: estimate.value, low: estimate.low, high: estimate.high };

export const undefinedBecause = (reason: string): UndefinedEstimate => ({ value: null, reason });

const REASONS = new Map([
  ['no_pairs', 'no item has two ratings'],
  ['too_few_items', 'there are too few items'],
  ['too_few_raters', 'there are too few raters'],
  ['unnamed_raters', 'the file does not say who gave each label'],
  ['no_variation', 'the ratings do not vary'],
  ['one_category', 'there is only one label'],
  ['options_differ', 'the options differ between items'],
  ['several_labels', 'an answer can hold several labels'],
  ['needs_order', 'the labels are text, and no order was given'],
  ['negative_ratio', 'a ratio scale cannot go below 0'],
  ['duplicate_rating', 'a rater has two labels on one item'],
  ['unknown_label', 'a label is not on the declared scale'],
]);

/** A code with no entry here reads as its own words, so `no_human_answers` needs none. */
export const explainReason = (reason: string): string => REASONS.get(reason) ?? reason.replaceAll('_', ' ');

export interface NumberFormat {
  digits?: number;
  /** Shows a fraction as a percentage. */
  percent?: boolean;
  /** Shows the plus of a difference. */
  signed?: boolean;
}

export function formatNumber(value: number, format: NumberFormat = {}): string {
  const { percent = false, digits = percent ? 1 : 2, signed = false } = format;
  const size = Math.abs(percent ? value * 100 : value).toFixed(digits);
  const sign = Number(size) === 0 ? '' : value < 0 ? '−' : signed ? '+' : '';
  return `${sign}${size}${percent ? '%' : ''}`;
}

export const formatP = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

/** Empty where there is no interval. */
export function formatInterval({ low, high }: DefinedEstimate, format?: NumberFormat): string {
  return low === null || high === null ? '' : `[${formatNumber(low, format)}, ${formatNumber(high, format)}]`;
}

export function formatEstimate(estimate: Estimate, format?: NumberFormat): string {
  if (estimate.value === null) return `undefined (${explainReason(estimate.reason)})`;
  return `${formatNumber(estimate.value, format)} ${formatInterval(estimate, format)}`.trim();
}

/** A share as points out of 100. */
export const inPoints = ({ value, low, high }: DefinedEstimate): DefinedEstimate => ({
  value: 100 * value,
  low: low && 100 * low,
  high: high && 100 * high,
});

export interface Interval {
  low: number;
  high: number;
}

export const intervalOfFigure = (figure: Estimate | null): Interval | null =>
  figure && figure.value !== null && figure.low !== null && figure.high !== null
    ? { low: figure.low, high: figure.high }
    : null;

export function excludesZero(figure: Estimate): boolean {
  const interval = intervalOfFigure(figure);
  return interval !== null && (interval.low > 0 || interval.high < 0);
}
