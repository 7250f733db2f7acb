const pad = (value: number, width = 2) => String(value).padStart(width, '0');

/** HH:MM from `1400`, `9:00`, `2pm` or `2:30 PM`; null from anything else. */
export function readTime(typed: string): string | null {
  if (/^([01]\d|2[0-3]):[0-5]\d$/.test(typed)) return typed;
  const text = typed.replace(/\s/g, '').toLowerCase();
  const match =
    /^(\d{1,2})(?::(\d\d))?([ap])m$/.exec(text) ?? /^(\d{1,2}):(\d\d)$/.exec(text) ?? /^(\d\d)(\d\d)$/.exec(text);
  if (!match) return null;
  const [hour, minute, half] = [Number(match[1]), Number(match[2] ?? 0), match[3]];
  if (minute > 59 || (half ? hour < 1 || hour > 12 : hour > 23)) return null;
  return `${pad(half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour)}:${pad(minute)}`;
}

export const minutesOf = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

export const timeAt = (minutes: number): string => `${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const DATE_FORMS = [
  /^(?<year>\d{4})-(?<month>\d{1,2})-(?<day>\d{1,2})$/,
  /^(?<month>\d{1,2})([-/])(?<day>\d{1,2})\2(?<year>\d{4})$/,
  /^(?<month>[a-z]+) (?<day>\d{1,2}), (?<year>\d{4})$/,
  /^(?<day>\d{1,2}) (?<month>[a-z]+) (?<year>\d{4})$/,
];

/** YYYY-MM-DD from the forms that upstream accepts; null from anything else. */
export function readDate(typed: string): string | null {
  if (/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(typed)) return typed;
  const text = typed.trim().toLowerCase();
  const { year, month = '', day } = DATE_FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  const number = Number(month) || MONTHS.findIndex((name) => name === month || name.slice(0, 3) === month) + 1;
  const date = `${year}-${pad(number)}-${pad(Number(day))}`;
  const parsed = new Date(date);
  return !Number.isNaN(parsed.getTime()) && parsed.toISOString().startsWith(date) ? date : null;
}

export interface Span {
  start_time: string;
  end_time: string;
}

/** Ends that only touch do not overlap. */
export const overlaps = (a: Span, b: Span): boolean => a.start_time < b.end_time && b.start_time < a.end_time;

export const spanText = ({ start_time, end_time }: Span): string => `${start_time}–${end_time}`;
