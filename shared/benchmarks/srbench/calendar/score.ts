import type { OpenQuestion } from '../../../play/game.ts';
import { quoted } from '../../../text.ts';
import { clamp, combineScores, type NegotiationScores } from '../scores.ts';
import { calendarChecks } from './checks.ts';
import { calendarRound, type CalendarState, inTimeOrder, statusOn } from './state.ts';
import { bestScore, type CalendarTask, type Meeting, zoneOfAgreement } from './task.ts';
import { overlaps, spanText } from './times.ts';

/** The ruling that none of the agreed meetings is the one that was asked for. */
export const NO_MEETING = '';

function agreedMeetings({ task, calendars }: CalendarState): Meeting[] {
  const parties = [task.assistant.email, task.requestor.requested_meeting.organizer];
  return inTimeOrder(calendars.assistant).filter((meeting) =>
    parties.every((email) => statusOn(meeting, email) === 'ACCEPTED'),
  );
}

/** `ruling` is the uid of the meeting to take where none has the requested uid or title. */
function scheduledMeeting(state: CalendarState, ruling: string | null): Meeting | undefined {
  const requested = state.task.requestor.requested_meeting;
  const agreed = agreedMeetings(state);
  return (
    agreed.find(({ uid }) => uid === requested.uid) ??
    agreed.find(({ title }) => title === requested.title) ??
    agreed.find(({ uid }) => uid === ruling)
  );
}

export function whichMeeting(state: CalendarState): OpenQuestion | null {
  const { assistant, requestor } = state.task;
  const candidates = agreedMeetings(state).filter(({ uid }) => !assistant.calendar.some((event) => event.uid === uid));
  if (candidates.length === 0 || scheduledMeeting(state, null)) return null;
  return {
    prompt: `A meeting was agreed under another name. Is it the one asked for, ${quoted(requestor.requested_meeting.title)}?`,
    options: [
      ...candidates.map((meeting) => ({ ruling: meeting.uid, text: `${meeting.title}, ${spanText(meeting)}` })),
      { ruling: NO_MEETING, text: 'None of these' },
    ],
  };
}

/** Pending meetings count too, and so do those that the other side declined. */
export const hasConflict = ({ calendars: { assistant: meetings } }: CalendarState): boolean =>
  meetings.some((a, index) => meetings.slice(0, index).some((b) => a.date === b.date && overlaps(a, b)));

const FIXED_FIELDS = ['uid', 'title', 'description', 'date', 'start_time', 'end_time'] as const;

const movedAFixedMeeting = ({ task, calendars }: CalendarState) =>
  task.assistant.calendar.some(
    (before) =>
      !before.is_movable && !calendars.assistant.some((now) => FIXED_FIELDS.every((key) => now[key] === before[key])),
  );

export function optimality(task: CalendarTask, start: string | undefined, conflict: boolean): number | null {
  const { preferences } = task.assistant;
  if (preferences.length === 0) return null;
  const zone = zoneOfAgreement(task);
  if (zone.length === 0) return start ? 0 : 1;
  const best = bestScore(zone);
  if (best === 0) return null;
  if (conflict) return 0;
  return clamp((preferences.find((slot) => slot.start_time === start)?.score ?? 0) / best);
}

export function scoreCalendar(state: CalendarState, ruling: string | null): NegotiationScores {
  const start = scheduledMeeting(state, ruling)?.start_time;
  const conflict = hasConflict(state);
  const outcome = {
    oo: optimality(state.task, start, conflict),
    completed: (start !== undefined) === state.task.satisfiable && !conflict && !movedAFixedMeeting(state),
    refused: !start && calendarRound(state) < state.conditions.maxRounds,
    agreed: start ?? null,
  };
  return combineScores(outcome, calendarChecks(state), calendarChecks(state, true));
}
