import type { Coefficients } from '../../shared/analysis/agreement.ts';
import type { Behind } from '../../shared/analysis/agreement-items.ts';
import { columnsFor } from '../../shared/analysis/agreement-report.ts';
import { formatOf, SHORT_NAMES } from '../../shared/analysis/agreement-words.ts';
import { formatEstimate } from '../../shared/statistics/estimate.ts';
import { formatCount } from '../../shared/text.ts';
import { owner } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { EstimateText } from '../ui/EstimateText.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { setParams, useParam } from '../ui/route.tsx';
import { Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/Table.tsx';
import { Figure, type Scope, type Scoped } from './Figure.tsx';

type Row = Coefficients & { name: string; behind: Behind };

const listShares = ({ shares, name }: Row) =>
  shares.length === 0
    ? name
    : shares.map(({ label, share }, index) => (
        <div key={index}>
          {label} <span className="caption number">{formatEstimate(share, { percent: true, digits: 0 })}</span>
        </div>
      ));

export function BreakdownTable({
  scope,
  by,
  rows,
  showShares,
}: {
  scope: Scope;
  by: string;
  rows: Row[];
  showShares?: boolean;
}) {
  const warnings = [...new Set(rows.flatMap((row) => row.warnings))];
  const figures = columnsFor(rows).map((coefficient): Column<Row> => ({
    title: SHORT_NAMES[coefficient],
    numeric: true,
    cell: (row) => (
      <Figure scope={scope} title={row.name} behind={row.behind}>
        <EstimateText estimate={row[coefficient]} {...formatOf(coefficient)} />
      </Figure>
    ),
  }));
  return (
    <div className="stack stacked-intervals">
      <Table
        label={`Agreement by ${by}`}
        rows={rows}
        columns={[
          { title: by, cell: (row) => (showShares ? listShares(row) : row.name) },
          { title: 'Items', numeric: true, cell: ({ items }) => formatCount(items) },
          { title: 'Labels', numeric: true, cell: ({ labels }) => formatCount(labels) },
          ...figures,
        ]}
      />
      {warnings.length > 0 && (
        <details>
          <summary>Cautions on some rows</summary>
          {warnings.map((warning) => (
            <p key={warning} className="caption">
              {rows.filter((row) => row.warnings.includes(warning)).length} of {rows.length}: {warning}
            </p>
          ))}
        </details>
      )}
    </div>
  );
}

function FacetTable({ scope, facet }: { scope: Scope; facet: string }) {
  const query = useQuery(owner.agreementByFacet, { scope, facet });
  return (
    <Loaded query={query}>
      {({ facet: name, values }) => (
        <BreakdownTable
          scope={scope}
          by={name}
          rows={values.map((row) => ({ ...row, name: row.value, behind: { facet: { name, value: row.value } } }))}
        />
      )}
    </Loaded>
  );
}

export function ByFacet({ scope, described }: Scoped) {
  const named = useParam('by');
  const facets = described.facets.filter(({ values }) => values.length > 1);
  const [smallest] = facets.toSorted((a, b) => a.values.length - b.values.length);
  const facet = facets.find(({ name }) => name === named) ?? smallest;
  if (!facet) return null;
  return (
    <Section title="Breakdown">
      <div className="row fields">
        <SelectField
          label="Facet"
          value={facet.name}
          choices={facets.map(({ name }) => [name, name])}
          onChange={(by) => setParams({ by })}
        />
      </div>
      <FacetTable scope={scope} facet={facet.name} />
    </Section>
  );
}
