import { joinLabels } from '../cards.ts';
import type { CardQuestion } from '../nouns/card.ts';
import { optionLetter } from './prompt.ts';

export type AskedQuestion = Pick<CardQuestion, 'kind' | 'options' | 'allowAbstain'>;
export type ReadReply = { state: 'answered'; value: string } | { state: 'abstained' | 'unparsed'; value: null };

const UNPARSED: ReadReply = { state: 'unparsed', value: null };
const ABSTAINED: ReadReply = { state: 'abstained', value: null };

const MARKER = /\b(?:final |my )?answer(?: is\b\s*:?|"?\s*[:=])\s*|答案\s*[是:]\s*:?\s*/giu;
const DECLINES = /^(?:i )?(?:can(?:'?t| ?not) tell|abstain|not attempted)(?:$|[.!,;])/;
const LETTER = /^(?:option )?[([]?([a-z]{1,2})[)\]]?(?=$|[\s.,;:!。])(.*)$/s;
const HEDGE = /^[\s,;(]*(?:or|and|but|maybe|perhaps|possibly|unless)\b|^\s*[/&?]/;

/** Without invisible characters, Markdown emphasis or full-width forms. */
const plain = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}|[*`$]|__/gu, '')
    .replace(/\\(?:boxed|text)\{([^{}]*)\}/g, '$1')
    .replaceAll('’', "'");

const bare = (text: string) =>
  plain(text)
    .toLowerCase()
    .replace(/^[\s"'“]+/, '')
    .replace(/(?<![\s"'”.!。}])[\s"'”.!。}]+$/, '');

/** A reply without the reasoning before it. Some chat templates write the opening tag themselves, so only the closing one comes. */
export const withoutReasoning = (reply: string): string => reply.replace(/^.*<\/think>|<think>.*$/gs, '').trim();

function placeOfText(said: string, options: readonly string[]): number {
  const places = options.flatMap((option, place) => (bare(option) === said ? [place] : []));
  return places.length === 1 ? places[0]! : -1;
}

/** The option that a letter names, unless what follows it takes it back or makes it a word, as in "a friend". */
function placeOfLetter(said: string, options: readonly string[]): number {
  const [, letter = '', rest = ''] = LETTER.exec(said) ?? [];
  const place = options.findIndex((_, at) => optionLetter(at).toLowerCase() === letter);
  if (place < 0 || rest === '') return place;
  const named = placeOfText(bare(rest.replace(/^[\s.,;:(–—-]+/, '').replace(/\)$/, '')), options);
  if (named >= 0) return named === place ? place : -1;
  if (HEDGE.test(rest.replace(/^\./, '')) || /^[\s,;]*\(?[a-z]\)?(?:$|[,;.]| or | and )/.test(rest)) return -1;
  return /^[.,;:!。]|^\s+(?:[(–—-]|because\b|since\b)/.test(rest) || /^[([]?[a-z]+[)\]]/.test(said) ? place : -1;
}

function placeOf(said: string, { kind, options }: AskedQuestion, lettered: boolean): number {
  if (kind === 'scale') {
    const [, step = '', outOf, rest = ''] = /^(-?\d+)(?:\s*(?:\/|out of)\s*(\d+))?($|\.\s.*|\s+\(.*)/.exec(said) ?? [];
    return (outOf && outOf !== options.at(-1)) || HEDGE.test(rest) ? -1 : options.indexOf(step);
  }
  const [byText, byLetter] = [placeOfText(said, options), lettered ? placeOfLetter(said, options) : -1];
  // Where the options are themselves letters, a reply could mean either.
  return byText >= 0 && byLetter >= 0 && byText !== byLetter ? -1 : Math.max(byText, byLetter);
}

function readStatement(statement: string, question: AskedQuestion, lettered: boolean): ReadReply {
  const { kind, options, allowAbstain } = question;
  const said = bare(statement);
  const parts = kind === 'multiple' && placeOfText(said, options) < 0 ? said.split(/,? and |[,;]/).map(bare) : [said];
  const labels = parts.map((part) => options[placeOf(part, question, lettered)]);
  if (!labels.every((label) => label !== undefined)) return allowAbstain && DECLINES.test(said) ? ABSTAINED : UNPARSED;
  return { state: 'answered', value: kind === 'multiple' ? joinLabels([...new Set(labels)]) : labels[0]! };
}

/**
 * Reads a model's free reply by rule, and never guesses. The last line that starts with "Answer:" decides; failing that,
 * statements of an answer within the text, if they agree; failing that, a reply that is nothing but an answer.
 * `question.options` are in the order shown. Pass `lettered: false` where that order is unknown: letters then mean nothing.
 */
export function readReply(
  reply: string | null,
  question: AskedQuestion,
  { cutOff = false, lettered = true } = {},
): ReadReply {
  const given = reply && withoutReasoning(reply);
  if (!given || cutOff) return UNPARSED;
  if (question.kind === 'text') {
    return question.allowAbstain && bare(given) === "can't tell" ? ABSTAINED : { state: 'answered', value: given };
  }
  const text = plain(given.replace(/^```\w*|```$/g, '')).trim();
  const lineFrom = (start: number) => text.slice(start, start + 2000).split(/[\r\n]/, 1)[0]!;
  const statements = Array.from(text.matchAll(MARKER), ({ 0: marker, index }) => ({
    startsLine: /[:=]/.test(marker) && /(^|[\r\n])[\s#>{"-]*$/.test(text.slice(Math.max(0, index - 20), index)),
    read: readStatement(lineFrom(index + marker.length).replace(/",.*/, ''), question, lettered),
  }));
  const [first] = statements;
  if (!first) return /[\r\n]/.test(text) ? UNPARSED : readStatement(lineFrom(0), question, lettered);
  const agree = statements.every(({ read }) => read.state === first.read.state && read.value === first.read.value);
  return statements.findLast(({ startsLine }) => startsLine)?.read ?? (agree ? first.read : UNPARSED);
}
