import type { ReactNode } from 'react';
import { shadowingBlocks } from '../../../../shared/benchmarks/srbench/shadowing/blocks.ts';
import { shadowingOf } from '../../../../shared/benchmarks/srbench/shadowing/position.ts';
import type { Domain } from '../../../../shared/benchmarks/srbench/tasks.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { episodesOf } from '../../../owner/collect/games/GameChoice.tsx';
import { ResultView } from '../../../owner/results/ResultView.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';

export function ShadowingResults({ domain, picker }: { domain: Domain; picker: ReactNode }) {
  const game = shadowingOf(domain);
  return (
    <>
      <div className="row fields">{picker}</div>
      <Loaded query={useQuery(owner.shadowingComparison, { domain })}>
        {(comparison) =>
          comparison.rows.length > 0 ? (
            <ResultView blocks={shadowingBlocks(comparison)} targetOf={episodesOf(game)} />
          ) : (
            <NothingYet title="No turn has been shadowed yet" next="Start shadowing" screen={`games?game=${game}`}>
              Results appear once a person has taken a turn in one of a model’s recorded episodes.
            </NothingYet>
          )
        }
      </Loaded>
    </>
  );
}
