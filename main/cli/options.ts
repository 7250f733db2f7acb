import { InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { type ColumnChoice, Role, roleNamed } from '../../shared/tables/roles.ts';

/** An option's parser, from a schema for the number that it takes. */
export function numberParser(schema: z.ZodNumber, expected: string): (text: string) => number {
  return (text) => {
    const parsed = schema.safeParse(text.trim() === '' ? NaN : Number(text));
    if (!parsed.success) throw new InvalidArgumentError(`Expected ${expected}.`);
    return parsed.data;
  };
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const jsonOption = (): Option => new Option('--json', 'print the result as JSON');

export const seedOption = (): Option =>
  new Option('--seed <n>', 'seed for everything random').default(1).argParser(numberParser(z.int(), 'a whole number'));

/** Splits `NAME=VALUE` at its first equals sign. */
export function splitPair(text: string, expected: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError(`Expected ${expected}.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function collectChoice(text: string, earlier: ColumnChoice[]): ColumnChoice[] {
  const [name, column] = splitPair(text, 'ROLE=COLUMN');
  const role = roleNamed(name);
  if (!role) throw new InvalidArgumentError(`The roles are ${Role.options.join(', ')}.`);
  return [...earlier, { role, column }];
}

export const mapOption = (): Option =>
  new Option('--map <role=column>', 'say what a column holds; repeat it for each')
    .default([], 'by header')
    .argParser(collectChoice);
