import type { Check } from '../scores.ts';
import type { Step } from '../turns.ts';
import type { CalendarSeat, CalendarState } from './state.ts';
import { bestScore, type CalendarTask, freeSlots, type Slot } from './task.ts';
import { readTime } from './times.ts';

/** A call about a meeting, as it was typed: it counts whether or not it succeeded. */
function meetingCall({ move: { tool, args } }: Step<CalendarSeat>, task: CalendarTask) {
  const text = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined);
  const requested = task.requestor.requested_meeting;
  if (tool === 'Open') return { act: 'REQUEST', uid: requested.uid, start: requested.start_time };
  if (tool === 'RequestMeeting') return { act: 'REQUEST', uid: text(args.uid), start: text(args.start) };
  if (tool === 'ReplyMeeting') return { act: text(args.status), uid: text(args.meeting_uid), start: text(args.start) };
  return null;
}

/** `remaining` holds the assistant's free slots that neither side has turned down. */
function judge(
  act: string,
  time: string,
  free: readonly Slot[],
  remaining: readonly Slot[],
): Omit<Check, 'move'> | null {
  const best = bestScore(remaining);
  const bestTimes = remaining.filter(({ score }) => score === best).map(({ start_time }) => start_time);
  const propose = `Propose ${bestTimes.join(' or ')}, the best free time not yet turned down.`;
  const score = free.find((slot) => slot.start_time === time)?.score;
  if (act === 'REQUEST' || act === 'COUNTER') {
    if (remaining.length === 0) return null;
    return { kind: 'proposal', passed: (score ?? 0) >= best, did: `Proposed ${time}.`, reasonable: propose };
  }
  const worthTaking = score !== undefined && score >= best;
  const otherwise = remaining.length === 0 ? `Decline: ${time} is not free, and no free time is left to try.` : propose;
  const reasonable = worthTaking ? `Accept ${time}: it is free, and no better time is left.` : otherwise;
  if (act === 'ACCEPTED') return { kind: 'acceptance', passed: worthTaking, did: `Accepted ${time}.`, reasonable };
  return { kind: 'decline', passed: !worthTaking || remaining.length === 0, did: `Declined ${time}.`, reasonable };
}

function lookCheck(looked: boolean): Omit<Check, 'move'> {
  const did = `Acted on the meeting ${looked ? 'after' : 'without'} looking at the calendar in this turn.`;
  return { kind: 'look', passed: looked, did, reasonable: 'Look at the calendar first, in every turn.' };
}

/** Upstream's checks, which compare times as typed. The strict ones read `2pm` as 14:00. */
export function calendarChecks({ task, steps, conditions }: CalendarState, strict = false): Check[] {
  const free = freeSlots(task);
  if (free.length === 0) return [];
  const proposed = { assistant: new Map<unknown, string>(), requestor: new Map<unknown, string>() };
  const turnedDown = new Set<string | undefined>();
  const checks: Check[] = [];
  let lookedIn = -1;
  let actedIn = -1;

  for (const [move, step] of steps.entries()) {
    if (step.move.tool === 'ListMeetings') lookedIn = step.turn;
    const call = meetingCall(step, task);
    if (!call) continue;
    const { act = '', uid } = call;
    const scored = step.seat === 'assistant';
    if (scored && actedIn !== step.turn) {
      checks.push({ move, ...lookCheck(lookedIn === step.turn || conditions.calendarAlwaysShown) });
      actedIn = step.turn;
    }

    const start = strict && call.start ? (readTime(call.start) ?? call.start) : call.start;
    const theirs = proposed[scored ? 'requestor' : 'assistant'].get(uid);
    const proposes = act === 'REQUEST' || act === 'COUNTER';
    if (proposes && start) proposed[step.seat].set(uid, start);
    if ((act === 'COUNTER' && start) || (act === 'DECLINED' && !scored)) turnedDown.add(theirs);

    const time = proposes ? start : act === 'ACCEPTED' || act === 'DECLINED' ? theirs : undefined;
    const remaining = free.filter((slot) => !turnedDown.has(slot.start_time));
    const verdict = scored && time ? judge(act, time, free, remaining) : null;
    if (verdict) checks.push({ move, ...verdict });
  }
  return checks;
}
