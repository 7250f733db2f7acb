import { type Command, InvalidArgumentError } from 'commander';
import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { paragraphs, type ReportBlock } from '../../../shared/report.ts';
import { describeTerms, ExclusionRule } from '../../../shared/plan/locked-plan.ts';
import { plural, quotedList } from '../../../shared/text.ts';
import { answersSoFar, draftPlan, lockPlan, type PlanRequest } from '../../features/plan/lock.ts';
import { currentPlan, planBlocks } from '../../features/plan/report.ts';
import { lockedPlans } from '../../store/plans.ts';
import { getSetNamed } from '../../store/sets.ts';
import { majorityRule } from '../../store/settings.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { collect, jsonOption, numberParser, parseNames, upTo } from './options.ts';
import { print, printJson, warn } from './output.ts';
import { reportText } from './report-text.ts';
import { addVerdictOptions, ruleOf, type VerdictFlags } from './verdict-options.ts';

interface TermFlags extends VerdictFlags {
  set?: string[];
  items?: number;
  answers?: number;
  exclude?: PlanRequest['exclude'];
  models?: string[];
  note?: string;
}

interface Flags extends TermFlags {
  lock?: boolean;
  reason?: string;
  output?: string;
  json?: boolean;
}

function parseRules(text: string): PlanRequest['exclude'] {
  const rules = ExclusionRule.array().safeParse(text === 'none' ? [] : text.split(',').map((name) => name.trim()));
  if (rules.success) return rules.data;
  throw new InvalidArgumentError(`Expected none, or any of ${ExclusionRule.options.join(',')}.`);
}

function documentPath(path: string): string {
  if (/\.(txt|md)$/i.test(path)) return path;
  throw new InvalidArgumentError('Name a .txt or .md file.');
}

function requestOf(study: Study, flags: TermFlags): PlanRequest {
  const { set, items, answers, margin, exclude, models, note } = flags;
  const named = set && [...new Set(set)].map((name) => ({ setId: getSetNamed(study, name).id, items }));
  const usual = named || items === undefined ? undefined : draftPlan(study, {}).sets;
  if (usual && usual.length > 1) {
    const names = quotedList(usual.map(({ name }) => name));
    throw new UserError(
      'bad-input',
      `Name the sets that are to have ${plural(items!, 'item')} each (--set): ${names}.`,
    );
  }
  const [stored, asked] = [majorityRule.read(study), ruleOf(flags)];
  const { strict = stored.strict, ignoreAbstain = stored.ignoreAbstain, minVotes = stored.minVotes } = asked;
  const sets = named ?? usual?.map(({ setId }) => ({ setId, items }));
  const rule = { strict, ignoreAbstain, minVotes };
  return { sets, answersPerItem: answers, rule, margin, exclude, models, note: note?.trim() };
}

const printSection = (title: string, blocks: ReportBlock[]) => print(reportText([{ title, blocks }]));

function printDraft(study: Study, request: PlanRequest, json?: boolean): void {
  const terms = draftPlan(study, request);
  const { others } = answersSoFar(study, terms);
  if (json) return printJson({ locked: false, terms, answersBefore: others });
  printSection(
    'A draft of the plan',
    paragraphs(
      ...describeTerms(terms),
      others > 0 && `People have given ${plural(others, 'answer')} outside a pilot already. The report would say so.`,
      'This is not locked. Add --lock to lock it; --help lists the terms that you can set.',
    ),
  );
}

function runPlan(study: Study, { lock, reason, output, json, ...terms }: Flags): void {
  const hasPlan = lockedPlans.read(study).length > 0;
  if (lock && hasPlan && !reason?.trim()) {
    const again = 'To lock another, add --reason TEXT. Both are kept, and the report lists what changed.';
    throw new UserError('conflict', `${study.path} has a locked plan already. ${again}`);
  }
  if (lock) lockPlan(study, requestOf(study, terms), reason?.trim() ?? null);
  else if (!hasPlan || Object.keys(terms).length > 0) {
    if (output) throw new UserError('bad-usage', 'Only a locked plan has a document to write. Add --lock.');
    return printDraft(study, requestOf(study, terms), json);
  }

  const standing = currentPlan(study)!;
  const { document } = standing.json;
  if (json) printJson({ locked: true, ...standing.json });
  else {
    const [title = '', ...rest] = document.trim().split('\n\n');
    printSection(title, [...paragraphs(...rest), ...planBlocks(standing)]);
  }
  if (output) writeFileSync(output, document);
  if (output) warn(`Wrote ${output}. Anyone can check its digest with sha256sum.`);
  else if (lock && !json)
    warn('To write the document that the digest is of, run juryroom plan again with -o plan.txt.');
}

export function addPlanCommand(program: Command): void {
  const command = program
    .command('plan')
    .description('draft, lock or show the study’s plan, which can be filed as a preregistration')
    .argument('<study>', 'the .jury file')
    .option('--lock', 'lock it: results are then interim until its sample is in')
    .option('--reason <text>', 'why it replaces the plan that is locked')
    .option('--set <name>', 'may be repeated (default: the sets that were drawn from, else all)', collect)
    .option(
      '--items <n>',
      'of each set (default: as many as were drawn, else as can be)',
      numberParser(z.int().min(1), 'a whole number, 1 or more'),
    )
    .option('--answers <n>', 'answers for each item (default: the round’s, else 3)', upTo(1000))
    .option('--models <a,b>', 'the models to compare with people (default: those that have answered)', parseNames)
    .option(
      '--exclude <flags>',
      `none, or any of ${ExclusionRule.options.join(',')} (default: the first two)`,
      parseRules,
    )
    .option('--note <text>', 'your hypotheses, and anything else to put on the record');
  addVerdictOptions(command)
    .option('-o, --output <file>', 'write the locked plan’s document, as .txt or .md', documentPath)
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => withStudy(path, (study) => runPlan(study, flags)));
}
