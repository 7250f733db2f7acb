import { MOST_VALUES_COMPARED } from '../../../../shared/nouns/item.ts';
import { agreementBlocks } from '../../../../shared/analysis/agreement-report.ts';
import { agreementByGroupTables } from '../../../../shared/by-group/blocks.ts';
import { cautions, SIMULATED } from '../../../../shared/report.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { Fold } from '../../../ui/Fold.tsx';
import { Page } from '../../../ui/layout.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { useCounting } from '../../parts/CountingSwitches.tsx';
import { type DescribedQuestion, ScopePicker, useScope } from '../../parts/ScopePicker.tsx';
import { ByGroupFold } from '../ByGroup.tsx';
import './agreement.css';
import { Aggregation, ByFacet, ByRound, Confusion, EachRater } from './analyses.tsx';
import { AgreementResult, type Scoped } from './figures.tsx';
import { DisputedItems, SuspectGold } from './ItemLists.tsx';
import { RaterHeatMap } from './RaterHeatMap.tsx';
import { WhoWins } from './WhoWins.tsx';

function Agreement(scoped: Scoped) {
  const { scope, described } = scoped;
  const facets = described.facets
    .filter(({ values }) => values.length > 1 && values.length <= MOST_VALUES_COMPARED)
    .sort((a, b) => a.values.length - b.values.length)
    .map(({ name }) => name);
  const { rounds } = described;
  const hasOtherRounds = rounds.some(({ kind }) => kind !== 'main');
  const notice = cautions(scope.panel === 'simulated' && SIMULATED);
  const whoWins = described.comparesWriters && (
    <Fold id="wins" title="Who wins: win rates and strengths">
      <WhoWins {...scoped} />
    </Fold>
  );
  const eachRater = (
    <Fold id="raters" title="Each rater">
      <EachRater {...scoped} />
    </Fold>
  );
  return (
    <Loaded query={useQuery(owner.agreementSummary, { scope })}>
      {/* The heat map takes the place of the table of pairs. */}
      {({ pairs: _, ...agreement }) =>
        agreement.pairable === 0 ? (
          <AgreementResult scope={scope} blocks={notice}>
            {hasOtherRounds ? (
              <>
                <p className="reading">No item of a main round has two raters yet.</p>
                <ByRound {...scoped} />
              </>
            ) : (
              <NothingYet title="No item has two raters yet" next="Start a round" screen="sample">
                Agreement is measured on items that two or more people have answered. Start a round for them, or import
                their labels.
              </NothingYet>
            )}
            {whoWins}
            {agreement.labels > 0 && eachRater}
          </AgreementResult>
        ) : (
          <AgreementResult scope={scope} blocks={[...notice, ...agreementBlocks(agreement)]}>
            {whoWins}
            <Fold id="disputed" title="Items on which raters disagree">
              <DisputedItems {...scoped} />
            </Fold>
            <Fold id="confusion" title="Which labels get confused">
              <Confusion scope={scope} optionSets={agreement.optionSets ?? []} />
            </Fold>
            {facets.length > 0 && (
              <Fold id="breakdown" title="By kind of item">
                <ByFacet scope={scope} facets={facets} />
              </Fold>
            )}
            {(hasOtherRounds || rounds.length > 1) && (
              <Fold id="rounds" title="By round">
                <ByRound {...scoped} />
              </Fold>
            )}
            <ByGroupFold {...scoped} tablesOf={agreementByGroupTables} />
            {eachRater}
            <Fold id="pairs" title="Each pair of raters">
              <RaterHeatMap {...scoped} />
            </Fold>
            {described.hasGold && (
              <Fold id="gold" title="Gold labels that may be wrong">
                <SuspectGold {...scoped} />
              </Fold>
            )}
            <Fold id="aggregation" title="Votes weighed by each rater’s reliability (Dawid-Skene)">
              <Aggregation {...scoped} />
            </Fold>
          </AgreementResult>
        )
      }
    </Loaded>
  );
}

function Results({ questions }: { questions: readonly [DescribedQuestion, ...DescribedQuestion[]] }) {
  const scoped = useScope(questions);
  return (
    <>
      <div className="row fields">
        <ScopePicker questions={questions} />
      </div>
      {scoped.described.kind === 'text' ? (
        <NothingYet title="Free text has no agreement" next="See its scores" screen="baseline">
          Agreement is measured on options and scales. Written answers are scored against their reference.
        </NothingYet>
      ) : (
        <Agreement key={JSON.stringify(scoped.scope)} {...scoped} />
      )}
    </>
  );
}

export function AgreementScreen() {
  return (
    <Page title="Agreement">
      <Loaded query={useQuery(owner.describeQuestions, { withPilot: useCounting().withPilot })}>
        {([first, ...rest]) =>
          first ? (
            <Results questions={[first, ...rest]} />
          ) : (
            <NothingYet title="Nothing to measure yet" next="Import items">
              Agreement says how often raters give the same answer. It needs items, and two people’s answers to them.
            </NothingYet>
          )
        }
      </Loaded>
    </Page>
  );
}
