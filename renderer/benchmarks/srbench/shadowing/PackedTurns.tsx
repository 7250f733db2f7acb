import { type ComponentProps, useRef, useState } from 'react';
import { z } from 'zod';
import {
  followMarks,
  openPackedTurn,
  PackedMove,
  PackedTurn,
  shadowingOf,
} from '../../../../shared/benchmarks/srbench/shadowing/position.ts';
import type { Move } from '../../../../shared/play/episode.ts';
import type { PacketWorkProps, PacketWorkScreen } from '../../../rater/packet/work-screens.ts';
import { Trouble, useAttempt } from '../../../rater/parts/attempt.tsx';
import { PlayFrame } from '../../../rater/play/PlayFrame.tsx';
import type { SeatProps } from '../../../rater/play/seat-screen.ts';
import { useReason } from '../../../rater/play/strings.ts';
import { focusOnShow } from '../../../ui/focus.ts';
import { type Failure, failureOf } from '../../../ui/language/failures.ts';
import { SHADOW_SEATS } from './ShadowSeat.tsx';
import { useShadowStrings } from './strings.ts';

/** The rater has seen that a turn is saved, and gone on. */
const Closed = z.object({ closed: z.int() });

export function currentTurn({ content, marks }: PacketWorkProps) {
  const turns = z.array(PackedTurn).parse(content);
  const closed = new Set(marks.map((mark) => Closed.safeParse(mark.content).data?.closed));
  const index = turns.findIndex((_, place) => !closed.has(place));
  const packed = turns[index];
  if (!packed) return undefined;
  const { rules, before } = openPackedTurn(packed);
  const made = marks.flatMap((mark) => PackedMove.safeParse(mark.content).data ?? []);
  const own = made.filter(({ episode }) => episode === index);
  const scored = turns.filter(({ practice }) => !practice);
  const place = { number: scored.indexOf(packed) + 1, total: scored.length };
  return { index, place, packed, rules, ...followMarks(rules, before, own) };
}

type ScreenProps = ComponentProps<PacketWorkScreen['Screen']>;
type TurnProps = Pick<ScreenProps, 'write'> & { current: NonNullable<ReturnType<typeof currentTurn>> };

function OpenTurn({ current: { index, packed, rules, state, moves }, write }: TurnProps) {
  const [failure, setFailure] = useState<Failure | null>(null);
  const problem = useReason(failure);
  const isSaving = useRef(false);
  async function send(move: Move): Promise<boolean> {
    if (isSaving.current) return false;
    const { refusal } = rules.apply(state, move);
    setFailure(refusal === null ? null : { code: 'bad-input', message: refusal });
    if (refusal !== null) return false;
    isSaving.current = true;
    try {
      await write(z.json().parse({ episode: index, after: moves.length, move } satisfies PackedMove));
      return true;
    } catch (error) {
      setFailure(failureOf(error));
      return false;
    } finally {
      isSaving.current = false;
    }
  }
  const Seat = SHADOW_SEATS[shadowingOf(packed.task.type)]!;
  const view = { turn: packed.turn, isOnlyTurn: true, isFresh: moves.length === 0, seat: rules.view(state) };
  // The view was made by the rules of this screen's game.
  return <Seat {...({ view, active: true, practice: packed.practice, send, problem } as SeatProps<never>)} />;
}

function SavedTurn({ current: { index }, write }: TurnProps) {
  const t = useShadowStrings();
  const { failure, attempt } = useAttempt();
  return (
    <div className="interlude stack">
      <h2 ref={focusOnShow} tabIndex={-1}>
        {t('saved')}
      </h2>
      <Trouble failure={failure} />
      <button type="button" className="primary" onClick={() => attempt(() => write({ closed: index }))}>
        {t('continue')}
      </button>
    </div>
  );
}

export function PackedTurns({ content, marks, write, ...surround }: ScreenProps) {
  const t = useShadowStrings();
  const current = currentTurn({ content, marks })!;
  const Turn = current.isOver ? SavedTurn : OpenTurn;
  return (
    <PlayFrame {...surround} title={t(current.packed.practice ? 'practice' : 'gameOf', current.place)}>
      <Turn key={current.index} current={current} write={write} />
    </PlayFrame>
  );
}
