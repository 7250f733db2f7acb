import { useState } from 'react';
import { formatCount } from '../../shared/text.ts';
import { owner } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { EstimateText } from '../ui/EstimateText.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Figure, heat, type Scope } from './Figure.tsx';

export function Confusion({ scope, optionSets }: { scope: Scope; optionSets: readonly string[][] }) {
  const [chosen, choose] = useState(0);
  const query = useQuery(owner.optionConfusion, { scope, optionSet: chosen });
  return (
    <Section
      title="Confusion between options"
      lead="Where one rater gave the row’s label, how often another gave the column’s."
    >
      {optionSets.length > 1 && (
        <div className="row fields">
          <SelectField
            label="Options"
            value={chosen}
            choices={optionSets.map((options, index) => [index, options.join(' / ')])}
            onChange={choose}
          />
        </div>
      )}
      <Loaded query={query}>
        {({ rows, optionSet }) =>
          rows === null ? (
            <p className="muted">This scale has too many steps to show as a table.</p>
          ) : (
            <div className="table-frame stacked-intervals">
              <table className="confusion" aria-label="Confusion between options">
                <thead>
                  <tr>
                    <th scope="col">One rater’s label</th>
                    {['Count', ...rows.map(({ label }) => label)].map((title, index) => (
                      <th key={index} scope="col">
                        {title}
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {rows.map(({ label, n, shares }, row) => (
                    <tr key={row}>
                      <th scope="row">{label}</th>
                      <td className="number">{formatCount(n)}</td>
                      {shares.map((share, column) => (
                        <td key={column} className="number" style={heat(share.value)}>
                          {n === 0 ? (
                            <span className="caption">not used</span>
                          ) : (
                            <Figure
                              scope={scope}
                              title={`Items labelled “${label}” and “${rows[column]!.label}”`}
                              behind={{ optionSet, labels: [label, rows[column]!.label] }}
                            >
                              <EstimateText estimate={share} percent digits={0} />
                            </Figure>
                          )}
                        </td>
                      ))}
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
