import { useRef, useState } from 'react';
import { formatCount, plural } from '../../../../shared/text.ts';
import { type InputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { type Choice, Field, SelectField } from '../../../ui/fields.tsx';
import { useShortcuts } from '../../../ui/keys.ts';
import { Page } from '../../../ui/layout.tsx';
import { hrefTo, setParams, useNumberParam, useRoute } from '../../../ui/route.tsx';
import { useSettled } from '../../../ui/settled.ts';
import { Empty, Problem, Working } from '../../../ui/states.tsx';
import { ItemDetail } from './ItemDetail.tsx';
import { ItemList } from './ItemList.tsx';
import './items.css';
import { shownSelection } from '../../parts/show-items.ts';

type Status = InputOf<typeof owner.searchItems>['status'];

const FACET_PARAM = 'f.';
const FACETS_AT_FIRST = 4;
const STATUSES: Choice<Status>[] = [
  [null, 'All'],
  ['drawn', 'In a round'],
  ['answered', 'Rated'],
  ['unanswered', 'Not rated'],
  ['flagged', 'Flagged or noted'],
  ['retired', 'Retired'],
];

function useSearch() {
  const { params } = useRoute();
  const where = [...params].flatMap(([name, value]) =>
    name.startsWith(FACET_PARAM) ? [{ facet: name.slice(FACET_PARAM.length), value }] : [],
  );
  const status = STATUSES.find(([each]) => each === params.get('status'))?.[0] ?? null;
  return { setId: useNumberParam('set'), text: params.get('q') ?? '', where, status };
}

function Filters({ facets }: { facets: readonly { name: string; values: string[] }[] }) {
  const { setId, text, where, status } = useSearch();
  const sets = useQuery(owner.listSets, {}).data ?? [];
  const [showsAll, setShowsAll] = useState(false);
  const searchField = useRef<HTMLInputElement>(null);
  useShortcuts({ '/': () => searchField.current?.focus() });
  const valueOf = (facet: string) => where.find((each) => each.facet === facet)?.value ?? null;
  const shown = facets.filter(({ name }, index) => showsAll || index < FACETS_AT_FIRST || valueOf(name) !== null);
  const noFacets = Object.fromEntries(where.map(({ facet }) => [FACET_PARAM + facet, null]));
  return (
    <div className="row fields item-filters" role="search">
      <Field label="Search">
        {(id) => (
          <input
            ref={searchField}
            id={id}
            type="search"
            placeholder="Words or an id  ( / )"
            value={text}
            onChange={(event) => setParams({ q: event.target.value, item: null })}
            onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
          />
        )}
      </Field>
      {sets.length > 1 && (
        <SelectField
          label="Set"
          value={setId}
          choices={[[null, 'All'], ...sets.map(({ id, name }): Choice<number> => [id, name])]}
          onChange={(set) => setParams({ ...noFacets, set, item: null })}
        />
      )}
      <SelectField
        label="Show"
        value={status}
        choices={STATUSES}
        onChange={(chosen) => setParams({ status: chosen, item: null })}
      />
      {shown.map(({ name, values }) => (
        <SelectField
          key={name}
          label={name}
          value={valueOf(name)}
          choices={[[null, 'Any'], ...values.map((value): Choice<string> => [value, value])]}
          onChange={(value) => setParams({ [FACET_PARAM + name]: value, item: null })}
        />
      ))}
      {shown.length < facets.length && (
        <button type="button" className="quiet" onClick={() => setShowsAll(true)}>
          More facets
        </button>
      )}
    </div>
  );
}

function Browser({ ids }: { ids: readonly number[] }) {
  const openId = useNumberParam('item') ?? ids[0] ?? null;
  const step = (by: number) => setParams({ item: ids[ids.indexOf(openId ?? -1) + by] ?? openId });
  useShortcuts({ j: () => step(1), k: () => step(-1) });
  return (
    <div className="item-browser">
      <ItemList ids={ids} openId={openId} />
      {openId !== null && <ItemDetail id={openId} />}
    </div>
  );
}

export function ItemsScreen() {
  const search = useSearch();
  const selection = shownSelection();
  const { data, error, progress } = useQuery(owner.searchItems, {
    ...search,
    text: useSettled(search.text, 120),
    among: selection?.itemIds ?? null,
  });
  const count =
    data &&
    (data.ids.length === data.outOf
      ? plural(data.outOf, 'item')
      : `${formatCount(data.ids.length)} of ${plural(data.outOf, 'item')}`);
  const isEmptyStudy = data?.outOf === 0 && !selection && search.setId === null;
  return (
    <Page
      title="Items"
      actions={
        <span className="muted" role="status">
          {count}
        </span>
      }
    >
      {selection && (
        <p className="notice">
          {selection.title}.{' '}
          <button type="button" className="link" onClick={() => history.back()}>
            Back to the figure
          </button>
        </p>
      )}
      <Problem>{error}</Problem>
      {!data && !error && <Working progress={progress} />}
      {isEmptyStudy && (
        <Empty
          title="No items yet"
          action={
            <a className="button primary" href={hrefTo('import')}>
              Import items
            </a>
          }
        >
          Items are what raters read: a story, a conversation, or any other text.
        </Empty>
      )}
      {data && !isEmptyStudy && <Filters facets={data.facets} />}
      {data &&
        !isEmptyStudy &&
        (data.ids.length > 0 ? (
          <Browser ids={data.ids} />
        ) : (
          <Empty
            title="No item matches"
            action={
              <a className="button" href={hrefTo('items', { all: 1 })}>
                Show all items
              </a>
            }
          >
            Try other words, or fewer filters.
          </Empty>
        ))}
    </Page>
  );
}
