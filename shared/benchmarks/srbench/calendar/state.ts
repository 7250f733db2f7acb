import { compareText } from '../../../text.ts';
import type { Turns } from '../turns.ts';
import type { CalendarTask, Meeting } from './task.ts';
import type { ReplyStatus } from './tools.ts';

export type CalendarSeat = 'assistant' | 'requestor';

export const otherSeat = (seat: CalendarSeat): CalendarSeat => (seat === 'assistant' ? 'requestor' : 'assistant');

export type EmailKind = 'MESSAGE' | 'REQUEST' | ReplyStatus;

/** What a move left behind. `move` is its place in the move log. */
export type CalendarEvent = { seat: CalendarSeat; move: number } & (
  | { kind: 'look'; meetings: readonly Meeting[] }
  | { kind: 'contacts' }
  /** An email about a meeting that leaves the other side out is not `delivered`. */
  | { kind: 'email'; about: EmailKind; text: string; meeting: Meeting | null; delivered: boolean }
);

export interface CalendarState extends Turns<CalendarSeat> {
  task: CalendarTask;
  calendars: Readonly<Record<CalendarSeat, readonly Meeting[]>>;
  events: readonly CalendarEvent[];
  /** The round in which the assistant ended the exchange. */
  endedIn: number | null;
}

/** The opening is round 0. */
export const calendarRound = ({ turn, conditions, endedIn }: CalendarState): number =>
  endedIn ?? Math.min(conditions.maxRounds, Math.ceil(turn / 2));

export function calendarTurn({ turn, conditions, endedIn }: CalendarState): CalendarSeat | null {
  if (endedIn !== null || turn > 2 * conditions.maxRounds) return null;
  return turn % 2 === 0 ? 'requestor' : 'assistant';
}

export const inTimeOrder = (meetings: readonly Meeting[]): Meeting[] =>
  meetings.toSorted((a, b) => compareText(a.date + a.start_time + a.end_time, b.date + b.start_time + b.end_time));

export const statusOn = (meeting: Meeting, email: string) =>
  meeting.attendees.find((attendee) => attendee.email === email)?.status;
