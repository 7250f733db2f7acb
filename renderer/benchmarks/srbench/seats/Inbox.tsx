import type { EmailKind } from '../../../../shared/benchmarks/srbench/calendar/state.ts';
import { spanText } from '../../../../shared/benchmarks/srbench/calendar/times.ts';
import type { CalendarView, InboxEntry } from '../../../../shared/benchmarks/srbench/calendar/view.ts';
import { Thread } from './parts.tsx';

const SUBJECTS: Record<EmailKind, string> = {
  MESSAGE: 'Message',
  REQUEST: 'Meeting request',
  COUNTER: 'New time proposed',
  ACCEPTED: 'Accepted',
  DECLINED: 'Declined',
  RESCIND: 'Withdrawn',
};

function Lookup({ title, lines, open }: { title: string; lines: string[]; open?: boolean }) {
  return (
    <details className="aside" open={open}>
      <summary>{title}</summary>
      <ul>
        {lines.map((line, index) => (
          <li key={index} dir="auto">
            {line}
          </li>
        ))}
      </ul>
    </details>
  );
}

function Entry({ entry, otherEmail }: { entry: InboxEntry; otherEmail: string }) {
  if (entry.kind === 'contacts') {
    const lines = entry.contacts.map(({ name, email, note }) => `${name}, ${email}${note ? `: ${note}` : ''}`);
    return <Lookup title="You looked at your contacts" lines={lines.length > 0 ? lines : ['There are none.']} open />;
  }
  if (entry.kind === 'look') {
    const meetings = entry.meetings.map((meeting) => {
      const people = meeting.attendees.map(({ email }) => email).join(', ');
      return [`${spanText(meeting)} ${meeting.title}`, meeting.description, people].filter(Boolean).join(' · ');
    });
    const free = `Free: ${entry.free.map(spanText).join(', ') || 'none listed'}`;
    return <Lookup title="You looked at your calendar" lines={[...meetings, free]} />;
  }
  const { mine, about, meeting, text } = entry;
  return (
    <article className={mine ? 'bubble email mine' : 'bubble email'}>
      <span className="caption">
        {mine ? 'To' : 'From'} {otherEmail}
      </span>
      <strong>
        {SUBJECTS[about]}
        {meeting && `: ${spanText(meeting)}`}
      </strong>
      {meeting && about === 'REQUEST' && (
        <p className="muted" dir="auto">
          {[meeting.title, meeting.description].filter(Boolean).join('. ')}
        </p>
      )}
      {text && (
        <p className="letter" dir="auto">
          {text}
        </p>
      )}
    </article>
  );
}

export function Inbox({ view }: { view: CalendarView }) {
  return (
    <Thread label="Emails" length={view.inbox.length}>
      {view.inbox.map((entry, index) => (
        <Entry key={index} entry={entry} otherEmail={view.otherEmail} />
      ))}
    </Thread>
  );
}
