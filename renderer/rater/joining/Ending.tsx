import { mturkSubmission } from '../../../shared/people/join-link.ts';
import { rater } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { Problem } from '../../ui/states.tsx';
import { useLabelStrings } from '../label/strings.ts';
import { persistently } from '../parts/connection.tsx';
import { CompletionCode } from '../parts/Sheet.tsx';
import { useRaterStrings } from '../parts/strings.ts';
import { useJoinStrings } from './strings.ts';

const myEnding = persistently(rater.myEnding);

function WayBack({ code, returnUrl }: { code: string; returnUrl: string | null }) {
  const t = useJoinStrings();
  const mturk = mturkSubmission(location.search);
  if (mturk) {
    return (
      <form method="post" action={mturk.action} className="stack">
        <p>{t('returnHint')}</p>
        <input type="hidden" name="assignmentId" value={mturk.assignmentId} />
        <input type="hidden" name="completionCode" value={code} />
        <button type="submit" className="primary">
          {t('submit')}
        </button>
      </form>
    );
  }
  if (returnUrl === null) return <CompletionCode code={code} />;
  return (
    <>
      <p>{t('returnHint')}</p>
      <a className="button primary" href={returnUrl}>
        {t('return', { site: new URL(returnUrl).hostname })}
      </a>
    </>
  );
}

/** What a participant sees once nothing is left for them. The server says whether that is because they finished. */
export function Ending() {
  const [t, common] = [useLabelStrings(), useRaterStrings()];
  const { data: ending, error } = useQuery(myEnding, {});
  if (ending === undefined) return <Problem>{error}</Problem>;
  if (ending === null) return <p className="reading">{common('noShare')}</p>;
  return (
    <>
      <h2>{t('allDone')}</h2>
      <p className="muted">{t('allDoneDetail')}</p>
      <WayBack {...ending} />
    </>
  );
}
