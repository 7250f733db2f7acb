import { Argument, type Command } from 'commander';
import { writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { UserError } from '../../../shared/errors.ts';
import { ExportFormat, ExportKind, HandoutKind, HandoutRequest } from '../../../shared/export-kinds.ts';
import { exportTable, exportToFile } from '../../features/sharing/export/export.ts';
import { handOut } from '../../features/sharing/export/hand-out.ts';
import { writeReplication } from '../../features/sharing/replication/folder.ts';
import { readTextFile } from '../../files/text.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { encodingOption, jsonOption, seedOption, upTo } from './options.ts';
import { showProgress, warn } from './output.ts';

interface Flags extends Partial<HandoutRequest> {
  output?: string;
  encoding?: string;
  pseudonyms?: boolean;
  json?: boolean;
}

async function writeTable(study: Study, kind: ExportKind, { output, pseudonyms = false, set, json }: Flags) {
  const extension = extname(output ?? '').slice(1);
  const format = ExportFormat.safeParse(extension.toLowerCase()).data ?? (json && !output ? 'json' : 'csv');
  const request = { kind, format, pseudonyms, set };
  if (!output) return exportTable(study, request, process.stdout);
  await exportToFile(study, request, output, showProgress);
  warn(`Wrote ${output}.`);
}

async function writeHandout(study: Study, kind: HandoutKind, { output, template, encoding, ...flags }: Flags) {
  if (!output) throw new UserError('bad-usage', 'Say where to write it, with -o FILE.');
  const text = template && (await readTextFile(template, encoding, warn));
  const request = HandoutRequest.safeParse({ ...flags, kind, template: text });
  if (!request.success) throw new UserError('bad-input', `${template}: ${request.error.issues[0]?.message}`);
  const { files, notes } = handOut(study, request.data, showProgress);
  for (const { ending, text } of files) {
    const path = output.replace(/\.jsonl?$/i, '') + ending;
    writeFileSync(path, text);
    warn(`Wrote ${path}.`);
  }
  for (const note of notes) warn(note);
}

async function writeFolder(study: Study, { output, set }: Flags) {
  if (!output) throw new UserError('bad-usage', 'Say where to write it, with -o FOLDER.');
  if (set) throw new UserError('bad-usage', 'A replication folder is of the whole study. Leave out --set.');
  for (const caution of await writeReplication(study, output, showProgress)) warn(caution);
  warn(`Wrote ${output}. To check it, run python3 ${join(output, 'reproduce.py')}`);
}

async function runExport(path: string, kind: string, flags: Flags): Promise<void> {
  if (kind === 'replication') return withStudy(path, (study) => writeFolder(study, flags));
  if (/\.jury$/i.test(flags.output ?? '')) {
    throw new UserError('bad-usage', `${flags.output} would be overwritten with a table. Name a .csv file.`);
  }
  const table = ExportKind.safeParse(kind).data;
  await withStudy(path, (study) =>
    table ? writeTable(study, table, flags) : writeHandout(study, HandoutKind.parse(kind), flags),
  );
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write a table of the study, a replication folder, Label Studio tasks or an OpenAI batch file')
    .argument('<study>', 'the .jury file')
    .addArgument(
      new Argument('<what>', 'what to write').choices([...ExportKind.options, 'replication', ...HandoutKind.options]),
    )
    .option(
      '-o, --output <file>',
      `where to write it; a table’s format is its extension (${ExportFormat.options.join(', ')})`,
    )
    .option('--set <name>', 'this set alone (default: every ordinary set)')
    .option('--pseudonyms', 'replace people’s names with stable pseudonyms')
    .option('--all', 'tasks or requests for every item, even if a sample was drawn')
    .option('--model <name>', 'the model that a batch is for')
    .option('--samples <n>', 'requests for each question (default: 1)', upTo(100))
    .option('--template <file>', 'the prompt’s template, for a batch')
    .addOption(encodingOption('template'))
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(runExport);
}
