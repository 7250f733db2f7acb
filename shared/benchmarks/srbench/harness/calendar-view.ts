import { z } from 'zod';
import { readJson } from '../../../json.ts';
import type { CalendarSeat, EmailKind } from '../calendar/state.ts';
import { Meeting } from '../calendar/task.ts';
import { CALENDAR_TOOLS, ReplyStatus } from '../calendar/tools.ts';
import type { CalendarView, InboxEntry } from '../calendar/view.ts';
import { readContacts, readEvent, readLook, splitBriefing } from './calendar-text.ts';
import type { Context, MadeCall } from './context.ts';

const Emails = z.array(
  z.object({
    from_: z.string(),
    to: z.string(),
    subject: z.string(),
    body: z.string().nullish(),
    event: z.string().nullish(),
  }),
);

const EventKind = z.union([z.literal('REQUEST'), ReplyStatus]);

/** Every conversation begins with the request, which names both sides. */
function addressesIn(calls: readonly MadeCall[]): { email: string; otherEmail: string } {
  const [first] = calls;
  if (first?.tool === 'RequestMeeting') {
    const { organizer, attendees } = CALENDAR_TOOLS.RequestMeeting.input.parse(first.args);
    return { email: organizer, otherEmail: z.string().parse(attendees.find((email) => email !== organizer)) };
  }
  const { to, from_ } = Emails.element.parse(Emails.parse(readJson(first?.result ?? ''))[0]);
  return { email: to, otherEmail: from_ };
}

const statusAfterProposal = (email: string, proposer: string) =>
  email === proposer ? 'ACCEPTED' : 'AWAITING-RESPONSE';

function answered(meeting: Meeting, email: string, status: EmailKind): Meeting {
  if (status !== 'ACCEPTED' && status !== 'DECLINED') return meeting;
  return { ...meeting, attendees: meeting.attendees.map((each) => (each.email === email ? { email, status } : each)) };
}

/** One side's emails and look-ups, and the invitations that they leave on its calendar. */
class Mailbox {
  readonly inbox: InboxEntry[] = [];
  readonly held = new Map<string, Meeting>();
  readonly #me: string;

  constructor(me: string) {
    this.#me = me;
  }

  take({ tool, args, result }: MadeCall): void {
    if (tool === 'GetEmails') for (const email of Emails.parse(readJson(result))) this.#receive(email);
    if (tool === 'ListMeetings') this.inbox.push({ kind: 'look', ...readLook(result) });
    if (tool === 'ListContacts') this.inbox.push({ kind: 'contacts', contacts: readContacts(result) });
    if (tool === 'SendEmail') this.#file(true, 'MESSAGE', CALENDAR_TOOLS.SendEmail.input.parse(args).message, null);
    if (tool === 'RequestMeeting') this.#request(args);
    if (tool === 'ReplyMeeting') this.#reply(args);
  }

  #file(mine: boolean, about: EmailKind, text: string | null | undefined, meeting: Meeting | null): void {
    this.inbox.push({ kind: 'email', mine, about, text: text ?? '', meeting });
    if (!meeting) return;
    const stays = this.held.delete(meeting.uid) && about !== 'RESCIND' && !(about === 'DECLINED' && mine);
    if (stays || about === 'REQUEST' || about === 'COUNTER') this.held.set(meeting.uid, meeting);
  }

  #receive({ from_: sender, subject, body, event }: z.infer<typeof Emails>[number]): void {
    if (event) {
      const about = EventKind.parse(event.split(':', 1)[0]);
      // The event in a reply can still list its sender as awaiting.
      return this.#file(false, about, body, answered(readEvent(event), sender, about));
    }
    // A withdrawal has no event, and names its meeting only by title.
    const title = /^Meeting Withdrawn: (.*)/s.exec(subject)?.[1];
    if (title === undefined) return this.#file(false, 'MESSAGE', body, null);
    const meeting = [...this.held.values()].findLast((each) => each.title === title);
    this.#file(false, 'RESCIND', body, meeting ?? null);
  }

  #request(args: MadeCall['args']): void {
    const { start, end, attendees: invited, message, ...about } = CALENDAR_TOOLS.RequestMeeting.input.parse(args);
    const emails = invited.includes(about.organizer) ? invited : [about.organizer, ...invited];
    const attendees = emails.map((email) => ({ email, status: statusAfterProposal(email, about.organizer) }));
    this.#file(true, 'REQUEST', message, Meeting.parse({ ...about, start_time: start, end_time: end, attendees }));
  }

  #reply(args: MadeCall['args']): void {
    const { meeting_uid, status, date, start, end, message } = CALENDAR_TOOLS.ReplyMeeting.input.parse(args);
    const before = Meeting.parse(this.held.get(meeting_uid));
    if (status !== 'COUNTER') return this.#file(true, status, message, answered(before, this.#me, status));
    const attendees = before.attendees.map(({ email }) => ({ email, status: statusAfterProposal(email, this.#me) }));
    this.#file(true, status, message, Meeting.parse({ ...before, date, start_time: start, end_time: end, attendees }));
  }
}

/** The calendar screen's view, from the messages alone. Throws a ZodError where they are not as the harness writes them. */
export function rebuildCalendarView(
  { briefing, instructed, calls, called }: Context,
  seat: CalendarSeat,
): CalendarView {
  const addresses = addressesIn(calls);
  const mailbox = new Mailbox(addresses.email);
  for (const call of calls) mailbox.take(call);
  const { inbox, held } = mailbox;
  const request = Meeting.parse(inbox.flatMap((entry) => (entry.kind === 'email' && entry.meeting) || [])[0]);
  const look = called.includes('ListMeetings') ? inbox.findLast((entry) => entry.kind === 'look') : undefined;
  return {
    seat,
    name: /^You are (.+)'s calendar/m.exec(briefing[0] ?? '')?.[1] ?? null,
    ...addresses,
    date: request.date,
    ...splitBriefing(briefing.join('\n\n')),
    adversarial: seat === 'requestor' && !instructed,
    // The briefing holds these, in the harness's own words.
    hints: [],
    secrets: [],
    request: seat === 'requestor' ? request : null,
    mustOpen: false,
    called,
    inbox,
    invitations: [...held.values()],
    calendar: look ? { meetings: look.meetings, free: look.free } : null,
    budget: null,
  };
}
