import { crc32 } from 'node:zlib';
import { UserError } from '../../shared/errors.ts';
import { type Bytes, heldBytes, partOf, wholeOf } from './bytes.ts';
import { checkLimit, damaged } from './limits.ts';
import { inflate, unzstd } from './unpack.ts';

const SIGNATURES = { end: 'PK\x05\x06', end64: 'PK\x06\x06', entry: 0x02014b50, local: 0x04034b50 };
const METHODS = { stored: 0, deflate: 8, zstandard: 93 };
const IN_ZIP64 = 0xffffffff;

export interface ZipMember {
  name: string;
  size: number;
  read(): Promise<Bytes>;
}

interface Entry {
  name: string;
  encrypted: boolean;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

function directoryOf(name: string, zip: Bytes): Buffer {
  const tail = zip.slice(Math.max(0, zip.size - 66_000), zip.size);
  const end = tail.lastIndexOf(SIGNATURES.end, undefined, 'latin1');
  if (end < 0) throw damaged(name, 'zip file or workbook');
  let [size, start] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
  if (start === IN_ZIP64 || size === IN_ZIP64) {
    const end64 = tail.lastIndexOf(SIGNATURES.end64, end, 'latin1');
    [size, start] = [Number(tail.readBigUInt64LE(end64 + 40)), Number(tail.readBigUInt64LE(end64 + 48))];
  }
  if (start + size > zip.size) throw damaged(name, 'zip file or workbook');
  checkLimit(name, size, 'whole');
  return zip.slice(start, start + size);
}

/** Sizes that do not fit 32 bits stand, in order, in an extra field. */
function widened(values: readonly number[], extra: Buffer): number[] {
  if (!values.includes(IN_ZIP64)) return [...values];
  let at = 0;
  while (extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  at -= 4;
  return values.map((value) => (value === IN_ZIP64 ? Number(extra.readBigUInt64LE((at += 8))) : value));
}

function* entriesOf(directory: Buffer): Generator<Entry> {
  for (let at = 0; at < directory.length;) {
    const short = (offset: number) => directory.readUInt16LE(at + offset);
    const long = (offset: number) => directory.readUInt32LE(at + offset);
    if (long(0) !== SIGNATURES.entry) throw new RangeError('Not a directory entry');
    const nameEnd = at + 46 + short(28);
    const extra = directory.subarray(nameEnd, nameEnd + short(30));
    const [size = 0, packedSize = 0, offset = 0] = widened([long(24), long(20), long(42)], extra);
    const name = directory.toString('utf8', at + 46, nameEnd).replaceAll('\\', '/');
    yield { name, encrypted: (short(8) & 1) === 1, method: short(10), crc: long(16), size, packedSize, offset };
    at = nameEnd + short(30) + short(32);
  }
}

async function unpackEntry(name: string, zip: Bytes, entry: Entry): Promise<{ bytes: Bytes; crc: number }> {
  if (entry.encrypted || !Object.values(METHODS).includes(entry.method)) {
    const cause = entry.encrypted ? 'has a password' : 'is packed by a method that cannot be read';
    throw new UserError('bad-input', `${name} ${cause}. Unpack it, and import what it holds.`);
  }
  const local = zip.slice(entry.offset, entry.offset + 30);
  const start = entry.offset + 30 + local.readUInt16LE(26) + local.readUInt16LE(28);
  if (local.readUInt32LE(0) !== SIGNATURES.local || start + entry.packedSize > zip.size)
    throw damaged(name, 'zip member');
  const packed = partOf(zip, start, entry.packedSize);
  if (entry.method === METHODS.deflate) {
    return inflate(packed, 'raw', (size) => {
      if (size > entry.size) throw damaged(name, 'zip member');
    });
  }
  if (entry.method === METHODS.zstandard) checkLimit(name, Math.max(entry.size, packed.size), 'whole');
  const bytes = entry.method === METHODS.stored ? packed : heldBytes(unzstd(wholeOf(packed), entry.size));
  return { bytes, crc: Iterator.from(bytes.pieces()).reduce((crc, piece) => crc32(piece, crc), 0) };
}

/**
 * A zip file's members; of two with one name, the last. Nothing is unpacked until it is read, and then never beyond the
 * size that the directory promised. The libraries at hand know neither Zstandard members nor that limit.
 */
export function listZip(name: string, zip: Bytes): ZipMember[] {
  let entries: Entry[];
  try {
    entries = [...entriesOf(directoryOf(name, zip))];
  } catch (error) {
    throw damaged(name, 'zip file or workbook', error);
  }
  checkLimit(
    name,
    entries.reduce((sum, { size }) => sum + size, 0),
    'unpacked',
  );
  return Array.from(new Map(entries.map((entry) => [entry.name, entry])).values(), (entry) => ({
    name: entry.name,
    size: entry.size,
    async read() {
      const memberName = `${name}/${entry.name}`;
      const { bytes, crc } = await unpackEntry(memberName, zip, entry).catch((error: unknown) => {
        throw damaged(memberName, 'zip member', error);
      });
      if (bytes.size !== entry.size || crc !== entry.crc) throw damaged(memberName, 'zip member');
      return bytes;
    },
  }));
}
