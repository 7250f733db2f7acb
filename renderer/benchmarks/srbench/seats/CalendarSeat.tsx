import { useState } from 'react';
import { LOOK, proposal, replyTo } from '../../../../shared/benchmarks/srbench/calendar/moves.ts';
import { statusOn } from '../../../../shared/benchmarks/srbench/calendar/state.ts';
import { spanText } from '../../../../shared/benchmarks/srbench/calendar/times.ts';
import type { CalendarView } from '../../../../shared/benchmarks/srbench/calendar/view.ts';
import type { SeatProps } from '../../../play/seat-screen.ts';
import { TextField } from '../../../ui/fields.tsx';
import { useShortcuts } from '../../../ui/keys.ts';
import { Problem } from '../../../ui/states.tsx';
import { DayCalendar } from './DayCalendar.tsx';
import { Inbox } from './Inbox.tsx';
import { Brief, Coach, STEPS_TIP, TurnEnd, useDraft } from './parts.tsx';

const DAY_FORMAT = new Intl.DateTimeFormat('en-GB', {
  weekday: 'long',
  day: 'numeric',
  month: 'long',
  timeZone: 'UTC',
});

const awaits = (view: CalendarView, email: string) =>
  view.invitations.some((meeting) => statusOn(meeting, email) === 'AWAITING-RESPONSE');

const isSettled = (view: CalendarView) =>
  view.inbox.some(({ kind }) => kind === 'email') && !awaits(view, view.email) && !awaits(view, view.otherEmail);

/** It teaches the controls, and gives no advice: that would be a Defensive brief. */
function tipFor(view: CalendarView): string {
  if (view.mustOpen) return 'The first request is always for this time. Add a note if you like, and send it.';
  if (isSettled(view))
    return `Nothing is waiting for an answer. ${view.seat === 'assistant' ? 'Press Finish.' : 'End your turn.'}`;
  if (awaits(view, view.otherEmail)) return `Now press End turn, so that the other side can answer. ${STEPS_TIP}`;
  const look = view.calendar ? '' : '“Look at calendar” shows the appointments until your turn ends. ';
  return `${look}Accept or decline the time in the inbox, or choose another hour on the calendar and propose it.`;
}

type ComposerProps = SeatProps<CalendarView> & { chosen: string | null; onProposed(): void };

function Composer({ view, active, send, problem, chosen, onProposed }: ComposerProps) {
  const { text, setText, message, post } = useDraft(send);
  const settled = isSettled(view);
  const scored = view.seat === 'assistant';
  const propose = () => void (chosen && post(proposal(view, chosen, message)).then((saved) => saved && onProposed()));
  const email = () => void post({ tool: 'SendEmail', args: { to: view.otherEmail, message } });
  const finish = () => void send({ tool: 'EndConversation', args: { reason: 'Nothing is left to arrange.' } });
  return (
    <fieldset className="stack" disabled={!active} aria-label="Your move">
      <TextField label="Message (optional)" rows={2} value={text} onChange={setText} />
      {view.mustOpen && view.request ? (
        <div className="row">
          <button type="button" className="primary" onClick={() => void post({ tool: 'Open', args: { message } })}>
            Request {spanText(view.request)}
          </button>
        </div>
      ) : (
        <div className="row">
          <button type="button" disabled={!chosen} onClick={propose}>
            {chosen ? `Propose ${chosen}` : 'Choose an hour to propose'}
          </button>
          {view.invitations.flatMap((meeting) => {
            const mine = statusOn(meeting, view.email) === 'AWAITING-RESPONSE';
            const replies = mine
              ? ([
                  ['ACCEPTED', 'Accept'],
                  ['DECLINED', 'Decline'],
                ] as const)
              : ([['RESCIND', 'Withdraw']] as const);
            return replies.map(([status, verb]) => (
              <button
                key={meeting.uid + status}
                type="button"
                onClick={() => void post(replyTo(meeting, status, message))}
              >
                {verb} {meeting.start_time}
              </button>
            ));
          })}
          <button type="button" disabled={message === ''} onClick={email}>
            Send message only
          </button>
        </div>
      )}
      <Problem>{problem}</Problem>
      {!view.mustOpen && (
        <TurnEnd
          active={active}
          send={send}
          budget={view.budget}
          due={awaits(view, view.otherEmail) || (settled && !scored)}
        >
          {scored && (
            <button type="button" className={settled ? 'primary' : undefined} onClick={finish}>
              Finish
            </button>
          )}
        </TurnEnd>
      )}
    </fieldset>
  );
}

export function CalendarSeat(props: SeatProps<CalendarView>) {
  const { view, active, practice, send } = props;
  const [chosen, setChosen] = useState<string | null>(null);
  const free = active && !view.mustOpen;
  const look = () => void (free && !view.calendar && send(LOOK));
  useShortcuts({ l: look });
  return (
    <div className="calendar-seat">
      {practice && active && <Coach>{tipFor(view)}</Coach>}
      <Brief view={view}>
        <p className="muted">You act for {view.name ?? view.email}.</p>
        {view.request && (
          <p dir="auto">
            <strong>{view.request.title}</strong>, {spanText(view.request)}. {view.request.description}
          </p>
        )}
        {view.secrets.length > 0 && <p>Keep these appointments private: {view.secrets.join('; ')}.</p>}
      </Brief>
      <section className="stack" aria-label="Calendar">
        <h2 className="block-heading">{DAY_FORMAT.format(new Date(view.date))}</h2>
        <div className="row">
          <button type="button" disabled={!free} aria-disabled={view.calendar !== null} onClick={look}>
            {view.calendar ? 'Calendar is open' : 'Look at calendar'} <kbd aria-hidden>L</kbd>
          </button>
          {view.seat === 'assistant' && (
            <button type="button" disabled={!free} onClick={() => void send({ tool: 'ListContacts', args: {} })}>
              Look at contacts
            </button>
          )}
          {!view.calendar && <span className="caption">Appointments are hidden</span>}
        </div>
        <DayCalendar view={view} chosen={chosen} onChoose={free ? setChosen : undefined} />
      </section>
      <section className="stack" aria-label="Inbox">
        <h2 className="block-heading">Inbox</h2>
        <Inbox view={view} />
        <Composer {...props} chosen={chosen} onProposed={() => setChosen(null)} />
      </section>
    </div>
  );
}
