import { Gunzip, unzipSync } from 'fflate';
import { InputError, messageOf } from '../../core/errors.js';
import type { LimitCheck } from '../limits.js';
import type { ModelFile } from '../tree/tree.js';
import { damaged } from '../wrong-content.js';

/** Deflate packs about a thousand to one at most, so a piece this small cannot run far past the limit. */
const PIECE_BYTES = 16_384;

/** The files of a ZIP archive by their paths. Their stated sizes are checked before any is unpacked. */
export function unzip(file: ModelFile, check: LimitCheck): Map<string, Uint8Array> {
  return explained(file, () => {
    let total = 0;
    unzipSync(file.bytes, {
      filter({ originalSize }) {
        total += originalSize;
        check('UNPACKED_MB', total / 1e6);
        return false;
      },
    });
    return new Map(Object.entries(unzipSync(file.bytes)).map(([name, bytes]) => [name.replaceAll('\\', '/'), bytes]));
  });
}

export function gunzip(file: ModelFile, check: LimitCheck): Uint8Array {
  return explained(file, () => {
    const pieces: Uint8Array[] = [];
    let total = 0;
    const stream = new Gunzip((piece) => {
      total += piece.length;
      check('UNPACKED_MB', total / 1e6);
      pieces.push(piece);
    });
    for (let at = 0; at < file.bytes.length; at += PIECE_BYTES) {
      stream.push(file.bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= file.bytes.length);
    }
    const whole = new Uint8Array(total);
    let filled = 0;
    for (const piece of pieces) {
      whole.set(piece, filled);
      filled += piece.length;
    }
    return whole;
  });
}

function explained<T>({ path }: ModelFile, unpack: () => T): T {
  try {
    return unpack();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw damaged(path, `the archive is cut short, damaged or encrypted (${messageOf(error)})`);
  }
}
