import type { Verdict } from '../nouns/answer.ts';
import { cellText } from '../tables/table.ts';
import { takesBack } from './named-option.ts';
import { ANSWER_MARKUP, bare, closingObject, plain, withoutMarkup, withoutReasoning } from './reply-text.ts';

const WORDS = new Map<string, Verdict>([
  ['correct', 'correct'],
  ['incorrect', 'incorrect'],
  ['notcorrect', 'incorrect'],
  ['wrong', 'incorrect'],
  ['notattempted', 'not attempted'],
  ['abstain', 'not attempted'],
  ['abstained', 'not attempted'],
  ['正确', 'correct'],
  ['不正确', 'incorrect'],
  ['错误', 'incorrect'],
]);

/** Only after a label. By itself, C is "not attempted" to a judge that was given the choices A, B and C. */
const GRADES = new Map<string, Verdict>([
  ['c', 'correct'],
  ['i', 'incorrect'],
  ['n', 'not attempted'],
]);

const LABEL = /\b(grade|verdict|judge?ment)["']? ?[:=][ \n]?|(?<=^|\n)(correct) ?: ?(?=yes|no)/gi;
const FIELD = /^(?:final )?(grade|verdict|judge?ment|correct|is correct)$/;
const FINDING =
  /(?<=^|[.!\n] ?)(?:(yes|no|so|therefore|thus|overall), )?the (?:candidate(?:'s answer)?|answer|response|reply|submission|prediction) is ([a-z ]{1,20})(?=$|[.!\n])/gi;
const LONGEST_VALUE = 200;

/** The verdict that a text is, with nothing else in it. */
export const verdictWord = (text: string): Verdict | null =>
  WORDS.get(text.toLowerCase().replace(/[\s_.-]/g, '')) ?? null;

/** The words after a label such as "GRADE:". */
function readValue(label: string, words: string): Verdict | null {
  const said = bare(withoutMarkup(words)).replace(/^[([]/, '').toLowerCase();
  const [, value = '', rest = ''] = /^(.*?)[)\]"']?($|[.,;!。].*| [(–—-].*| because\b.*)/.exec(said) ?? [];
  if (/^[ ,;]*[cipn](?:$|[,.])/.test(rest) || takesBack(rest.replace(/(?<=[ (])(?:wrong|incorrect)\)?$/, '')))
    return null;
  if (/correct$/i.test(label))
    return /^(?:yes|true)$/.test(value) ? 'correct' : /^(?:no|false)$/.test(value) ? 'incorrect' : null;
  const verdict = verdictWord(value) ?? (/grade/i.test(label) ? GRADES.get(value) : null) ?? null;
  const gloss = verdictWord(rest.replace(/[(),;–—]/g, ''));
  return gloss && gloss !== verdict ? null : verdict;
}

/** "The answer is Paris" is no finding. "It is partially correct" and "No, it is correct" are ones that cannot be read. */
function readFinding(opener: string, finding: string): (Verdict | null)[] {
  if (!/correct|wrong/i.test(finding)) return [];
  const verdict = verdictWord(finding);
  return [opener.toLowerCase() === (verdict === 'correct' ? 'no' : 'yes') ? null : verdict];
}

/**
 * Reads a judge's verdict on a reply by the rules in docs/reference/importing.md. Null where it gives none, or more
 * than one.
 */
export function readVerdict(written: string): Verdict | null {
  const word = verdictWord(written);
  if (word) return word;
  const given = withoutReasoning(written);
  const field = [...(closingObject(given) ?? [])].findLast(([name]) => FIELD.test(name));
  if (field) return readValue(field[0], plain(cellText(field[1])).slice(0, LONGEST_VALUE));

  const text = plain(given);
  const label = [...text.matchAll(LABEL)].at(-1);
  if (label) {
    const start = label.index + label[0].length;
    if (/\b(?:not|or) ["']?$/i.test(text.slice(Math.max(0, label.index - 6), label.index))) return null;
    return readValue(label[1] ?? label[2]!, text.slice(start, start + LONGEST_VALUE).split('\n', 1)[0]!);
  }
  const lines = text.split('\n');
  const found = [
    ...[lines[0]!, lines.at(-1)!].flatMap((line) => verdictWord(bare(line)) ?? []),
    ...text.matchAll(ANSWER_MARKUP).flatMap(([markup]) => [verdictWord(withoutMarkup(markup))]),
    ...text.matchAll(FINDING).flatMap(([, opener = '', finding = '']) => readFinding(opener, finding)),
  ];
  return new Set(found).size === 1 ? found[0]! : null;
}
