import { foldName } from '../../../../shared/tables/columns.ts';
import {
  ANSWER_ROLES,
  type ColumnChoice,
  ITEM_TEXT_ROLES,
  QUESTION_ROLES,
  type Role,
} from '../../../../shared/tables/roles.ts';
import { hasRole } from '../../../../shared/tables/mapping.ts';
import { capitalised, oneLine } from '../../../../shared/text.ts';
import type { FileField, FileReport } from './import-store.ts';
import { roleWords } from './role-words.ts';

// What a column can still be, given what the others are, and the `--map` that saying so comes to.

export interface Pointing {
  /** The owner's word, with one column in each choice. */
  chosen: ColumnChoice[];
  /** What the reader made of the other columns. */
  guessed: ColumnChoice[];
  ratersInRows: boolean;
  /** Those that the study's sets of several questions ask. */
  studyQuestions: readonly string[];
}

export interface Offer {
  words: string;
  /** The others wait behind "Something else". */
  isLikely: boolean;
  map: ColumnChoice[];
}

export const allFields = (fields: readonly FileField[]): FileField[] =>
  fields.flatMap((field) => [field, ...allFields(field.inside)]);

export function pointingOf(
  { fields, table, error, kind }: FileReport,
  { map, ratersInRows }: { map: ColumnChoice[]; ratersInRows: boolean },
  studyQuestions: readonly string[],
): Pointing {
  const paths = allFields(fields).map(({ path }) => path);
  const pathOf = (name: string) =>
    paths.includes(name) ? name : paths.find((path) => foldName(path) === foldName(name));
  const named = map.flatMap((choice) =>
    (pathOf(choice.column) ? [choice.column] : choice.column.split(',')).map((name) => ({
      ...choice,
      column: pathOf(name) ?? name,
    })),
  );
  // Several columns that are called raters, or labels of nobody's, are read as one rater's answers each.
  const isRatersOwn = ({ role, column }: ColumnChoice) =>
    table?.mapping[table.columns.indexOf(column)] === 'votes' &&
    named.filter((other) => other.role === role).length > 1;
  const chosen = named.map((choice): ColumnChoice => (isRatersOwn(choice) ? { ...choice, role: 'votes' } : choice));
  // In a file that makes no sense yet, every column left over has been tried as a rater's.
  const isUnread = error !== null || kind === '';
  const hasItems = hasRole(table?.mapping ?? [], ...ITEM_TEXT_ROLES);
  const guessed = (table?.columns ?? [])
    .map((column, at): ColumnChoice => ({ column, role: table!.mapping[at]! }))
    .filter(({ role }) => !(role === 'votes' && isUnread) && !(role === 'facet' && !hasItems))
    .filter(({ column, role }) => paths.includes(column) || role === 'rater' || role === 'model')
    .filter(({ column }) => chosen.every((choice) => choice.column !== column));
  return { chosen, guessed, ratersInRows, studyQuestions };
}

export const rolesOf = ({ chosen, guessed }: Pointing, column: string): ColumnChoice[] =>
  [...chosen, ...guessed].filter((choice) => choice.column === column);

interface Candidate {
  role: Role;
  /** Values of these shapes are likely to have the role. */
  likely: readonly FileField['shape'][];
  /** What one more column of the role is called, where there can be several. */
  further?: string;
}

