import { InputError } from '../../../core/errors.js';
import type { Host } from '../../../core/host.js';

const BYTES_PER_READ = 1 << 21;
/** A header of a million names fits. */
const LONGEST_LINE = 1 << 27;

export interface Line {
  /** Without its ending. */
  readonly text: string;
  readonly number: number;
  /** False for a last line that has no ending, and so may be cut short. */
  readonly isEnded: boolean;
}

/** The lines of a UTF-8 file of any size, in batches. */
export async function* lineBatches(file: string, host: Host, stage: string): AsyncGenerator<Line[]> {
  const size = (await host.stat(file))?.size ?? 0;
  const decoder = new TextDecoder();
  let [rest, number] = ['', 0];
  for (let offset = 0; offset < size; offset += BYTES_PER_READ) {
    host.progress(stage, offset / size);
    const bytes = await host.read(file, { offset, length: Math.min(BYTES_PER_READ, size - offset) });
    const texts = decoder.decode(bytes, { stream: true }).split('\n');
    texts[0] = rest + texts[0];
    rest = texts.pop() ?? '';
    if (rest.length > LONGEST_LINE) {
      throw new InputError('this line is too long to be part of a result', { file, place: `line ${number + 1}` });
    }
    yield texts.map((text) => ({
      text: text.endsWith('\r') ? text.slice(0, -1) : text,
      number: ++number,
      isEnded: true,
    }));
  }
  if (rest !== '') yield [{ text: rest, number: number + 1, isEnded: false }];
}
