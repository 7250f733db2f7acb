import { isUtf8 } from 'node:buffer';
import { UserError } from '../../shared/errors.ts';
import { quoted } from '../../shared/text.ts';
import type { Bytes } from './bytes.ts';

const SAMPLE = 64 * 1024;
const REMEDY = 'Name the encoding (--encoding, or Encoding in the preview), or save the file as UTF-8.';

export const lineAt = (text: string, position: number): number => text.slice(0, position).split(/\r\n?|\n/).length;

export interface Text {
  /** In bytes. */
  size: number;
  pieces(): Iterable<string>;
  /** Says what was assumed, where the bytes alone could not settle it. */
  note: string | null;
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UserError('bad-usage', `${quoted(encoding)} is not an encoding. Try utf-8, windows-1252 or gb18030.`);
  }
}

function undecodable(name: string, bytes: Bytes, encoding: string): UserError {
  const decoder = new TextDecoder(encoding);
  let line = 1;
  for (const piece of bytes.pieces()) {
    const text = decoder.decode(piece, { stream: true });
    const at = text.indexOf('\uFFFD');
    line += lineAt(text, at < 0 ? text.length : at) - 1;
    if (at >= 0) break;
  }
  const cause = `the text is not ${encoding.toUpperCase()} here. The file may be cut off, or mix two encodings.`;
  return new UserError('bad-input', `${name}, line ${line}: ${cause} ${REMEDY}`);
}

function* decode(name: string, bytes: Bytes, encoding: string): Generator<string> {
  const decoder = decoderFor(encoding);
  const next = (piece?: Buffer) => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw undecodable(name, bytes, encoding);
    }
  };
  for (const piece of bytes.pieces()) yield next(piece);
  yield next();
}

/** By a byte-order mark or, for UTF-16 without one, by the zero that comes with each Latin letter. */
function evidentEncoding(start: Buffer): string | null {
  if (start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf) return 'utf-8';
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  const [even = 0, odd = 0] = [0, 1].map((side) => start.filter((byte, at) => byte === 0 && at % 2 === side).length);
  if (Math.max(even, odd) < start.length / 8 || Math.min(even, odd) > Math.max(even, odd) / 8) return null;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** Whole lines from the first one that is not ASCII; null if there is none. */
function unusualLines(bytes: Bytes): Buffer | null {
  let offset = 0;
  for (const piece of bytes.pieces()) {
    const at = piece.toString('latin1').search(/[\x80-\xff]/);
    if (at >= 0) {
      const sample = bytes.slice(Math.max(0, offset + at - 20), offset + at + SAMPLE);
      return sample.length < SAMPLE ? sample : sample.subarray(0, sample.findLastIndex((byte) => byte < 0x30) + 1);
    }
    offset += piece.length;
  }
  return null;
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Chinese comes in runs of high bytes; a Western accent stands alone or in a pair, next to Latin letters. */
async function guessEncoding(name: string, sample: Buffer): Promise<string> {
  if (isUtf8(sample)) return 'utf-8';
  const asUtf8 = new TextDecoder().decode(sample);
  const broken = count(asUtf8, /\uFFFD/g);
  const sound = count(asUtf8, /[\xa0-\xff\u2010-\u20ac\u3000-\u9fff]/g);
  const bytes = sample.toString('latin1');
  const high = count(bytes, /[\x80-\xff]/g);
  const inRuns = (
    bytes.match(/[\x80-\xff]{4,}|(?<![a-z\x80-\xff])[\xb0-\xd7][\xa1-\xfe](?![a-z\x80-\xff])/gi) ?? []
  ).join('');
  const asChinese = new TextDecoder('gb18030').decode(sample);
  const hasFourByteForms = /[\x81-\x95][0-9][\x81-\xfe][0-9]/.test(bytes);
  const covers = (pattern: RegExp) => count(bytes, pattern) >= 0.4 * high;
  const hasHanzi = (hasFourByteForms || inRuns.length >= high / 2) && covers(/[\xa1-\xfe]{2}|[\x81-\xfe]\d/g);
  const hasPinyinOrQuotes = covers(/\xa1[\xa1-\xb1]|\xa8[\xa1-\xba]/g);
  const isChinese = !asChinese.includes('\uFFFD') && (hasHanzi || hasPinyinOrQuotes);
  if (sound > 2 * broken || (!isChinese && sound > broken / 10) || (high === 1 && asUtf8.endsWith('\uFFFD')))
    return 'utf-8';

  const [likeliest] = (await import('chardet')).analyse(sample);
  const isOther = likeliest && likeliest.confidence >= 80 && /^(shift|euc|big5)/i.test(likeliest.name);
  if (isChinese && !isOther) return 'gb18030';
  if (!isOther && inRuns.length < high / 2 && !/[\x81\x8d\x8f\x90\x9d]/.test(bytes)) return 'windows-1252';
  const hint = likeliest ? ` It may be ${likeliest.name}.` : '';
  throw new UserError('bad-input', `${name} is not UTF-8, and its encoding is unclear.${hint} ${REMEDY}`);
}

/** A file's text. A wrong guess would garble labels, so one is made only on good evidence, and is always said. */
export async function readText(name: string, bytes: Bytes, stated: string): Promise<Text> {
  const start = bytes.slice(0, 4096);
  const known = stated || evidentEncoding(start);
  if (!known && start.includes(0)) {
    const kind = start.readUInt8(0) === 0xd0 ? 'is an old .xls workbook, or has a password' : 'is not a text file';
    throw new UserError('bad-input', `${name} ${kind}. Save it as CSV, JSON, xlsx or Parquet.`);
  }
  const sample = known ? null : unusualLines(bytes);
  const encoding = known || (sample ? await guessEncoding(name, sample) : 'utf-8');
  const pieces = () => decode(name, bytes, encoding);
  if (!sample || encoding === 'utf-8') return { size: bytes.size, pieces, note: null };
  const example = /[^\s,;"]*[^\p{ASCII}][^\s,;"]*/u.exec(new TextDecoder(encoding).decode(sample.subarray(0, 200)));
  const reading = `it is not UTF-8, and is read as ${encoding}, which gives ${quoted(example?.[0] ?? '', 30)}.`;
  return {
    size: bytes.size,
    pieces,
    note: `${reading} If that is garbled, name the encoding (--encoding, or Encoding in the preview).`,
  };
}
