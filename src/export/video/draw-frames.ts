import type { TaskWorker } from '../../core/host.js';
import { frameTime } from '../../core/playback.js';
import { packModels } from '../../render/raster/pack-models.js';
import type { PixelFormat, RasterOptions } from '../../render/raster/rasteriser.js';
import type { Job } from '../output.js';

type Drawer = TaskWorker<typeof import('./draw.task.js')>;
type Pixels = Uint8Array<ArrayBuffer>;

/** More would only wait for the encoder, each with its own copy of the model. */
const MOST_DEFAULT_WORKERS = 6;
/** Starting a worker takes about as long as drawing this many frames. */
const FRAMES_WORTH_A_WORKER = 20;
/** One to draw while the other is on its way. */
const FRAMES_AHEAD_PER_WORKER = 2;

export function frameTimes({ playback }: Job): number[] {
  const { firstFrame, endFrame } = playback;
  return Array.from({ length: endFrame - firstFrame }, (_, i) => frameTime(playback, firstFrame + i));
}

export async function rasterOptions({ runs, options, context }: Job, format: PixelFormat): Promise<RasterOptions> {
  const packed = await packModels(
    runs.map(({ animation }) => animation.model),
    context.host,
  );
  return { format, packed, supersample: options.quality === 'high' };
}

/**
 * Draws the job's moving film on worker threads and gives the frames in order. Only a few are drawn ahead, so memory
 * does not grow with their number. Each is good until the next is asked for.
 */
export async function* drawFrames(
  job: Job,
  format: PixelFormat | 'PNG',
  times = frameTimes(job),
): AsyncGenerator<Uint8Array> {
  const { host } = job.context;
  const usual = Math.min(host.cores, MOST_DEFAULT_WORKERS, Math.ceil(times.length / FRAMES_WORTH_A_WORKER));
  const count = Math.min(job.options.workers ?? usual, times.length);
  const workers = Array.from({ length: count }, (): Drawer => host.startWorker('draw'));
  const ask = (frame: number, spare?: Pixels): Promise<Pixels> => {
    const drawn = workers[frame % count].call('draw', { time: times[frame], spare }, { move: spare && [spare.buffer] });
    // Its failure is reported when its turn comes, or not at all if an earlier one stops the run.
    drawn.catch(() => undefined);
    return drawn;
  };
  try {
    const asPng = format === 'PNG';
    const options = {
      ...(await rasterOptions(job, asPng ? 'RGBA' : format)),
      simplify: job.options.quality !== 'high',
    };
    const setup = { film: job.film('moving'), options, asPng };
    await Promise.all(workers.map((worker) => worker.call('start', setup)));
    const ahead = Math.min(times.length, FRAMES_AHEAD_PER_WORKER * count);
    const asked = Array.from({ length: ahead }, (_, frame) => ask(frame));
    for (let frame = 0; frame < times.length; frame++) {
      host.progress('Drawing', frame / times.length);
      const pixels = await asked[frame % ahead];
      yield pixels;
      if (frame + ahead < times.length) asked[frame % ahead] = ask(frame + ahead, pixels);
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}
