import { type ReactNode, useState } from 'react';
import { type Language, type Wording } from '../../../shared/people/language.ts';
import type { Admission, Due, Stage } from '../../../shared/people/steps.ts';
import { focusOnShow } from '../../ui/focus.ts';
import { useLanguage } from '../../ui/language/strings.ts';
import { type BallotBox, createLabelStore } from '../label/label-store.ts';
import { LabelScreen } from '../label/LabelScreen.tsx';
import { OwnersWords } from '../parts/OwnersWords.tsx';
import { Trouble, useAttempt } from '../parts/attempt.tsx';
import { Sheet, type Surround } from '../parts/Sheet.tsx';
import { useRaterStrings } from '../parts/strings.ts';

/** Where a rater's steps are kept: the study, or their packet. */
export interface Reception {
  /** Records the step, and changes the admission once that is saved. */
  finish(due: Due, language: Language): Promise<void>;
  /** Lets the study know, so that their share can go to someone else. */
  decline?(): Promise<unknown>;
  boxFor(stage: Stage): BallotBox;
}

/** While an agreement is on its way it cannot be called back, so the screen must not say that it has been. */
function Consent({
  version,
  text,
  agree,
  isAgreeing,
  onDecline,
}: {
  version: number;
  text: Wording;
  agree: ReactNode;
  isAgreeing: boolean;
  onDecline(): void;
}) {
  const t = useRaterStrings();
  const [declined, setDeclined] = useState(false);
  function decline() {
    setDeclined(true);
    onDecline();
  }
  return (
    <>
      <OwnersWords text={text} />
      <p className="caption">{t('consentVersion', { version })}</p>
      <div className="row">
        {agree}
        <button type="button" disabled={isAgreeing} onClick={decline}>
          {t('decline')}
        </button>
      </div>
      <p role="status">{declined && !isAgreeing && t('declined')}</p>
    </>
  );
}

type CardStep = Exclude<Due, { step: 'consent' | 'instructions' }>;

function CardsStep({
  due,
  reception,
  onward,
  notice,
  ...surround
}: Surround & { due: CardStep; reception: Reception; onward: ReactNode }) {
  const t = useRaterStrings();
  const [store] = useState(() => createLabelStore(reception.boxFor(due.step)));
  const part = due.step === 'questionnaire' || due.step === 'practice' ? due.step : 'qualification';
  const attempt = due.step === 'qualification-2' ? t('secondAttempt', due.earlier) : t('firstAttempt');
  return (
    <LabelScreen
      {...surround}
      store={store}
      part={t(part)}
      notice={
        <>
          {notice}
          <p className="notice banner" role="status">
            {part === 'qualification' ? attempt : t(`${part}Notice`)}
          </p>
        </>
      }
      ending={
        <>
          <p className="reading">{t(`${part}Done`)}</p>
          {onward}
        </>
      }
    />
  );
}

function DueStep({ due, reception, ...surround }: Surround & { due: Due; reception: Reception }) {
  const t = useRaterStrings();
  const language = useLanguage();
  const { busy, failure, attempt } = useAttempt();
  const button = (text: string, focused = false) => (
    <button
      ref={focused ? focusOnShow : undefined}
      type="button"
      className="primary"
      onClick={() => attempt(() => reception.finish(due, language))}
    >
      {text}
    </button>
  );
  if (due.step === 'consent' || due.step === 'instructions') {
    return (
      <Sheet {...surround} title={t(due.step)}>
        {due.step === 'consent' ? (
          <Consent
            {...due}
            agree={button(t('agree'))}
            isAgreeing={busy}
            onDecline={() => attempt(async () => reception.decline?.())}
          />
        ) : (
          <>
            <OwnersWords text={due.text} />
            <div className="row">{button(t('continue'))}</div>
          </>
        )}
        <Trouble failure={failure} />
      </Sheet>
    );
  }
  const onward = (
    <>
      {button(t(due.step.startsWith('qualification') ? 'handIn' : 'continue'), true)}
      <Trouble failure={failure} />
    </>
  );
  return <CardsStep {...surround} due={due} reception={reception} onward={onward} />;
}

/** Leads a rater through consent, instructions, questionnaire, practice and qualification, and then shows their work. */
export function AdmissionSteps({
  admission,
  reception,
  children,
  ...surround
}: Surround & { admission: Admission; reception: Reception; children: ReactNode }) {
  const t = useRaterStrings();
  if (admission.step === 'work') return children;
  if (admission.step !== 'not-qualified' && admission.step !== 'no-share')
    return <DueStep key={admission.step} {...surround} due={admission} reception={reception} />;
  return (
    <Sheet {...surround} title={t('notQualified')}>
      <p className="reading">{t(admission.step === 'no-share' ? 'noShare' : 'notQualifiedDetail')}</p>
    </Sheet>
  );
}
