import { z } from 'zod';
import { Verdict } from '../nouns/answer.ts';
import { SetContent } from '../nouns/set.ts';
import { textAt } from './columns.ts';
import type { ColumnChoice } from './roles.ts';
import type { Row } from './table.ts';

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
  'file',
  'file_row',
  'question_form',
  'more_verdicts',
  'cluster',
  'family',
  'excluded',
  'options',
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
  'set_definition',
] as const;

/** The last columns of a table, in a study that has a round. They are results, and are not read back in. */
export const DESIGN_COLUMNS: readonly string[] = ['stratum', 'inclusion'];

/** Before those among the answers, and not read back in either. `asked` is `later` for a vote that enters the majority alone. */
export const ROUND_COLUMNS: readonly string[] = ['round', 'round_kind', 'guidelines', 'asked'];

/** After them all, in a study in which something is retired. */
export const RETIRED_COLUMN = 'retired';

export const ASSIGNMENT_COLUMNS = ['item', 'rater', 'state', 'stratum', 'inclusion', 'round', 'set'] as const;

export const SetDefinition = SetContent.omit({ name: true, origin: true });
export type SetDefinition = z.infer<typeof SetDefinition>;

/** The verdicts on an answer other than the one that scores it. */
export const MoreVerdicts = z.array(
  z.object({ judge: z.string().min(1), verdict: Verdict.nullable(), reasoning: z.string().nullable() }),
);

/** Marks a facet whose own name would be taken for a role. */
export const FACET_PREFIX = 'facet:';

/** By its first columns, so that it is still known after someone has deleted later ones. */
export function isOwnExport(columns: readonly string[]): boolean {
  return [ANSWER_COLUMNS, ITEM_COLUMNS, ASSIGNMENT_COLUMNS].some((own) =>
    own.slice(0, 9).every((name, index) => columns[index] === name),
  );
}

/** Whether a column is one of those in our own export, and not a facet that has such a name. */
export const isDesignColumn = (columns: readonly string[], header: string): boolean =>
  [DESIGN_COLUMNS, ROUND_COLUMNS].some((own) => own.includes(header) && own.every((name) => columns.includes(name))) &&
  isOwnExport(columns);

/** For our own export of answers: how its study's rounds have a row counted. Null for any other table. */
export function voteUseFinder(columns: readonly string[]): ((row: Row) => 'first' | 'later' | null) | null {
  if (!isDesignColumn(columns, 'asked')) return null;
  const [kind, asked] = [columns.indexOf('round_kind'), columns.indexOf('asked')];
  return (row) => {
    if (['pilot', 'withdrawn'].includes(textAt(row, kind))) return null;
    return textAt(row, asked) === 'later' ? 'later' : 'first';
  };
}

/** The place of our own export's column that marks what is retired, or -1. */
export const retiredColumnOf = (columns: readonly string[]): number =>
  isOwnExport(columns) ? columns.indexOf(RETIRED_COLUMN) : -1;

/** An item's columns for its set's default question. Each other question has them as `gold:NAME`. */
export const QUESTION_COLUMNS = ['question', 'options', 'gold'] as const;

/** Adds to the owner's choices those that the headers of an export of several questions stand for. */
export function withExportedQuestions(columns: readonly string[], chosen: readonly ColumnChoice[]): ColumnChoice[] {
  const exported = (isOwnExport(columns) ? columns : []).flatMap((column) => {
    const role = QUESTION_COLUMNS.find((each) => each === column.split(':')[0]);
    const isFree = role && chosen.every((choice) => choice.column !== column);
    return isFree ? [{ role, column, question: column.slice(role.length + 1) }] : [];
  });
  return [...(exported.some(({ question }) => question !== '') ? exported : []), ...chosen];
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Keeps a spreadsheet from running text as a formula. Spreadsheets skip a leading tab or return, so those count too. */
export const guardFormula = (text: string): string =>
  /^[=+\-@'\t\r]/.test(text) && !NUMBER.test(text) ? `'${text}` : text;

export const unguardFormula = (text: string): string => (/^'[=+\-@'\t\r]/.test(text) ? text.slice(1) : text);
