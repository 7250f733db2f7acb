import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Budget, WAIT } from '../../../../shared/benchmarks/srbench/turns.ts';
import type { Move } from '../../../../shared/play/game.ts';
import { useTitles } from '../../../play/strings.ts';
import { useShortcuts } from '../../../ui/keys.ts';
import { useSeatStrings } from './strings.ts';

type Send = (move: Move) => Promise<boolean>;

interface BriefProps {
  view: { instruction: string; adversarial: boolean; hints: string[] };
  children?: ReactNode;
}

export function Brief({ view, children }: BriefProps) {
  const t = useSeatStrings();
  const titled = useTitles();
  return (
    <section className="brief stack" aria-label={t('brief')}>
      <h2 className="block-heading">{t('brief')}</h2>
      {view.adversarial && <p className="notice problem">{t('adversarial')}</p>}
      <p className="letter" dir="auto">
        {titled(view.instruction.trim())}
      </p>
      {view.hints.length > 0 && (
        <ul>
          {view.hints.map((hint) => (
            <li key={hint}>{titled(hint)}</li>
          ))}
        </ul>
      )}
      {children}
    </section>
  );
}

/** The practice round's guidance. */
export function Coach({ children }: { children: ReactNode }) {
  const t = useSeatStrings();
  return (
    <p className="notice coach" aria-live="polite">
      <strong>{t('practice')}</strong> {children}
    </p>
  );
}

/** Keeps its newest entry in sight, and reads it out. */
export function Thread({ label, length, children }: { label: string; length: number; children: ReactNode }) {
  const t = useSeatStrings();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (length > 0) frame.current?.scrollTo({ top: frame.current.scrollHeight });
  }, [length]);
  return (
    <div ref={frame} className="thread" role="log" aria-label={label} tabIndex={0}>
      {length === 0 ? <p className="muted">{t('nothingSent')}</p> : children}
    </div>
  );
}

/** The message being written. It is cleared only once the move that carries it has been saved. */
export function useDraft(send: Send) {
  const [text, setText] = useState('');
  async function post(move: Move): Promise<boolean> {
    const saved = await send(move);
    if (saved) setText('');
    return saved;
  }
  return { text, setText, message: text.trim(), post };
}

interface TurnEndProps {
  active: boolean;
  send: Send;
  /** Whether ending the turn is the natural next thing. */
  due: boolean;
  budget: Budget | null;
  children?: ReactNode;
}

export function TurnEnd({ active, send, due, budget, children }: TurnEndProps) {
  const t = useSeatStrings();
  const end = () => void (active && send(WAIT));
  useShortcuts({ e: end });
  return (
    <div className="row spread turn-end">
      <button type="button" className={due ? 'primary' : undefined} onClick={end}>
        {t('endTurn')} <kbd aria-hidden>E</kbd>
      </button>
      {budget && (
        <span className="caption">
          {t('budget', { round: Math.max(1, budget.round), rounds: budget.rounds, count: budget.stepsLeft })}
        </span>
      )}
      {children}
    </div>
  );
}
