import { FileSettings } from './import-settings.ts';
import type { ColumnChoice } from './tables/roles.ts';

/** The choices that a file is read with. What it leaves out is worked out from the file. */
export type Recipe = Partial<FileSettings>;

const DEFAULTS = new Map(Object.entries(FileSettings.parse({})).map(([name, value]) => [name, JSON.stringify(value)]));

/** Only what was chosen. */
export function recipeOf(settings: Recipe): Recipe {
  const all = Object.entries(FileSettings.parse(settings));
  return Object.fromEntries(all.filter(([name, value]) => JSON.stringify(value) !== DEFAULTS.get(name)));
}

const replaces = (later: ColumnChoice, earlier: ColumnChoice) =>
  later.role === earlier.role && (later.question || '') === (earlier.question || '') && later.role !== 'ignore';

/** A recipe with further choices. These replace its own for the same role, label or column, and add to the rest. */
export function withChoices<Base extends Recipe>(base: Base, more: Recipe): Base {
  const { map = [], recode = [], where = [] } = more;
  return {
    ...base,
    ...more,
    map: [...(base.map ?? []).filter((own) => !map.some((choice) => replaces(choice, own))), ...map],
    recode: [...(base.recode ?? []).filter((own) => !recode.some(({ from }) => from === own.from)), ...recode],
    where: [...(base.where ?? []).filter((own) => !where.some(({ column }) => column === own.column)), ...where],
  };
}

/** One word to a shell, whatever the text holds. Double quotes are used where they are safe, since Windows knows no other. */
function shellWord(text: string): string {
  const line = text.replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ');
  if (/^[\p{L}\p{N}_=:.,/+-][\p{L}\p{N}_@=:.,/+-]*$/u.test(line)) return line;
  return /["$`\\!]/.test(line) ? `'${line.replaceAll("'", String.raw`'\''`)}'` : `"${line}"`;
}

/** A recipe as the flags of a command line, ready to copy. */
export function flagsOf(recipe: Recipe): string {
  const { map = [], recode = [], where = [], options = [], scale, order, ...plain } = recipeOf(recipe);
  const flag = (name: string, value: string) => `--${name} ${shellWord(value)}`;
  return [
    ...Object.entries(plain).map(([field, value]) => {
      const name = flagName(field);
      return value === true ? `--${name}` : flag(name, String(value));
    }),
    ...where.map(({ column, value }) => flag('where', `${column}=${value}`)),
    ...map.map(({ role, question, column }) => flag('map', `${role}${question ? `:${question}` : ''}=${column}`)),
    ...recode.map(({ from, to }) => flag('recode', `${from}=${to}`)),
    ...options.map((option) => flag('option', option)),
    ...(scale ? [flag('scale', `${scale.min}..${scale.max}`)] : []),
    ...(order ? [flag('order', order.join(','))] : []),
  ].join(' ');
}

export const importCommand = (study: string, file: string, recipe: Recipe): string =>
  `juryroom import ${shellWord(study)} ${shellWord(file)} ${flagsOf(recipe)}`.trimEnd();

/** A setting as the command line spells it, without the leading dashes. */
export function flagName(setting: string): string {
  return setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
