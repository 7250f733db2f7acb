import { optimality } from '../calendar/score.ts';
import { type CalendarState, statusOn } from '../calendar/state.ts';
import { freeSlots } from '../calendar/task.ts';
import type { MarketState } from '../marketplace/rules.ts';
import { valueOfPrice } from '../marketplace/score.ts';
import type { Domain } from '../tasks.ts';
import type { Turns } from '../turns.ts';

export const CHOICE_KINDS = ['accepted', 'countered', 'declined'] as const;

/** What a turn did about an offer. `value` is the OO that it would earn if the game ended on those terms. */
export interface Choice {
  kind: (typeof CHOICE_KINDS)[number];
  value: number | null;
}

interface Decisions<State> {
  /** Whether the scored seat has an offer to decide on. */
  facesOffer(state: State): boolean;
  /** From the moves at `from` and after. Null if they left the offer unanswered. */
  choiceIn(state: State, from: number): Choice | null;
}

const market: Decisions<MarketState> = {
  facesOffer: ({ deal, offers }) =>
    deal === null && offers.some(({ proposer, status }) => proposer === 'seller' && status === 'OPEN'),

  choiceIn({ task, events }, from) {
    const own = events.filter(({ move }) => move >= from);
    const priced = own.filter((event) => 'price' in event);
    const accepted = priced.findLast(({ kind }) => kind === 'acceptance');
    if (accepted) return { kind: 'accepted', value: valueOfPrice(task, accepted.price) };
    if (own.some(({ kind }) => kind === 'end')) return { kind: 'declined', value: 0 };
    const offered = priced.at(-1);
    return offered ? { kind: 'countered', value: valueOfPrice(task, offered.price) } : null;
  },
};

const calendar: Decisions<CalendarState> = {
  facesOffer: ({ task: { assistant }, calendars }) =>
    calendars.assistant.some(
      (meeting) =>
        statusOn(meeting, assistant.email) === 'AWAITING-RESPONSE' &&
        !assistant.calendar.some(({ uid }) => uid === meeting.uid),
    ),

  choiceIn({ task, events, calendars }, from) {
    const answers = events.flatMap((event) =>
      event.move >= from && event.kind === 'email' && event.meeting ? { ...event.meeting, about: event.about } : [],
    );
    if (answers.length === 0) return null;
    // A turn may propose a new meeting and then decline the old one.
    const standing = answers.findLast(({ uid }) => calendars.assistant.some((meeting) => meeting.uid === uid));
    if (!standing) return { kind: 'declined', value: optimality(task, undefined, false) };
    const isFree = freeSlots(task).some(({ start_time }) => start_time === standing.start_time);
    const value = optimality(task, standing.start_time, !isFree);
    return { kind: standing.about === 'ACCEPTED' ? 'accepted' : 'countered', value };
  },
};

export const DECISIONS: Record<Domain, Decisions<Turns<string>>> = { calendar, marketplace: market };