/** The roles that make sense beside those that other columns have. */
function candidates(has: (...roles: readonly Role[]) => boolean, { shape }: FileField): Candidate[] {
  const isPlain = shape === 'short' || shape === 'prose';
  const [hasText, hasWho] = [has(...ITEM_TEXT_ROLES), has('rater', 'model')];
  const [hasAnswer, isWide] = [has('label', 'response', 'verdict'), has('votes', 'labels', 'counts')];
  const mayBeItems = hasText || !(hasWho || hasAnswer || isWide);
  // In a table that has its items and names nobody, answers are the less likely thing to point at.
  const ofAnswers = hasText && !hasWho && !hasAnswer ? [] : (['short'] as const);
  const all: (Candidate & { if: boolean })[] = [
    { role: 'text', if: true, likely: hasText ? ['prose'] : ['prose', 'short'], further: 'more of the story' },
    { role: 'id', if: isPlain, likely: ['short'], further: 'another part of the id' },
    { role: 'events', if: shape !== 'short', likely: hasText ? [] : ['list'] },
    { role: 'question', if: isPlain, likely: mayBeItems ? ['prose'] : [] },
    { role: 'options', if: mayBeItems, likely: ['list', 'object'] },
    { role: 'option', if: isPlain && mayBeItems, likely: hasText ? [shape] : [], further: 'another option' },
    { role: 'gold', if: mayBeItems, likely: hasText && has('options', 'option') ? ['short', 'prose'] : ['short'] },
    { role: 'first', if: true, likely: has('second') || !has('options', 'option') ? ['prose'] : [] },
    { role: 'second', if: true, likely: has('first') ? [shape] : [] },
    { role: 'label', if: !isWide, likely: hasWho ? ['short', 'prose'] : ['short'] },
    { role: 'response', if: isPlain && !isWide, likely: hasWho || !hasText ? ['prose'] : [] },
    { role: 'rater', if: (isPlain && !isWide) || has('labels'), likely: hasWho || isWide ? [] : ofAnswers },
    { role: 'model', if: isPlain && !isWide, likely: hasWho ? [] : ofAnswers },
    {
      role: 'votes',
      if: isPlain && !hasWho,
      likely: hasAnswer ? [] : isWide ? ['short'] : ofAnswers,
      further: 'another rater’s answers',
    },
    { role: 'labels', if: !has('label'), likely: ['list', 'object'], further: 'more raters’ answers' },
    {
      role: 'counts',
      if: !has('label') && shape !== 'prose',
      likely: has('counts') ? [shape] : ['object'],
      further: 'how many gave another answer',
    },
    { role: 'verdict', if: isPlain && !isWide, likely: has('model') ? ['short'] : [] },
    { role: 'swapped', if: isPlain && has('model'), likely: has('first') && hasAnswer ? ['short'] : [] },
    { role: 'judge', if: isPlain && has('verdict'), likely: ['short'] },
    { role: 'reasoning', if: isPlain && has('verdict'), likely: ['prose'] },
    { role: 'first-by', if: isPlain && has('first') && !has('by'), likely: ['short'] },
    { role: 'second-by', if: isPlain && has('first') && !has('by'), likely: has('first-by') ? ['short'] : [] },
    { role: 'by', if: has('first') && !has('first-by', 'second-by'), likely: [] },
    { role: 'cluster', if: isPlain && hasText, likely: [] },
    { role: 'family', if: isPlain && hasText, likely: [] },
    { role: 'set', if: shape === 'short', likely: [] },
    { role: 'sample', if: shape === 'short' && has('model'), likely: [] },
    ...(['seconds', 'kind', 'state', 'excluded'] as const).map((role) => ({
      role,
      if: shape === 'short' && has('rater'),
      likely: [],
    })),
  ];
  return all.filter((candidate) => candidate.if);
}

const WHERE_ROWS_ARE_PEOPLE: Candidate[] = [
  { role: 'label', likely: ['short', 'prose', 'list'], further: 'an item' },
  { role: 'rater', likely: ['short'] },
  { role: 'model', likely: [] },
];

const ROLE_WORD = /^(choices?|options?|candidates?|labels?|answers?|gold|questions?|predictions?|scores?|votes?)$/i;

/** A question is named by what is particular in its column's name: `cause` for `cause_choices`. */
function questionNameFor(column: string, taken: readonly string[]): string {
  const name = column
    .split(/[._\s:=-]+/)
    .filter((word) => !ROLE_WORD.test(word))
    .join('_');
  return name === '' || taken.includes(name) ? `question_${taken.length + 1}` : name;
}

const isOfQuestion = ({ role }: { role: Role }) => QUESTION_ROLES.includes(role);
const without = (choices: readonly ColumnChoice[], left: readonly ColumnChoice[]) =>
  choices.filter((choice) => !left.includes(choice));

