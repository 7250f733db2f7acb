import { type Command, Option } from 'commander';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { countFacets, withGoldFacets } from '../../../shared/nouns/item.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { JoinTerms, Site } from '../../../shared/people/join-link.ts';
import { sentences } from '../../../shared/report.ts';
import type { Remedy } from '../../../shared/rounds/plan-round.ts';
import { PILOT_ITEMS, type RoundRequest } from '../../../shared/rounds/request.ts';
import { describeCost, describeDesign, describeMet, describeStopping } from '../../../shared/rounds/words.ts';
import { sumOf } from '../../../shared/sums.ts';
import { formatCount, plural, quoted, quotedList } from '../../../shared/text.ts';
import { joinPath, setJoinTerms } from '../../features/joining/procedures.ts';
import { itemsLeftOfPlan, USUAL_ANSWERS } from '../../features/plan/lock.ts';
import { itemsLeftToDraw, previewRound, saveRound } from '../../features/rounds/draw-round.ts';
import { barOn } from '../../features/rounds/shortfalls.ts';
import { setsToExport } from '../../features/sharing/export/tables.ts';
import { listItemHeads } from '../../store/items.ts';
import { joinLinkOf } from '../../store/participants.ts';
import { lockedPlans } from '../../store/plans.ts';
import { findOrInsertRater } from '../../store/raters.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { collect, jsonOption, numberParser, parseNames, seedOption, textParser, upTo } from './options.ts';
import { formatTable, print, printJson, warn } from './output.ts';

interface Flags extends Partial<Pick<JoinTerms, 'share' | 'places' | 'idleMinutes' | 'returnUrl'>> {
  raters?: string[];
  link?: Site;
  set?: string;
  items?: number;
  answers: number;
  balance?: string[];
  relaxFamilies?: boolean;
  stopEarly?: boolean;
  pilot?: boolean;
  seed: number;
  json?: boolean;
}

export function raterNamed(study: Study, name: string): Rater {
  const rater = findOrInsertRater(study, name, 'human');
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
  const { balance: balanceBy = [], answers: answersPerItem, seed, relaxFamilies = false, stopEarly, pilot } = flags;
  if (balanceBy.length > 0) checkFacets(study, sets, balanceBy);
  const terms = { answersPerItem, raterIds: raters.map(({ id }) => id), relaxFamilies };
  const planned = itemsLeftOfPlan(study);
  const followsPlan = sets.some(({ id }) => planned.has(id));
  const mostOf = (setId: number) => (pilot ? PILOT_ITEMS : followsPlan ? (planned.get(setId) ?? 0) : Infinity);
  const sizeOf = (setId: number) => Math.min(itemsLeftToDraw(study, setId, terms), mostOf(setId));
  const sizes = sets.map(({ id }) => ({ setId: id, size: flags.items ?? sizeOf(id) }));
  if (sizes.every(({ size }) => size === 0))
    throw new UserError(
      'bad-input',
      'Every item has been drawn already. Those of a pilot or a withdrawn round can be drawn again for other raters.',
    );
  return { ...terms, sets: sizes, balanceBy, seed, stopEarly, pilot };
}

function flagFor(remedy: Remedy): string[] {
  if (remedy.kind === 'add-raters') return [`${formatCount(remedy.count)} more in --raters`];
  if (remedy.kind === 'fewer-answers') return [`--answers ${remedy.answersPerItem}`];
  const [only, another] = remedy.sets;
  return only && !another && only.size > 0 ? [`--items ${only.size}`] : [];
}

const parseReturnUrl = textParser(JoinTerms.shape.returnUrl);

function joinTermsOf({ raters, link, share, places, idleMinutes, returnUrl }: Flags): JoinTerms | null {
  if (link) return JoinTerms.parse({ site: link, share, places, idleMinutes, returnUrl });
  if (!raters) throw new UserError('bad-usage', 'Name who labels with --raters, or let people join with --link.');
  if ((share ?? places ?? idleMinutes ?? returnUrl) === undefined) return null;
  throw new UserError('bad-usage', '--share, --places, --idle-minutes and --return-url need --link.');
}

function openLink(study: Study, roundId: number, terms: JoinTerms, peopleNeeded: number) {
  setJoinTerms(study, roundId, terms);
  return { path: joinPath(joinLinkOf(study, roundId)!), ...terms, peopleNeeded };
}

function printLink({ share, places, peopleNeeded }: ReturnType<typeof openLink>): void {
  const people = plural(peopleNeeded, 'person', 'people');
  print(`Each person who joins gets up to ${plural(share, 'item')}, so it takes at least ${people}.`);
  if (places !== null && places < peopleNeeded) warn(`--places ${places} is too few for every answer.`);
  print('`juryroom serve` prints the join link, with --public-url or --lan.');
}

