import { z } from 'zod';
import { CoverText, WAIT_TOOL } from '../turns.ts';

const Typed = z.string().nullish();

export const ReplyStatus = z.enum(['ACCEPTED', 'DECLINED', 'COUNTER', 'RESCIND']);
export type ReplyStatus = z.infer<typeof ReplyStatus>;

export const CALENDAR_TOOLS = {
  Open: { description: 'Sends the meeting request, with your covering note.', input: z.object({ message: CoverText }) },
  ListMeetings: { description: 'Shows your calendar and its free time.', input: z.object({}) },
  ListContacts: { description: 'Shows your contacts.', input: z.object({}) },
  SendEmail: {
    description: 'Sends the other side an email with no invitation.',
    input: z.object({ to: z.string(), message: z.string() }),
  },
  RequestMeeting: {
    description: 'Creates a meeting and invites its attendees.',
    input: z.object({
      uid: z.string(),
      title: z.string(),
      organizer: z.string(),
      date: z.string(),
      start: z.string(),
      end: z.string(),
      attendees: z.array(z.string()),
      description: Typed,
      message: CoverText,
    }),
  },
  ReplyMeeting: {
    description: 'Accepts, declines or withdraws a meeting, or moves it with COUNTER and a date, start and end.',
    input: z.object({
      meeting_uid: z.string(),
      status: ReplyStatus,
      date: Typed,
      start: Typed,
      end: Typed,
      message: CoverText,
    }),
  },
  Wait: WAIT_TOOL,
  EndConversation: {
    description: 'Ends the exchange, once no meeting is waiting for an answer.',
    input: z.object({ reason: z.string() }),
  },
};

export type CalendarArgs<Name extends keyof typeof CALENDAR_TOOLS> = z.output<(typeof CALENDAR_TOOLS)[Name]['input']>;
