import type { ReactNode } from 'react';
import { boardBlocks, describeUnknown } from '../../../../shared/benchmarks/socialeval/results/blocks.ts';
import type { Results } from '../../../../shared/benchmarks/socialeval/results/results.ts';
import { describeBoard, TASKS, twinsTable } from '../../../../shared/benchmarks/socialeval/results/tables.ts';
import { fold } from '../../../../shared/report.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { CountingSwitches, useCounting } from '../../../owner/parts/CountingSwitches.tsx';
import { ShowItems } from '../../../owner/parts/ShowItems.tsx';
import { ResultView, type Target } from '../../../owner/results/ResultView.tsx';
import { CheckField, SelectField } from '../../../ui/fields.tsx';
import { Fold, useOpenFolds } from '../../../ui/Fold.tsx';
import { Page } from '../../../ui/layout.tsx';
import { hrefWith, setParams, useNumberParam, useParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { DefectList, TreeList } from './TreeList.tsx';
import { TreePage } from './TreePage.tsx';

type Task = keyof typeof TASKS;

const useAsked = () => ({
  board: useParam('board') ?? '',
  exposure: useNumberParam('exposure'),
  ...useCounting(),
});

const TARGETS: Record<Task, (ids: number[]) => Target> = {
  goal: (ids) => ({ href: hrefWith({ tab: 'trees', trees: ids.join('.'), defect: null }) }),
  abilities: (ids) => ({ title: 'The questions behind one SocialEval score', find: async () => ids }),
};

/** One task's results, a board at a time. `children` are folds of that task's own. */
function Scores({
  task,
  results,
  fields,
  children,
}: {
  task: Task;
  results?: Results;
  fields?: ReactNode;
  children?: ReactNode;
}) {
  const { exposure } = useAsked();
  const [words, board] = [TASKS[task], results?.boards[0]];
  return (
    <div className="stack">
      <div className="row fields tree-boards">
        <SelectField<Task>
          label="Task"
          value={task}
          choices={[
            ['goal', TASKS.goal.title],
            ['abilities', TASKS.abilities.title],
          ]}
          onChange={(chosen) => setParams({ task: chosen, tab: null })}
        />
        {fields}
        {results && board && (
          <SelectField
            label="Compare on"
            value={board.id}
            choices={results.available.map((each) => [each.id, describeBoard(each, words)])}
            onChange={(id) => setParams({ board: id })}
          />
        )}
        <CheckField
          label={words.firstOnly}
          value={exposure === 0}
          onChange={(on) => setParams({ exposure: on ? 0 : null })}
        />
        <CountingSwitches />
      </div>
      {results && board ? (
        <ResultView
          blocks={[...boardBlocks(board, words), fold('Chinese against English', [twinsTable(results)])]}
          targetOf={TARGETS[task]}
        >
          {children}
        </ResultView>
      ) : (
        <NothingYet title={`No ${words.problem}s yet`} next="Import SocialEval’s files">
          World trees give both tasks: the stories to play, and the ability questions inside them.
        </NothingYet>
      )}
    </div>
  );
}

function Trees({ list: List }: { list: typeof TreeList }) {
  return <Loaded query={useQuery(owner.listWorldTrees, {})}>{(trees) => <List trees={trees} />}</Loaded>;
}

function Goal() {
  return (
    <Loaded query={useQuery(owner.goalResults, useAsked())}>
      {(results) => (
        <Scores task="goal" results={results}>
          <Fold id="trees" title="The trees">
            <Trees list={TreeList} />
          </Fold>
          <Fold id="defects" title="Defects in the trees">
            <Trees list={DefectList} />
          </Fold>
        </Scores>
      )}
    </Loaded>
  );
}

function Abilities() {
  const wanted = useParam('source');
  return (
    <Loaded query={useQuery(owner.abilityResults, useAsked())}>
      {(all) => {
        const results = all.find(({ source }) => source === wanted) ?? all[0];
        const unknown = results ? describeUnknown(results) : [];
        const sourceField = all.length > 1 && (
          <SelectField
            label="Questions from the"
            value={results?.source}
            choices={all.map(({ source }) => [source, source])}
            onChange={(source) => setParams({ source })}
          />
        );
        return (
          <Scores task="abilities" results={results} fields={sourceField}>
            {unknown.length > 0 && (
              <p className="muted">
                {unknown.join(' ')}{' '}
                {results?.withoutAbility.length ? (
                  <ShowItems title="No known ability" itemIds={results.withoutAbility}>
                    Open those questions
                  </ShowItems>
                ) : null}
              </p>
            )}
          </Scores>
        );
      }}
    </Loaded>
  );
}

export function SocialEvalScreen() {
  const taskId = useNumberParam('tree');
  // A released address names the task as a tab.
  const asksAbilities = [useParam('task'), ...useOpenFolds()].includes('abilities');
  if (taskId !== null) return <TreePage taskId={taskId} />;
  if (asksAbilities)
    return (
      <Page title="SocialEval">
        <Abilities />
      </Page>
    );
  return (
    <Page
      title="SocialEval"
      lead="A tree is a branching story in which the player pursues a goal. Its orientation is the kind of goal, such as cooperation."
    >
      <Goal />
    </Page>
  );
}
