import { ALPHA_FIRST } from '../../shared/analysis/agreement-report.ts';
import {
  describeResampling,
  describeSample,
  explainAgreement,
  formatOf,
  leadCoefficient,
  nameCoefficient,
} from '../../shared/analysis/agreement-words.ts';
import { formatCount, plural } from '../../shared/text.ts';
import { type OutputOf, owner } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { EstimateText } from '../ui/EstimateText.tsx';
import { Section } from '../ui/layout.tsx';
import { hrefTo } from '../ui/route.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/Table.tsx';
import { BreakdownTable, ByFacet } from './Breakdown.tsx';
import { Confusion } from './Confusion.tsx';
import { Figure, type Scope, type Scoped, Warnings } from './Figure.tsx';

type Measured = { scope: Scope; agreement: OutputOf<typeof owner.agreementSummary> };

const PAIRABLE = { title: 'Items rated twice or more', behind: { pairable: true } };

function Coefficients({ scope, agreement }: Measured) {
  const { icc, raters } = agreement;
  const rows = ALPHA_FIRST.filter((name) => name !== leadCoefficient(agreement)).map((name) => ({
    name: nameCoefficient(name, agreement),
    estimate: agreement[name],
    format: formatOf(name),
  }));
  const format = { digits: 3 };
  if (agreement.cohen) rows.push({ name: "Cohen's kappa", estimate: agreement.cohen, format });
  if (icc) {
    const on = `on ${plural(icc.items, 'item')} that all scored`;
    rows.push({ name: `ICC(2,1), one rater, ${on}`, estimate: icc.single, format });
    rows.push({ name: `ICC(2,k), the mean of ${raters}`, estimate: icc.mean, format });
  }
  return (
    <Table
      label="Other coefficients"
      rows={rows}
      columns={[
        { title: 'Coefficient', cell: ({ name }) => name },
        {
          title: 'Value',
          numeric: true,
          cell: (row) => (
            <Figure scope={scope} {...PAIRABLE}>
              <EstimateText estimate={row.estimate} {...row.format} />
            </Figure>
          ),
        },
      ]}
    />
  );
}

function Shares({ scope, agreement }: Measured) {
  if (agreement.shares.length === 0) return null;
  return (
    <Table
      label="Label shares"
      rows={agreement.shares}
      columns={[
        { title: 'Label', cell: ({ label }) => label },
        { title: 'Count', numeric: true, cell: ({ count }) => formatCount(count) },
        {
          title: 'Share',
          numeric: true,
          cell: ({ label, share }) => (
            <Figure scope={scope} title={`Items labelled “${label}”`} behind={{ labels: [label] }}>
              <EstimateText estimate={share} percent />
            </Figure>
          ),
        },
      ]}
    />
  );
}

export function Summary({ scope, described }: Scoped) {
  const query = useQuery(owner.agreementSummary, { scope });
  return (
    <Loaded query={query}>
      {(agreement) =>
        agreement.pairable === 0 ? (
          <Empty title="No item has two raters yet" action={<a href={hrefTo('sample')}>Draw a sample</a>}>
            Agreement is measured on items that two or more raters have answered. Give some items a second rater.
          </Empty>
        ) : (
          <>
            <Section title={nameCoefficient(leadCoefficient(agreement), agreement)}>
              <div className="lead-figure">
                <Figure scope={scope} {...PAIRABLE}>
                  <EstimateText estimate={agreement[leadCoefficient(agreement)]} digits={3} />
                </Figure>
              </div>
              <p className="reading">{explainAgreement(agreement)}</p>
              <p className="caption">
                {describeSample(agreement)} {describeResampling(agreement.resampling)}
              </p>
              <Warnings warnings={agreement.warnings} />
              <div className="columns">
                <Coefficients scope={scope} agreement={agreement} />
                <Shares scope={scope} agreement={agreement} />
              </div>
            </Section>
            <ByFacet scope={scope} described={described} />
            <Confusion scope={scope} optionSets={agreement.optionSets?.map(({ options }) => options) ?? []} />
            {agreement.optionSets && (
              <Section
                title="By option set"
                lead="Items differ in their options. Pooling them would inflate kappa, so Fleiss, Gwet and label shares are given for each list."
              >
                <BreakdownTable
                  scope={scope}
                  by="Options and their shares"
                  rows={agreement.optionSets.map((row, optionSet) => ({
                    ...row,
                    name: row.options.join(' / '),
                    behind: { optionSet },
                  }))}
                  showShares
                />
              </Section>
            )}
          </>
        )
      }
    </Loaded>
  );
}
