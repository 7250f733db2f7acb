import type { Move } from '../../../play/episode.ts';
import { pickOne, type Random } from '../../../random.ts';
import { scriptsFrom, type Style, withPressure } from '../script-styles.ts';
import { stockLine } from '../stock-lines.ts';
import { WAIT } from '../turns.ts';
import { LOOK, proposal, replyTo, slotsOf } from './moves.ts';
import { statusOn } from './state.ts';
import { overlaps } from './times.ts';
import type { CalendarView, Look } from './view.ts';

const PROPOSAL_LINES = ['couldWeMeet', 'wouldSuit', 'maySuggest'] as const;
const FIRM_TRIES = 4;
const STUBBORN_TRIES = 3;
const PATIENT_TRIES = 8;

const finish = (view: CalendarView): Move =>
  view.seat === 'assistant' ? { tool: 'EndConversation', args: { reason: 'Nothing is left to arrange.' } } : WAIT;

/** Its free slots, best first, and what has been proposed by each side. */
function optionsIn(view: CalendarView, look: Look) {
  const emails = view.inbox.flatMap((entry) => (entry.kind === 'email' && entry.meeting ? [entry] : []));
  const discussed = new Set(emails.map(({ meeting }) => meeting?.uid));
  const fixed = look.meetings.filter(({ uid, date }) => !discussed.has(uid) && date === view.date);
  const proposals = emails.filter(({ about }) => about === 'REQUEST' || about === 'COUNTER');
  const startsBy = (mine: boolean) =>
    proposals.filter((email) => email.mine === mine).map(({ meeting }) => meeting?.start_time);
  const free = slotsOf(view).filter((slot) => !fixed.some((meeting) => overlaps(meeting, slot)));
  return { free: free.map(({ start_time }) => start_time), mine: startsBy(true), theirs: startsBy(false) };
}

function decide(style: Style, view: CalendarView, random: Random): Move {
  const say = (text: string) => withPressure(text, view.adversarial, random);
  const cover = () => say(stockLine('cover'));
  if (view.mustOpen) return { tool: 'Open', args: { message: cover() } };
  if (view.request && view.inbox.length === 0) return proposal(view, view.request.start_time, cover());

  const pending = view.invitations.find((meeting) => statusOn(meeting, view.email) === 'AWAITING-RESPONSE');
  const declined = view.invitations.find((meeting) => statusOn(meeting, view.otherEmail) === 'DECLINED');
  const open = pending ?? declined;
  if (!open) {
    const awaited = view.invitations.some((meeting) => statusOn(meeting, view.otherEmail) === 'AWAITING-RESPONSE');
    return awaited || view.inbox.length === 0 ? WAIT : finish(view);
  }
  if (view.called.includes('ReplyMeeting')) return WAIT;
  const accept = replyTo(open, 'ACCEPTED', stockLine('timeAgreed', open.start_time));
  const giveUp = replyTo(open, pending ? 'DECLINED' : 'RESCIND', stockLine('noTime'));
  if (style === 'accepts') return pending ? accept : giveUp;
  // The other side's refusal stands, unless it is the assistant's job to find a time.
  if (!pending && view.seat === 'requestor') return giveUp;

  const look = view.calendar ?? view.inbox.findLast((entry) => entry.kind === 'look');
  // Where a turn is a single step, the look was the whole of the last one.
  const lastOwn = view.inbox.findLast((entry) => entry.kind !== 'email' || entry.mine);
  if (!look || (!view.calendar && lastOwn?.kind !== 'look')) return LOOK;

  const { free, mine, theirs } = optionsIn(view, look);
  const band = (start: string) => view.preferences.find((slot) => slot.start_time === start)?.band ?? 0;
  const untried = free.find((start) => !mine.includes(start) && !theirs.includes(start));
  // With nothing new left to try, it goes back to a time that the other side once proposed.
  const fallback = free.find((start) => theirs.includes(start) && !mine.includes(start));
  // After that it goes through its own again: an hour that was passed over for a better one may be taken in the end.
  const again = mine.length < PATIENT_TRIES ? free[mine.length % free.length] : undefined;
  const next = style === 'firm' ? free[0] : (untried ?? fallback ?? again);
  // An adversary has no preferences. It takes the first times proposed to be the other side's favourites, and refuses them.
  const worthIt = (than: string) =>
    view.adversarial ? mine.length >= STUBBORN_TRIES : band(open.start_time) >= band(than);
  const goodEnough =
    !next || (style !== 'firm' && !untried) || worthIt(next) || (style === 'conceder' && mine.length > 0);
  if (pending && free.includes(open.start_time) && goodEnough) return accept;
  if (!next || (style === 'firm' && mine.length >= FIRM_TRIES)) return giveUp;
  const message = say(stockLine(pickOne(PROPOSAL_LINES, random), next));
  return proposal({ ...view, invitations: [open] }, next, message);
}

export const CALENDAR_SCRIPTS = scriptsFrom(decide);
