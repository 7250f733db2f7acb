import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { Page } from '../../ui/layout.tsx';
import { Loaded, NothingYet } from '../../ui/states.tsx';
import { Findings } from './Findings.tsx';

export function SummaryScreen() {
  const preview = useQuery(owner.previewFindings, {}).data;
  const query = useQuery(owner.describeFindings, {});
  return (
    <Page title="Summary">
      {preview && !query.data && !query.error && <Findings findings={preview} label="First estimates" />}
      <Loaded query={query}>
        {(findings) =>
          findings.length > 0 ? (
            <Findings findings={findings} />
          ) : (
            <NothingYet title="No findings yet" next="See the next step" screen="overview">
              Findings appear here as the answers come in.
            </NothingYet>
          )
        }
      </Loaded>
    </Page>
  );
}
