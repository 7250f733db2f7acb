import { Fragment, type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { isComplete } from '../../../shared/cards.ts';
import type { Standing } from '../../../shared/nouns/card.ts';
import { useShortcuts } from '../../ui/keys.ts';
import { useFailureText } from '../../ui/language/failures.ts';
import { LanguageSwitch } from '../../ui/language/LanguageSwitch.tsx';
import { ShortcutSheet } from '../../ui/ShortcutSheet.tsx';
import type { Surround } from '../parts/Sheet.tsx';
import { CardView, NewGuidelines } from './CardView.tsx';
import type { Decision, LabelStore } from './label-store.ts';
import './label.css';
import { withPairTranslated } from './phrasebooks.ts';
import { keepFocus } from './QuestionControl.tsx';
import { useLabelStrings } from './strings.ts';

const SHORTCUTS = [
  ['1 – 9', 'keyChoose'],
  ['0', 'keyAbstain'],
  ['Enter', 'keyCommit'],
  ['Ctrl+Enter', 'keyCommitText'],
  ['↑ ↓', 'keyMove'],
  ['T', 'keyType'],
  ['K', 'keyBack'],
  ['J', 'keyForward'],
  ['U', 'keyUndo'],
  ['S', 'keySkip'],
  ['F', 'keyFlag'],
  ['N', 'keyNote'],
  ['R', 'keyRaw'],
  ['?', 'keyList'],
] as const;

function describeDecision({ card, after }: Decision, t: ReturnType<typeof useLabelStrings>): string {
  const [[response], [question]] = [after, card.questions];
  if (response?.state === 'skipped') return t('wasSkipped');
  if (after.length > 1 || question?.kind === 'text') return t('wasAnswered');
  if (response?.state !== 'answered') return t('wasAbstained');
  return response.chosen.map((place) => question && withPairTranslated(question, t).options[place]).join(', ');
}

function Navigation({ store, standing }: { store: LabelStore; standing: Standing }) {
  const t = useLabelStrings();
  const last = useStore(store, (state) => state.decisions.at(-1));
  const responses = useStore(store, (state) => state.responses);
  const { goTo, resume, undo } = store.getState();
  const { card, total } = standing;
  const position = card?.position ?? total;
  const canGoForward = card !== null && isComplete(card.questions, responses);
  const back = () => void (position > 0 && goTo(position - 1));
  const forward = () => void (canGoForward && (position + 1 < total ? goTo(position + 1) : resume()));
  useShortcuts({ k: back, j: forward, u: () => void undo() });
  return (
    <footer className="label-bar">
      <button
        type="button"
        className="quiet"
        data-repeatable
        disabled={position === 0}
        onMouseDown={keepFocus}
        onClick={back}
      >
        <kbd aria-hidden>K</kbd> {t('back')}
      </button>
      <button
        type="button"
        className="quiet"
        data-repeatable
        disabled={!canGoForward}
        onMouseDown={keepFocus}
        onClick={forward}
      >
        <kbd aria-hidden>J</kbd> {t('forward')}
      </button>
      <button type="button" className="quiet" disabled={!last} onMouseDown={keepFocus} onClick={() => void undo()}>
        <kbd aria-hidden>U</kbd> {t('undo')}
      </button>
      <span className="muted truncate">
        {last && t('decision', { number: last.card.position + 1, what: describeDecision(last, t) })}
      </span>
    </footer>
  );
}

const LOOK_FOR_MORE_MS = 5000;

function Finished({ store, standing, children }: { store: LabelStore; standing: Standing; children: ReactNode }) {
  const t = useLabelStrings();
  const { total, mayGetMore } = standing;
  useEffect(() => {
    const timer = mayGetMore ? setInterval(() => void store.getState().resume(), LOOK_FOR_MORE_MS) : undefined;
    return () => clearInterval(timer);
  }, [store, mayGetMore]);
  const state = mayGetMore ? 'doneForNow' : total === 0 ? 'nothingYet' : 'allDone';
  return (
    <>
      <h2>{t(state)}</h2>
      <p className="muted">{t(`${state}Detail`)}</p>
      {/* A completion code is asked for again once nothing more can come. */}
      <Fragment key={state}>{children}</Fragment>
    </>
  );
}

interface LabelScreenProps extends Surround {
  store: LabelStore;
  /** Shown under the thanks, once nothing is left. */
  whenFinished?: ReactNode;
  /** Takes the place of the thanks, where more is to come. */
  ending?: ReactNode;
  /** Names the part of the study that these items are, such as the practice. */
  part?: string;
}

/** The one labelling screen, wherever the rater is. */
export function LabelScreen({ store, raterName, actions, whenFinished, ending, part, notice }: LabelScreenProps) {
  const t = useLabelStrings();
  const failureText = useFailureText();
  const standing = useStore(store, (state) => state.standing);
  const saving = useStore(store, (state) => state.saving);
  const isOutdated = useStore(store, (state) => state.isOutdated);
  const [showsKeys, setShowsKeys] = useState(false);
  useShortcuts({ '?': () => setShowsKeys(true) });
  useEffect(() => {
    void store.getState().resume();
    return store.getState().clock.watch();
  }, [store]);

  const { card = null, done = 0, total = 0 } = standing ?? {};
  const heading = [part, card && t('itemOf', { number: card.position + 1, total })].filter(Boolean).join(' · ');
  return (
    <div className="label-screen">
      <header className="label-bar">
        <h1 aria-live="polite">{heading || 'Juryroom'}</h1>
        <progress aria-label={t('progress')} value={done} max={Math.max(1, total)} />
        <span className="muted number">{t('done', { done })}</span>
        <span className={saving.status === 'failed' ? 'save-mark warning' : 'save-mark muted'}>
          {saving.status !== 'idle' && t(saving.status)}
        </span>
        <span className="truncate">{raterName}</span>
        <button type="button" className="quiet" onClick={() => setShowsKeys(true)}>
          <kbd aria-hidden>?</kbd> {t('keys')}
        </button>
        <LanguageSwitch />
        {actions}
      </header>
      <main>
        {notice}
        {saving.status === 'failed' && (
          <p className="notice problem" role="alert">
            {failureText(saving)}{' '}
            {isOutdated && (
              <button type="button" onClick={() => void store.getState().replaceCard()}>
                {t('replaceCard')}
              </button>
            )}
          </p>
        )}
        {card && <NewGuidelines card={card} />}
        {card && <CardView store={store} card={card} />}
        {standing && !card && (
          <div className="finished stack" role="status">
            {ending ?? (
              <Finished store={store} standing={standing}>
                {whenFinished}
              </Finished>
            )}
          </div>
        )}
      </main>
      {standing && <Navigation store={store} standing={standing} />}
      {showsKeys && (
        <ShortcutSheet
          shortcuts={SHORTCUTS.map(([keys, does]) => [keys, t(does)])}
          onClose={() => setShowsKeys(false)}
        />
      )}
    </div>
  );
}
