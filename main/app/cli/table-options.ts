import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { numberIn } from '../../../shared/analysis/panel-ratings.ts';
import {
  Coded,
  DecimalMark,
  Delimiter,
  EVERY_SHEET,
  ScaleRange,
  type TableSettings,
} from '../../../shared/import-settings.ts';
import { RaterKind } from '../../../shared/nouns/rater.ts';
import { LEVELS } from '../../../shared/statistics/alpha.ts';
import { labelIdentity } from '../../../shared/tables/labels.ts';
import { type ColumnChoice, QUESTION_ROLES, Role, roleNamed } from '../../../shared/tables/roles.ts';
import { encodingOption, jsonOption, numberParser, seedOption } from './options.ts';
import { applyRecipe, saveRecipe } from './recipe-file.ts';

/** Splits `NAME=VALUE` at its first equals sign. */
function splitPair(text: string, expected: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError(`Expected ${expected}.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function collectChoice(text: string, earlier: ColumnChoice[] = []): ColumnChoice[] {
  const [target, column] = splitPair(text, 'ROLE=COLUMN');
  const [name = '', question] = target.split(/:(.*)/s);
  const named = roleNamed(name);
  // A question's raters have a column each.
  const role = named === 'rater' && question !== undefined ? 'votes' : named;
  if (!role) throw new InvalidArgumentError(`The roles are ${Role.options.join(', ')}.`);
  if (question !== undefined && (!QUESTION_ROLES.includes(role) || question.trim() === ''))
    throw new InvalidArgumentError(`Expected ROLE:QUESTION=COLUMN, with one of ${QUESTION_ROLES.join(', ')}.`);
  return [...earlier, { role, column, question }];
}

function collectRecode(text: string, earlier: TableSettings['recode'] = []): TableSettings['recode'] {
  const [from, to] = splitPair(text, 'FROM=TO');
  return [...earlier, { from, to }];
}

function collectWhere(text: string, earlier: TableSettings['where'] = []): TableSettings['where'] {
  const [column, value] = splitPair(text, 'COLUMN=VALUE');
  return [...earlier, { column, value }];
}

function parseScale(text: string): ScaleRange {
  const ends = text.split('..').map(numberIn);
  const range = ScaleRange.safeParse({ min: ends[0], max: ends[1] }).data;
  if (range && ends.length === 2) return range;
  throw new InvalidArgumentError('Expected MIN..MAX, lowest first, as in 1..7.');
}

function parseOrder(text: string): string[] {
  const labels = text.split(',').map((label) => label.trim());
  if (!labels.includes('') && new Set(labels.map((label) => numberIn(label) ?? label)).size === labels.length)
    return labels;
  throw new InvalidArgumentError('List each label once, lowest first, as in low,medium,high.');
}

export function parsePair(text: string): string[] {
  const labels = text.split(',').map((label) => label.trim());
  if (labels.length > 1 && !labels.includes('') && new Set(labels.map(labelIdentity)).size === labels.length)
    return labels;
  throw new InvalidArgumentError('Give the labels for the first text, the second and any tie, as in A,B or 1,2,0.');
}

/** A flag for each of `TableSettings`, under the same name. The command's action gets them with their defaults. */
export function addReadingOptions(command: Command, levelEffect = 'the ratings’ level of measurement'): Command {
  return command
    .option('--map <role=column>', 'say what a column holds, or ROLE:QUESTION=COLUMN; repeatable', collectChoice)
    .option('--recode <from=to>', 'read one label as another; repeat it for each', collectRecode)
    .addOption(new Option('--rater-kind <kind>', 'what the raters are (default: human)').choices(RaterKind.options))
    .addOption(encodingOption('text'))
    .option('--sheet <name>', `the workbook’s sheet, or "${EVERY_SHEET}" for all that hold a table`)
    .addOption(new Option('--delimiter <name>', 'what divides the cells').choices(Delimiter.options))
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(DecimalMark.options))
    .option(
      '--header-row <n>',
      'the row that names the columns, or 0 for none',
      numberParser(z.int().min(0).max(200), 'a row from 1 to 200, or 0'),
    )
    .option('--rows <path>', 'where the rows lie in a JSON document: dotted keys, and * for every key or entry')
    .option('--where <column=value>', 'only the rows with this value; repeatable', collectWhere)
    .option('--raters-in-rows', 'the table has a row for each person and a column for each item')
    .addOption(new Option('--rater <name>', 'the file holds this rater’s labels').conflicts('model'))
    .option('--model <name>', 'the file holds this model’s answers')
    .addOption(new Option('--coded <how>', 'gold and answers give an option’s position').choices(Coded.options))
    .addOption(
      new Option('--scale <min..max>', 'the labels are ratings in this range').argParser(parseScale).conflicts('order'),
    )
    .addOption(
      new Option('--level <level>', `${levelEffect} (default: ordinal with --scale, else nominal)`).choices(LEVELS),
    )
    .option('--order <a,b,c>', 'every label of the scale, lowest first', parseOrder)
    .option('--recipe <file>', 'apply the choices that --save-recipe wrote; flags given here come first')
    .option('--save-recipe <file>', 'write every choice as JSON, once the command has succeeded')
    .hook('preAction', () => applyRecipe(command))
    .hook('postAction', () => saveRecipe(command));
}

/** For the commands that measure tables of labels with no study. */
export function addRatingOptions(command: Command, levelEffect: string): Command {
  return addReadingOptions(command, levelEffect)
    .option('--question <name>', 'only the rows for this question, or its columns, where a table has several')
    .option('--set <name>', 'only the rows of this set')
    .addOption(seedOption())
    .addOption(jsonOption());
}
