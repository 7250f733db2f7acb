import type { Command } from 'commander';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { countFacets, withGoldFacets } from '../../../shared/nouns/item.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import type { Remedy } from '../../../shared/rounds/plan-round.ts';
import type { RoundRequest } from '../../../shared/rounds/request.ts';
import { describeCost, describeDesign } from '../../../shared/rounds/words.ts';
import { sumOf } from '../../../shared/sums.ts';
import { formatCount, plural, quoted, quotedList } from '../../../shared/text.ts';
import { itemsLeftToDraw, previewRound, saveRound } from '../../features/rounds/draw-round.ts';
import { barOn } from '../../features/rounds/shortfalls.ts';
import { setsToExport } from '../../features/sharing/export/tables.ts';
import { listItemHeads } from '../../store/items.ts';
import { findRaterNamed, insertRater } from '../../store/raters.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { collect, jsonOption, numberParser, parseNames, seedOption, upTo } from './options.ts';
import { formatTable, print, printJson, warn } from './output.ts';

interface Flags {
  raters: string[];
  set?: string;
  items?: number;
  answers: number;
  balance?: string[];
  relaxFamilies?: boolean;
  stopEarly?: boolean;
  seed: number;
  json?: boolean;
}

function raterNamed(study: Study, name: string): Rater {
  const rater = findRaterNamed(study, name) ?? insertRater(study, { name, kind: 'human' });
  const bar = barOn(study, rater.id);
  if (bar === null) return rater;
  const why = bar === 'excluded' ? 'is excluded' : 'has failed the qualification twice';
  throw new UserError('bad-input', `${quoted(name)} ${why}, and cannot be given items. Leave them out.`);
}

function checkFacets(study: Study, sets: readonly ItemSet[], wanted: readonly string[]): void {
  const names = sets.flatMap(({ id, questions }) => [
    ...countFacets(withGoldFacets(questions, listItemHeads(study, id))).keys(),
  ]);
  const known = [...new Set(names.flatMap((name) => (name.startsWith('gold:') ? ['gold', name] : name)))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const choices = known.length > 0 ? `They have ${quotedList(known, 12)}.` : 'They have no gold and no facets.';
  throw new UserError('bad-input', `--balance: the items have no ${quoted(unknown)}. ${choices}`);
}

function requestOf(study: Study, flags: Flags, raters: readonly Rater[]): RoundRequest {
  const sets = setsToExport(study, flags.set);
  if (sets.length === 0) throw new UserError('bad-input', `${study.path} has no items to draw. Import some first.`);
  if (sets.length > 1 && flags.items !== undefined) {
    const names = quotedList(sets.map(({ name }) => name));
    throw new UserError('bad-input', `Name the set to draw ${plural(flags.items, 'item')} from (--set): ${names}.`);
  }
  const { balance: balanceBy = [], answers: answersPerItem, seed, relaxFamilies = false, stopEarly } = flags;
  if (balanceBy.length > 0) checkFacets(study, sets, balanceBy);
  const sizes = sets.map(({ id }) => ({ setId: id, size: flags.items ?? itemsLeftToDraw(study, id) }));
  if (sizes.every(({ size }) => size === 0)) throw new UserError('bad-input', 'Every item has been drawn already.');
  return {
    sets: sizes,
    answersPerItem,
    raterIds: raters.map(({ id }) => id),
    balanceBy,
    seed,
    relaxFamilies,
    stopEarly,
  };
}

function flagFor(remedy: Remedy): string[] {
  if (remedy.kind === 'add-raters') return [`${formatCount(remedy.count)} more in --raters`];
  if (remedy.kind === 'fewer-answers') return [`--answers ${remedy.answersPerItem}`];
  const [only, another] = remedy.sets;
  return only && !another && only.size > 0 ? [`--items ${only.size}`] : [];
}

function draw(study: Study, flags: Flags) {
  const raters = flags.raters.map((name) => raterNamed(study, name));
  const request = requestOf(study, flags, raters);
  const plan = previewRound(study, request);
  if (plan.problem) {
    const remedies = plan.remedies.flatMap(flagFor);
    const advice = remedies.length > 0 ? ` It would work with ${remedies.join(', or with ')}.` : '';
    throw new UserError('bad-input', `${plan.problem}${advice} Nothing was drawn.`);
  }
  const dealt = raters.map(({ id, name }) => ({ rater: name, items: plan.work.get(id)?.length ?? 0 }));
  const assignments = sumOf(dealt, ({ items }) => items);
  return {
    round: saveRound(study, request, plan),
    items: plan.selected.length,
    balancedBy: request.balanceBy,
    assignments,
    shortfall: plan.cost.labels - assignments,
    cost: plan.cost,
    raters: dealt,
  };
}

function runDraw(study: Study, flags: Flags): void {
  const drawn = study.write(() => draw(study, flags));
  if (drawn.shortfall > 0) warn(`Raters’ caps leave ${plural(drawn.shortfall, 'answer')} unassigned.`);
  if (flags.json) return printJson(drawn);
  const design = describeDesign(drawn.balancedBy.length > 0 ? drawn.balancedBy : null);
  print(
    `Round ${drawn.round} drew ${plural(drawn.items, 'item')} ${design}, for ${plural(flags.answers, 'answer')} each.`,
  );
  const cost = describeCost(drawn.cost);
  if (cost) print(cost);
  print(
    formatTable(
      ['rater', 'items'],
      drawn.raters.map(({ rater, items }) => [rater, formatCount(items)]),
    ),
  );
}

export function addDrawCommand(program: Command): void {
  program
    .command('draw')
    .description('draw a round of items and deal them to raters; `export assignments` lists who has what')
    .argument('<study>', 'the .jury file')
    .requiredOption('--raters <a,b,c>', 'who labels them; new names are added to the study', parseNames)
    .option('--set <name>', 'draw from this set alone')
    .option(
      '--items <n>',
      'how many (default: all that are left)',
      numberParser(z.int().min(1), 'a whole number, 1 or more'),
    )
    .option('--answers <n>', 'answers for each item', upTo(1000), 3)
    .option(
      '--balance <facet>',
      'take equal shares of gold, cluster or a facet; may be repeated (default: at random)',
      collect,
    )
    .option('--stop-early', 'deal an item no further once the remaining answers cannot change its majority')
    .option('--relax-families', 'let a rater meet a family more than once')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => withStudy(path, (study) => runDraw(study, flags)));
}
