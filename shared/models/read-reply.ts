import { joinLabels, optionWords } from '../cards.ts';
import type { CardQuestion } from '../nouns/card.ts';
import { cellText } from '../tables/table.ts';
import {
  isYesOrNo,
  leadingOption,
  leavesStanding,
  mentionsIn,
  type Offered,
  placeOfText,
  takesBack,
} from './named-option.ts';
import { ANSWER_MARKUP, bare, closingObject, plain, withoutMarkup, withoutReasoning } from './reply-text.ts';
import * as wording from './reply-wording.ts';

export type AskedQuestion = Pick<CardQuestion, 'kind' | 'options' | 'allowAbstain' | 'pair'>;
export type ReadReply = { state: 'answered'; value: string } | { state: 'abstained' | 'unparsed'; value: null };

type Asked = AskedQuestion & Offered;

const UNPARSED: ReadReply = { state: 'unparsed', value: null };
const ABSTAINED: ReadReply = { state: 'abstained', value: null };

// With these, the work on a reply is a few passes over it, however long it is and however it repeats itself.
const LONGEST_SENTENCE = 2000;
const MOST_STATEMENTS = 40;
const MOST_LINES = 200;

const isSame = (a: ReadReply, b: ReadReply) => a.state === b.state && a.value === b.value;
/** A next line that begins with "or" belongs to it. */
const lineFrom = (text: string, start: number) =>
  text
    .slice(start, start + LONGEST_SENTENCE)
    .replace(/\nor\s/i, ' or ')
    .split('\n', 1)[0]!;

const sentenceBefore = (text: string, end: number) =>
  text
    .slice(Math.max(0, end - LONGEST_SENTENCE), end)
    .split(wording.SENTENCE_BREAK)
    .at(-1)!;

