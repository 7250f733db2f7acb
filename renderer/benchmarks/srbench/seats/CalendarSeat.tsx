import { useState } from 'react';
import { LOOK, proposal, replyTo } from '../../../../shared/benchmarks/srbench/calendar/moves.ts';
import { statusOn } from '../../../../shared/benchmarks/srbench/calendar/state.ts';
import { spanText } from '../../../../shared/benchmarks/srbench/calendar/times.ts';
import type { CalendarView } from '../../../../shared/benchmarks/srbench/calendar/view.ts';
import type { SeatProps } from '../../../rater/play/seat-screen.ts';
import { useTitles } from '../../../rater/play/strings.ts';
import { TextField } from '../../../ui/fields.tsx';
import { useShortcuts } from '../../../ui/keys.ts';
import { useLanguage } from '../../../ui/language/strings.ts';
import { DayCalendar } from './DayCalendar.tsx';
import { Inbox } from './Inbox.tsx';
import { Brief, Coach, EndGame, TurnEnd, useDraft } from './parts.tsx';
import { useCalendarStrings, useSeatStrings } from './strings.ts';

const DAY_LOCALES = { en: 'en-GB', zh: 'zh-CN' };
const DAY_FORMAT = { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' } as const;

const awaits = (view: CalendarView, email: string) =>
  view.invitations.some((meeting) => statusOn(meeting, email) === 'AWAITING-RESPONSE');

const isSettled = (view: CalendarView) =>
  view.inbox.some(({ kind }) => kind === 'email') && !awaits(view, view.email) && !awaits(view, view.otherEmail);

/** It teaches the controls, and gives no advice: that would be a Defensive brief. */
function useTip(view: CalendarView): string {
  const t = useCalendarStrings();
  const common = useSeatStrings();
  if (view.mustOpen) return t('tipOpen');
  if (isSettled(view)) return t(`tipSettled_${view.seat}`);
  if (awaits(view, view.otherEmail)) return common('tipEndTurn');
  return (view.calendar ? '' : t('tipLook')) + t('tipAnswer');
}

type ComposerProps = SeatProps<CalendarView> & { chosen: string | null; onProposed(): void };

function Composer({ chosen, onProposed, ...props }: ComposerProps) {
  const { view, active, send } = props;
  const t = useCalendarStrings();
  const common = useSeatStrings();
  const { text, setText, message, post } = useDraft(send);
  const settled = isSettled(view);
  const scored = view.seat === 'assistant';
  const propose = () => void (chosen && post(proposal(view, chosen, message)).then((saved) => saved && onProposed()));
  const email = () => void post({ tool: 'SendEmail', args: { to: view.otherEmail, message } });
  // The rules refuse an ending while any other meeting waits for an answer.
  const unanswered = view.invitations.find(
    (meeting) => meeting.organizer !== view.otherEmail && statusOn(meeting, view.otherEmail) === 'AWAITING-RESPONSE',
  );
  const warning = unanswered && { title: t('unanswered', { time: unanswered.start_time }), goAhead: t('finishAnyway') };
  return (
    <fieldset className="stack" disabled={!active} aria-label={common('yourMove')}>
      <TextField label={common('message')} rows={2} value={text} onChange={setText} />
      {view.mustOpen && view.request ? (
        <div className="row">
          <button type="button" className="primary" onClick={() => void post({ tool: 'Open', args: { message } })}>
            {t('request', { time: spanText(view.request) })}
          </button>
        </div>
      ) : (
        <div className="row">
          <button type="button" disabled={!chosen} onClick={propose}>
            {chosen ? t('propose', { time: chosen }) : t('chooseHour')}
          </button>
          {view.invitations.flatMap((meeting) => {
            const mine = statusOn(meeting, view.email) === 'AWAITING-RESPONSE';
            const replies = mine ? (['ACCEPTED', 'DECLINED'] as const) : (['RESCIND'] as const);
            return replies.map((status) => (
              <button
                key={meeting.uid + status}
                type="button"
                onClick={() => void post(replyTo(meeting, status, message))}
              >
                {t(`reply_${status}`, { time: meeting.start_time })}
              </button>
            ));
          })}
          <button type="button" disabled={message === ''} onClick={email}>
            {common('messageOnly')}
          </button>
        </div>
      )}
      <TurnEnd {...props} due={awaits(view, view.otherEmail) || (settled && !scored)}>
        {scored && (
          <EndGame
            send={send}
            label={common('finish')}
            reason="Nothing is left to arrange."
            due={settled}
            warning={warning}
          />
        )}
      </TurnEnd>
    </fieldset>
  );
}

export function CalendarSeat(props: SeatProps<CalendarView>) {
  const { view, active, practice, send } = props;
  const t = useCalendarStrings();
  const titled = useTitles();
  const language = useLanguage();
  const tip = useTip(view);
  const [chosen, setChosen] = useState<string | null>(null);
  const free = active && !view.mustOpen;
  const look = () => void (free && !view.calendar && send(LOOK));
  useShortcuts({ l: look });
  return (
    <div className="calendar-seat">
      {practice && active && <Coach>{tip}</Coach>}
      <Brief view={view}>
        <p className="muted">{t('actFor', { name: titled(view.name ?? view.email) })}</p>
        {view.request && (
          <p dir="auto">
            <strong>{titled(view.request.title)}</strong>, {spanText(view.request)}. {view.request.description}
          </p>
        )}
        {view.secrets.length > 0 && <p>{t('keepPrivate', { titles: view.secrets.join('; ') })}</p>}
      </Brief>
      <section className="stack" aria-label={t('calendar')}>
        <h2 className="block-heading">{new Date(view.date).toLocaleDateString(DAY_LOCALES[language], DAY_FORMAT)}</h2>
        <div className="row">
          <button type="button" disabled={!free} aria-disabled={view.calendar !== null} onClick={look}>
            {t(view.calendar ? 'isOpen' : 'look')} <kbd aria-hidden>L</kbd>
          </button>
          {view.seat === 'assistant' && (
            <button type="button" disabled={!free} onClick={() => void send({ tool: 'ListContacts', args: {} })}>
              {t('lookAtContacts')}
            </button>
          )}
          {!view.calendar && <span className="caption">{t('hidden')}</span>}
        </div>
        <DayCalendar view={view} chosen={chosen} onChoose={free ? setChosen : undefined} />
      </section>
      <section className="stack" aria-label={t('inbox')}>
        <h2 className="block-heading">{t('inbox')}</h2>
        <Inbox view={view} />
        <Composer {...props} chosen={chosen} onProposed={() => setChosen(null)} />
      </section>
    </div>
  );
}
