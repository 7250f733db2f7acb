import type { PlayRequest } from '../../../../shared/play/deal-games.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { SelectField } from '../../../ui/fields.tsx';

interface RequestFields {
  request: Pick<PlayRequest, 'game' | 'source' | 'where'>;
  change(changes: Partial<Pick<PlayRequest, 'where' | 'conditions'>>): void;
}

export function TaskFilters({ request: { game, source, where }, change }: RequestFields) {
  const { facets = [], conditions } = useQuery(owner.describeTaskSource, { game, source }).data ?? {};
  const filter = (facet: string, value: string | null) =>
    change({ where: [...where.filter((each) => each.facet !== facet), ...(value === null ? [] : [{ facet, value }])] });
  const common = facets.flatMap(({ name, values }) => (values.length === 1 ? `${name}: ${values[0]}` : []));
  return (
    <div className="row fields">
      {facets
        .filter(({ values }) => values.length > 1)
        .map(({ name, values }) => (
          <SelectField
            key={name}
            label={`Only where ${name} is`}
            value={where.find(({ facet }) => facet === name)?.value ?? null}
            choices={[[null, 'anything'], ...values.map((value) => [value, value] as const)]}
            onChange={(value) => filter(name, value)}
          />
        ))}
      {common.length > 0 && <span className="muted">In these tasks, {common.join('; ')}</span>}
      {Boolean(conditions) && (
        <button type="button" onClick={() => change({ conditions: [conditions] })}>
          Use this run’s conditions
        </button>
      )}
    </div>
  );
}
