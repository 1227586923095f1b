import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from 'mediabunny';
import { frameTime, planPlayback } from '../../core/playback.js';
import type { Cell } from '../state/cells.js';
import { shootCells } from '../state/shots.js';
import type { Workspace } from '../state/workspace.js';

/** A video has the stage's shape, and fits in this size. */
const LARGEST_VIDEO = [1920, 1080] as const;
/** Nor has it more than this many pixels for each of the stage's. */
const LARGEST_RATIO = 2;

/** Draws and encodes every frame in turn, however long each takes. Undefined if the user stops it. */
export async function record(workspace: Workspace): Promise<{ blob: Blob; extension: string } | undefined> {
  const cells = workspace.cells.value;
  const clock = workspace.active.value.clock.value;
  const { from, to, speed, fps } = clock.span.value;
  const playback = planPlayback({ start: from, end: to }, { fps, speed: speed * clock.rate.value });
  const stage = workspace.stageSize.value;
  const ratio = Math.min(LARGEST_RATIO, LARGEST_VIDEO[0] / stage[0], LARGEST_VIDEO[1] / stage[1]);
  // Encoders take only even sizes.
  const [width, height] = stage.map((side) => 2 * Math.max(1, Math.floor((side * ratio) / 2)));
  const sheet = { size: [width / ratio, height / ratio] as const, ratio, background: workspace.theme.value.background };

  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height });
  if (!codec) throw new Error('this browser cannot encode video. "animengine render" can.');
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const canvas = document.createElement('canvas');
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  try {
    for (let frame = 0; frame < playback.endFrame; frame++) {
      if (workspace.recording.value === undefined) return undefined;
      workspace.recording.value = frame / playback.endFrame;
      const time = frameTime(playback, frame);
      const timeOf = ({ input }: Cell): number => (input.clock.value === clock ? time : input.time.value);
      const shots = shootCells(cells, { timeOf, forExport: true });
      workspace.easel.print(shots, sheet, canvas);
      await source.add(frame / fps, 1 / fps);
      await letPageRespond();
    }
    await output.finalize();
  } finally {
    if (output.state === 'started') await output.cancel();
  }
  return { blob: new Blob([output.target.buffer ?? ''], { type: format.mimeType }), extension: format.fileExtension };
}

/** By a message, as timers crawl in a background tab. */
function letPageRespond(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
}
