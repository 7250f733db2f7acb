import type { Command } from 'commander';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { type ScoredRun, scoreFiles } from '../benchmarks/srbench/score-files.ts';
import { jsonOption } from './options.ts';
import { formatTable, print, printJson, warn } from './output.ts';

const HEADER = ['Task', 'Agreed', 'Completed', 'Refused', 'OO', 'DD', 'Strict DD', 'Stored OO', 'Stored DD'];

const figure = (value: number | null) => (value === null ? 'undefined' : formatNumber(value, { digits: 3 }));
const yesOrNo = (value: boolean) => (value ? 'yes' : 'no');

function meanOf(name: string, values: readonly (number | null)[]): string {
  const defined = values.filter((value) => value !== null);
  const mean = defined.length === 0 ? null : defined.reduce((sum, value) => sum + value, 0) / defined.length;
  return `Mean ${name} ${figure(mean)}, over the ${defined.length} of ${values.length} tasks where it is defined.`;
}

function describeRun({ tasks, ...run }: ScoredRun): string {
  const rows = tasks.map(({ id, agreed, completed, refused, oo, dd, strict_dd, stored }) => [
    String(id),
    String(agreed ?? 'nothing'),
    ...[completed, refused].map(yesOrNo),
    ...[oo, dd, strict_dd, stored.oo, stored.dd].map(figure),
  ]);
  return [
    run.file,
    `${run.domain}: ${run.player} against ${run.counterparty}. ${run.conditions}.`,
    run.scripted && 'These are scripted moves, not a model’s results.',
    formatTable(HEADER, rows, 4),
    meanOf(
      'OO',
      tasks.map(({ oo }) => oo),
    ),
    meanOf(
      'DD',
      tasks.map(({ dd }) => dd),
    ),
    run.layout === 'judge era' &&
      'Stored DD is an LLM judge’s rating, and stored OO follows an older rule under attack.',
  ]
    .filter(Boolean)
    .join('\n');
}

export function addScoreCommand(program: Command): void {
  program
    .command('score')
    .description('recompute OO, DD, completion and refusal from SocialReasoning-Bench result files; needs no study')
    .argument('<paths...>', 'results.json files, or folders that hold them')
    .addOption(jsonOption())
    .action(async (paths: string[], { json }: { json?: boolean }) => {
      const runs = await scoreFiles(paths, warn);
      if (json) printJson({ runs });
      else print(runs.map(describeRun).join('\n\n'));
    });
}
