import type { Host } from '../../core/host.js';
import { frameTime } from '../../core/playback.js';
import { packModels } from '../../render/raster/pack-models.js';
import type { PixelFormat, RasterOptions } from '../../render/raster/rasteriser.js';
import type { Job } from '../output.js';
import { Crew } from './crew.js';
import { type DrawingSetup, startDrawer } from './drawer.js';
import { isWorthWorkers, type Workload } from './workload.js';

/** More would only wait for the encoder, each with its own copy of the model. */
const MAX_DEFAULT_WORKERS = 6;
/** Drawing on this thread lets timers and Ctrl-C through this often, in seconds. */
const LONGEST_TURN = 0.1;

const now = (): number => performance.now() / 1000;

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
 * Draws the job's moving film and gives the frames in order, each good until the next is asked for. Unless a number of
 * workers is given, it starts on this thread, and hands over to workers if they prove worth starting.
 */
export async function* drawFrames(
  job: Job,
  format: PixelFormat | 'PNG',
  times = frameTimes(job),
): AsyncGenerator<Uint8Array> {
  const { host } = job.context;
  const { workers, quality } = job.options;
  const asPng = format === 'PNG';
  const options = { ...(await rasterOptions(job, asPng ? 'RGBA' : format)), simplify: quality !== 'high' };
  const setup = { film: job.film('moving'), options, asPng };
  const size = Math.min(workers ?? Math.min(host.cores, MAX_DEFAULT_WORKERS), host.maxWorkers, times.length);
  let crew = workers && size > 1 ? new Crew(host, setup, size) : undefined;
  let done = 0;
  try {
    for await (const { pixels, workload } of crew ? [] : drawHere(host, setup, times)) {
      host.progress('Drawing', done++ / times.length);
      yield pixels;
      if (size > 1 && isWorthWorkers(workload, times.length - done, host.cores)) crew ??= new Crew(host, setup, size);
      if (crew?.hasStarted) break;
    }
    for await (const pixels of crew && done < times.length ? crew.draw(times.slice(done)) : []) {
      host.progress('Drawing', done++ / times.length);
      yield pixels;
    }
  } finally {
    await crew?.stop();
  }
}

async function* drawHere(
  host: Host,
  setup: DrawingSetup,
  times: readonly number[],
): AsyncGenerator<{ pixels: Uint8Array; workload: Workload }> {
  const draw = await startDrawer(setup, host);
  let first: { seconds: number; end: number; cpu: number } | undefined;
  let [drawing, lastPause] = [0, now()];
  for (const [frames, time] of times.entries()) {
    const start = now();
    const pixels = await draw(time);
    const [end, cpu] = [now(), host.cpuSeconds()];
    if (first) drawing += end - start;
    first ??= { seconds: end - start, end, cpu };
    yield {
      pixels,
      workload: { firstFrame: first.seconds, frames, drawing, wall: end - first.end, cpu: cpu - first.cpu },
    };
    if (end - lastPause < LONGEST_TURN) continue;
    await new Promise((resolve) => setTimeout(resolve));
    lastPause = end;
  }
}
