import { useState } from 'react';
import type { Rater } from '../../shared/nouns/rater.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { plural } from '../../shared/text.ts';
import { type OutputOf, owner } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { EstimateText } from '../ui/EstimateText.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Section } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Figure, heat, type Scope, type Scoped } from './Figure.tsx';

type HeatMap = OutputOf<typeof owner.raterHeatMap>;

function PairDetail({ scope, a, b }: { scope: Scope; a: Rater; b: Rater }) {
  const query = useQuery(owner.pairAgreement, { scope, raterIds: [a.id, b.id] });
  return (
    <Loaded query={query}>
      {([pair]) =>
        !pair || pair.items === 0 ? (
          <p className="muted">
            {pair ? `${pair.a} and ${pair.b} have no item in common.` : 'Choose two different raters.'}
          </p>
        ) : (
          <div>
            {pair.a} and {pair.b} agree on <EstimateText estimate={pair.percent} percent /> of{' '}
            <Figure scope={scope} title={`Items rated by ${a.name} and ${b.name}`} behind={{ raterIds: [a.id, b.id] }}>
              <u>{plural(pair.items, 'shared item')}</u>
            </Figure>
            . Cohen’s kappa: <EstimateText estimate={pair.cohen} digits={3} />
          </div>
        )
      }
    </Loaded>
  );
}

function Grid({ scope, map: { raters, pairs, leftOut } }: { scope: Scope; map: HeatMap }) {
  const [measure, setMeasure] = useState<'percent' | 'cohen'>('percent');
  const [[first, second], select] = useState<[number, number]>([
    0,
    1 +
      Math.max(
        0,
        pairs.slice(0, raters.length - 1).findIndex(({ items }) => items > 0),
      ),
  ]);
  const names = raters.map(({ name }, place) => [place, name] as const);
  // Pairs come row by row from the upper triangle.
  const pairAt = (i: number, j: number) => pairs[(i * (2 * raters.length - i - 1)) / 2 + j - i - 1];

  function cell(row: number, column: number) {
    const pair = row === column ? undefined : pairAt(Math.min(row, column), Math.max(row, column));
    const value = pair?.[measure].value ?? null;
    if (!pair || pair.items === 0) return <td key={column} />;
    return (
      <td key={column} style={heat(value)}>
        <button
          type="button"
          tabIndex={-1}
          aria-pressed={row === first && column === second}
          title={`${pair.a} and ${pair.b}, ${plural(pair.items, 'item')}`}
          onClick={() => select([row, column])}
        >
          {value === null ? '–' : formatNumber(value * 100, { digits: 0 })}
        </button>
      </td>
    );
  }

  return (
    <>
      <div className="row fields">
        {pairs.some(({ cohen }) => cohen.value !== null) && (
          <SelectField
            label="Show"
            value={measure}
            choices={[
              ['percent', 'Percent agreement'],
              ['cohen', 'Cohen’s kappa × 100'],
            ]}
            onChange={setMeasure}
          />
        )}
        <SelectField label="Rater" value={first} choices={names} onChange={(place) => select([place, second])} />
        <SelectField label="With" value={second} choices={names} onChange={(place) => select([first, place])} />
      </div>
      <PairDetail scope={scope} a={raters[first] ?? raters[0]!} b={raters[second] ?? raters[1]!} />
      <div className="table-frame" tabIndex={0} role="group" aria-label="Heat map">
        <table className="heat-map" aria-label="Agreement of each pair of raters">
          <thead>
            <tr>
              <td />
              {raters.map(({ id, name }, place) => (
                <th key={id} scope="col" title={name}>
                  {place + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {raters.map(({ id, name }, row) => (
              <tr key={id}>
                <th scope="row">
                  {name} <span className="caption">({row + 1})</span>
                </th>
                {raters.map((_, column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {leftOut > 0 && <p className="caption">The {plural(leftOut, 'rater')} with the fewest labels are not shown.</p>}
    </>
  );
}

export function RaterHeatMap({ scope }: Scoped) {
  const query = useQuery(owner.raterHeatMap, { scope });
  return (
    <Loaded query={query}>
      {(map) =>
        map.raters.length < 2 ? (
          <Empty title="There is no pair of raters yet">A second rater’s answers will fill this map.</Empty>
        ) : (
          <Section
            title="Rater by rater"
            lead="Each pair’s agreement on the items that both rated; blank where they share none. Choose a cell for its interval and items."
          >
            <Grid scope={scope} map={map} />
          </Section>
        )
      }
    </Loaded>
  );
}
