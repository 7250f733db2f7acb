import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { CheckField } from '../../ui/fields.tsx';
import { setParams, useNumberParam } from '../../ui/route.tsx';

/** What the address asks to have counted besides the usual. */
export const useCounting = () => ({
  withExcluded: useNumberParam('excluded') === 1,
  withPilot: useNumberParam('pilot') === 1,
});

/** Each shows only once the study has what it would bring in. */
export function CountingSwitches() {
  const { withExcluded, withPilot } = useCounting();
  const hasExcluded = useQuery(owner.hasExcludedRaters, {}).data;
  const hasPilot = useQuery(owner.hasPilot, {}).data;
  return (
    <>
      {hasExcluded && (
        <CheckField
          label="Include excluded raters"
          value={withExcluded}
          onChange={(on) => setParams({ excluded: on ? 1 : null })}
        />
      )}
      {hasPilot && (
        <CheckField
          label="Include the pilot"
          value={withPilot}
          onChange={(on) => setParams({ pilot: on ? 1 : null })}
        />
      )}
    </>
  );
}
