import { BufferTarget } from 'mediabunny';
import { frameTime, planPlayback } from '../../core/playback.js';
import { encodeVideo } from '../../export/video/encode-video.js';
import { type Container, QUANTIZERS } from '../../export/video/video-settings.js';
import type { Cell } from '../state/cells.js';
import { shootCells } from '../state/shots.js';
import type { Workspace } from '../state/workspace.js';

/** A video has the stage's shape, and fits in this size. */
const LARGEST_VIDEO = [1920, 1080] as const;
/** Nor has it more than this many pixels for each of the stage's. */
const LARGEST_RATIO = 2;
/** Enough to keep thin lines crisp. Browsers' encoders do not all take a quantizer. */
const BITS_PER_PIXEL = 0.15;

export interface Recorded {
  readonly blob: Blob;
  readonly container: Container;
}

/** Draws and encodes every frame in turn, however long each takes. It throws if the user stops it. */
export async function record(workspace: Workspace): Promise<Recorded> {
  if (!('VideoEncoder' in globalThis)) throw new Error('this browser cannot encode video');
  try {
    return await recordAs('mp4', workspace);
  } catch (error) {
    // Some browsers have no H.264.
    if (workspace.recording.value === undefined) throw error;
    return recordAs('webm', workspace);
  }
}

async function recordAs(container: Container, workspace: Workspace): Promise<Recorded> {
  const cells = workspace.cells.value;
  const clock = workspace.active.value.clock.value;
  const { from, to, speed, fps } = clock.span.value;
  const playback = planPlayback({ start: from, end: to }, { fps, speed: speed * clock.rate.value });
  const frameCount = playback.endFrame;
  const stage = workspace.stageSize.value;
  const ratio = Math.min(LARGEST_RATIO, LARGEST_VIDEO[0] / stage[0], LARGEST_VIDEO[1] / stage[1]);
  const [width, height] = stage.map((side) => 2 * Math.max(1, Math.floor((side * ratio) / 2)));
  const sheet = { size: [width / ratio, height / ratio] as const, ratio, background: workspace.theme.value.background };

  async function* frames(): AsyncGenerator<HTMLCanvasElement> {
    const canvas = document.createElement('canvas');
    for (let frame = 0; frame < frameCount; frame++) {
      if (workspace.recording.value === undefined) throw new Error('the recording was stopped');
      workspace.recording.value = frame / frameCount;
      const timeOf = ({ input }: Cell): number =>
        input.clock.value === clock ? frameTime(playback, frame) : input.time.value;
      workspace.easel.print(shootCells(cells, { timeOf, forExport: true }), sheet, canvas);
      yield canvas;
      await letPageRespond();
    }
  }

  const target = new BufferTarget();
  const quality = { quantizer: QUANTIZERS[container].normal, bitrate: BITS_PER_PIXEL * width * height * fps };
  await encodeVideo({ container, width, height, fps, frameCount, isCanvas: true, ...quality }, frames(), target);
  return { blob: new Blob([target.buffer ?? ''], { type: `video/${container}` }), container };
}

/** By a message, as timers crawl in a background tab. */
function letPageRespond(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}
