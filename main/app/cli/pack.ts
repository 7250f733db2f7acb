import type { Command } from 'commander';
import { accessSync, constants, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { findNearMatches } from '../../../shared/people/similar-names.ts';
import { formatCount, plural, quoted, quotedList } from '../../../shared/text.ts';
import { checkMayWork, drawAllIfNone, pack } from '../../features/packets/pack.ts';
import { openPacketWork } from '../../features/packets/packet-work.ts';
import { listWorkers, reissue } from '../../features/rounds/shortfalls.ts';
import { setCap } from '../../store/enrolment.ts';
import { findOrInsertRater } from '../../store/raters.ts';
import { getSetNamed } from '../../store/sets.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { mayBeAsked } from '../../store/turns.ts';
import { jsonOption, numberParser, parseNames, seedOption } from './options.ts';
import { formatTable, print, printJson, showProgress, warn } from './output.ts';

const DEFAULT_ANSWERS = 3;

interface Flags {
  raters: string[];
  output: string;
  set?: string;
  answers?: number;
  cap?: number;
  takeBack?: string[];
  relaxFamilies?: boolean;
  seed: number;
  json?: boolean;
}

/** Those named to be taken from and, if a named rater has nothing to do, others whose ballots came back unfinished. */
function ratersLeaving(study: Study, raters: readonly Rater[], named: readonly string[]): Rater[] {
  const workers = listWorkers(study);
  const unknown = named.find((name) => !workers.some((worker) => worker.name === name));
  if (unknown !== undefined)
    throw new UserError('bad-input', `--take-back: nobody named ${quoted(unknown)} is in ${study.path}.`);
  const isPacked = ({ id }: Rater) => raters.some((rater) => rater.id === id);
  const isSomeoneFree = workers.some((worker) => isPacked(worker) && worker.open === 0);
  return workers.filter(
    (worker) => named.includes(worker.name) || (isSomeoneFree && worker.gone === 'partial-ballot' && !isPacked(worker)),
  );
}

function shareOut(study: Study, flags: Flags, setId: number | undefined) {
  const { answers, cap, seed, relaxFamilies = false, takeBack = [] } = flags;
  const people = listWorkers(study).map(({ name }) => name);
  const raters = flags.raters.map((name) => findOrInsertRater(study, name, 'human'));
  for (const rater of raters) checkMayWork(study, rater);
  const raterIds = raters.map(({ id }) => id);
  if (cap !== undefined) for (const id of raterIds) setCap(study, id, cap);
  const otherWork = raterIds.flatMap((id) => openPacketWork(study, id));
  // Raters who were given games are not also given every item, unless a flag asks for items.
  const wantsItems = otherWork.length === 0 || setId !== undefined || answers !== undefined || relaxFamilies;
  const drew =
    wantsItems &&
    drawAllIfNone(study, {
      setId,
      raterIds,
      answersPerItem: answers ?? DEFAULT_ANSWERS,
      seed,
      relaxFamilies,
    });
  const leaving = ratersLeaving(study, raters, takeBack);
  const { takenBack, left, kept } = reissue(study, { from: leaving.map(({ id }) => id), to: raterIds, setId });

  const warnings = [
    ...findNearMatches(flags.raters, people).map(
      ({ name, resembles }) =>
        `Added ${quoted(name)} as a new rater, although the name is close to ${quoted(resembles)}. If they are one person, do not send this packet, and run pack again with --raters ${quoted(resembles)} --take-back ${quoted(name)}.`,
    ),
    ...new Set(otherWork.map(({ notice }) => notice)),
  ];
  if (!drew && (answers !== undefined || relaxFamilies)) {
    warnings.push(
      'Items have already been drawn in a round, so --answers and --relax-families were ignored. To change them, start a new round in the app.',
    );
  }
  if (takenBack > 0) {
    const whose = leaving.length > 0 ? ` from ${quotedList(leaving.map(({ name }) => name))}` : '';
    warnings.push(
      `Took back ${plural(takenBack, 'unfinished item')}${whose}. If they send a ballot later, you can still import it.`,
    );
  }
  if (kept > 0) {
    warnings.push(`Did not take back ${plural(kept, 'unfinished item')} that none of these raters may take.`);
  }
  if (left > 0) {
    warnings.push(
      `The items are ${plural(left, 'answer')} short: no rater gets an item twice, two items that give each other away, or more than their --cap. Name more --raters to give the rest out.`,
    );
  }
  return { raters, warnings, shortfall: left };
}

function runPack(study: Study, flags: Flags): void {
  const setId = flags.set === undefined ? undefined : getSetNamed(study, flags.set).id;
  // Before anything is issued, since an item once issued counts as seen.
  if (statSync(flags.output, { throwIfNoEntry: false })?.isFile()) {
    throw new UserError('bad-input', `${flags.output} is a file. Name a folder for the packets.`);
  }
  mkdirSync(flags.output, { recursive: true });
  accessSync(flags.output, constants.W_OK);

  const { raters, warnings, shortfall } = study.write(() => shareOut(study, flags, setId));
  const packets = pack(study, raters, showProgress, setId).map(({ raterId, items, fileName, html }) => {
    const file = join(flags.output, fileName);
    writeFileSync(file, html());
    return { rater: raters.find(({ id }) => id === raterId)!.name, file, items };
  });
  const without = raters.filter(({ name }) => !packets.some(({ rater }) => rater === name));
  const waiting = without.flatMap(({ id, name }) => (mayBeAsked(study, id) ? [name] : []));
  const idle = without.map(({ name }) => name).filter((name) => !waiting.includes(name));
  if (waiting.length > 0)
    warnings.push(
      `No packet yet for ${quotedList(waiting)}, whose votes may be needed. Pack again once ballots are in.`,
    );
  if (idle.length > 0) {
    warnings.push(
      `No packet for ${quotedList(idle)}: nothing is left that they may do. To hand over what someone else has not finished, add --take-back NAME.`,
    );
  }
  for (const line of warnings) warn(line);
  if (flags.json) printJson({ packets, shortfall, warnings });
  else if (packets.length > 0) {
    print(
      formatTable(
        ['rater', 'file', 'items'],
        packets.map(({ rater, file, items }) => [rater, file, formatCount(items)]),
        2,
      ),
    );
    warn('Send each rater their own file. When ballots come back, add them with `juryroom import STUDY BALLOT`.');
  }
}

export function addPackCommand(program: Command): void {
  const count = numberParser(z.int().min(1), 'a whole number, 1 or more');
  program
    .command('pack')
    .description(
      'write a packet for each rater: one web page in which they answer offline, and save a ballot for you to `import`',
    )
    .argument('<study>', 'the .jury file')
    .requiredOption('--raters <a,b,c>', 'who gets a packet; new names are added to the study', parseNames)
    .requiredOption('-o, --output <folder>', 'where the packets go')
    .option('--set <name>', 'pack only this set')
    .option(
      '--answers <n>',
      `answers for each item, if the study has no round yet (default: ${DEFAULT_ANSWERS})`,
      numberParser(z.int().min(1).max(1000), 'a whole number from 1 to 1000'),
    )
    .option('--cap <n>', 'the most items that each of these raters gets in all', count)
    .option('--take-back <a,b>', 'give out again what these raters have not finished', parseNames)
    .option(
      '--relax-families',
      'let a rater get several items of one family (items that give each other away), if the study has no round yet',
    )
    .addOption(seedOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => withStudy(path, (study) => runPack(study, flags)));
}
