import { type ReactNode, useState } from 'react';
import { reworded } from '../../../../shared/benchmarks/srbench/stock-lines.ts';
import { type Budget, WAIT } from '../../../../shared/benchmarks/srbench/turns.ts';
import type { Move } from '../../../../shared/play/episode.ts';
import type { SeatProps } from '../../../rater/play/seat-screen.ts';
import { useTitles } from '../../../rater/play/strings.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { useShortcuts } from '../../../ui/keys.ts';
import { useLanguage } from '../../../ui/language/strings.ts';
import { Problem } from '../../../ui/states.tsx';
import { STOCK_LINES_IN_CHINESE, useSeatStrings } from './strings.ts';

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

/** The practice game's guidance. */
export function Coach({ children }: { children: ReactNode }) {
  const t = useSeatStrings();
  return (
    <p className="notice coach" aria-live="polite">
      <strong>{t('practice')}</strong> {children}
    </p>
  );
}

export function Message({ text }: { text: string }) {
  const language = useLanguage();
  if (!text) return null;
  return <p dir="auto">{language === 'zh' ? reworded(text, STOCK_LINES_IN_CHINESE) : text}</p>;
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

interface TurnEndProps extends SeatProps<{ mustOpen: boolean; budget: Budget | null }> {
  /** Whether ending the turn is the natural next thing. */
  due: boolean;
  children?: ReactNode;
}

/** Why a move was refused, then the ways to end a turn. A forced opening ends its turn by itself. */
export function TurnEnd({ view: { mustOpen, budget }, active, send, problem, due, children }: TurnEndProps) {
  const t = useSeatStrings();
  const end = () => void (active && !mustOpen && send(WAIT));
  useShortcuts({ e: end });
  return (
    <>
      <Problem>{problem}</Problem>
      {!mustOpen && (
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
      )}
    </>
  );
}

interface EndGameProps {
  send: Send;
  label: string;
  reason: string;
  due?: boolean;
  /** Asked first, where ending now gives something up. */
  warning?: { title: string; goAhead: string } | null;
}

export function EndGame({ send, label, reason, due = false, warning = null }: EndGameProps) {
  const t = useSeatStrings();
  const [asking, setAsking] = useState(false);
  const end = () => void send({ tool: 'EndConversation', args: { reason } }).then(() => setAsking(false));
  return (
    <>
      <button type="button" className={due ? 'primary' : undefined} onClick={warning ? () => setAsking(true) : end}>
        {label}
      </button>
      {asking && warning && (
        <Dialog title={warning.title} closeLabel={t('keepGoing')} onClose={() => setAsking(false)}>
          <div className="row">
            <button type="button" onClick={end}>
              {warning.goAhead}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
