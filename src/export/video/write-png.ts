import { InputError } from '../../core/errors.js';
import type { Sink } from '../../core/host.js';
import { fileName } from '../../core/paths.js';
import { pictureAt } from '../../look/film.js';
import { Rasteriser } from '../../render/raster/rasteriser.js';
import type { Job } from '../output.js';
import { withDefaults } from './adapt-job.js';
import { drawFrames, rasterOptions } from './draw-frames.js';
import { shrinkingAttempt, writeWithinSize } from './fit-size.js';
import { encodePng } from './png.js';

/** `%d`, or `%04d` for at least four digits, in the last part of a path. */
const FRAME_NUMBER = /%(\d{0,2})d(?=[^\\/]*$)/;

export async function writePng(given: Job): Promise<string> {
  const job = withDefaults(given);
  if (FRAME_NUMBER.test(job.path)) return writeFrames(job);
  if (job.options.frames) {
    job.context.warn(`${job.path} is a still, which --frames does not affect. For frames, name it like f-%04d.png.`);
  }
  let size = '';
  const draw = async (attempted: Job, sink: Sink): Promise<void> => {
    const picture = pictureAt(attempted.film('still'), attempted.playback.stillTime);
    const rasteriser = await Rasteriser.create(job.context.host, await rasterOptions(attempted, 'RGBA'));
    await sink.write(await encodePng(await rasteriser.draw(picture), picture.width, picture.height));
    size = `${picture.width}×${picture.height}`;
  };
  await writeWithinSize(shrinkingAttempt(job, 'still', draw));
  return size;
}

/** Frames keep their numbers within the whole video, so that several machines can fill one folder. */
async function writeFrames(job: Job): Promise<string> {
  const { path, playback, options, context } = job;
  if (options.maxSize !== undefined) {
    throw new InputError('--max-size limits one file, and this name stands for many', {
      file: path,
      advice: 'Leave it out, and choose a smaller --size.',
    });
  }
  const pathOf = (frame: number): string =>
    path.replace(FRAME_NUMBER, (_, digits) => `${frame}`.padStart(Number(digits), '0'));
  let frame = playback.firstFrame;
  for await (const png of drawFrames(job, 'PNG')) await context.host.write(pathOf(frame++), png);
  const { width, height } = job.film('moving');
  return `${width}×${height}, ${fileName(pathOf(playback.firstFrame))} to ${fileName(pathOf(frame - 1))}`;
}
