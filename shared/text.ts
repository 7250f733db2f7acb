/** The form in which labels are compared: case and outer spaces do not count. */
export const foldLabel = (text: string): string => text.trim().normalize('NFC').toLowerCase();

/** The name as written or, failing that, whatever its case. */
export const findName = (wanted: string, known: readonly string[]): string | undefined =>
  known.find((each) => each === wanted) ?? known.find((each) => foldLabel(each) === foldLabel(wanted));

const countFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });

export const formatCount = (count: number): string => countFormat.format(count);

export const formatCountRange = ({ least, most }: { least: number; most: number }): string =>
  least === most ? formatCount(least) : `${formatCount(least)} to ${formatCount(most)}`;

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : many}`;

export const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

export const shorten = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest - 1)}…` : text;

/** Users' text inside a message: quoted, on one line, and short. */
export const quoted = (text: string, longest = 60): string =>
  `"${shorten(text.replace(/[\s\p{Cc}]+/gu, ' '), longest)}"`;

const conjunction = new Intl.ListFormat('en-GB');

export const andList = (parts: Iterable<string>): string => conjunction.format(parts);

/** "Ann, Bo and 2 more". */
export const shortList = (names: readonly string[], most: number): string =>
  andList(names.length > most ? [...names.slice(0, most), `${formatCount(names.length - most)} more`] : names);

export function quotedList(texts: readonly string[], most = 6): string {
  const shown = texts.slice(0, most).map((text) => quoted(text));
  return shown.join(', ') + (texts.length > most ? ` and ${texts.length - most} more` : '');
}

/** By code unit, so that the order is the same on every machine. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

const naturalCollator = new Intl.Collator('en', { numeric: true });

/** For showing: "rater 2" before "rater 10". */
export const compareNaturally = (a: string, b: string): number => naturalCollator.compare(a, b) || compareText(a, b);

let segmenter: Intl.Segmenter | undefined;

/** A text's words, found by dictionary in Chinese. Pages load this file, and Firefox has no Segmenter before version 125. */
export function wordsIn(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${formatCount(seconds < 10 ? seconds : Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${formatCount(seconds / 3600)} h`;
}
