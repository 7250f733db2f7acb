import { useState } from 'react';
import { extentOf } from '../../../../shared/analysis/chart-style.ts';
import { countUnits } from '../../../../shared/analysis/units.ts';
import { EACH_PART_ALONE } from '../../../../shared/baseline/blocks.ts';
import { scoresChart } from '../../../../shared/baseline/charts.ts';
import { scoreLink, scoresTable } from '../../../../shared/baseline/tables.ts';
import { describeScoring, warningsOf } from '../../../../shared/baseline/words.ts';
import { MOST_VALUES_COMPARED } from '../../../../shared/nouns/item.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { type Choice, SelectField } from '../../../ui/fields.tsx';
import { setParams, useParam } from '../../../ui/route.tsx';
import { Empty, Loaded } from '../../../ui/states.tsx';
import type { DescribedQuestion } from '../../parts/ScopePicker.tsx';
import { ResultView } from '../ResultView.tsx';
import { NothingScored, scoredItemsOf, withoutUnusedOutcomes } from './figures.tsx';
import { describeBreakdown } from './leading-sentences.ts';
import type { Scope, ViewProps } from './settings.ts';

const ROWS_A_PAGE = 50;

type Result = OutputOf<typeof owner.scoreBreakdown>;
type BaselinePart = Result['parts'][number];

function Parts({ facet, parts, scope, ...basis }: Result & { scope: Scope }) {
  const partsAPage = Math.max(2, Math.floor(ROWS_A_PAGE / (parts[0]?.rows.length || 1)));
  const [shown, setShown] = useState(partsAPage);
  const visible = parts.slice(0, shown);
  const figures = visible.flatMap(({ rows }) => rows.map(({ score }) => score));
  const span = figures.flatMap(extentOf);
  const titleOf = ({ value }: BaselinePart) =>
    facet !== null
      ? `${facet}: ${value}`
      : value === '0'
        ? 'Each person’s first in a cluster'
        : `After ${value} in the same cluster`;
  const within = ({ value }: BaselinePart) => ({
    basis,
    scopes: [facet === null ? { ...scope, exposure: Number(value) } : { ...scope, where: [{ facet, value }] }],
  });
  const tableOf = (part: BaselinePart) =>
    scoresTable(titleOf(part), part.rows, basis, (row, what) =>
      scoreLink({ ...row, name: `${row.name} (${titleOf(part)})` }, what),
    );
  const describeSize = ({ items, rows }: BaselinePart) => {
    const { unit, count } = rows[0]?.score.resampled ?? { unit: 'item', count: items };
    return unit === 'item' ? plural(items, 'item') : `${plural(items, 'item')} in ${countUnits(unit, count)}`;
  };
  const warnings = warningsOf(figures);
  const finding = describeBreakdown(
    parts.map((part) => ({ title: titleOf(part), rows: part.rows })),
    basis.metric,
  );
  return (
    <>
      {finding && <p className="finding">{finding}</p>}
      {warnings.length > 0 && <p className="warning">Some of these intervals need caution. {warnings.join(' ')}</p>}
      {visible.map((part) => (
        <ResultView
          key={part.value}
          blocks={[
            { ...scoresChart(part.rows, basis.metric, { span }), title: `${titleOf(part)} (${describeSize(part)})` },
            withoutUnusedOutcomes(tableOf(part)),
          ]}
          targetOf={scoredItemsOf(within(part))}
        />
      ))}
      {parts.length > shown && (
        <div className="row">
          <button type="button" onClick={() => setShown(shown + partsAPage)}>
            Show more
          </button>
          <span className="caption">
            {formatCount(shown)} of {formatCount(parts.length)} values
          </span>
        </div>
      )}
      <p className="caption method">
        {describeScoring(basis)} {EACH_PART_ALONE}
      </p>
    </>
  );
}

function ByFacet({ facet, hasGold, ...view }: ViewProps & { facet: string | null; hasGold: boolean }) {
  const query = useQuery(owner.scoreBreakdown, { scope: view.scope, ...view.settings, facet });
  return (
    <Loaded query={query}>
      {(result) =>
        result.parts.some(({ rows }) => rows.length > 0) ? (
          <Parts {...result} scope={view.scope} />
        ) : (
          <NothingScored hasGold={hasGold} />
        )
      }
    </Loaded>
  );
}

export function Breakdown({ described, ...view }: ViewProps & { described: DescribedQuestion }) {
  const choices = described.breakdowns.map((name): Choice<string | null> => [name, name]);
  if (described.highestExposure > 0) choices.push([null, 'Earlier items from the same cluster']);
  const [named, byExposure] = [useParam('by'), useParam('byExposure') !== null];
  const chosen = choices.find(([facet]) => facet === (byExposure ? null : (named ?? undefined))) ?? choices[0];
  const tooFine = described.facets
    .filter(({ name, values }) => values.length > MOST_VALUES_COMPARED && name !== 'family')
    .map(({ name, values }) => `${name} has ${plural(values.length, 'value')}, which are too many to compare.`)
    .join(' ');
  if (!chosen) {
    return (
      <Empty title="These items have no facet that divides them into groups">
        {tooFine || 'Any further column of an imported table of items becomes a facet.'}
      </Empty>
    );
  }
  return (
    <>
      <div className="row fields">
        <SelectField
          label="Break down by"
          value={chosen[0]}
          choices={choices}
          onChange={(by) => setParams({ by, byExposure: by === null ? 1 : null })}
        />
      </div>
      {tooFine && <p className="caption">{tooFine}</p>}
      <ByFacet key={chosen[1]} facet={chosen[0]} hasGold={described.hasGold} {...view} />
    </>
  );
}
