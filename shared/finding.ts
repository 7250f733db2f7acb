import {
  type DefinedEstimate,
  type Estimate,
  explainReason,
  formatNumber,
  type Interval,
  type NumberFormat,
} from './statistics/estimate.ts';
import { plural } from './text.ts';

/** A result in words: whole for its own screen, and in brief for a summary. */
export interface Statement {
  full: string;
  /** What was found, with its interval. */
  text: string;
  /** What a reader of `text` must also know. Each can be read apart from it. */
  limits: string[];
}

type Nothing = false | null | undefined;

/** The parts that are not empty, as one. A plain sentence belongs to the text. */
export function statement(...parts: readonly (Statement | string | Nothing)[]): Statement {
  const told = parts.flatMap((part) =>
    typeof part === 'string' ? { full: part, text: part, limits: [] } : part || [],
  );
  const joined = (field: 'full' | 'text') => told.flatMap((part) => part[field] || []).join(' ');
  return { full: joined('full'), text: joined('text'), limits: told.flatMap(({ limits }) => limits) };
}

/** A sentence that a summary leaves out. */
export const detail = (text: string | Nothing): Statement => ({ full: text || '', text: '', limits: [] });

/** A sentence that a summary gives among its caveats. */
export const limit = (text: string | Nothing): Statement => ({ ...detail(text), limits: text ? [text] : [] });

const FEW_PEOPLE = 10;

/** Simulated raters are no people, and are given as 0. */
export const fewPeople = (count: number): Statement =>
  limit(count > 0 && count < FEW_PEOPLE && `The figures rest on only ${plural(count, 'person', 'people')}.`);

/** What one result comes to, and the screen that shows it in full. */
export interface Finding extends Statement {
  title: string;
  /** Whether it rests on simulated raters or players. */
  simulated: boolean;
  screen: string;
  params: Record<string, string | number>;
  /** The same for findings that say the same thing of each question of one set or audit. */
  rubric?: string;
}

/** The first finding of each rubric, with how many more it has, so that one rubric cannot crowd out other results. */
export const onePerRubric = (findings: readonly Finding[]): (Finding & { others: number })[] =>
  Array.from(Map.groupBy(findings, (finding) => finding.rubric ?? finding).values(), (own) => ({
    ...own[0]!,
    others: own.length - 1,
  }));

export const intervalText = ({ low, high }: Interval, format?: NumberFormat): string =>
  `95% interval ${formatNumber(low, format)} to ${formatNumber(high, format)}`;

/** "0.62 (95% interval 0.51 to 0.70)". `unit` follows the value. */
export function inWords(estimate: Estimate, format?: NumberFormat, unit = ''): string {
  if (estimate.value === null) return `undefined (${explainReason(estimate.reason)})`;
  const { value, low, high } = estimate;
  return `${formatNumber(value, format)}${unit}${low === null || high === null ? '' : ` (${intervalText({ low, high }, format)})`}`;
}

/**
 * "13.0 points lower (95% interval 7.0 to 19.0)". It claims no direction that the interval does not bear out.
 * `what` names the difference, where its sign could be taken either way.
 */
export function gapInWords(
  { value, low, high }: DefinedEstimate,
  format?: NumberFormat,
  unit = '',
  what = 'difference',
): string {
  const signed = { ...format, signed: true };
  const difference = `${what} ${formatNumber(value, signed)}${unit}`;
  // An interval of no width would read as certainty.
  if (low === null || high === null || low === high) return `not shown to differ (${difference}, with no interval)`;
  if (low <= 0 && high >= 0) return `not shown to differ (${difference}, ${intervalText({ low, high }, signed)})`;
  const [direction, least, most] = value < 0 ? (['lower', -high, -low] as const) : (['higher', low, high] as const);
  return `${formatNumber(Math.abs(value), format)}${unit} ${direction} (${intervalText({ low: least, high: most }, format)})`;
}
