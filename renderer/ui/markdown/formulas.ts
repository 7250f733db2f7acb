// Formulas are found before Markdown is read, which would take their backslashes, asterisks and lines for its own.

const NOT_FORMULAS = [
  /^[ \t>]*(?<fence>`{3,}|~{3,})[^`\n]*$[^]*?(?:^[ \t>]*\k<fence>|(?![^]))/,
  /(?<ticks>`{1,3})(?:[^`\n]|(?!\k<ticks>)`)+\k<ticks>/,
  /\\[\\$`]/,
];

const FORMULAS = [
  /(?<!\$)\$\$(?:[^$`]|\\\$){1,4000}\$\$(?![$\d])/,
  /\\\[(?:[^\\`]|\\[^[\]]){1,4000}\\\]/,
  /\\\((?:[^\\`]|\\[^()]){1,1000}\\\)/,
  /\\begin\{(?<environment>(?:equation|align|gather)\*?)\}[^]{1,4000}?\\end\{\k<environment>\}/,
  // A price or a shell's variable has a space, a letter or a digit on the wrong side of one of its two dollar signs.
  /(?<![\w$])\$(?![\s$])(?:[^$\\`\n]|\\.){1,500}(?<![\s(/])\$(?![A-Za-z\d${])/,
];

const anyOf = (patterns: readonly RegExp[]) => patterns.map(({ source }) => source).join('|');
const CANDIDATE = new RegExp(`(?<other>${anyOf(NOT_FORMULAS)})|${anyOf(FORMULAS)}`, 'gm');

/** Characters of the Private Use Area, which Markdown reads as letters. */
const STAND_IN = /\uE000(\d+)\uE001/g;

/** The LaTeX between a formula's delimiters, and whether it stands on a line of its own. */
export function readFormula(source: string): { latex: string; isDisplayed: boolean } {
  const [opening = ''] = /^(?:\$\$?|\\[[(])/.exec(source) ?? [];
  const inner = source.slice(opening.length, source.length - opening.length);
  // In a quotation, each further line begins with its mark.
  const isQuoted = /\n[ \t]*>[ >]*$/.test(inner);
  return { latex: isQuoted ? inner.replace(/\n[ \t>]*/g, '\n') : inner, isDisplayed: !['$', '\\('].includes(opening) };
}

/** Words with no sign of mathematics, as between two prices, or a citation in escaped brackets. */
function isProse(source: string): boolean {
  const { latex } = readFormula(source);
  if (source.startsWith('\\(') || /[\\^_={]/.test(latex)) return false;
  return /^\\\[\d+\\\]$/.test(source) || /\p{sc=Han}|\s\p{L}{2,}\s|\p{L}{3,}\s|\s\p{L}{3,}|^[\s\p{P}]*$/u.test(latex);
}

export interface Masked {
  /** With a stand-in for each formula. */
  text: string;
  /** Divides part of that text into words and formulas by turns, words first. */
  split(part: string): string[];
}

export function maskFormulas(written: string): Masked {
  if (written.includes('\uE000')) return { text: written, split: (part) => [part] };
  const formulas: string[] = [];
  const text = written.replace(CANDIDATE, (found, other: string | undefined) =>
    other !== undefined || isProse(found) ? found : `\uE000${formulas.push(found) - 1}\uE001`,
  );
  return {
    text,
    split: (part) => part.split(STAND_IN).map((piece, at) => (at % 2 ? formulas[Number(piece)]! : piece)),
  };
}
