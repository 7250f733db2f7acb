import { DEFECT_KINDS, DEFECTS } from '../../../shared/benchmarks/socialeval/defects.ts';
import { boardBlocks, describeUnknown } from '../../../shared/benchmarks/socialeval/results/blocks.ts';
import type { Results } from '../../../shared/benchmarks/socialeval/results/results.ts';
import { describeBoard, TASKS, twinsTable } from '../../../shared/benchmarks/socialeval/results/tables.ts';
import {
  hasContent,
  paragraphs,
  type ReportBlock,
  type ReportPart,
  type ReportSection,
} from '../../../shared/report.ts';
import { resultTable } from '../../../shared/tables/result-table.ts';
import { quotedList } from '../../../shared/text.ts';
import type { ReportContext } from '../../features/results/report-request.ts';
import { pseudonymFinder } from '../../store/raters.ts';
import { findingsOn, type Task } from './findings.ts';
import { abilityResults, goalResults, listPlays, summariseTrees } from './results.ts';

function sectionsOf(
  title: string,
  results: Results,
  task: Task,
  notes: readonly ReportBlock[],
  params = {},
): ReportSection[] {
  const boards = results.boards.map((board) => ({
    title: `${title}. ${describeBoard(board, TASKS[task])}`,
    blocks: boardBlocks(board, TASKS[task]),
    findings: findingsOn(board, results.boards, task, params),
  }));
  const rest = [twinsTable(results), ...notes].filter(hasContent);
  return rest.length > 0 ? [...boards, { title: `${title}. Across languages`, blocks: rest }] : boards;
}

function defectBlocks(trees: ReturnType<typeof summariseTrees>): ReportBlock[] {
  const unwinnable = trees.filter(({ winnable }) => !winnable).map(({ name }) => name);
  const countOf = (kind: (typeof DEFECT_KINDS)[number]) => trees.filter(({ defects }) => defects.includes(kind)).length;
  return [
    resultTable({ title: 'Defects in the trees', textColumns: 2 }, DEFECT_KINDS.filter(countOf), [
      ['Defect', (kind) => kind],
      ['What is done', (kind) => DEFECTS[kind]],
      ['Trees', countOf],
    ]),
    ...paragraphs(unwinnable.length > 0 && `Unwinnable: ${quotedList(unwinnable, Infinity)}.`),
  ];
}

export function socialEvalReport(context: ReportContext): ReportPart {
  const { study } = context;
  const plays = listPlays(study, context);
  const trees = summariseTrees(study, plays);
  const abilities = abilityResults(study, context);
  if (trees.length + abilities.length === 0) return { json: {}, sections: [] };
  const goal = goalResults(study, plays, context);
  // A report is passed around, so it does not name people.
  const pseudonymFor = pseudonymFinder(study);
  for (const { rows } of [goal, ...abilities].flatMap(({ boards }) => boards)) {
    for (const score of rows.flatMap(({ scores }) => scores)) score.who &&= score.who.map(pseudonymFor).sort();
  }
  const abilitySections = abilities.flatMap((results) =>
    sectionsOf(
      `SocialEval abilities, from the ${results.source}`,
      results,
      'abilities',
      paragraphs(...describeUnknown(results)),
      { source: results.source },
    ),
  );
  return {
    json: { socialeval: { trees, goal, abilities } },
    sections: [
      ...(trees.length > 0 ? sectionsOf('SocialEval goal achievement', goal, 'goal', defectBlocks(trees)) : []),
      ...abilitySections,
    ],
  };
}
