import { useState } from 'react';
import { type MajorityRule, nameRule } from '../../../../shared/analysis/majority.ts';
import { download, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Fold } from '../../../ui/Fold.tsx';
import { Page, SimulatedNotice } from '../../../ui/layout.tsx';
import { More } from '../../../ui/More.tsx';
import { useParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet, Problem } from '../../../ui/states.tsx';
import { useCounting } from '../../parts/CountingSwitches.tsx';
import { partsOfMetric } from '../../parts/metric-parts.ts';
import { type DescribedQuestion, ScopePicker, useScope } from '../../parts/ScopePicker.tsx';
import { Breakdown } from './Breakdown.tsx';
import { Comparisons } from './Comparisons.tsx';
import { Contrasts } from './Contrasts.tsx';
import { MarginField } from './MarginField.tsx';
import { RuleFields } from './RuleFields.tsx';
import { Scores } from './Scores.tsx';
import { WithOrWithoutGold } from './WithoutGold.tsx';
import './baseline.css';

function SaveReport() {
  const published = useParam('published') !== null;
  return (
    <ActionButton run={async (options) => download(await owner.prepareReport({ published }, options))}>
      Save report
    </ActionButton>
  );
}

function Results({
  questions,
  stored,
}: {
  questions: [DescribedQuestion, ...DescribedQuestion[]];
  stored: MajorityRule;
}) {
  const { described, scope } = useScope(questions);
  const [rule, setRule] = useState(stored);
  const [credit, setCredit] = useState<number>();
  const [margin, setMargin] = useState<number>();
  const { Fields } = partsOfMetric(described.metric);
  const view = { scope, settings: { rule, credit, margin } };
  return (
    <>
      <div className="row fields">
        <ScopePicker questions={questions} />
        {Fields && <Fields onCredit={setCredit} />}
      </div>
      <div className="row spread settings">
        <More
          hint={`the majority’s rule (${nameRule(rule)})${described.hasModels ? ', and what counts as equivalent' : ''}`}
        >
          <div className="row fields">
            <RuleFields stored={rule} onSettled={setRule} />
            {described.hasModels && <MarginField onSettled={setMargin} />}
          </div>
        </More>
        <SaveReport />
      </div>
      {scope.panel === 'simulated' && (described.hasGold || described.hasVerdicts) && <SimulatedNotice />}
      <div key={`${described.title} ${scope.panel}`} className="baseline stack">
        <WithOrWithoutGold {...view} described={described}>
          <Scores {...view} described={described} />
          <Fold id="breakdown" title="By kind of item">
            <Breakdown {...view} described={described} />
          </Fold>
          <Fold id="contrasts" title="One kind of item against another">
            <Contrasts {...view} described={described} questions={questions} />
          </Fold>
          <Fold id="comparisons" title="Compare any two">
            <Comparisons {...view} />
          </Fold>
        </WithOrWithoutGold>
      </div>
    </>
  );
}

export function BaselineScreen() {
  const questions = useQuery(owner.describeQuestions, { withPilot: useCounting().withPilot });
  const stored = useQuery(owner.majorityRule, {});
  const hasAnswers = questions.data?.some(
    ({ panels, hasModels, rounds }) => panels.length > 0 || hasModels || rounds.some(({ kind }) => kind === 'pilot'),
  );
  return (
    <Page title="People and models">
      <Problem>{stored.error}</Problem>
      <Loaded query={questions}>
        {([first, ...rest]) =>
          first && hasAnswers ? (
            <div className="baseline-frame stack">
              {stored.data && <Results questions={[first, ...rest]} stored={stored.data} />}
            </div>
          ) : (
            <NothingYet title="Nothing to score yet" next="Import answers">
              This compares models with people on the same items. It needs items, and answers to them.
            </NothingYet>
          )
        }
      </Loaded>
    </Page>
  );
}
