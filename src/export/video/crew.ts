import type { Host, TaskWorker } from '../../core/host.js';
import type { DrawingSetup } from './drawer.js';

type Pixels = Uint8Array<ArrayBuffer>;

/** One to draw while the other is on its way. */
const FRAMES_AHEAD_PER_WORKER = 2;

/** Worker threads that draw one film, each with its own copy. The caller must stop them. */
export class Crew {
  /** Or has failed, which `draw` then reports. */
  hasStarted = false;
  private readonly workers: TaskWorker<typeof import('./draw.task.js')>[];
  private readonly starting: Promise<unknown>;

  constructor(host: Host, setup: DrawingSetup, size: number) {
    this.workers = Array.from({ length: size }, () => host.startWorker('draw'));
    this.starting = Promise.all(this.workers.map((worker) => worker.call('start', setup)));
    const noteStart = (): void => {
      this.hasStarted = true;
    };
    this.starting.then(noteStart, noteStart);
  }

  /** Only a few frames are drawn ahead, so memory does not grow with their number. */
  async *draw(times: readonly number[]): AsyncGenerator<Uint8Array> {
    const { workers } = this;
    const ask = (frame: number, spare?: Pixels): Promise<Pixels> => {
      const worker = workers[frame % workers.length];
      const drawn = worker.call('draw', { time: times[frame], spare }, { move: spare && [spare.buffer] });
      // Its failure is reported when its turn comes, or not at all if an earlier one stops the run.
      drawn.catch(() => undefined);
      return drawn;
    };
    await this.starting;
    const ahead = Math.min(times.length, FRAMES_AHEAD_PER_WORKER * workers.length);
    const asked = Array.from({ length: ahead }, (_, frame) => ask(frame));
    for (let frame = 0; frame < times.length; frame++) {
      const pixels = await asked[frame % ahead];
      yield pixels;
      if (frame + ahead < times.length) asked[frame % ahead] = ask(frame + ahead, pixels);
    }
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.stop()));
  }
}
