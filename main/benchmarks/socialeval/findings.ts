import { boardFinding } from '../../../shared/benchmarks/socialeval/results/finding.ts';
import type { Board } from '../../../shared/benchmarks/socialeval/results/results.ts';
import { TASKS } from '../../../shared/benchmarks/socialeval/results/tables.ts';
import { LANGUAGE_NAMES } from '../../../shared/benchmarks/socialeval/taxonomy.ts';
import { fewPeople, type Finding, statement } from '../../../shared/finding.ts';
import { AS_USUAL } from '../../features/results/counting.ts';
import type { Study } from '../../store/study.ts';
import { abilityResults, goalResults, listPlays } from './results.ts';

export type Task = keyof typeof TASKS;

/** Only a language's first board has a finding: people's, where they took part. */
export function findingsOn(board: Board, boards: readonly Board[], task: Task, params: Finding['params']): Finding[] {
  const { id, language, panel, people } = board;
  const found = boards.find((each) => each.language === language) === board && boardFinding(board, TASKS[task]);
  if (!found) return [];
  return [
    {
      title: `SocialEval: ${TASKS[task].title.toLowerCase()} in ${LANGUAGE_NAMES[language]}`,
      ...statement(found, fewPeople(panel === 'human' ? people : 0)),
      simulated: panel === 'simulated',
      screen: 'socialeval',
      params: { ...params, task, board: id },
    },
  ];
}

export function socialEvalFindings(study: Study): Finding[] {
  const options = { brief: true };
  const onEach = (boards: readonly Board[], task: Task, params = {}) =>
    boards.flatMap((board) => findingsOn(board, boards, task, params));
  return [
    ...onEach(goalResults(study, listPlays(study, AS_USUAL), options).boards, 'goal'),
    ...abilityResults(study, options).flatMap(({ boards, source }) => onEach(boards, 'abilities', { source })),
  ];
}
