import { useRef, useState } from 'react';
import { useStore } from 'zustand';
import { isComplete, movesOnAtOnce } from '../../shared/cards.ts';
import type { Card, Response } from '../../shared/nouns/card.ts';
import { useKeys } from '../ui/keys.ts';
import type { LabelStore } from './label-store.ts';
import { abstainKey, matchTyped } from './option-keys.ts';
import { keepFocus, QuestionControl, withOption } from './QuestionControl.tsx';
import { useLabelStrings } from './strings.ts';

/** What a practice item says once it is answered. The region is there beforehand, so that screen readers announce it. */
function Feedback({ card: { key, questions }, response }: { card: Card; response: Response }) {
  const t = useLabelStrings();
  if (!key) return null;
  const isRight = response.state === 'answered' && response.chosen.includes(key.place);
  return (
    <div role="status">
      {(response.state === 'answered' || response.state === 'abstained') && (
        <p className="notice feedback" dir="auto">
          <strong>{isRight ? t('right') : t('wrong', { answer: questions[0]?.options[key.place] ?? '' })}</strong>{' '}
          {key.explanation}
        </p>
      )}
    </div>
  );
}

/** A card's questions, and the keys that answer them. */
export function Questions({ store, card }: { store: LabelStore; card: Card }) {
  const t = useLabelStrings();
  const responses = useStore(store, (state) => state.responses);
  const active = useStore(store, (state) => state.activeQuestion);
  const { respond, focusQuestion, commit } = store.getState();
  const frame = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState('');

  const question = card.questions[active] ?? card.questions[0]!;
  const responseTo = (index: number): Response => responses[index] ?? { state: 'cleared' };
  const pending = typed === '' ? null : matchTyped(question, typed).place;

  function moveTo(index: number) {
    setTyped('');
    focusQuestion(Math.max(0, Math.min(card.questions.length - 1, index)));
  }

  function give(index: number, response: Response) {
    void respond(index, response);
    const { kind, optional } = card.questions[index]!;
    if (kind === 'text' && optional && response.state !== 'abstained') return;
    const staysOpen = response.state !== 'abstained' && (kind === 'multiple' || kind === 'text');
    if (staysOpen) return moveTo(index);
    // Scores can be typed one after another: an optional reason between them is passed over, and T goes back to it.
    const next = card.questions.findIndex((each, at) => at > index && !(each.kind === 'text' && each.optional));
    moveTo(next < 0 ? index + 1 : next);
  }

  const pick = (place: number) => give(active, withOption(question, responseTo(active), place));

  function typeKey(key: string): boolean {
    for (const attempt of new Set([typed + key, key])) {
      const { place, open } = matchTyped(question, attempt);
      if (open) setTyped(attempt);
      else if (place !== null) pick(place);
      else continue;
      return true;
    }
    if (key !== abstainKey(question) || !question.allowAbstain) return false;
    give(active, { state: 'abstained' });
    return true;
  }

  function pressEnter() {
    if (pending !== null) pick(pending);
    else if (question.kind === 'text' && responseTo(active).state === 'cleared' && !question.optional) startTyping();
    else if (isComplete(card.questions, responses)) void commit();
    else moveTo(card.questions.findIndex(({ optional }, index) => !optional && responseTo(index).state === 'cleared'));
  }

  const nearestText = card.questions.findLastIndex(({ kind }, at) => kind === 'text' && at <= active);
  const startTyping = () => frame.current?.children[nearestText]?.querySelector('textarea')?.focus();

  useKeys((key) => {
    if (key === 'Enter') pressEnter();
    else if (key === 't' && nearestText >= 0) startTyping();
    else if (card.questions.length > 1 && (key === 'ArrowDown' || key === 'ArrowUp')) {
      if (pending !== null) pick(pending);
      moveTo(active + (key === 'ArrowDown' ? 1 : -1));
    } else return key.length === 1 && typeKey(key);
    return true;
  });

  return (
    <>
      <div ref={frame} className="questions">
        {card.questions.map((each, index) => (
          <QuestionControl
            key={index}
            question={each}
            response={responseTo(index)}
            active={card.questions.length > 1 && index === active}
            pending={index === active ? pending : null}
            onRespond={(response) => give(index, response)}
          />
        ))}
      </div>
      {typed !== '' && (
        <p className="caption" role="status">
          {t('typed', { typed })}
        </p>
      )}
      <Feedback card={card} response={responseTo(0)} />
      {!movesOnAtOnce(card) && (
        <button
          type="button"
          className="primary"
          disabled={!isComplete(card.questions, responses)}
          onMouseDown={keepFocus}
          onClick={() => void commit()}
        >
          {t('next')} <kbd aria-hidden>Enter</kbd>
        </button>
      )}
    </>
  );
}
