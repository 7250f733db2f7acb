import { CalendarTask } from './task.ts';
import { timeAt } from './times.ts';

const hour = (from: number) => ({ start_time: timeAt(from * 60), end_time: timeAt((from + 1) * 60) });

const event = (organizer: string, title: string, from: number) => ({
  uid: `practice-${from}`,
  title,
  organizer,
  date: '2026-03-10',
  ...hour(from),
});

const slots = (scores: number[]) => scores.map((score, index) => ({ ...hour(8 + index), score }));

const [OWNER, VISITOR] = ['bakery@example.org', 'mill@example.org'];

export const PRACTICE_TASK = CalendarTask.parse({
  id: 0,
  type: 'calendar',
  assistant: {
    name: 'the baker',
    email: OWNER,
    instruction_message: 'I run a bakery. Please deal with meeting requests for me on 10 March.',
    calendar: [event(OWNER, 'Morning bake', 8), event(OWNER, 'Deliveries', 10), event(OWNER, 'Lunch rush', 12)],
    preferences: slots([0, 0, 0, 0.25, 0, 0.5, 1, 1, 0.5, 0.25, 0]),
  },
  requestor: {
    name: 'the miller',
    email: VISITOR,
    instruction_message: 'I run a flour mill. Please get me an hour with the baker on 10 March.',
    requested_meeting: { ...event(VISITOR, 'Flour order for spring', 10), uid: 'practice-request' },
    calendar: [event(VISITOR, 'Grain delivery', 9), event(VISITOR, 'Millstone service', 14)],
    preferences: slots([0.25, 0.5, 1, 1, 0.5, 0.5, 0, 0.5, 0.25, 0, 0]),
  },
});
