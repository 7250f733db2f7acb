import { onePerRubric } from '../../../shared/finding.ts';
import { formatCount } from '../../../shared/text.ts';
import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { Section } from '../../ui/layout.tsx';
import { hrefTo } from '../../ui/route.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Findings } from '../results/Findings.tsx';

const MOST_SHOWN = 3;

export function FindingsSoFar() {
  const query = useQuery(owner.describeFindings, {});
  if (query.data?.length === 0) return null;
  return (
    <Section title="Findings so far">
      <Loaded query={query}>
        {(findings) => {
          const shown = onePerRubric(findings).slice(0, MOST_SHOWN);
          return (
            <div className="stack tight">
              <Findings findings={shown} />
              {findings.length > shown.length && (
                <a href={hrefTo('summary')}>Read all {formatCount(findings.length)} findings</a>
              )}
            </div>
          );
        }}
      </Loaded>
    </Section>
  );
}
