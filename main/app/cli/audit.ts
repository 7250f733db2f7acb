import type { Command } from 'commander';
import { criterionRows, readingBlocks, rubricBlocks } from '../../../shared/audit/blocks.ts';
import { withPairBlocks } from '../../../shared/audit/pairs/blocks.ts';
import { DEFAULT_EPSILON, Epsilon } from '../../../shared/audit/request.ts';
import { UserError } from '../../../shared/errors.ts';
import { quotedList } from '../../../shared/text.ts';
import { auditFiles, type FileAuditSettings } from '../../features/audits/file-audit.ts';
import { numberParser } from './options.ts';
import { print, printJson, warn } from './output.ts';
import { reportText } from './report-text.ts';
import { addRatingOptions, parsePair } from './table-options.ts';

type FileAudit = Awaited<ReturnType<typeof auditFiles>>;

/** What holds for one question, such as its number of labels, stands at the top where there is only one. */
function jsonOf({ parts, ...whole }: FileAudit) {
  const questions = parts.map(({ judges: _judges, comparisons: _comparisons, warnings: _warnings, ...own }) => own);
  return { ...(questions.length === 1 ? questions[0] : { questions }), ...whole };
}

function sectionsOf({ parts, people }: FileAudit) {
  const title = `Audit against ${quotedList(people)}`;
  const blocksOf = (part: (typeof parts)[number]) => withPairBlocks(readingBlocks(part), part);
  if (parts.length === 1) return [{ title, blocks: blocksOf(parts[0]!) }];
  return [
    { title, blocks: rubricBlocks(parts.flatMap((part) => criterionRows(part.question!, part))) },
    ...parts.map((part) => ({ title: part.question!, blocks: blocksOf(part) })),
  ];
}

export function addAuditCommand(program: Command): void {
  const command = program
    .command('audit')
    .description('say how often LLM judges agree with people who labelled the same items; needs no study')
    .argument(
      '<files...>',
      'tables of labels, with a row for each label or a column for each rater; they are joined on the item id',
    )
    .option('--judge <raters...>', 'the raters or columns that are judges; everyone else is a person')
    .option(
      '--pair <a,b[,tie]>',
      'the labels that say the first text wins, the second wins, and any for a tie',
      parsePair,
    )
    .option(
      '--swapped <columns...>',
      'each judge’s verdicts with the texts swapped, in the order of --judge; they name the winner by its original place',
    )
    .option(
      '--own-family <[judge=]writers...>',
      'the writers of a judge’s own family, with commas between (default: guessed from the names)',
    )
    .option(
      '--epsilon <e>',
      'how far a judge may trail a person and still stand in for one: 0.2 for experts, 0.1 for a crowd',
      numberParser(Epsilon, 'a number from 0 to 1'),
      DEFAULT_EPSILON,
    )
    .addHelpText(
      'after',
      '\nFor a table with the columns id, ana, ben and gpt-4:\n  juryroom audit labels.csv --judge gpt-4',
    );
  addRatingOptions(command, 'nominal for categories; another level compares the labels as scores').action(
    async (paths: string[], flags: FileAuditSettings & { json?: boolean }) => {
      // Not a required option, since a recipe may give it.
      if (!flags.judge)
        throw new UserError(
          'bad-usage',
          'Name the judges with --judge, as in --judge gpt-4. Give the header of a judge’s column, or its name in a column of names.',
        );
      const audit = await auditFiles(paths, flags);
      for (const warning of audit.warnings) warn(warning);
      if (flags.json) printJson(jsonOf(audit));
      else print(reportText(sectionsOf(audit)));
    },
  );
}
