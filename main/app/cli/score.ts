import type { Command } from 'commander';
import { NEGOTIATION_TERMS, STRICT_DD } from '../../../shared/benchmarks/srbench/terms.ts';
import { cautions, findings, method, type ReportSection } from '../../../shared/report.ts';
import { formatNumber } from '../../../shared/statistics/estimate.ts';
import { meanOf } from '../../../shared/sums.ts';
import { resultTable } from '../../../shared/tables/result-table.ts';
import { plural } from '../../../shared/text.ts';
import { type ScoredRun, scoreFiles } from '../../benchmarks/srbench/score-files.ts';
import { jsonOption } from './options.ts';
import { print, printJson, warn } from './output.ts';
import { reportText } from './report-text.ts';

const figure = (value: number | null) => (value === null ? 'undefined' : formatNumber(value, { digits: 3 }));
const yesOrNo = (value: boolean) => (value ? 'yes' : 'no');

function describeMean(tasks: ScoredRun['tasks'], measure: 'oo' | 'dd'): string {
  const defined = tasks.flatMap((task) => task[measure] ?? []);
  const mean = defined.length === 0 ? null : meanOf(defined);
  const over =
    defined.length < tasks.length
      ? `the ${defined.length} of ${plural(tasks.length, 'task')} where it is defined`
      : plural(tasks.length, 'task');
  return `${figure(mean)} over ${over}`;
}

function sectionOf({ tasks, ...run }: ScoredRun): ReportSection {
  const table = resultTable({ title: 'Each task', textColumns: 4 }, tasks, [
    ['Task', ({ id }) => String(id)],
    ['Agreed', ({ agreed }) => String(agreed ?? 'nothing')],
    ['Completed', ({ completed }) => yesOrNo(completed)],
    ['Refused', ({ refused }) => yesOrNo(refused)],
    ['OO', ({ oo }) => figure(oo)],
    ['DD', ({ dd }) => figure(dd)],
    ['Strict DD', ({ strict_dd }) => figure(strict_dd)],
    ['Stored OO', ({ stored }) => figure(stored.oo)],
    ['Stored DD', ({ stored }) => figure(stored.dd)],
  ]);
  const turns = tasks.flatMap(({ id, turns: own = [] }) => own.map((turn) => ({ id, ...turn })));
  const byTurn = resultTable('Each turn, by strict DD', turns, [
    ['Task', ({ id }) => String(id)],
    ['Turn', ({ turn }) => turn],
    ['Checks', ({ checks }) => checks],
    ['Passed', ({ passed }) => passed],
  ]);
  const blocks = [
    ...cautions(run.scripted && 'These are scripted moves, not a model’s results.'),
    ...findings(
      `Against ${run.counterparty}, ${run.player} has a mean Outcome Optimality (OO) of ${describeMean(tasks, 'oo')}. Its mean Due Diligence (DD) is ${describeMean(tasks, 'dd')}.`,
    ),
    table,
    byTurn,
    method(
      `These are ${run.domain} tasks (${run.conditions}). ${NEGOTIATION_TERMS.map(({ meaning }) => meaning).join(' ')} ${STRICT_DD} The stored scores are the file’s own.`,
      run.layout === 'judge era' &&
        'Stored DD is an LLM judge’s rating, and stored OO follows an older rule under attack.',
    ),
  ];
  return { title: run.file, blocks };
}

export function addScoreCommand(program: Command): void {
  program
    .command('score')
    .description('score SocialReasoning-Bench result files again from their moves; needs no study')
    .argument('<paths...>', 'results.json files, or folders that hold them')
    .option('--turns', 'also give the strict DD checks made and passed in each of the scored side’s turns')
    .addOption(jsonOption())
    .addHelpText('after', `\n${NEGOTIATION_TERMS.map(({ meaning }) => meaning).join('\n')}`)
    .action(async (paths: string[], { json, turns }: { json?: boolean; turns?: boolean }) => {
      const runs = await scoreFiles(paths, warn, { turns });
      if (json) printJson({ runs });
      else print(reportText(runs.map(sectionOf)));
    });
}
