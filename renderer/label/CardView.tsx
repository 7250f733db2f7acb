import { useRef } from 'react';
import { useStore } from 'zustand';
import type { Card } from '../../shared/nouns/card.ts';
import { Blocks } from '../ui/Blocks.tsx';
import { useShortcuts } from '../ui/keys.ts';
import type { LabelStore } from './label-store.ts';
import { keepFocus, leaveOnEscape } from './QuestionControl.tsx';
import { Questions } from './Questions.tsx';

export function Instructions({ card }: { card: Pick<Card, 'instructions' | 'toldCredit'> }) {
  if (!card.instructions && card.toldCredit === null) return null;
  return (
    <details className="instructions" open>
      <summary>Instructions</summary>
      <p dir="auto">{card.instructions}</p>
      {card.toldCredit !== null && (
        <p>A right answer earns 1 point, “can’t tell” earns {card.toldCredit}, and a wrong answer earns nothing.</p>
      )}
    </details>
  );
}

function Remarks({ store }: { store: LabelStore }) {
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
          <kbd aria-hidden>F</kbd> {flagged ? 'Flagged' : 'Flag a problem'}
        </button>
        <button type="button" className="quiet" onMouseDown={keepFocus} onClick={() => void skip()}>
          <kbd aria-hidden>S</kbd> Skip
        </button>
      </div>
      <textarea
        ref={noteField}
        rows={1}
        maxLength={20_000}
        aria-label="Note"
        placeholder="Leave a note (N; Esc when done)"
        value={note}
        onKeyDown={leaveOnEscape}
        onChange={(event) => void remark({ note: event.target.value })}
      />
    </div>
  );
}

/** One item: its text on the left, and what is asked of it on the right. */
export function CardView({ store, card }: { store: LabelStore; card: Card }) {
  const wasSkipped = card.responses.every(({ state }) => state === 'skipped');
  return (
    <div className="card-view">
      <article key={card.version} className="card-text" aria-label={`Item ${card.position + 1}`} tabIndex={0}>
        <Blocks blocks={card.blocks} />
      </article>
      <div className="rubric">
        <Questions key={card.version} store={store} card={card} />
        {wasSkipped && <p className="caption">You skipped this item. You can still answer it.</p>}
        <div className="rubric-foot stack">
          <Instructions card={card} />
          <Remarks store={store} />
        </div>
      </div>
    </div>
  );
}
