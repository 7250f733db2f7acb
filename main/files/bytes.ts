import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';

const PIECE = 256 * 1024;

/** A file's content, wherever it lies. It can be read any number of times. */
export interface Bytes {
  size: number;
  pieces(): Iterable<Buffer>;
  /** Check `size` first. */
  slice(start: number, end: number): Buffer;
}

export function* piecesBetween(
  bytes: Pick<Bytes, 'slice'>,
  start: number,
  end: number,
  step = PIECE,
): Generator<Buffer> {
  for (let at = start; at < end; at += step) yield bytes.slice(at, Math.min(end, at + step));
}

function sliced(size: number, slice: Bytes['slice']): Bytes {
  return { size, slice, pieces: () => piecesBetween({ slice }, 0, size) };
}

export const heldBytes = (buffer: Buffer): Bytes => sliced(buffer.length, (start, end) => buffer.subarray(start, end));

export const partOf = (bytes: Bytes, from: number, size: number): Bytes =>
  sliced(size, (start, end) => bytes.slice(from + start, from + Math.min(size, end)));

export function fileBytes(path: string): Bytes {
  const { size } = statSync(path);
  return sliced(size, (start, end) => {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(size, end) - start));
    const file = openSync(path, 'r');
    try {
      return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, start));
    } finally {
      closeSync(file);
    }
  });
}

/** Content that can only be read from its start, as it is unpacked. */
export function sequentialBytes(size: number, pieces: () => Iterable<Buffer>): Bytes {
  function slice(start: number, end: number): Buffer {
    const taken: Buffer[] = [];
    let at = 0;
    for (const piece of pieces()) {
      if (at + piece.length > start) taken.push(piece.subarray(Math.max(0, start - at), end - at));
      if ((at += piece.length) >= end) break;
    }
    return Buffer.concat(taken);
  }
  return { size, pieces, slice };
}

export const wholeOf = (bytes: Bytes): Buffer => bytes.slice(0, bytes.size);

export function digestOf(bytes: Bytes): string {
  const hash = createHash('sha256');
  for (const piece of bytes.pieces()) hash.update(piece);
  return hash.digest('hex');
}
