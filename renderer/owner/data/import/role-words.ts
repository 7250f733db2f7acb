import type { Recipe } from '../../../../shared/recipe.ts';
import type { ColumnChoice, Role } from '../../../../shared/tables/roles.ts';
import { andList, oneLine } from '../../../../shared/text.ts';

/** Each finishes the sentence "This column is …". */
const ROLE_WORDS: Record<Role, string> = {
  id: 'the item’s id',
  text: 'the story',
  events: 'a conversation',
  first: 'the first of two texts',
  second: 'the second of two texts',
  'first-by': 'who wrote the first text',
  'second-by': 'who wrote the second text',
  by: 'who wrote both texts, as in a_b',
  question: 'the question',
  options: 'the options',
  option: 'one option',
  gold: 'the right answer',
  cluster: 'its template (cluster)',
  family: 'its simulation (family)',
  set: 'the set that it goes in',
  rater: 'who answered',
  label: 'the answer given',
  votes: 'one rater’s answers',
  labels: 'several raters’ answers',
  counts: 'how many people gave an answer',
  seconds: 'the seconds taken',
  model: 'the model that answered',
  response: 'a model’s reply in words',
  sample: 'which of a model’s tries',
  verdict: 'a judge’s verdict',
  swapped: 'the judge’s verdict with the texts swapped',
  judge: 'who judged',
  reasoning: 'the judge’s reasons',
  kind: 'whether a person or a model answered',
  state: 'whether it was answered or skipped',
  excluded: 'whether the rater is excluded',
  blocks: 'the item’s layout',
  position: 'its place in the rater’s work',
  option_order: 'the order of options shown',
  abstain_offered: 'whether “can’t tell” was offered',
  told_credit: 'the credit told to the rater',
  answered_at: 'when it was answered',
  question_form: 'the kind of question',
  more_verdicts: 'other judges’ verdicts',
  set_definition: 'the set’s questions',
  facet: 'something to group results by',
  ignore: 'left out',
};

export const roleWords = ({ role, question }: Omit<ColumnChoice, 'column'>, ratersInRows = false): string =>
  ratersInRows && role === 'label' ? 'an item' : ROLE_WORDS[role] + (question ? ` for “${question}”` : '');

const PLACES = new Map([
  ['@row', 'The row’s number'],
  ['@file', 'The file’s name'],
  ['@key', 'The row’s key'],
  ['@value', 'The row’s value'],
  ['*', 'Every entry'],
]);

export const columnWords = (column: string): string => PLACES.get(column) ?? oneLine(column);

export const CODED_WORDS = {
  letter: 'letters: A is the first option',
  'from-0': 'numbers: 0 is the first option',
  'from-1': 'numbers: 1 is the first option',
};

/** The commoner choices of a recipe, in sentences. Its flags say the rest. */
export function describeRecipe({ rows, headerRow, ratersInRows, map = [], coded }: Recipe): string {
  function sentenceOn(choice: ColumnChoice): string {
    const columns = choice.column.split(',').map((column) => PLACES.get(column) ?? `“${oneLine(column)}”`);
    const words = roleWords(choice, ratersInRows);
    if (columns.length === 1) return `${columns[0]} is ${words}.`;
    return `${andList(columns)} are ${choice.role === 'rater' ? 'one rater’s answers each' : words}.`;
  }
  return [
    rows && `The rows are in “${rows}”.`,
    headerRow === 0 && 'The file has no header.',
    ratersInRows && 'Each row is a person, and each column an item.',
    ...map.map(sentenceOn),
    coded && `Answers are ${CODED_WORDS[coded]}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
