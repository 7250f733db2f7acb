import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { UserError } from '../../shared/errors.ts';
import { type Bytes, heldBytes, partOf, wholeOf } from './bytes.ts';
import { checkLimit, damaged } from './limits.ts';
import { inflate, unzstd } from './unpack.ts';

const METHODS = { stored: 0, deflate: 8, zstandard: 93 };
const UTF8_FLAG = 0x800;

export interface ZipMember {
  name: string;
  size: number;
  read(): Promise<Bytes>;
}

function openZip(bytes: Bytes): Promise<ZipFile> {
  class Reader extends yauzl.RandomAccessReader {
    override read(buffer: Buffer, offset: number, length: number, position: number, done: (error: null) => void) {
      process.nextTick(done, null, bytes.slice(position, position + length).copy(buffer, offset));
    }
  }
  return yauzl.fromRandomAccessReaderPromise(new Reader(), bytes.size, { autoClose: false, decodeStrings: false });
}

/** macOS writes names in UTF-8 without the flag that says so. Any other name is in code page 437, as zip prescribes. */
const nameOf = ({ fileNameRaw, extraFields }: Entry) =>
  yauzl.getFileNameLowLevel(isUtf8(fileNameRaw) ? UTF8_FLAG : 0, fileNameRaw, extraFields, false);

/** Not by yauzl's streams, which know no Zstandard, check no checksum and can be read only once. */
async function unpack(name: string, packed: Bytes, entry: Entry): Promise<{ bytes: Bytes; crc: number }> {
  const { compressionMethod: method, uncompressedSize: promised } = entry;
  if (entry.isEncrypted() || !Object.values(METHODS).includes(method)) {
    const cause = entry.isEncrypted() ? 'has a password' : 'is packed by a method that cannot be read';
    throw new UserError('bad-input', `${name} ${cause}. Unpack it, and import what it holds.`);
  }
  if (method === METHODS.deflate) {
    return inflate(packed, 'raw', (size) => {
      if (size > promised) throw damaged(name, 'zip member');
    });
  }
  if (method === METHODS.zstandard) checkLimit(name, Math.max(promised, packed.size), 'whole');
  const bytes = method === METHODS.stored ? packed : heldBytes(unzstd(wholeOf(packed), promised));
  return { bytes, crc: Iterator.from(bytes.pieces()).reduce((crc, piece) => crc32(piece, crc), 0) };
}

/**
 * A zip file's members, of which two may have one name. Nothing is unpacked until it is read, and then never beyond the
 * size that the directory promised.
 */
export async function listZip(name: string, archive: Bytes): Promise<ZipMember[]> {
  async function read(zip: ZipFile, entry: Entry): Promise<Bytes> {
    const memberName = `${name}/${nameOf(entry)}`;
    try {
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      const { bytes, crc } = await unpack(memberName, partOf(archive, fileDataStart, entry.compressedSize), entry);
      if (bytes.size === entry.uncompressedSize && crc === entry.crc32) return bytes;
    } catch (error) {
      throw damaged(memberName, 'zip member', error);
    }
    throw damaged(memberName, 'zip member');
  }

  const members: ZipMember[] = [];
  let total = 0;
  try {
    const zip = await openZip(archive);
    for await (const entry of zip.eachEntry()) {
      checkLimit(name, (total += entry.uncompressedSize), 'unpacked');
      members.push({ name: nameOf(entry), size: entry.uncompressedSize, read: () => read(zip, entry) });
    }
  } catch (error) {
    throw damaged(name, 'zip file or workbook', error);
  }
  return members;
}
