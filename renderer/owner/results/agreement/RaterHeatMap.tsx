import { useState } from 'react';
import { RATERS_A_PAGE } from '../../../../shared/analysis/agreement-heat-map.ts';
import type { Rater } from '../../../../shared/nouns/rater.ts';
import { formatNumber } from '../../../../shared/statistics/estimate.ts';
import { compareNaturally, plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { EstimateText } from '../../../ui/EstimateText.tsx';
import { type Choice, SelectField } from '../../../ui/fields.tsx';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { ItemsLink } from '../../data/items/ItemsLink.tsx';
import { heatStyle } from '../ResultView.tsx';
import { ratedItems, type Scope, type Scoped } from './figures.tsx';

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
            <ItemsLink
              {...ratedItems(scope, {
                title: `Items rated by ${a.name} and ${b.name}`,
                behind: { raterIds: [a.id, b.id] },
              })}
            >
              {plural(pair.items, 'shared item')}
            </ItemsLink>
            . Cohen’s kappa: <EstimateText estimate={pair.cohen} digits={3} />
          </div>
        )
      }
    </Loaded>
  );
}

/** Two places in the map's raters. They also decide which pages of it are shown. */
type Pair = [row: number, column: number];

const pageOf = (place: number) => Math.floor(place / RATERS_A_PAGE);

function PairFields({ raters, pair, onChange }: { raters: Rater[]; pair: Pair; onChange(pair: Pair): void }) {
  const [first, second] = pair;
  const names = raters.map(({ name }, place) => [place, name] as const).sort(([, a], [, b]) => compareNaturally(a, b));
  const pages = Array.from({ length: pageOf(raters.length - 1) + 1 }, (_, page): Choice<number> => {
    const last = Math.min(raters.length, (page + 1) * RATERS_A_PAGE);
    return [page, `Raters ${page * RATERS_A_PAGE + 1} to ${last}${page === 0 ? ' (most labels)' : ''}`];
  });
  return (
    <>
      <SelectField label="Rater" value={first} choices={names} onChange={(place) => onChange([place, second])} />
      <SelectField label="With" value={second} choices={names} onChange={(place) => onChange([first, place])} />
      {pages.length > 1 && (
        <>
          <SelectField
            label="Rows"
            value={pageOf(first)}
            choices={pages}
            onChange={(page) => onChange([page * RATERS_A_PAGE, second])}
          />
          <SelectField
            label="Columns"
            value={pageOf(second)}
            choices={pages}
            onChange={(page) => onChange([first, page * RATERS_A_PAGE])}
          />
        </>
      )}
    </>
  );
}

/** In a large panel most pairs share nothing, so a run of blank cells is one. */
function blanksFrom(row: HeatMap['cells'][number], start: number) {
  if (start > 0 && !row[start - 1]) return null;
  const end = row.findIndex((pair, at) => at > start && pair);
  return <td key={`blank ${start}`} colSpan={(end < 0 ? row.length : end) - start} />;
}

function Grid({
  scope,
  map,
  chosen,
  choose,
}: {
  scope: Scope;
  map: HeatMap;
  chosen: Pair | null;
  choose(pair: Pair): void;
}) {
  const { raters, cells, firstRow, firstColumn } = map;
  const [wanted, setMeasure] = useState<'percent' | 'cohen'>('percent');
  const hasKappa = cells.flat().some((pair) => pair && pair.cohen.value !== null);
  const measure = hasKappa ? wanted : 'percent';
  const [first, second] = chosen ?? [0, Math.max(1, cells[0]?.findIndex((pair) => pair !== null) ?? 1)];

  function cell(pair: HeatMap['cells'][number][number], row: number, column: number) {
    if (!pair) return blanksFrom(cells[row - firstRow]!, column - firstColumn);
    const { value } = pair[measure];
    return (
      // A shortcut for the pointer: the menus above choose any pair. A button in each would double the screen's nodes.
      <td
        key={column}
        style={heatStyle(value)}
        className={row === first && column === second ? 'chosen' : undefined}
        title={`${pair.a} and ${pair.b}, ${plural(pair.items, 'item')}`}
        onClick={() => choose([row, column])}
      >
        {value === null ? '–' : formatNumber(value * 100, { digits: 0 })}
      </td>
    );
  }

  return (
    <>
      <div className="row fields">
        {hasKappa && (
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
        <PairFields raters={raters} pair={[first, second]} onChange={choose} />
      </div>
      <PairDetail scope={scope} a={raters[first] ?? raters[0]!} b={raters[second] ?? raters[1]!} />
      <div className="table-frame" tabIndex={0} role="group" aria-label="Heat map">
        <table className="heat-map" aria-label="Agreement of each pair of raters">
          <thead>
            <tr>
              <td />
              {raters.slice(firstColumn, firstColumn + RATERS_A_PAGE).map(({ id, name }, column) => (
                <th key={id} scope="col" title={name}>
                  {firstColumn + column + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {raters.slice(firstRow, firstRow + RATERS_A_PAGE).map(({ id, name }, row) => (
              <tr key={id}>
                <th scope="row">
                  {name} <span className="caption">({firstRow + row + 1})</span>
                </th>
                {cells[row]!.map((pair, column) => cell(pair, firstRow + row, firstColumn + column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

export function RaterHeatMap({ scope }: Scoped) {
  const [chosen, choose] = useState<Pair | null>(null);
  const [rowPage = 0, columnPage = 0] = chosen?.map(pageOf) ?? [];
  const query = useQuery(owner.raterHeatMap, { scope, rowPage, columnPage });
  return (
    <Loaded query={query}>
      {(map) =>
        map.raters.length < 2 ? (
          <Empty title="There is no pair of raters yet">A second rater’s answers will fill this map.</Empty>
        ) : (
          <div className="stack">
            <Grid scope={scope} map={map} chosen={chosen} choose={choose} />
            <p className="caption">
              Each cell is a pair’s agreement on the items that both rated, and is blank if they share none. Choose a
              cell for its interval and its items.
            </p>
          </div>
        )
      }
    </Loaded>
  );
}
