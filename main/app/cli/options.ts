import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { RaterName } from '../../../shared/nouns/rater.ts';

/** An option's parser, from a schema whose messages are whole sentences. */
export function textParser<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (!parsed.success) throw new InvalidArgumentError(parsed.error.issues[0]!.message);
    return parsed.data;
  };
}

/** An option's parser, from a schema for the number that it takes. */
export function numberParser(schema: z.ZodNumber, expected: string): (text: string) => number {
  return (text) => {
    const parsed = schema.safeParse(text.trim() === '' ? NaN : Number(text));
    if (!parsed.success) throw new InvalidArgumentError(`Expected ${expected}.`);
    return parsed.data;
  };
}

export const upTo = (most: number) => numberParser(z.int().min(1).max(most), `a whole number from 1 to ${most}`);

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function parseNames(text: string): string[] {
  const names = z.array(RaterName).safeParse(text.split(',')).data;
  if (!names) throw new InvalidArgumentError('Expected names with commas between them, and none blank.');
  if (new Set(names).size < names.length) throw new InvalidArgumentError('A name is given twice.');
  return names;
}

export const jsonOption = (): Option => new Option('--json', 'print the result as JSON');

export const encodingOption = (subject: string): Option =>
  new Option('--encoding <name>', `the ${subject}’s encoding, such as windows-1252 or gb18030`);

/** What every command that asks a model lets the owner set of its requests. */
export const addRequestOptions = (command: Command): Command =>
  command
    .option(
      '--temperature <t>',
      'default: the server’s',
      numberParser(z.number().min(0).max(2), 'a number from 0 to 2'),
    )
    .option('--max-tokens <n>', 'the longest reply (default: the server’s)', upTo(10_000_000))
    .option('--reasoning-effort <level>', 'such as low, medium or high (default: the server’s)')
    .option('--extra-body <json>', 'further fields for every request, such as {"top_p": 0.9}')
    .option(
      '--timeout <seconds>',
      'for one request (default: 120)',
      numberParser(z.number().positive().max(86_400), 'seconds'),
    );

export const seedOption = (): Option =>
  new Option('--seed <n>', 'seed for everything random').default(1).argParser(numberParser(z.int(), 'a whole number'));
