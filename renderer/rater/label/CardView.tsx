import { useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import type { Card } from '../../../shared/nouns/card.ts';
import { Blocks } from '../../ui/Blocks.tsx';
import { useShortcuts } from '../../ui/keys.ts';
import { OwnersWords } from '../parts/OwnersWords.tsx';
import type { LabelStore } from './label-store.ts';
import { useTranslated } from './phrasebooks.ts';
import { keepFocus, leaveOnEscape } from './QuestionControl.tsx';
import { Questions } from './Questions.tsx';
import { useLabelStrings } from './strings.ts';

export function Instructions({ card }: { card: Pick<Card, 'instructions' | 'toldCredit'> }) {
  const t = useLabelStrings();
  if (!card.instructions && card.toldCredit === null) return null;
  return (
    <details className="instructions" open>
      <summary>{t('instructions')}</summary>
      <p dir="auto">{card.instructions}</p>
      {card.toldCredit !== null && <p>{t('credit', { credit: card.toldCredit })}</p>}
    </details>
  );
}

export function NewGuidelines({ card }: { card: Card }) {
  const t = useLabelStrings();
  const { instructions, newGuidelines } = useTranslated(card);
  if (!newGuidelines) return null;
  const { ofStudy } = newGuidelines;
  return (
    <div className="notice stack tight new-guidelines" role="status">
      <strong>{t(ofStudy || instructions ? 'newGuidelines' : 'noGuidelines')}</strong>
      {ofStudy && <OwnersWords text={ofStudy} />}
      {instructions && (
        <p className="reading" dir="auto">
          {instructions}
        </p>
      )}
    </div>
  );
}

function Remarks({ store }: { store: LabelStore }) {
  const t = useLabelStrings();
  const note = useStore(store, (state) => state.note);
  const flagged = useStore(store, (state) => state.flagged);
  const { remark, skip } = store.getState();
  const noteField = useRef<HTMLTextAreaElement>(null);
  const toggleFlag = () => void remark({ flagged: !flagged });
  useShortcuts({ f: toggleFlag, n: () => noteField.current?.focus(), s: () => void skip() });
  return (
    <div className="stack tight">
      <div className="row">
        <button type="button" className="quiet" aria-pressed={flagged} onMouseDown={keepFocus} onClick={toggleFlag}>
          <kbd aria-hidden>F</kbd> {t(flagged ? 'flagged' : 'flag')}
        </button>
        <button type="button" className="quiet" onMouseDown={keepFocus} onClick={() => void skip()}>
          <kbd aria-hidden>S</kbd> {t('skip')}
        </button>
      </div>
      <textarea
        ref={noteField}
        rows={1}
        maxLength={20_000}
        aria-label={t('note')}
        placeholder={t('noteHint')}
        value={note}
        onKeyDown={leaveOnEscape}
        onChange={(event) => void remark({ note: event.target.value })}
      />
    </div>
  );
}

/** One item: its text on the left, and what is asked of it on the right. */
export function CardView({ store, card: asStored }: { store: LabelStore; card: Card }) {
  const card = useTranslated(asStored);
  const t = useLabelStrings();
  const text = useRef<HTMLElement>(null);
  const followsFocus = useRef(false);
  useEffect(() => {
    scrollTo(0, 0);
    // Someone who answers by Tab or with a screen reader has just lost the button they were on. They start from the text.
    if (followsFocus.current && document.activeElement === document.body) text.current?.focus();
    followsFocus.current = false;
  }, [card.version]);
  const wasSkipped = card.responses.every(({ state }) => state === 'skipped');
  return (
    <div className="card-view" onFocus={({ target }) => (followsFocus.current = !target.matches('textarea'))}>
      {card.blocks.length > 0 && (
        <article
          key={card.version}
          ref={text}
          className="card-text"
          aria-label={t('item', { number: card.position + 1 })}
          tabIndex={0}
        >
          <Blocks blocks={card.blocks} markdown={card.markdown} textNames={[t('textA'), t('textB')]} />
        </article>
      )}
      <div className="rubric">
        <Questions key={card.version} store={store} card={card} />
        {wasSkipped && <p className="caption">{t('skipped')}</p>}
        <div className="rubric-foot stack">
          <Instructions card={card} />
          <Remarks key={card.version} store={store} />
        </div>
      </div>
    </div>
  );
}
