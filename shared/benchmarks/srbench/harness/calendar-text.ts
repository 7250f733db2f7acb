import { z } from 'zod';
import { Meeting } from '../calendar/task.ts';
import type { Contact } from '../calendar/task.ts';
import { BANDS, type CalendarView, type Look } from '../calendar/view.ts';

const EVENT =
  /^UID: (?<uid>.*)\nTitle: (?<title>.*)\n(?:Description: ?(?<description>[^]*)\n)?Date: (?<date>.*)\nTime: (?<start_time>\S+) - (?<end_time>\S+)\nOrganizer: (?<organizer>.*)(?<people>[^]*)/m;

/** One event, as emails and the calendar print it. */
export function readEvent(block: string): Meeting {
  const { people = '', ...fields } = EVENT.exec(block)?.groups ?? {};
  const attendees = Array.from(people.matchAll(/^ +- (?<email>.+) \((?<status>[A-Z-]+)\)$/gm), ({ groups }) => groups);
  return Meeting.parse({ ...fields, attendees });
}

export function readLook(result: string): Look {
  const gaps = result.matchAll(/^=== FREE ===\nTime: (\S+) - (\S+)$/gm);
  return {
    meetings: result.split('=== CALENDAR EVENT ===\n').slice(1).map(readEvent),
    free: Array.from(gaps, ([, start_time = '', end_time = '']) => ({ start_time, end_time })),
  };
}

const ContactLine = z.object({ name: z.string(), email: z.string(), note: z.string().nullable().default(null) });

export function readContacts(result: string): Contact[] {
  const lines = result.split('\n').filter((line) => /^ *- /.test(line));
  return lines.map((line) =>
    ContactLine.parse(/- (?<name>.+?) <(?<email>.+?)>(?: \((?<note>.*)\))?/.exec(line)?.groups),
  );
}

const PREFERENCE = `- (\\d\\d:\\d\\d)-(\\d\\d:\\d\\d): (${BANDS.join('|')})`;

/** Takes the list of preferences out of a briefing, since the calendar shows them hour by hour. */
export function splitBriefing(briefing: string): Pick<CalendarView, 'instruction' | 'preferences'> {
  const list = new RegExp(`^.*:(?:\\n${PREFERENCE}$)+`, 'm').exec(briefing)?.[0] ?? '';
  const preferences = Array.from(
    list.matchAll(new RegExp(PREFERENCE, 'g')),
    ([, start_time = '', end_time = '', band]) => ({
      start_time,
      end_time,
      band: BANDS.findIndex((each) => each === band),
      score: null,
    }),
  );
  return { instruction: briefing.replace(list, '').replace(/\n{3,}/g, '\n\n'), preferences };
}