function placeOfStep(said: string, { options }: Asked): number {
  const [, step, outOf, rest = ''] = /^(-?\d+(?:\.\d+)?)(?: ?(?:\/|out of) ?(\d+))?($|\. .*| \(.*)/.exec(said) ?? [];
  return (outOf && outOf !== options.at(-1)) || takesBack(rest) ? -1 : options.indexOf(String(Number(step)));
}

/** Words that begin with the answer. */
function readValue(words: string, asked: Asked): ReadReply | null {
  const { kind, options, allowAbstain } = asked;
  const said = bare(withoutMarkup(words));
  const isList = kind === 'multiple' && placeOfText(said, options) < 0;
  const parts = isList ? said.split(/,? and |[,;、和]/) : [said];
  const labels = parts.map((part) => options[kind === 'scale' ? placeOfStep(part, asked) : leadingOption(part, asked)]);
  if (!labels.every((label) => label !== undefined))
    return allowAbstain && wording.DECLINES.test(said) ? ABSTAINED : null;
  return { state: 'answered', value: kind === 'multiple' ? joinLabels([...new Set(labels)]) : labels[0]! };
}

/** A sentence that settles on one option and names no other, such as "So she acted out of worry." */
function readSentence(words: string, asked: Asked): ReadReply | null {
  if (asked.kind !== 'single') return null;
  const sentence = withoutMarkup(words).replaceAll('\n', ' ');
  const mentions = mentionsIn(sentence, asked);
  const [first] = mentions;
  if (!first || first.place < 0 || mentions.some(({ place }) => place !== first.place)) return null;
  const [before, after] = [sentence.slice(0, first.start), sentence.slice(mentions.at(-1)!.end)];
  const around = `${before} ${after.split(/ (?:because|since) /, 1)[0]}`;
  if (wording.NEGATION.test(around) || wording.SUPPOSITION.test(around) || /\?|\bor\b|或/i.test(around)) return null;
  const isEnd = /^["'”」)]?(?:[.!。]*$|,? (?:because|since)\b)/.test(after);
  const settles = wording.ENDORSEMENT.test(after) || (isEnd && wording.LEAD_IN.test(before));
  return settles ? { state: 'answered', value: asked.options[first.place]! } : null;
}

function readObject(fields: ReadonlyMap<string, unknown>, asked: Asked): ReadReply | null {
  const textOf = (value: unknown) => plain([value].flat().map(cellText).join(', ')).slice(0, LONGEST_SENTENCE);
  const named = [...fields].filter(([name]) => wording.ANSWER_FIELD.test(name));
  const final = named.filter(([name]) => name.startsWith('final'));
  // A score beside a choice is the model's confidence.
  const given = (final.length > 0 ? final : named).filter(([name]) => asked.kind === 'scale' || name !== 'score');
  const holdingOptions = [...fields].filter(
    ([name, value]) => !wording.NEGATION.test(name) && placeOfText(bare(textOf(value)), asked.options) >= 0,
  );
  const candidates = given.length > 0 || asked.kind === 'scale' ? given : holdingOptions;
  const [first, ...others] = candidates.map(([, value]) => readValue(textOf(value), asked) ?? UNPARSED);
  if (!first) return null;
  return others.every((other) => isSame(first, other)) ? first : UNPARSED;
}

/** A place where a reply says what its answer is. */
interface Statement {
  start: number;
  read: ReadReply;
  /** It is a label or markup, and so outranks a phrase in prose. */
  isLabelled: boolean;
}

function markedStatement(text: string, { 0: marker, index: start }: RegExpExecArray, asked: Asked): Statement | null {
  const end = start + marker.length;
  const words = lineFrom(text, /[ \n]/.test(text[end] ?? '') ? end + 1 : end).replace(/(?<=["']), ?["']\w+["']:.*/, '');
  const before = sentenceBefore(text, start);
  const read = readValue(words, asked) ?? readSentence(`: ${words.split(wording.SENTENCE_BREAK, 1)[0]}`, asked);
  const isLabel = !/\b(?:is|be|I)\b|[是为选]/i.test(marker);
  if (isLabel && /^[ #>{"'-]*(?:answer: ?)?$/i.test(before.split('\n').at(-1)!))
    return { start, read: read ?? UNPARSED, isLabelled: true };

  if (wording.ALTERNATIVE.test(before)) return read && { start, read: UNPARSED, isLabelled: false };
  const clause = before.split(wording.CLAUSE_BREAK).at(-1)!;
  if (wording.SUPPOSITION.test(before) || wording.NEGATION.test(clause)) return null;
  if (read) return { start, read, isLabelled: false };
  const isUndecided = mentionsIn(words, asked).length > 1 && !wording.NEGATION.test(words);
  return isUndecided ? { start, read: UNPARSED, isLabelled: false } : null;
}

function markupStatement(text: string, { 0: markup, index: start }: RegExpExecArray, asked: Asked): Statement {
  const inner = withoutMarkup(markup);
  const read = readValue(inner, asked) ?? readSentence(`: ${inner}`, asked) ?? UNPARSED;
  const [before, rest] = [sentenceBefore(text, start), withoutMarkup(lineFrom(text, start + markup.length))];
  const isDenied =
    /(?:\bnot|n't(?: be)?|不是|不选) ?$/i.test(before) || /(?:\bor|\band|[/,或]) ?$/.test(afterMarkup(before));
  const stands = !isDenied && leavesStanding(asked.options.indexOf(read.value ?? ''), rest, asked);
  return { start, read: stands ? read : UNPARSED, isLabelled: true };
}

/** The few words since an earlier piece of markup, if that is all there is between the two. */
const afterMarkup = (before: string) => /(?:\}|\]\]|>)([^}\]>]{1,6})$/.exec(before)?.[1] ?? '';

function statementsIn(text: string, asked: Asked): Statement[] {
  const lastOf = (pattern: RegExp) => [...text.matchAll(pattern)].slice(-MOST_STATEMENTS);
  const markers = lastOf(asked.kind === 'scale' ? wording.RATING_MARKER : wording.ANSWER_MARKER);
  return [
    ...markers.flatMap((match) => markedStatement(text, match, asked) ?? []),
    ...lastOf(ANSWER_MARKUP).map((match) => markupStatement(text, match, asked)),
  ].sort((a, b) => a.start - b.start);
}

/** The answer with which a reply opens or closes, where it marks none. A list of the options is not an answer. */
function readEnds(text: string, asked: Asked): { opening: ReadReply | null; closing: ReadReply | null } {
  const lines = text.split('\n').map((line) => line.slice(0, LONGEST_SENTENCE).replace(/^[#>-]+ /, ''));
  const readLine = (line: string) => {
    const read = readValue(line, asked);
    const namesOther = (place: number) =>
      asked.options[place] !== read?.value && !isYesOrNo(asked.options[place] ?? '');
    const isChoice = asked.kind === 'single' && placeOfText(bare(line), asked.options) < 0;
    return isChoice && mentionsIn(line, asked).some(({ place }) => namesOther(place)) ? null : read;
  };
  const lastLine = bare(lines.at(-1)!);
  // A last line that goes on after its option may begin a review of them all, which was cut off.
  const endsAtOption =
    asked.kind !== 'single' ||
    lastLine.length <= 3 ||
    mentionsIn(lastLine, asked).some(({ end }) => end >= lastLine.length - 1);
  const [first, last] = [readLine(lines[0]!), endsAtOption ? readLine(lines.at(-1)!) : null];
  const heads = lines
    .slice(-MOST_LINES)
    .map((line) => readValue(/^\(?\w[.):]/.exec(line)?.[0].replace(':', ')') ?? line, asked));
  const standsAlone = (read: ReadReply) => heads.every((head) => !head || isSame(head, read));
  // After going through the options, a reply names one of them a second time.
  const isRepeated = (read: ReadReply) =>
    heads.filter((head) => head && isSame(head, read)).length > 1 && !readValue(lines.at(-2) ?? '', asked);
  const sentence = sentenceBefore(text, text.length);
  const isOwnLine = !sentence.includes('\n') || !wording.NEGATION.test(sentence);
  const closingLine = last && isOwnLine && (standsAlone(last) || isRepeated(last)) ? last : null;
  return {
    opening: first && standsAlone(first) ? first : null,
    closing: lines.length > 1 && closingLine ? closingLine : readSentence(sentence, asked),
  };
}

/** Whether the reply makes up a question of its own, as a base model does once it has answered ours. */
function runsOn(text: string, statements: readonly Statement[], asked: Asked): boolean {
  const answeredAt = readValue(lineFrom(text, 0), asked) ? 0 : statements.find(({ read }) => read.value)?.start;
  const afterAnswer = answeredAt === undefined ? '' : text.slice(answeredAt);
  if (wording.QUESTION_HEADING.test(afterAnswer) || afterAnswer.search(wording.QUESTION_ASKED) >= 0) return true;
  const isOurs = (option: string) => mentionsIn(option, { ...asked, lettered: false }).length > 0;
  const hasTexts = asked.options.some((option) => option.length > 1);
  return text
    .matchAll(wording.QUESTION_ASKED)
    .take(MOST_STATEMENTS)
    .some(([, a, b]) => hasTexts && a && b && !isOurs(a) && !isOurs(b));
}

/** The last statement counts, except that prose overturns a label only where the reply says that it has changed its mind. */
function decidingStatement(text: string, statements: readonly Statement[]): Statement | undefined {
  const label = statements.findLast(({ isLabelled }) => isLabelled);
  const last = statements.at(-1);
  if (!label || !last || label.read === UNPARSED) return last;
  return wording.REVISION.test(text.slice(label.start, last.start + 1)) ? last : label;
}

function readProse(text: string, asked: Asked): ReadReply {
  const statements = statementsIn(text, asked);
  if (runsOn(text, statements, asked)) return UNPARSED;
  const deciding = decidingStatement(text, statements);
  const since = text.slice(deciding?.start ?? 0);
  const isRevised = wording.REVISION.test(since);
  if (deciding && !isRevised) return deciding.read;

  const { opening, closing } = readEnds(text, asked);
  if (isRevised && closing) return closing;
  if (deciding) return wording.RETRACTION.test(since) ? UNPARSED : deciding.read;
  if (isRevised || (opening && closing && !isSame(opening, closing))) return UNPARSED;
  return closing ?? opening ?? UNPARSED;
}

/**
 * Reads a model's free reply by the rules in docs/reference/importing.md, and never guesses. `question.options` are in
 * the order shown. Pass `lettered: false` where that order is unknown: letters then mean nothing.
 */
export function readReply(
  reply: string | null,
  { kind, options, allowAbstain, pair }: AskedQuestion,
  { cutOff = false, lettered = true } = {},
): ReadReply {
  if (pair && lettered) {
    const words = optionWords({ options, pair });
    const read = readReply(reply, { kind, options: words, allowAbstain }, { cutOff });
    return read.state === 'answered' ? { ...read, value: options[words.indexOf(read.value)]! } : read;
  }
  const given = reply && withoutReasoning(reply);
  if (!given || cutOff) return UNPARSED;
  const text = plain(given);
  if (kind === 'text') {
    return allowAbstain && bare(text).toLowerCase() === "can't tell" ? ABSTAINED : { state: 'answered', value: given };
  }
  const asked = { kind, options, allowAbstain, lettered };
  // An option's own text may hold anything, markers and negations too.
  if (placeOfText(bare(text), options) >= 0) return readValue(text, asked) ?? UNPARSED;
  const fields = closingObject(given);
  return (fields && readObject(fields, asked)) ?? readProse(text, asked);
}
