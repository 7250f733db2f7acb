import { Argument, type Command } from 'commander';
import { extname } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { ExportFormat, ExportKind } from '../../shared/export-kinds.ts';
import { exportTable, exportToFile } from '../export/export.ts';
import { withStudy } from '../store/study-file.ts';
import { jsonOption, seedOption } from './options.ts';
import { showProgress, warn } from './output.ts';

interface Flags {
  output?: string;
  pseudonyms?: boolean;
  set?: string;
  json?: boolean;
}

async function runExport(path: string, kind: ExportKind, { output, pseudonyms = false, set, json }: Flags): Promise<void> {
  const extension = extname(output ?? '')
    .slice(1)
    .toLowerCase();
  if (extension === 'jury')
    throw new UserError('bad-usage', `${output} would be overwritten with a table. Name a .csv file.`);
  const format = ExportFormat.safeParse(extension).data ?? (json && !output ? 'json' : 'csv');
  const request = { kind, format, pseudonyms, set };
  await withStudy(path, (study) => (output ? exportToFile(study, request, output, showProgress) : exportTable(study, request, process.stdout)));
  if (output) warn(`Wrote ${output}.`);
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write a table of the study')
    .argument('<study>', 'the .jury file')
    .addArgument(new Argument('<table>', 'what to write').choices(ExportKind.options))
    .option(
      '-o, --output <file>',
      `where to write it; the extension picks the format (${ExportFormat.options.join(', ')})`,
    )
    .option('--set <name>', 'this set alone (default: every ordinary set)')
    .option('--pseudonyms', 'replace people’s names with stable pseudonyms')
    .addOption(seedOption().hideHelp())
    .addOption(jsonOption())
    .action(runExport);
}
