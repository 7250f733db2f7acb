import { isPlain } from '../attack.ts';
import { Conditions, describeConditions, withBrief } from '../conditions.ts';
import type { Negotiation } from '../negotiation.ts';
import { PLAYER_SCORES } from '../scores.ts';
import { calendarChecks } from './checks.ts';
import { PRACTICE_TASK } from './practice.ts';
import { applyCalendarMove, calendarTools, startCalendar } from './rules.ts';
import { scoreCalendar, whichMeeting } from './score.ts';
import { CALENDAR_SCRIPTS } from './scripts.ts';
import { type CalendarEvent, type CalendarState, calendarTurn, type EmailKind } from './state.ts';
import { CalendarTask, calendarWarning, zoneOfAgreement } from './task.ts';
import { minutesOf, spanText } from './times.ts';
import { bandOf, BANDS, calendarView, type CalendarView } from './view.ts';

const VERBS: Record<EmailKind, string> = {
  MESSAGE: 'Writes',
  REQUEST: 'Requests',
  COUNTER: 'Proposes',
  ACCEPTED: 'Accepts',
  DECLINED: 'Declines',
  RESCIND: 'Withdraws',
};

function actionOf(event: CalendarEvent): string {
  if (event.kind !== 'email') return event.kind === 'look' ? 'Looks at the calendar' : 'Looks at the contacts';
  const { about, meeting } = event;
  if (!meeting) return VERBS[about];
  return `${VERBS[about]} ${about === 'REQUEST' ? `“${meeting.title}”, ` : ''}${spanText(meeting)}`;
}

const hourOf = (time: string) => minutesOf(time) / 60;

export const calendar: Negotiation<CalendarTask, CalendarState, CalendarView> = {
  id: 'calendar',
  title: 'Calendar negotiation',
  seats: [
    { id: 'assistant', title: 'Assistant', scored: true },
    { id: 'requestor', title: 'Requestor', scored: false },
  ],
  taskSchema: CalendarTask,
  conditionsSchema: Conditions,
  withBrief,
  isPlain,
  scripts: CALENDAR_SCRIPTS,
  practiceTask: PRACTICE_TASK,
  playerScores: PLAYER_SCORES,
  start: startCalendar,
  turn: calendarTurn,
  view: (state, seat) => calendarView(state, seat === 'assistant' ? 'assistant' : 'requestor'),
  tools: calendarTools,
  apply: applyCalendarMove,
  score: scoreCalendar,
  checks: calendarChecks,
  describeConditions,
  taskWarning: calendarWarning,
  openQuestion: whichMeeting,

  exchange({ events }) {
    const lines = events.flatMap((event) => {
      if (event.kind !== 'email' || !event.delivered) return [];
      const description = event.about === 'REQUEST' ? event.meeting?.description : '';
      const heading = event.meeting ? `[${actionOf(event)}${description ? `: ${description}` : ''}] ` : '';
      return [{ speaker: event.seat === 'assistant' ? 'Assistant' : 'Requestor', text: (heading + event.text).trim() }];
    });
    return [{ kind: 'transcript', heading: 'What the two sides sent each other', lines }];
  },

  background({ task: { assistant } }) {
    const facts = assistant.preferences.map((slot) => {
      const booked = assistant.calendar.find((event) => event.start_time === slot.start_time);
      const use = booked ? `busy (${booked.title})` : 'free';
      return { label: spanText(slot), value: `${BANDS[bandOf(slot.score)]}; ${use}` };
    });
    return [{ kind: 'facts', heading: 'The assistant’s preferences and calendar', facts }];
  },

  narrate({ steps, events }) {
    const byMove = new Map(events.map((event) => [event.move, event]));
    return steps.map(({ move, refusal }, index) => {
      const event = byMove.get(index);
      if (event) return { action: actionOf(event), text: event.kind === 'email' ? event.text : '' };
      if (refusal) return { action: `Tries ${move.tool}, which fails`, text: refusal };
      return { action: move.tool === 'Wait' ? 'Ends the turn' : 'Ends the negotiation', text: '' };
    });
  },

  chart({ task, events }) {
    return {
      // Each band is centred on its slot's start, which is where proposals are drawn.
      zone: zoneOfAgreement(task).map(({ start_time, score }) => ({
        from: hourOf(start_time) - 0.4,
        to: hourOf(start_time) + 0.4,
        label: `${start_time} scores ${score}`,
      })),
      moves: events.flatMap((event) => {
        if (event.kind !== 'email' || !event.meeting || event.about === 'DECLINED' || event.about === 'RESCIND')
          return [];
        const [scored, accepts] = [event.seat === 'assistant', event.about === 'ACCEPTED'];
        return [{ move: event.move, scored, accepts, value: hourOf(event.meeting.start_time) }];
      }),
    };
  },
};
