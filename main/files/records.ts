import { UserError } from '../../shared/errors.ts';
import { checkLimit } from './limits.ts';

const [QUOTE, SPACE, LF, CR] = [34, 32, 10, 13];

/**
 * Splits delimited text into records, as it arrives. Any line end closes a record, since files that were joined or
 * edited mix them; the common parsers take one kind a file.
 */
export function* recordsOf(name: string, pieces: Iterable<string>, delimiter: string): Generator<string[]> {
  const divider = delimiter.charCodeAt(0);
  let text = '';
  let at = 0;
  let row = 1;
  const refuse = (cause: string) => new UserError('bad-input', `${name}, row ${row}: ${cause}`);

  /** The record that starts at `at`, which moves past it; null if more text is needed. */
  function next(isLast: boolean): string[] | null {
    const cells: string[] = [];
    const { length } = text;
    for (let start = at; ;) {
      let end = start;
      let code = text.charCodeAt(end);
      while (code === SPACE) code = text.charCodeAt(++end);
      if (code === QUOTE) {
        const open = end;
        do end = text.indexOf('"', end + 1) + 1;
        while (end > 0 && text.charCodeAt(end) === QUOTE);
        if (end === 0 && !isLast) return null;
        if (end === 0)
          throw refuse('a quote is opened and never closed. The file may be cut off; save or copy it again.');
        cells.push(text.slice(open + 1, end - 1).replaceAll('""', '"'));
        for (code = text.charCodeAt(end); code === SPACE;) code = text.charCodeAt(++end);
        if (end < length && code !== divider && code !== LF && code !== CR) {
          // Tab-separated files are often written with no quoting at all.
          if (delimiter !== '\t' || /[\t\r\n]/.test(cells.pop() ?? '')) {
            throw refuse('a quoted cell has text after its closing quote. Double any quote inside a cell.');
          }
          while (end < length && code !== divider && code !== LF && code !== CR) code = text.charCodeAt(++end);
          cells.push(text.slice(start, end));
        }
      } else {
        while (end < length && code !== divider && code !== LF && code !== CR) code = text.charCodeAt(++end);
        cells.push(text.slice(start, end));
      }
      if (end + 2 >= length && !isLast) return null;
      start = end + 1;
      if (code === divider) continue;
      // Python on Windows doubles the return, unless told not to.
      if (code === CR && text.charCodeAt(start) === CR && text.charCodeAt(start + 1) === LF) start++;
      at = code === CR && text.charCodeAt(start) === LF ? start + 1 : start;
      return cells;
    }
  }

  for (const piece of pieces) {
    checkLimit(`${name}, row ${row}`, text.length - at, 'row');
    text = text.slice(at) + piece;
    at = 0;
    for (let record = next(false); record; record = next(false), row++) yield record;
  }
  for (; at < text.length; row++) yield next(true)!;
}
