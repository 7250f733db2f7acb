import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { isComplete } from '../../shared/cards.ts';
import type { Standing } from '../../shared/nouns/card.ts';
import { useShortcuts } from '../ui/keys.ts';
import { type Shortcut, ShortcutSheet } from '../ui/ShortcutSheet.tsx';
import { CardView } from './CardView.tsx';
import type { Decision, LabelStore } from './label-store.ts';
import './label.css';
import { keepFocus } from './QuestionControl.tsx';

const SHORTCUTS: Shortcut[] = [
  ['1 – 9', 'Choose an option. On a scale, type the score.'],
  ['0', 'Can’t tell (C on a scale)'],
  ['Enter', 'Go on, where an item has several questions'],
  ['↑ ↓', 'Move between an item’s questions'],
  ['T', 'Type a written answer; Esc when done'],
  ['K', 'Back to the previous item'],
  ['J', 'Forward to the next item'],
  ['U', 'Undo the last answer'],
  ['S', 'Skip this item'],
  ['F', 'Flag a problem with this item'],
  ['N', 'Leave a note; Esc when done'],
  ['?', 'This list'],
];

const SAVING_TEXT = { idle: '', saving: 'Saving', saved: 'Saved', failed: 'Not saved' };

function describeDecision({ card, after }: Decision): string {
  const [response] = after;
  if (response?.state === 'skipped') return 'skipped';
  if (after.length > 1 || card.questions[0]?.kind === 'text') return 'answered';
  if (response?.state !== 'answered') return 'can’t tell';
  return response.chosen.map((place) => card.questions[0]?.options[place]).join(', ');
}

function Navigation({ store, standing }: { store: LabelStore; standing: Standing }) {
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
      <button type="button" className="quiet" disabled={position === 0} onMouseDown={keepFocus} onClick={back}>
        <kbd aria-hidden>K</kbd> Back
      </button>
      <button type="button" className="quiet" disabled={!canGoForward} onMouseDown={keepFocus} onClick={forward}>
        <kbd aria-hidden>J</kbd> Forward
      </button>
      <button type="button" className="quiet" disabled={!last} onMouseDown={keepFocus} onClick={() => void undo()}>
        <kbd aria-hidden>U</kbd> Undo
      </button>
      <span className="muted truncate">{last && `Item ${last.card.position + 1}: ${describeDecision(last)}`}</span>
    </footer>
  );
}

function Finished({ total, children }: { total: number; children: ReactNode }) {
  return (
    <div className="finished stack">
      <h2>{total === 0 ? 'Nothing to label yet' : 'All done. Thank you.'}</h2>
      <p className="muted">
        {total === 0
          ? 'No items have been assigned to you. Please ask the person running the study.'
          : 'Every answer is saved. You can still go back and change one.'}
      </p>
      {children}
    </div>
  );
}

interface LabelScreenProps {
  store: LabelStore;
  raterName: string;
  /** Extra controls for the top bar, such as the way out. */
  actions?: ReactNode;
  /** Shown under the thanks, once nothing is left. */
  whenFinished?: ReactNode;
}

/** The one labelling screen, wherever the rater is. */
export function LabelScreen({ store, raterName, actions, whenFinished }: LabelScreenProps) {
  const standing = useStore(store, (state) => state.standing);
  const saving = useStore(store, (state) => state.saving);
  const [showsKeys, setShowsKeys] = useState(false);
  useShortcuts({ '?': () => setShowsKeys(true) });
  useEffect(() => {
    void store.getState().resume();
    return store.getState().clock.watch();
  }, [store]);

  const { card = null, done = 0, total = 0 } = standing ?? {};
  return (
    <div className="label-screen">
      <header className="label-bar">
        <h1 aria-live="polite">{card ? `Item ${card.position + 1} of ${total}` : 'Juryroom'}</h1>
        <progress aria-label="Items answered" value={done} max={Math.max(1, total)} />
        <span className="muted number">{done} done</span>
        <span className={saving.status === 'failed' ? 'save-mark warning' : 'save-mark muted'}>
          {SAVING_TEXT[saving.status]}
        </span>
        <span className="truncate">{raterName}</span>
        <button type="button" className="quiet" onClick={() => setShowsKeys(true)}>
          <kbd aria-hidden>?</kbd> Keys
        </button>
        {actions}
      </header>
      <main>
        {saving.status === 'failed' && (
          <p className="notice problem" role="alert">
            {saving.message}
          </p>
        )}
        {card && <CardView store={store} card={card} />}
        {standing && !card && <Finished total={total}>{whenFinished}</Finished>}
      </main>
      {standing && <Navigation store={store} standing={standing} />}
      {showsKeys && <ShortcutSheet shortcuts={SHORTCUTS} onClose={() => setShowsKeys(false)} />}
    </div>
  );
}
