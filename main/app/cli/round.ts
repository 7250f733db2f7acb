import { type Command, Option } from 'commander';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { describeSaving, nameRound } from '../../../shared/rounds/words.ts';
import { andList, formatCount, plural, quotedList } from '../../../shared/text.ts';
import { changeRoundState, growRound } from '../../features/rounds/change-round.ts';
import { labelRounds } from '../../features/rounds/list-rounds.ts';
import { getRound } from '../../store/rounds.ts';
import { getSet, getSetNamed } from '../../store/sets.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { raterNamed } from './draw.ts';
import { jsonOption, numberParser, parseNames, upTo } from './options.ts';
import { formatTable, print, printJson, warn } from './output.ts';

interface Flags {
  addItems?: number;
  set?: string;
  answers?: number;
  addRaters?: string[];
  close?: boolean;
  withdraw?: boolean;
  reopen?: boolean;
  json?: boolean;
}

function setToAddFrom(study: Study, id: number, name: string | undefined): number {
  if (name !== undefined) return getSetNamed(study, name).id;
  const sets = getRound(study, id).request.sets.map(({ setId }) => getSet(study, setId));
  if (sets.length === 1) return sets[0]!.id;
  throw new UserError(
    'bad-input',
    `Name the set to add items from (--set): ${quotedList(sets.map((set) => set.name))}.`,
  );
}

function grow(study: Study, id: number, { addItems, set, answers, addRaters = [] }: Flags): void {
  const { changes, moved, unassigned } = study.write(() =>
    growRound(study, {
      id,
      sets: addItems ? [{ setId: setToAddFrom(study, id, set), size: addItems }] : [],
      answersPerItem: answers,
      raterIds: addRaters.map((name) => raterNamed(study, name).id),
    }),
  );
  warn(`Round ${id} has ${andList(changes)}.`);
  if (moved > 0) warn(`The new raters took over ${plural(moved, 'item')} that others had not begun.`);
  if (unassigned > 0)
    warn(`Nobody is left to give ${plural(unassigned, 'answer')}. Name more people with --add-raters.`);
}

function runRound(study: Study, id: number | undefined, flags: Flags): void {
  const state = flags.close ? 'closed' : flags.withdraw ? 'withdrawn' : flags.reopen && 'open';
  const grows = [flags.addItems, flags.answers, flags.addRaters].some((flag) => flag !== undefined);
  if (id === undefined && (state || grows))
    throw new UserError('bad-usage', 'Give the round’s number after the study. Without flags, this lists the rounds.');
  if (id !== undefined && state) changeRoundState(study, id, state);
  if (id !== undefined && grows) grow(study, id, flags);

  const wanted = id === undefined ? null : getRound(study, id).id;
  const rounds = labelRounds(study).filter((round) => round.id === (wanted ?? round.id));
  if (flags.json) {
    const fieldsOf = ({ id: round, countsAs: kind, request, ...own }: (typeof rounds)[number]) => ({
      round,
      kind,
      state: own.state,
      answersPerItem: request.answersPerItem,
      raters: own.raters,
      done: own.done,
      dealt: own.total,
      saving: own.saving,
    });
    return printJson({ rounds: rounds.map(fieldsOf) });
  }
  if (rounds.length === 0) return print(`${study.path} has no round of labels. Start one with juryroom draw.`);
  const rows = rounds.map((round) => [
    nameRound(round.id, round.countsAs),
    round.state,
    `${round.work}; ${round.terms}`,
    `${formatCount(round.done)} of ${formatCount(round.total)}`,
  ]);
  print(formatTable(['round', 'state', 'work', 'done'], rows, 3));
  for (const round of rounds) if (round.saving) print(`Round ${round.id}: ${describeSaving(round.saving)}`);
}

const ENDINGS = {
  close: 'deal nothing more of it; its answers count',
  withdraw: 'deal nothing more of it; its answers are kept, and count in no result',
  reopen: 'undo --close or --withdraw',
};

export function addRoundCommand(program: Command): void {
  const count = numberParser(z.int().min(1), 'a whole number, 1 or more');
  const command = program
    .command('round')
    .description('list the rounds, or add to one, close it or withdraw it')
    .argument('<study>', 'the .jury file')
    .argument('[round]', 'its number', count)
    .option('--add-items <n>', 'draw this many more, in the same way', count)
    .option('--set <name>', 'from this one of its sets')
    .option('--answers <n>', 'raise the answers for each item to this', upTo(1000))
    .option('--add-raters <a,b>', 'they share the work that is left; new names are added to the study', parseNames);
  for (const [name, does] of Object.entries(ENDINGS)) {
    const others = Object.keys(ENDINGS).filter((other) => other !== name);
    command.addOption(new Option(`--${name}`, does).conflicts([...others, 'addItems', 'answers', 'addRaters']));
  }
  command
    .addOption(jsonOption())
    .action((path: string, id: number | undefined, flags: Flags) =>
      withStudy(path, (study) => runRound(study, id, flags)),
    );
}
