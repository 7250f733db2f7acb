import { Argument, type Command } from 'commander';
import { createWriteStream } from 'node:fs';
import { extname } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { ExportFormat, ExportKind } from '../../shared/export-kinds.ts';
import { exportTable } from '../export/export.ts';
import { withStudy } from '../store/study-file.ts';
import { jsonOption, seedOption } from './options.ts';
import { warn } from './output.ts';

interface Flags {
  output?: string;
  pseudonyms?: boolean;
  json?: boolean;
}

async function runExport(path: string, kind: ExportKind, { output, pseudonyms = false, json }: Flags): Promise<void> {
  const extension = extname(output ?? '')
    .slice(1)
    .toLowerCase();
  if (extension === 'jury')
    throw new UserError('bad-usage', `${output} would be overwritten with a table. Name a .csv file.`);
  const format = ExportFormat.safeParse(extension).data ?? (json && !output ? 'json' : 'csv');
  await withStudy(path, (study) =>
    exportTable(study, { kind, format, pseudonyms }, output ? createWriteStream(output) : process.stdout),
  );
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
    .option('--pseudonyms', 'replace people’s names with stable pseudonyms')
    .addOption(seedOption().hideHelp())
    .addOption(jsonOption())
    .action(runExport);
}
