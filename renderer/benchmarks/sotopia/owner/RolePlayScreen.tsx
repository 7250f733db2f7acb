import { membersOf } from '../../../../shared/analysis/panel-names.ts';
import { DIMENSIONS } from '../../../../shared/benchmarks/sotopia/dimensions.ts';
import { GOAL, rolePlayBlocks } from '../../../../shared/benchmarks/sotopia/results/blocks.ts';
import { describePending } from '../../../../shared/benchmarks/sotopia/results/tables.ts';
import { plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { CountingSwitches, useCounting } from '../../../owner/parts/CountingSwitches.tsx';
import { knownItems, ResultView } from '../../../owner/results/ResultView.tsx';
import { CheckField, SelectField } from '../../../ui/fields.tsx';
import { Page } from '../../../ui/layout.tsx';
import { hrefTo, setParams, useNumberParam, useParam } from '../../../ui/route.tsx';
import { ActionStatus, Loaded, NothingYet } from '../../../ui/states.tsx';

type RatingSet = OutputOf<typeof owner.describeRolePlay>['sets'][number];

function Queue({ set }: { set: RatingSet }) {
  const action = useAction();
  return (
    <div className="row">
      <CheckField
        label="Raters must give a reason for each score"
        value={set.reasonsRequired}
        onChange={(required) => action.run(() => owner.requireReasons({ setId: set.id, required }))}
      />
      {set.undrawn > 0 && <a href={hrefTo('sample')}>{plural(set.undrawn, 'episode')} can be drawn for raters</a>}
      <ActionStatus action={action} />
    </div>
  );
}

function Results({ sets }: { sets: RatingSet[] }) {
  const [chosen, panel, charted] = [useNumberParam('set'), useParam('panel'), useParam('dimension')];
  const set = sets.length === 1 ? sets[0] : sets.find(({ id }) => id === chosen);
  const query = useQuery(owner.rolePlayResults, { setId: set?.id ?? null, ...useCounting() });
  const panels = query.data ?? [];
  const results = panels.find((each) => each.panel === panel) ?? panels[0];
  const dimension = DIMENSIONS.find(({ key }) => key === charted) ?? GOAL;
  return (
    <>
      <div className="row fields">
        {sets.length > 1 && (
          <SelectField
            label="Set"
            value={set?.id ?? null}
            choices={[[null, 'All role-play sets'], ...sets.map(({ id, name }) => [id, name] as const)]}
            onChange={(id) => setParams({ set: id })}
          />
        )}
        {panels.length > 1 && (
          <SelectField
            label="Rated by"
            value={results?.panel}
            choices={panels.map((each) => [each.panel, membersOf(each.panel)] as const)}
            onChange={(picked) => setParams({ panel: picked })}
          />
        )}
        <SelectField
          label="Chart"
          value={dimension.key}
          choices={DIMENSIONS.map(({ key, title }) => [key, title] as const)}
          onChange={(key) => setParams({ dimension: key })}
        />
        <CountingSwitches />
        {results?.judges.length ? <a href={hrefTo('audit', { new: 1 })}>Audit a judge</a> : null}
      </div>
      <Loaded query={query}>
        {() => results && <ResultView blocks={rolePlayBlocks(results, dimension)} targetOf={knownItems} />}
      </Loaded>
      {set && <Queue set={set} />}
    </>
  );
}

export function RolePlayScreen() {
  return (
    <Page title="Role-play">
      <Loaded query={useQuery(owner.describeRolePlay, {})}>
        {({ sets, pending }) => (
          <>
            {describePending(pending) && <p className="notice">{describePending(pending)}</p>}
            {sets.length > 0 ? (
              <Results sets={sets} />
            ) : (
              <NothingYet title="No role-play episodes yet" next="Import SOTOPIA files">
                Import episodes to have them rated, or profiles and tasks to have people play them.
              </NothingYet>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
