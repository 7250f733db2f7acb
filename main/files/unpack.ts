import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import zlib from 'node:zlib';
import { z } from 'zod';
import { type Bytes, heldBytes, piecesBetween, sequentialBytes } from './bytes.ts';
import { checkLimit, damaged, LARGEST_HELD } from './limits.ts';

/** Deflate can swell a thousandfold, so it is fed in small pieces. */
const PACKED_PIECE = 16 * 1024;

/**
 * Unpacks once to learn the true size and checksum, keeping nothing of a large result: that is unpacked again each time
 * it is read. `checkSize` throws to stop it.
 */
export async function inflate(
  packed: Bytes,
  wrapping: 'gzip' | 'raw',
  checkSize: (size: number) => void,
): Promise<{ bytes: Bytes; crc: number }> {
  let held: Buffer[] = [];
  let size = 0;
  let crc = 0;
  const options = { chunkSize: 256 * 1024 };
  const decoder = wrapping === 'gzip' ? zlib.createGunzip(options) : zlib.createInflateRaw(options);
  const feeding = pipeline(Readable.from(packed.pieces()), decoder).catch(() => {
    // The same failure reaches the loop below.
  });
  for await (const piece of decoder as AsyncIterable<Buffer>) {
    checkSize((size += piece.length));
    crc = zlib.crc32(piece, crc);
    if (size <= LARGEST_HELD) held.push(piece);
    else held = [];
  }
  await feeding;
  if (size <= LARGEST_HELD) return { bytes: heldBytes(Buffer.concat(held)), crc };

  const { Gunzip, Inflate } = await import('fflate');
  function* pieces() {
    const ready: Buffer[] = [];
    const take = (data: Uint8Array) => void ready.push(Buffer.from(data));
    const stream = wrapping === 'gzip' ? new Gunzip(take) : new Inflate(take);
    for (const piece of piecesBetween(packed, 0, packed.size, PACKED_PIECE)) {
      stream.push(piece);
      yield* ready.splice(0);
    }
    stream.push(new Uint8Array(), true);
    yield* ready;
  }
  return { bytes: sequentialBytes(size, pieces), crc };
}

export async function gunzip(name: string, packed: Bytes): Promise<Bytes> {
  try {
    return (await inflate(packed, 'gzip', (size) => checkLimit(name, size, 'unpacked'))).bytes;
  } catch (error) {
    throw damaged(name, 'gzip file', error);
  }
}

const Frame = z.object({ buffer: z.instanceof(Buffer), engine: z.object({ bytesWritten: z.number().positive() }) });

/** Node stops at the end of a Zstandard frame, and there may be several. */
export function unzstd(packed: Buffer, size: number): Buffer {
  const frames: Buffer[] = [];
  for (let [at, room] = [0, size]; at < packed.length;) {
    const options = { info: true, maxOutputLength: Math.max(1, room) };
    const { buffer, engine } = Frame.parse(zlib.zstdDecompressSync(packed.subarray(at), options));
    frames.push(buffer);
    at += engine.bytesWritten;
    room -= buffer.length;
  }
  return Buffer.concat(frames);
}
