import { useState } from 'react';
import { aggregationBlocks, facetAgreementBlocks } from '../../../../shared/analysis/agreement-report.ts';
import { confusionTable, ratersTable } from '../../../../shared/analysis/agreement-tables.ts';
import { paragraph } from '../../../../shared/report.ts';
import { roundsTable } from '../../../../shared/rounds/agreement-table.ts';
import { formatNumber } from '../../../../shared/statistics/estimate.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { SelectField } from '../../../ui/fields.tsx';
import { setParams, useParam } from '../../../ui/route.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { AgreementResult, type Scope, type Scoped } from './figures.tsx';
import { ItemList } from './ItemLists.tsx';

export function EachRater({ scope }: Scoped) {
  return (
    <Loaded query={useQuery(owner.raterAgreement, { scope })}>
      {({ raters, alpha }) => <AgreementResult scope={scope} blocks={[ratersTable(raters, alpha)]} />}
    </Loaded>
  );
}

export function ByFacet({ scope, facets }: { scope: Scope; facets: readonly string[] }) {
  const named = useParam('by');
  const facet = facets.find((name) => name === named) ?? facets[0]!;
  return (
    <>
      <SelectField
        label="Facet"
        value={facet}
        choices={facets.map((name) => [name, name])}
        onChange={(by) => setParams({ by })}
      />
      <Loaded query={useQuery(owner.agreementByFacet, { scope, facet })}>
        {(byFacet) => <AgreementResult scope={scope} blocks={facetAgreementBlocks(byFacet)} />}
      </Loaded>
    </>
  );
}

export function ByRound({ scope }: Scoped) {
  return (
    <Loaded query={useQuery(owner.agreementByRound, { scope })}>
      {(rounds) => <AgreementResult scope={scope} blocks={[roundsTable(rounds)]} />}
    </Loaded>
  );
}

export function Confusion({ scope, optionSets }: { scope: Scope; optionSets: readonly { options: string[] }[] }) {
  const [chosen, choose] = useState(0);
  return (
    <>
      {optionSets.length > 1 && (
        <SelectField
          label="Options"
          value={chosen}
          choices={optionSets.map(({ options }, index) => [index, options.join(' / ')])}
          onChange={choose}
        />
      )}
      <Loaded query={useQuery(owner.optionConfusion, { scope, optionSet: chosen })}>
        {({ rows, optionSet }) => (
          <AgreementResult
            scope={scope}
            blocks={[
              rows ? confusionTable(rows, optionSet) : paragraph('There are too many labels to show as a table.'),
            ]}
          />
        )}
      </Loaded>
    </>
  );
}

const labelOrTie = (label: string | null) => label ?? <span className="tag">tie</span>;

export function Aggregation({ scope }: Scoped) {
  return (
    <Loaded query={useQuery(owner.compareAggregations, { scope })}>
      {(compared) => (
        <AgreementResult scope={scope} blocks={aggregationBlocks(compared)}>
          {compared.differing.rows.length > 0 && (
            <ItemList
              title="Dawid-Skene differs from the majority"
              list={compared.differing}
              columns={[
                { title: 'Majority', cell: ({ majority }) => labelOrTie(majority) },
                { title: 'Dawid-Skene', cell: ({ model }) => labelOrTie(model) },
                { title: 'Probability', numeric: true, cell: ({ probability }) => formatNumber(probability) },
              ]}
            />
          )}
        </AgreementResult>
      )}
    </Loaded>
  );
}
