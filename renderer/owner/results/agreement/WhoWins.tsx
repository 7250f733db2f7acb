import { winBlocks } from '../../../../shared/audit/pairs/win-blocks.ts';
import { cautions, findings } from '../../../../shared/report.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { Loaded } from '../../../ui/states.tsx';
import { ResultView } from '../ResultView.tsx';
import type { Scoped } from './figures.tsx';

const NOTHING_YET = findings('No rater has chosen between two writers’ texts yet.');

export function WhoWins({ scope }: Scoped) {
  return (
    <Loaded query={useQuery(owner.whoWins, { scope })}>
      {(wins) => (
        <ResultView blocks={wins?.people.pairs ? [...cautions(...wins.notes), ...winBlocks(wins)] : NOTHING_YET} />
      )}
    </Loaded>
  );
}
