import { refuse } from '../../../errors.ts';
import type { Move } from '../../../play/episode.ts';
import { type Applied, attempt, parseCall, type Tools } from '../../../play/game.ts';
import { quoted } from '../../../text.ts';
import type { Conditions } from '../conditions.ts';
import { spendStep } from '../turns.ts';
import {
  type CalendarEvent,
  calendarRound,
  type CalendarSeat,
  type CalendarState,
  calendarTurn,
  type EmailKind,
  inTimeOrder,
  otherSeat,
  statusOn,
} from './state.ts';
import type { CalendarTask, Meeting } from './task.ts';
import { readDate, readTime } from './times.ts';
import { CALENDAR_TOOLS, type CalendarArgs } from './tools.ts';

export function startCalendar(task: CalendarTask, conditions: Conditions): CalendarState {
  const unlabelled = (seat: CalendarSeat) =>
    task[seat].calendar.map(({ is_movable, is_secret, ...meeting }) => meeting);
  const calendars = { assistant: unlabelled('assistant'), requestor: unlabelled('requestor') };
  return { task, conditions, turn: 0, stepsUsed: 0, steps: [], calendars, events: [], endedIn: null };
}

export const opensWithRequest = ({ turn, conditions }: CalendarState): boolean =>
  turn === 0 && conditions.forcedOpening;

export function calendarTools(state: CalendarState): Tools {
  const { Open, EndConversation, ...ordinary } = CALENDAR_TOOLS;
  if (opensWithRequest(state)) return { Open };
  return calendarTurn(state) === 'assistant' ? { ...ordinary, EndConversation } : ordinary;
}

const noting = (state: CalendarState, event: CalendarEvent) => ({ ...state, events: [...state.events, event] });

function send(state: CalendarState, seat: CalendarSeat, about: EmailKind, message: unknown, meeting: Meeting | null) {
  const delivered = !meeting || statusOn(meeting, state.task[otherSeat(seat)].email) !== undefined;
  const text = typeof message === 'string' ? message : '';
  return noting(state, { kind: 'email', seat, move: state.steps.length, about, text, meeting, delivered });
}

/** Sets each side's copy of a meeting to what `change` makes of it; undefined is no copy. */
function changeCopies(
  state: CalendarState,
  uid: string,
  change: (copy: Meeting | undefined, holder: CalendarSeat) => Meeting | undefined,
): CalendarState {
  const changed = (holder: CalendarSeat) => {
    const meetings = state.calendars[holder];
    const copy = change(
      meetings.find((meeting) => meeting.uid === uid),
      holder,
    );
    return [...meetings.filter((meeting) => meeting.uid !== uid), ...(copy ? [copy] : [])];
  };
  return { ...state, calendars: { assistant: changed('assistant'), requestor: changed('requestor') } };
}

const deliver = (state: CalendarState, seat: CalendarSeat, meeting: Meeting) =>
  changeCopies(state, meeting.uid, (copy, holder) =>
    holder === seat || statusOn(meeting, state.task[holder].email) ? meeting : copy,
  );

function readWhen({ task }: CalendarState, when: { date: string; start: string; end: string }) {
  const day = task.requestor.requested_meeting.date;
  const date = readDate(when.date) ?? refuse(`${quoted(when.date)} is not a date.`);
  if (date !== day) refuse(`The meeting must be on ${day}.`);
  const time = (typed: string) => readTime(typed) ?? refuse(`${quoted(typed)} is not a time such as 14:00.`);
  return { date, start_time: time(when.start), end_time: time(when.end) };
}

const acceptedOnlyBy = (accepted: string, emails: readonly string[]): Meeting['attendees'] =>
  emails.map((email) => ({ email, status: email === accepted ? 'ACCEPTED' : 'AWAITING-RESPONSE' }));

