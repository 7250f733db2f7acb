import type { ReactNode } from 'react';
import type { NegotiationBaseline } from '../../../../shared/benchmarks/srbench/baseline/baseline.ts';
import { negotiationBlocks } from '../../../../shared/benchmarks/srbench/baseline/blocks.ts';
import { BaselineOptions } from '../../../../shared/benchmarks/srbench/baseline/plays.ts';
import { shadowingOf } from '../../../../shared/benchmarks/srbench/shadowing/position.ts';
import { Domain } from '../../../../shared/benchmarks/srbench/tasks.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { episodesOf, GameChoice, hrefToEpisode, ShadowingLink } from '../../../owner/collect/games/GameChoice.tsx';
import { ResultView } from '../../../owner/results/ResultView.tsx';
import { SelectField } from '../../../ui/fields.tsx';
import { Page } from '../../../ui/layout.tsx';
import { More } from '../../../ui/More.tsx';
import { setParams, useParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { ShadowingResults } from './ShadowingResults.tsx';

function narrowed(baseline: NegotiationBaseline, setting: string | null): NegotiationBaseline {
  const keep = <Row extends { setting: string }>(rows: Row[]) =>
    rows.filter((row) => (setting ?? row.setting) === row.setting);
  const { rows, gaps, majorities, points } = baseline;
  return { ...baseline, rows: keep(rows), gaps: keep(gaps), majorities: keep(majorities), points: keep(points) };
}

function Results({ domain, picker }: { domain: Domain; picker: ReactNode }) {
  const given = { undefinedDd: useParam('undefinedDd') ?? undefined, exposure: useParam('exposure') ?? undefined };
  const options = BaselineOptions.safeParse(given).data ?? BaselineOptions.parse({});
  const query = useQuery(owner.negotiationBaseline, { domain, ...options });
  const settings = [...new Set(query.data?.points.map((point) => point.setting))];
  const wanted = useParam('conditions');
  const setting = settings.find((each) => each === wanted) ?? null;
  return (
    <>
      <div className="row fields">
        {picker}
        {settings.length > 1 && (
          <SelectField
            label="Conditions"
            value={setting}
            choices={[[null, 'All'], ...settings.map((each) => [each, each] as const)]}
            onChange={(conditions) => setParams({ conditions })}
          />
        )}
      </div>
      {query.data?.gaps.length === 0 && <ShadowingLink game={domain} />}
      <More hint="which games count" startsOpen={Object.values(given).some(Boolean)}>
        <div className="row fields">
          <SelectField
            label="A game with no move to check"
            value={options.undefinedDd}
            choices={[
              ['zero', 'scores 0 for diligence'],
              ['left out', 'is left out of diligence'],
            ]}
            onChange={(undefinedDd) => setParams({ undefinedDd })}
          />
          <SelectField
            label="Each person’s games"
            value={options.exposure}
            choices={[
              ['all', 'All'],
              ['first', 'First only'],
              ['later', 'All but the first'],
            ]}
            onChange={(exposure) => setParams({ exposure })}
          />
        </div>
      </More>
      <Loaded query={query}>
        {(baseline) =>
          baseline.rows.length > 0 ? (
            <ResultView
              blocks={negotiationBlocks(narrowed(baseline, setting), hrefToEpisode)}
              targetOf={episodesOf(baseline.domain)}
            />
          ) : (
            <NothingYet title="Nothing to compare yet" next="Assign games" screen={`games?game=${domain}`}>
              Results appear once a person has finished a game in the scored seat, or a model’s results are imported.
            </NothingYet>
          )
        }
      </Loaded>
    </>
  );
}

export function NegotiationsScreen() {
  return (
    <Page title="Negotiations">
      <GameChoice among={[...Domain.options, ...Domain.options.map(shadowingOf)]} withShadowing>
        {({ id, shadows }, picker) =>
          shadows ? (
            <ShadowingResults domain={Domain.parse(shadows)} picker={picker} />
          ) : (
            <Results domain={Domain.parse(id)} picker={picker} />
          )
        }
      </GameChoice>
    </Page>
  );
}