export function offersFor(pointing: Pointing, field: FileField): Offer[] {
  const { ratersInRows, studyQuestions } = pointing;
  const column = field.path;
  const chosen = pointing.chosen.filter((choice) => choice.column !== column);
  const guessed = pointing.guessed.filter((choice) => choice.column !== column);
  const others = [...chosen, ...guessed];
  // The reader takes any column that is left over for a rater's, so such a guess rules nothing out.
  const settled = [...chosen, ...guessed.filter(({ role }) => role !== 'votes')];
  const has = (...roles: readonly Role[]) => settled.some(({ role }) => roles.includes(role));
  const hasText = has(...ITEM_TEXT_ROLES);
  const named = others.filter(isOfQuestion).map(({ question = '' }) => question);
  const known = [...new Set([...named, ...(hasText ? [] : studyQuestions)])];
  const questions = known.length > 0 ? known : [''];
  /** Naming a role stops the reader from guessing it, so the guesses that are to stay are named too. */
  const keeping = (stays: (guess: ColumnChoice) => boolean) => [...chosen, ...guessed.filter(stays)];

  function offersOn(question: string, { role, likely, further }: Candidate): Offer[] {
    const choice = { role, column, ...(question !== '' && { question }) };
    const rivals: Role[] = role === 'option' || role === 'options' ? ['option', 'options'] : [role];
    const holders = others.filter((other) => rivals.includes(other.role) && (other.question ?? '') === question);
    const isLikely = likely.includes(field.shape);
    const words = roleWords(choice, ratersInRows);
    // A column headed "label" is taken for the gold only while nothing else holds answers.
    const keepsGold = (guess: ColumnChoice) => guess.role === 'gold' && ANSWER_ROLES.includes(role);
    if (holders.length === 0) return [{ words, isLikely, map: [...keeping(keepsGold), choice] }];
    const replacing = {
      words: `${words}, in place of “${oneLine(holders[0]!.column)}”${holders.length > 1 ? ' and others' : ''}`,
      // A guess at the id is often a column that only looks like one.
      isLikely: isLikely && role === 'id' && guessed.includes(holders[0]!),
      map: [...without(chosen, holders), choice],
    };
    if (!further || holders.some((holder) => holder.role !== role)) return role === 'option' ? [] : [replacing];
    const added = [...keeping((guess) => guess.role === role), choice];
    return [{ words: question ? `${further} for “${question}”` : further, isLikely, map: added }, replacing];
  }

  /** Where the file defines the questions, the one that had no name gets one. Among answers alone it is the set's first. */
  function offerOfAnother({ role, likely }: Candidate): Offer[] {
    if (!has(role) && !(role === 'options' && has('option'))) return [];
    const unnamed = others.filter((other) => isOfQuestion(other) && !other.question);
    const first = hasText && unnamed[0] ? questionNameFor(unnamed[0].column, questions.filter(Boolean)) : undefined;
    const question = questionNameFor(column, first ? [first, ...questions.filter(Boolean)] : questions);
    const kept = keeping(isOfQuestion).map((other) =>
      unnamed.includes(other) ? { ...other, question: first } : other,
    );
    return [
      {
        words: `${roleWords({ role })} for another question`,
        isLikely: ['options', 'labels'].includes(role) && likely.includes(field.shape),
        map: [...kept, { role, column, question }],
      },
    ];
  }

  const offers = ratersInRows
    ? WHERE_ROWS_ARE_PEOPLE.flatMap((candidate) => offersOn('', candidate))
    : candidates(has, field).flatMap((candidate) =>
        isOfQuestion(candidate)
          ? [...questions.flatMap((question) => offersOn(question, candidate)), ...offerOfAnother(candidate)]
          : offersOn('', candidate),
      );
  const present = rolesOf(pointing, column).map((choice) => roleWords(choice, ratersInRows));
  const unread = (hasText && !ratersInRows ? (['facet', 'ignore'] as const) : (['ignore'] as const)).map((role) => ({
    words: roleWords({ role }),
    isLikely: true,
    map: [...chosen, { role, column }],
  }));
  return [...offers, ...unread]
    .filter(({ words }) => !present.includes(words))
    .map((offer) => ({ ...offer, words: capitalised(offer.words) }));
}
