import type { Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FileSettings } from '../../../shared/import-settings.ts';
import { checkPlan, commitImport } from '../../features/importing/commit.ts';
import { IMPORTERS } from '../../features/importing/importer.ts';
import { planImport } from '../../features/importing/plan-import.ts';
import { expandPaths } from '../../files/source-files.ts';
import { ImportOvertaken } from '../../store/imports.ts';
import { createIfMissing, openStudy, scratchStudy, withStudy } from '../../store/study-file.ts';
import { addImportHistoryCommands } from './import-history.ts';
import { printTally } from './import-tally.ts';
import { collect, jsonOption, seedOption } from './options.ts';
import { printJson, showProgress, warn } from './output.ts';
import { addReadingOptions, parsePair } from './table-options.ts';

const LONGEST_WAIT_MS = 20_000;

type Flags = Partial<FileSettings> & { skipBad?: boolean; dryRun?: boolean; json?: boolean };

async function importOnce(path: string, paths: string[], flags: Flags): Promise<void> {
  const { skipBad = false, dryRun = false, json = false } = flags;
  const settings = FileSettings.parse(flags);
  const files = expandPaths(paths).map((file) => ({ ...file, settings }));
  // A study that does not exist yet is created only once the import is known to be good.
  const isNew = !existsSync(path) || statSync(path).size === 0;
  const study = isNew ? scratchStudy() : openStudy(path);
  const plan = await planImport(study, files, IMPORTERS, showProgress).finally(() => study.close());

  const warnings = plan.files.flatMap((file) => file.warnings);
  const refusals = plan.files.flatMap((file) => file.refusals);
  const skips = plan.files.flatMap((file) => file.skips.map((skip) => ({ file: file.name, ...skip })));
  const result = { ...plan.tally, skips, warnings, refusals };
  try {
    checkPlan(plan, skipBad);
  } catch (error) {
    if (json && plan.tally.refused > 0) printJson(result);
    throw error;
  }
  for (const line of [...warnings, ...refusals]) warn(line);
  if (!dryRun) {
    await createIfMissing(path);
    await withStudy(path, (target) => commitImport(target, plan, showProgress));
  }
  if (json) printJson(result);
  else printTally(plan, dryRun);
}

/** Imports that start together take turns: the one that is overtaken plans again, against what the other wrote. */
async function runImport(path: string, paths: string[], flags: Flags): Promise<void> {
  for (let waitMs = 100; ; waitMs *= 1.5) {
    try {
      return await importOnce(path, paths, flags);
    } catch (error) {
      if (!(error instanceof ImportOvertaken) || waitMs > LONGEST_WAIT_MS) throw error;
      await sleep(waitMs);
    }
  }
}

export function addImportCommand(program: Command): void {
  addReadingOptions(program.command('import'))
    .description('load items, labels and model answers; creates the study if it is missing')
    .argument('<study>', 'the .jury file')
    .argument('<paths...>', 'files or folders')
    .option('--set <name>', 'the set that the items go in, or that the answers belong to')
    .option('--question <text>', 'the question, for items whose file has none')
    .option('--option <text>', 'an option, for items whose file has none; repeat it for each', collect)
    .option('--gold <text>', 'the right option, for items whose file has none')
    .option(
      '--pair <first,second,tie>',
      'the labels that choose a pair’s first text, its second and any tie',
      parsePair,
    )
    .option('--markdown', 'show the items’ text as Markdown, with tables, code and formulas')
    .option('--replace-edits', 'let the files override what was edited in the study')
    .option('--skip-bad', 'leave refused rows out, and import the rest')
    .option('--dry-run', 'show the tally and write nothing')
    .addOption(seedOption().hideHelp())
    .addOption(jsonOption())
    .action(runImport);
  addImportHistoryCommands(program);
}
