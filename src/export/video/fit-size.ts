import { InputError } from '../../core/errors.js';
import type { Sink } from '../../core/host.js';
import type { Job } from '../output.js';
import { describeBytes, shrunk } from './adapt-job.js';

/** One way to write a file. */
export interface Attempt {
  readonly job: Job;
  /** What it gives up, to complete "… was written": "at 1280×720". */
  readonly sacrifice?: string;
  write(sink: Sink): Promise<void>;
  /** A way to make the file `share` times as large as the `bytes` it came to; undefined if there is none. */
  smaller(share: number, bytes: number): Attempt | undefined;
}

/** Aims below the limit, since sizes can only be estimated, and further below after each miss. */
const AIM = 0.93;
const MAX_ATTEMPTS = 6;
/** A picture with a longer side than this is still of some use. */
const SMALLEST_PICTURE = 160;
/** Files grow with this power of the picture's width, as their bytes go to lines more than to areas. */
const GROWTH_WITH_WIDTH = 1.3;

class TooLarge extends Error {}

/** Writes the file, lowering its quality until it meets `--max-size`. Gives the job that did, and the file's size. */
export async function writeWithinSize(first: Attempt): Promise<{ job: Job; bytes: number }> {
  const { path, options, context } = first.job;
  const limit = options.maxSize ?? Infinity;
  const sizes: number[] = [];
  for (let attempt: Attempt | undefined = first; attempt && sizes.length < MAX_ATTEMPTS; ) {
    const bytes = await writeUnlessLarger(attempt, limit);
    sizes.push(bytes);
    if (bytes <= limit) {
      const instead = `${path} would have taken ${describeBytes(sizes[0])}; to fit in ${describeBytes(limit)}`;
      if (attempt.sacrifice) context.warn(`${instead} it was written at lower quality: ${attempt.sacrifice}.`);
      return { job: attempt.job, bytes };
    }
    attempt = attempt.smaller((AIM ** (sizes.length ** 2) * limit) / bytes, bytes);
  }
  const least = describeBytes(Math.min(...sizes));
  throw new InputError(`it cannot be made to fit in ${describeBytes(limit)}, from ${least}, and still be seen`, {
    file: path,
    advice: 'Allow more with --max-size, or shorten a video with --duration, --from or --to.',
  });
}

async function writeUnlessLarger({ job, write }: Attempt, limit: number): Promise<number> {
  const { host } = job.context;
  let bytes = 0;
  try {
    await host.write(job.path, async (sink) => {
      await write(sink);
      bytes = (await host.stat(sink.path))?.size ?? 0;
      if (bytes > limit) throw new TooLarge();
    });
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
  }
  return bytes;
}

/** The job at the size that should make its file `share` times as large; undefined if that is too small to see. */
export function shrunkToShare(job: Job, kind: 'still' | 'moving', share: number): Job | undefined {
  const { width, height } = job.film(kind);
  const factor = share ** (1 / GROWTH_WITH_WIDTH);
  return factor * Math.max(width, height) < SMALLEST_PICTURE ? undefined : shrunk(job, kind, factor);
}

/** For formats whose only way to be smaller is to have fewer pixels. */
export function shrinkingAttempt(
  job: Job,
  kind: 'still' | 'moving',
  write: (job: Job, sink: Sink) => Promise<void>,
): Attempt {
  return {
    job,
    write: (sink) => write(job, sink),
    smaller(share) {
      const next = shrunkToShare(job, kind, share);
      return next && { ...shrinkingAttempt(next, kind, write), sacrifice: next.options.size?.join('×') };
    },
  };
}
