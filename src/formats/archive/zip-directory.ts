import { decodeText } from '../text.js';

export interface ZipRecord {
  readonly name: string;
  readonly isDeflated: boolean;
  readonly statedSize: number;
  /** Throws where the entry is encrypted, or packed by another method. */
  packed(): Uint8Array;
}

// Signatures and offsets are those of PKWARE's APPNOTE.TXT, section 4.3.
const [END, END_LOCATOR_64, RECORD] = [0x06054b50, 0x07064b50, 0x02014b50];
const [END_BYTES, LOCATOR_BYTES, RECORD_BYTES, LOCAL_HEADER_BYTES] = [22, 20, 46, 30];
const MAX_COMMENT_BYTES = 0xffff;
const [STORED, DEFLATED] = [0, 8];
const ZIP64_EXTRA = 1;
/** A field with this value is given in full in the ZIP64 extra field. */
const IN_ZIP64 = 0xffffffff;

/** The entries that a ZIP archive lists. fflate does not give their packed bytes, which are needed to measure them. */
export function* zipDirectory(bytes: Uint8Array): Generator<ZipRecord> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = bytes.length - END_BYTES;
  for (; end < 0 || u32(end) !== END; end--) {
    if (end < Math.max(1, bytes.length - END_BYTES - MAX_COMMENT_BYTES)) throw new Error('it has no list of files');
  }
  const end64 = end >= LOCATOR_BYTES && u32(end - LOCATOR_BYTES) === END_LOCATOR_64 ? u64(end - 12) : undefined;
  let [count, at] = end64 === undefined ? [u16(end + 10), u32(end + 16)] : [u64(end64 + 32), u64(end64 + 48)];

  for (; count > 0; count--) {
    if (u32(at) !== RECORD) throw new Error('its list of files is broken');
    const extraStart = at + RECORD_BYTES + u16(at + 28);
    const extraEnd = extraStart + u16(at + 30);
    let extra = extraStart;
    while (extra + 4 <= extraEnd && u16(extra) !== ZIP64_EXTRA) extra += 4 + u16(extra + 2);
    let wideFields = 0;
    const [statedSize, packedSize, header] = [24, 20, 42].map((field) =>
      u32(at + field) === IN_ZIP64 && extra < extraEnd ? u64(extra + 4 + 8 * wideFields++) : u32(at + field),
    );
    const name = decodeText(bytes.subarray(at + RECORD_BYTES, extraStart));
    const [isEncrypted, method] = [(u16(at + 8) & 1) === 1, u16(at + 10)];
    yield {
      name,
      isDeflated: method === DEFLATED,
      statedSize,
      packed() {
        if (isEncrypted) throw new Error(`${name} needs a password`);
        if (method !== STORED && method !== DEFLATED)
          throw new Error(`${name} is packed by a method other than Deflate`);
        const start = header + LOCAL_HEADER_BYTES + u16(header + 26) + u16(header + 28);
        return bytes.subarray(start, start + packedSize);
      },
    };
    at = extraEnd + u16(at + 32);
  }
}
