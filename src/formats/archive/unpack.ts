import { inflateSync } from 'fflate';
import { InputError, messageOf } from '../../core/errors.js';
import type { LimitCheck } from '../limits.js';
import type { ModelFile } from '../tree/tree.js';
import { damaged } from '../wrong-content.js';
import { measureDeflate } from './measure-deflate.js';
import { zipDirectory } from './zip-directory.js';

/** A file in an archive. It is unpacked only when it is read. */
export interface Entry {
  readonly size: number;
  read(): Uint8Array;
}

/** Adds a file of this many bytes to what has been unpacked, and throws once that is too much. */
export type UnpackCounter = (bytes: number) => void;

/** The flags and the fixed sizes of RFC 1952. */
const GZIP = { hasChecksum: 2, hasExtra: 4, hasName: 8, hasComment: 16, headerBytes: 10, trailerBytes: 8 };

/** Archives within archives share one counter. */
export function unpackCounter(check: LimitCheck): UnpackCounter {
  let [files, total] = [0, 0];
  return (bytes) => {
    total += bytes;
    check('UNPACKED_MB', total / 1e6);
    check('FILES', ++files);
  };
}

/** The files of a ZIP archive by their paths. Their sizes are counted, and proved, before any is unpacked. */
export function unzip(file: ModelFile, count: UnpackCounter): Map<string, Entry> {
  return explained(file, () => {
    for (const { statedSize } of zipDirectory(file.bytes)) count(statedSize);
    const entries = new Map<string, Entry>();
    for (const { name, isDeflated, statedSize: size, packed } of zipDirectory(file.bytes)) {
      if (size === 0 && /[\\/]$/.test(name)) continue;
      const bytes = packed();
      const trueSize = isDeflated && bytes.length > 0 ? measureDeflate(bytes).unpacked : bytes.length;
      if (trueSize !== size) {
        count(trueSize - size);
        throw new Error(`${name} unpacks to ${trueSize} bytes, not the ${size} that are stated`);
      }
      const read = (): Uint8Array =>
        isDeflated ? explained(file, () => inflateSync(bytes, { out: new Uint8Array(size) })) : bytes.slice();
      entries.set(name.replaceAll('\\', '/'), { size, read });
    }
    return entries;
  });
}

/** The content of a gzip file, which may be several members in a row. */
export function gunzip(file: ModelFile, count: UnpackCounter): Entry {
  const members: { bytes: Uint8Array; start: number; size: number }[] = [];
  let size = 0;
  explained(file, () => {
    for (let rest = file.bytes; rest[0] === 0x1f && rest[1] === 0x8b; ) {
      const stream = rest.subarray(gzipHeaderBytes(rest));
      const { packed, unpacked } = measureDeflate(stream);
      count(unpacked);
      members.push({ bytes: stream.subarray(0, packed), start: size, size: unpacked });
      size += unpacked;
      rest = stream.subarray(packed + GZIP.trailerBytes);
    }
  });
  const read = (): Uint8Array => {
    const whole = new Uint8Array(size);
    for (const { bytes, start, size } of members) inflateSync(bytes, { out: whole.subarray(start, start + size) });
    return whole;
  };
  return { size, read: () => explained(file, read) };
}

function gzipHeaderBytes(bytes: Uint8Array): number {
  const flags = bytes[3];
  let at = GZIP.headerBytes;
  if (flags & GZIP.hasExtra) at += 2 + bytes[at] + 256 * bytes[at + 1];
  for (const text of [GZIP.hasName, GZIP.hasComment]) if (flags & text) at = bytes.indexOf(0, at) + 1 || bytes.length;
  return flags & GZIP.hasChecksum ? at + 2 : at;
}

function explained<T>({ path }: ModelFile, unpack: () => T): T {
  try {
    return unpack();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw damaged(path, `the archive is cut short, damaged or encrypted (${messageOf(error)})`);
  }
}
