import { atExposure, keepItems, type LabelTable } from '../../../shared/analysis/label-table.ts';
import { DEFECT_KINDS } from '../../../shared/benchmarks/socialeval/defects.ts';
import { WORLD_TREE } from '../../../shared/benchmarks/socialeval/game.ts';
import { listedIn, QUESTION_SOURCES, SOURCE_FACET } from '../../../shared/benchmarks/socialeval/questions.ts';
import { abilityAttempts } from '../../../shared/benchmarks/socialeval/results/abilities.ts';
import { goalAttempts, type Play, playOf } from '../../../shared/benchmarks/socialeval/results/goal.ts';
import { type Board, type ResultOptions, resultsOf } from '../../../shared/benchmarks/socialeval/results/results.ts';
import { pairTwins } from '../../../shared/benchmarks/socialeval/results/twins.ts';
import { chanceOf, isWinnable } from '../../../shared/benchmarks/socialeval/tree.ts';
import { defaultQuestion } from '../../../shared/nouns/question.ts';
import { formatNumber } from '../../../shared/statistics/estimate.ts';
import { compareText } from '../../../shared/text.ts';
import { countedEpisodes, type Counting, sampleOfSet } from '../../features/results/counting.ts';
import { loadLabelTable } from '../../features/results/label-tables.ts';
import { verdictMargin } from '../../features/results/settings.ts';
import { hasFacet } from '../../store/items.ts';
import { listOrdinarySets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { listTrees } from './trees.ts';

/** With an `exposure`, only what people did after that many earlier games, or questions of the same story. */
type Options = ResultOptions & Counting & { exposure?: number | null };

export const listPlays = (study: Study, counting: Counting, taskId?: number): Play[] =>
  countedEpisodes(study, WORLD_TREE, counting)
    .filter(({ status, task }) => status === 'finished' && task.id === (taskId ?? task.id))
    .map(playOf);

export function summariseTrees(study: Study, plays: readonly Play[]) {
  const tasks = listTrees(study);
  const twins = pairTwins(tasks);
  const playsByTask = Map.groupBy(plays, ({ taskId }) => taskId);
  return tasks.map((task) => {
    const { language, orientation, nodes, defects } = task.content;
    return {
      id: task.id,
      name: task.name,
      language,
      orientation,
      twin: twins.get(task)?.name ?? null,
      nodes: nodes.length,
      winnable: isWinnable(task.content),
      chance: chanceOf(task.content),
      plays: playsByTask.get(task.id)?.length ?? 0,
      defects: DEFECT_KINDS.filter((kind) => defects.some((defect) => defect.kind === kind)),
    };
  });
}

export function goalResults(study: Study, plays: readonly Play[], { exposure = null, ...options }: Options) {
  const isKept = (play: Pick<Play, 'kind' | 'exposure'>) =>
    exposure === null || play.kind === 'model' || play.exposure === exposure;
  const abandoned = countedEpisodes(study, WORLD_TREE, options)
    .filter(({ status }) => status === 'abandoned')
    .map(({ task, players }) => ({ ...players[0]!, taskId: task.id }));
  const attempts = goalAttempts(listTrees(study), plays.filter(isKept), abandoned.filter(isKept));
  return resultsOf(attempts, { margin: verdictMargin.read(study), ...options });
}

const withoutDraw = (table: LabelTable): LabelTable => ({
  ...table,
  items: table.items.map((item) => ({ ...item, drawn: undefined })),
});

function describeWeights({ rows }: Board): string {
  const average = rows.find(({ kind }) => kind === 'average')?.scores[0]?.value ?? null;
  const unweighted =
    average === null
      ? ''
      : `; on the questions drawn, the raters’ mean is ${formatNumber(100 * average, { digits: 1 })}`;
  return `The questions were drawn with unequal chances, so scores are weighted back to their set${unweighted}.`;
}

const abilityQuestions = (study: Study) =>
  listOrdinarySets(study)
    .filter(({ id }) => hasFacet(study, id, SOURCE_FACET))
    .map((set) => ({ setId: set.id, question: defaultQuestion(set).id, option: null }));

/** The boards score these, so an ordinary baseline would say the same again. */
export function questionsWithOwnScores(study: Study) {
  const own = abilityQuestions(study);
  return ({ setId, question }: { setId: number; question: string }) =>
    own.some((each) => each.setId === setId && each.question === question) && ('scores' as const);
}

/** One set of results for each source of questions that the study has. */
export function abilityResults(study: Study, { exposure = null, ...options }: Options) {
  const all = abilityQuestions(study)
    .map((question) => loadLabelTable(study, question, options))
    .map((table) => (exposure === null ? table : atExposure(table, exposure)));
  return QUESTION_SOURCES.flatMap((source) => {
    const tables = all.map((table) => keepItems(table, ({ head }) => head.facets[SOURCE_FACET] === source));
    const heads = tables.flatMap(({ items }) => items.map(({ head }) => head));
    if (heads.length === 0) return [];
    const unknown = Map.groupBy(
      heads.flatMap((head) => listedIn(head, 'unknown ability')),
      (label) => label,
    );
    const scoring = { margin: verdictMargin.read(study), ...options };
    const results = resultsOf(abilityAttempts(tables), scoring);
    const isWeighted = [...new Set(heads.map(({ setId }) => setId))].some(
      (id) => sampleOfSet(study, id, options)?.isUnequal,
    );
    const asDrawn = isWeighted ? resultsOf(abilityAttempts(tables.map(withoutDraw)), scoring).boards : [];
    return {
      source,
      ...results,
      boards: results.boards.map((board, at) =>
        board.panel && asDrawn[at] ? { ...board, caution: describeWeights(asDrawn[at]) } : board,
      ),
      withoutAbility: heads.filter((head) => listedIn(head, 'ability').length === 0).map(({ id }) => id),
      unknownLabels: [...unknown]
        .map(([label, { length }]) => ({ label, questions: length }))
        .sort((a, b) => b.questions - a.questions || compareText(a.label, b.label)),
    };
  });
}
