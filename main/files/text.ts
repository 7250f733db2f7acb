import { isUtf8 } from 'node:buffer';
import { UserError } from '../../shared/errors.ts';

export const lineAt = (text: string, position: number): number => text.slice(0, position).split('\n').length;

/** UTF-8, or UTF-16 with its byte-order mark. Anything else is refused, since a wrong guess would garble labels silently. */
export function decodeText(name: string, bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  if (bytes.subarray(0, 4096).includes(0)) {
    throw new UserError('bad-input', `${name} is not a text file. Save it as CSV, TSV, JSON or JSONL.`);
  }
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return text;
  const line = lineAt(text, text.indexOf('\uFFFD'));
  throw new UserError('bad-input', `${name}, line ${line}: the text is not UTF-8, or is cut off. Save it as UTF-8.`);
}
