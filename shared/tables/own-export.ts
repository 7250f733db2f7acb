export const ANSWER_COLUMNS = [
  'item',
  'rater',
  'kind',
  'question',
  'label',
  'state',
  'set',
  'sample',
  'seconds',
  'position',
  'option_order',
  'abstain_offered',
  'told_credit',
  'response',
  'verdict',
  'judge',
  'reasoning',
  'source',
  'answered_at',
] as const;

export const ITEM_COLUMNS = [
  'id',
  'set',
  'text',
  'question',
  'options',
  'gold',
  'cluster',
  'family',
  'blocks',
] as const;

/** Marks a facet whose own name would be taken for a role. */
export const FACET_PREFIX = 'facet:';

export function isOwnExport(columns: readonly string[]): boolean {
  return [ANSWER_COLUMNS, ITEM_COLUMNS].some((own) => own.every((name, index) => columns[index] === name));
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Keeps a spreadsheet from running text as a formula. Spreadsheets skip a leading tab or return, so those count too. */
export const guardFormula = (text: string): string =>
  /^[=+\-@'\t\r]/.test(text) && !NUMBER.test(text) ? `'${text}` : text;

export const unguardFormula = (text: string): string => (/^'[=+\-@'\t\r]/.test(text) ? text.slice(1) : text);
