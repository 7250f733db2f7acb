import { create } from 'zustand';
import type { Admission } from '../../../shared/people/steps.ts';
import { joinKey, type OutputOf, rater } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { AdmissionSteps, type Reception } from '../../rater/admission/AdmissionSteps.tsx';
import { Ending } from '../../rater/joining/Ending.tsx';
import { createLabelStore } from '../../rater/label/label-store.ts';
import { LabelScreen } from '../../rater/label/LabelScreen.tsx';
import { Trouble } from '../../rater/parts/attempt.tsx';
import { ConnectionNotice, persistently } from '../../rater/parts/connection.tsx';
import { CompletionCode, Sheet } from '../../rater/parts/Sheet.tsx';
import { useRaterStrings } from '../../rater/parts/strings.ts';
import { WithGames } from '../../rater/play/WithGames.tsx';
import { WithRequests } from '../../rater/requests/WithRequests.tsx';
import { type Failure, failureOf } from '../../ui/language/failures.ts';
import { speakRatersLanguage } from '../../ui/language/LanguageSwitch.tsx';
import { keepAppearance } from '../keep-appearance.ts';
import { LeaveDesk } from './LeaveDesk.tsx';

type Visit = { me: OutputOf<typeof rater.whoAmI>; admission: Admission };

const useVisit = create<{ visit: Visit | null; failure: Failure | null }>(() => ({ visit: null, failure: null }));

export async function arrive(): Promise<void> {
  try {
    const [me, admission] = await Promise.all([persistently(rater.whoAmI)({}), persistently(rater.myAdmission)({})]);
    speakRatersLanguage(me.preferencesKey);
    useVisit.setState({ visit: { me, admission } });
    if (me.via === 'desk') void keepAppearance();
  } catch (error) {
    useVisit.setState({ failure: failureOf(error) });
  }
}

const reception: Reception = {
  async finish(due, language) {
    const version = due.step === 'consent' ? due.version : undefined;
    const admission = await persistently(rater.finishStep)({ step: due.step, version, language });
    useVisit.setState(({ visit }) => ({ visit: visit && { ...visit, admission } }));
  },
  decline: () => persistently(rater.declineConsent)({}),
  boxFor: (stage) => ({
    open: (position) => persistently(rater.openCard)({ position, stage }),
    submit: (submission, next) => persistently(rater.submitCard)({ submission, next, stage }),
    remark: (remark, version) => persistently(rater.leaveRemark)({ ...remark, version, stage }),
  }),
};

const store = createLabelStore(reception.boxFor('work'));

/** Someone who went on in another tab or on another device must not answer over that work when they come back to this one. */
async function catchUp(): Promise<void> {
  const before = store.getState();
  const position = before.standing?.card?.position;
  if (position === undefined || before.saving.status === 'saving' || before.saving.status === 'failed') return;
  const now = await rater.openCard({ position, stage: 'work' }).catch(() => null);
  // Another item in this place is no news of other work, and must not replace one that they may be typing about.
  if (!now || store.getState() !== before || now.card?.version !== before.standing?.card?.version) return;
  if (now.done !== before.standing?.done) await before.resume();
  else if (JSON.stringify(now.card?.responses) !== JSON.stringify(before.responses)) await before.goTo(position);
}
addEventListener('focus', () => void catchUp());

const myCompletionCode = persistently(rater.myCompletionCode);

function Farewell({ atDesk }: { atDesk: boolean }) {
  const { data: code } = useQuery(myCompletionCode, {});
  return (
    <>
      <CompletionCode code={code} />
      {atDesk && <LeaveDesk primary />}
    </>
  );
}

function Visiting({ me, admission }: Visit) {
  const leave = me.via === 'desk' && <LeaveDesk />;
  const farewell = <Farewell atDesk={me.via === 'desk'} />;
  return (
    <AdmissionSteps admission={admission} reception={reception} raterName={me.name} actions={leave}>
      <WithRequests raterName={me.name} actions={leave}>
        <WithGames raterName={me.name} actions={leave} whenFinished={farewell}>
          {(toGames) => (
            <LabelScreen
              store={store}
              raterName={me.name}
              actions={
                <>
                  {toGames}
                  {leave}
                </>
              }
              whenFinished={farewell}
            />
          )}
        </WithGames>
      </WithRequests>
    </AdmissionSteps>
  );
}

/** Someone who came by a join link has a share of items and no other work, so their page polls for none. */
function Participating({ admission }: Visit) {
  return (
    <AdmissionSteps admission={admission} reception={reception} raterName="">
      <LabelScreen store={store} raterName="" ending={<Ending />} />
    </AdmissionSteps>
  );
}

export function RaterPage() {
  const t = useRaterStrings();
  const { visit, failure } = useVisit();
  return (
    <>
      {visit && (joinKey() === undefined ? <Visiting {...visit} /> : <Participating {...visit} />)}
      {failure && (
        <Sheet title="Juryroom" raterName="">
          <Trouble failure={failure} />
          <div className="row">
            <button type="button" onClick={() => location.reload()}>
              {t('tryAgain')}
            </button>
          </div>
        </Sheet>
      )}
      <ConnectionNotice />
    </>
  );
}
