import { type Command, Option } from 'commander';
import { z } from 'zod';
import { Margin } from '../../features/results/settings.ts';
import { numberParser } from './options.ts';

export interface VerdictFlags {
  margin?: number;
  majority?: 'most' | 'strict';
  cantTell?: 'vote' | 'ignore';
  minVotes?: number;
}

/** The margin and the majority rule. */
export const addVerdictOptions = (command: Command): Command =>
  command
    .option(
      '--margin <points>',
      'a gap within this is "equivalent"',
      numberParser(Margin, 'a number above 0, up to 100'),
    )
    .addOption(new Option('--majority <rule>', 'the most votes wins, or over half of them').choices(['most', 'strict']))
    .addOption(new Option('--cant-tell <use>', 'whether "can\'t tell" is a vote').choices(['vote', 'ignore']))
    .option(
      '--min-votes <n>',
      'leave out items with fewer votes',
      numberParser(z.int().min(1), 'a whole number, 1 or more'),
    );

/** The parts of the rule that were given. */
export const ruleOf = ({ majority, cantTell, minVotes }: VerdictFlags) => ({
  strict: majority && majority === 'strict',
  ignoreAbstain: cantTell && cantTell === 'ignore',
  minVotes,
});