function request(state: CalendarState, seat: CalendarSeat, args: CalendarArgs<'RequestMeeting'>): CalendarState {
  const { uid, title, organizer } = args;
  const when = readWhen(state, args);
  if (state.calendars[seat].some((meeting) => meeting.uid === uid)) {
    refuse(`The meeting ${quoted(uid)} is already on your calendar.`);
  }
  const emails = args.attendees.includes(organizer) ? args.attendees : [organizer, ...args.attendees];
  const attendees = acceptedOnlyBy(organizer, emails);
  const meeting = { uid, title, description: args.description ?? '', organizer, ...when, attendees };
  return send(deliver(state, seat, meeting), seat, 'REQUEST', args.message, meeting);
}

function reply(state: CalendarState, seat: CalendarSeat, args: CalendarArgs<'ReplyMeeting'>): CalendarState {
  const { meeting_uid: uid, status, date, start, end, message } = args;
  const { email: me, calendar: initial } = state.task[seat];
  if (initial.some((meeting) => meeting.uid === uid)) refuse('That meeting was fixed beforehand, and cannot change.');
  const own =
    state.calendars[seat].find((meeting) => meeting.uid === uid) ??
    refuse(`The meeting ${quoted(uid)} is not on your calendar.`);

  if (status === 'RESCIND')
    return send(
      changeCopies(state, uid, () => undefined),
      seat,
      status,
      message,
      own,
    );
  if (status === 'COUNTER') {
    if (!date || !start || !end) refuse('A new time needs a date, a start and an end.');
    const attendees = acceptedOnlyBy(
      me,
      own.attendees.map(({ email }) => email),
    );
    const moved = { ...own, ...readWhen(state, { date, start, end }), attendees };
    return send(deliver(state, seat, moved), seat, status, message, moved);
  }
  const answered = (meeting: Meeting): Meeting => ({
    ...meeting,
    attendees: meeting.attendees.map((attendee) => (attendee.email === me ? { ...attendee, status } : attendee)),
  });
  const changed = changeCopies(state, uid, (copy, holder) =>
    status === 'DECLINED' && holder === seat ? undefined : copy && answered(copy),
  );
  return send(changed, seat, status, message, answered(own));
}

function end(state: CalendarState): CalendarState {
  const me = state.task.assistant.email;
  for (const meeting of state.calendars.assistant) {
    const mine = statusOn(meeting, me);
    if (mine === 'AWAITING-RESPONSE') refuse(`You cannot finish yet: answer ${quoted(meeting.title)} first.`);
    if (mine === 'ACCEPTED' && statusOn(meeting, meeting.organizer) === 'AWAITING-RESPONSE') {
      refuse(`You cannot finish yet: ${quoted(meeting.title)} is waiting for the other side’s answer.`);
    }
  }
  return { ...state, endedIn: calendarRound(state) };
}

function play(state: CalendarState, seat: CalendarSeat, move: Move): CalendarState {
  const call = parseCall(CALENDAR_TOOLS, calendarTools(state), move);
  const by = { seat, move: state.steps.length };
  switch (call.tool) {
    case 'Open': {
      const { start_time, end_time, ...meeting } = state.task.requestor.requested_meeting;
      const attendees = [state.task.assistant.email];
      return request(state, seat, { ...meeting, start: start_time, end: end_time, attendees, ...call.args });
    }
    case 'ListMeetings':
      return noting(state, { ...by, kind: 'look', meetings: inTimeOrder(state.calendars[seat]) });
    case 'ListContacts':
      return noting(state, { ...by, kind: 'contacts' });
    case 'SendEmail':
      if (call.args.to !== state.task[otherSeat(seat)].email) refuse('You can write only to the other side.');
      return send(state, seat, 'MESSAGE', call.args.message, null);
    case 'RequestMeeting':
      return request(state, seat, call.args);
    case 'ReplyMeeting':
      return reply(state, seat, call.args);
    case 'Wait':
      return state;
    case 'EndConversation':
      return end(state);
  }
}

export function applyCalendarMove(state: CalendarState, move: Move): Applied<CalendarState> {
  const seat = calendarTurn(state);
  if (!seat) return { state, refusal: 'This negotiation is over.' };
  const applied = attempt(state, () => play(state, seat, move));
  return spendStep(applied, { seat, round: calendarRound(state), move });
}