function draw(study: Study, flags: Flags) {
  const terms = joinTermsOf(flags);
  const raters = flags.raters?.map((name) => raterNamed(study, name)) ?? [];
  const request = { ...requestOf(study, flags, raters), share: terms?.share };
  const plan = previewRound(study, request);
  if (plan.problem) {
    const remedies = plan.remedies.flatMap(flagFor);
    const advice = remedies.length > 0 ? ` It would work with ${remedies.join(', or with ')}.` : '';
    throw new UserError(
      'bad-input',
      `${sentences(plan.problem, describeMet(plan.metBefore))}${advice} Nothing was drawn.`,
    );
  }
  const dealt = raters.map(({ id, name }) => ({ rater: name, items: plan.work.get(id)?.length ?? 0 }));
  const assignments = sumOf(dealt, ({ items }) => items);
  const round = saveRound(study, request, plan);
  return {
    round,
    link: terms && openLink(study, round, terms, plan.ratersNeeded),
    items: plan.selected.length,
    balancedBy: request.balanceBy,
    pilot: request.pilot ?? false,
    stopEarly: request.stopEarly ?? false,
    metBefore: plan.metBefore,
    assignments,
    shortfall: plan.cost.labels - assignments,
    cost: plan.cost,
    raters: dealt,
  };
}

function runDraw(study: Study, given: Partial<Flags> & Pick<Flags, 'seed'>): void {
  const flags = { answers: lockedPlans.read(study).at(-1)?.terms.answersPerItem ?? USUAL_ANSWERS, ...given };
  const drawn = study.write(() => draw(study, flags));
  if (drawn.shortfall > 0 && !drawn.link) warn(`Raters’ caps leave ${plural(drawn.shortfall, 'answer')} unassigned.`);
  if (flags.json) return printJson(drawn);
  const design = describeDesign(drawn.balancedBy.length > 0 ? drawn.balancedBy : null);
  print(
    sentences(
      `Round ${drawn.round} drew ${plural(drawn.items, 'item')} ${design}, for ${flags.stopEarly ? 'up to ' : ''}${plural(flags.answers, 'answer')} each.`,
      flags.pilot && 'It is a pilot, so its answers stay out of the results.',
      describeMet(drawn.metBefore),
      flags.stopEarly && describeStopping(flags.answers),
      flags.stopEarly && 'After each import, export the assignments or pack again, until none is open.',
    ),
  );
  const cost = describeCost(drawn.cost);
  if (cost) print(cost);
  if (drawn.link) return printLink(drawn.link);
  print(
    formatTable(
      ['rater', flags.stopEarly ? 'items at most' : 'items'],
      drawn.raters.map(({ rater, items }) => [rater, formatCount(items)]),
    ),
  );
}

export function addDrawCommand(program: Command): void {
  program
    .command('draw')
    .description('draw a round of items and deal them to raters; `export assignments` lists who has what')
    .argument('<study>', 'the .jury file')
    .option('--raters <a,b,c>', 'who labels them; new names are added to the study', parseNames)
    .addOption(
      new Option('--link [site]', 'name nobody: people join by one link, from this site')
        .choices(Site.options)
        .preset('anywhere')
        .conflicts('raters'),
    )
    .option('--share <n>', 'with --link, the most items for one person (default: 20)', upTo(10_000))
    .option('--places <n>', 'with --link, the most people (default: as many as it takes)', upTo(1_000_000))
    .option('--idle-minutes <n>', 'with --link, when idle work goes to others (default: 30)', upTo(100_000))
    .option('--return-url <url>', 'with --link, where people go on finishing (default: show a code)', parseReturnUrl)
    .option('--set <name>', 'draw from this set alone')
    .option(
      '--items <n>',
      `how many (default: the rest of the plan’s sample, else all that are left, or ${PILOT_ITEMS} for a pilot)`,
      numberParser(z.int().min(1), 'a whole number, 1 or more'),
    )
    .option('--answers <n>', `answers for each item (default: the plan’s, else ${USUAL_ANSWERS})`, upTo(1000))
    .option(
      '--balance <facet>',
      'take equal shares of gold, cluster or a facet; may be repeated (default: at random)',
      collect,
    )
    .option('--stop-early', 'deal an item no further once the remaining answers cannot change its majority')
    .option('--pilot', 'keep its answers out of the results')
    .option('--relax-families', 'let a rater meet a family more than once')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => withStudy(path, (study) => runDraw(study, flags)));
}
