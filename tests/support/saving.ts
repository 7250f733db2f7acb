import { crc32, zstdCompressSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeWorkbook from 'write-excel-file/node';

export const zip = (files, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])), {
      level,
    }),
  );

/** A zip of one Zstandard member, in two frames, and of others that are stored. */
export function zipWithZstandard(name, text, others) {
  const content = Buffer.from(text);
  const frames = Buffer.concat([content.subarray(0, 9), content.subarray(9)].map((part) => zstdCompressSync(part)));
  const archive = zip({ [name]: frames, ...others }, 0);
  const entry = archive.indexOf('PK\x01\x02', 0, 'latin1');
  archive.writeUInt16LE(93, entry + 10);
  archive.writeUInt32LE(crc32(content), entry + 16);
  archive.writeUInt32LE(content.length, entry + 24);
  return archive;
}

export const xlsx = (sheets) =>
  writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

export const parquet = ([header, ...rows]) =>
  Buffer.from(
    parquetWriteBuffer({ columnData: header.map((name, at) => ({ name, data: rows.map((row) => row[at]) })) }),
  );
