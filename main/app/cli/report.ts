import { type Command, InvalidArgumentError, Option } from 'commander';
import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { groupingNamed, groupNamed } from '../../features/results/groups.ts';
import { Credit } from '../../features/results/settings.ts';
import { arrange } from '../../features/sharing/report/arrange.ts';
import { reportHtml } from '../../features/sharing/report/html.ts';
import { assembleReport, type Report } from '../../features/sharing/report/report.ts';
import { withStudy } from '../../store/study-file.ts';
import { collect, jsonOption, numberParser, seedOption } from './options.ts';
import { print, printJson, warn } from './output.ts';
import { reportText } from './report-text.ts';
import { addVerdictOptions, ruleOf, type VerdictFlags } from './verdict-options.ts';

interface Flags extends VerdictFlags {
  d?: number;
  by?: string[];
  exposure?: number;
  published?: boolean;
  withExcluded?: boolean;
  withPilot?: boolean;
  group?: string;
  byGroup?: string[];
  all?: boolean;
  output?: string;
  seed: number;
  json?: boolean;
}

/** The ending is checked so that a slip of the hand cannot write a report over the study or its data. */
function reportPath(path: string): string {
  if (/\.(html?|json|txt)$/i.test(path)) return path;
  throw new InvalidArgumentError('Name an .html, .json or .txt file.');
}

async function fileText(path: string, report: Report, all = false): Promise<string> {
  if (/\.json$/i.test(path)) return `${JSON.stringify(report.json, null, 2)}\n`;
  return /\.txt$/i.test(path) ? `${reportText(arrange(report.sections))}\n` : reportHtml(report, all);
}

const TERMINAL_WIDTH = 100;
const MOST_LINES_OF_RESULTS = 80;

/** The summary, and the results too if they are short. A flag that asks for further tables gets them all. */
function terminalText({ sections }: Report, { all, by, byGroup, published }: Flags): string {
  const placed = arrange(sections);
  const textOf = (shown: typeof placed) => reportText(shown, process.stdout.columns || TERMINAL_WIDTH);
  if (all || by || byGroup || published || !sections.some(({ findings }) => findings?.length)) return textOf(placed);
  const summary = placed.filter(({ place }) => place === 'Summary');
  const told = new Set(sections.flatMap(({ findings = [] }) => findings.map(({ text }) => text)));
  const results = placed
    .filter(({ place }) => place === 'Results')
    .map((section) => ({
      ...section,
      blocks: section.blocks.filter((block) => block.kind !== 'paragraph' || !told.has(block.text)),
    }));
  const shown = textOf(textOf(results).split('\n').length > MOST_LINES_OF_RESULTS ? summary : [...summary, ...results]);
  return `${shown}\n\nAdd --all for every table and the methods, or -o report.html for the report with its charts.`;
}

async function runReport(path: string, flags: Flags): Promise<void> {
  const { d: credit, by, exposure, published, withExcluded, output, seed, json } = flags;
  const request = {
    credit,
    margin: flags.margin,
    rule: ruleOf(flags),
    exposure,
    published,
    withExcluded,
    withPilot: flags.withPilot,
    seed,
    methods: Boolean(output ?? flags.all),
    everyMetric: Boolean(json) || /\.json$/i.test(output ?? ''),
    facets: by ?? (output || flags.all ? null : []),
  };
  const report = await withStudy(path, (study) => {
    const group = flags.group === undefined ? undefined : groupNamed(study, flags.group);
    const byGroup = flags.byGroup?.map((question) => groupingNamed(study, question));
    return assembleReport(study, { ...request, group, byGroup });
  });
  if (output) {
    writeFileSync(output, await fileText(output, report, flags.all));
    warn(`Wrote ${output}.`);
  }
  if (json) printJson(report.json);
  else if (!output)
    print(terminalText(report, flags) || `${path} has nothing to report yet. Import items and answers first.`);
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('print what the study found: people and models, agreement, judges and games')
    .argument('<study>', 'the .jury file');
  addVerdictOptions(command)
    .option(
      '--d <credit>',
      'what "can\'t tell" earns in MSR, where a right answer earns 1',
      numberParser(Credit, 'a number from 0 to 1'),
    )
    .option('--by <facet>', 'break down by a column of the items, or by "exposure"; may be repeated', collect)
    .option(
      '--exposure <n>',
      'count only answers given after n items of the same cluster; 0 for first answers',
      numberParser(z.int().min(0), 'a whole number, 0 or more'),
    )
    .option('--with-excluded', 'count the raters who have been excluded')
    .option('--with-pilot', 'count the answers of pilot rounds')
    .option('--by-group <question>', 'add tables by raters’ answers to a background question; may be repeated', collect)
    .addOption(
      new Option('--group <question=answer>', 'count only the people who gave this answer').conflicts('byGroup'),
    )
    .option('--all', 'print every table and the methods; with -o, draw every chart and open the appendix')
    .option('--published', 'add published figures for the metric, for reference')
    .option(
      '-o, --output <file>',
      'write an .html, .json or .txt file, broken down by each facet of up to 12 values',
      reportPath,
    )
    .addOption(seedOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      "\nWhere d, the margin or the majority rule is not given, the study's own is used: at first d = 0.75, 5 points and the most votes.\n" +
        "MSR is Fuse's score out of 100. A cluster is a group of related items, such as variants of one scenario.",
    )
    .action(runReport);
}
