import { limitOf } from '../core/limits.js';
import { extensionOf, fileName } from '../core/paths.js';
import type { Job } from './output.js';

type Request = Pick<Job, 'path' | 'playback' | 'options' | 'context'>;

/** Refuses an output with too many pixels or frames, before anything is drawn. */
export function checkRequest(request: Request): void {
  const { path, playback, options, context } = request;
  if (options.size) {
    const problem = { file: path, advice: 'Lower --size.' };
    limitOf('PIXELS', context.host).check('it would have', Math.max(...options.size), problem);
  }
  if (hasFrames(request)) {
    const problem = { file: path, advice: 'Lower --fps, or shorten it with --duration, --speed or --to.' };
    limitOf('FRAMES', context.host).check('it would have', playback.endFrame - playback.firstFrame, problem);
  }
}

function hasFrames({ path, options: { at, strobe, strip, contactSheet } }: Request): boolean {
  const extension = extensionOf(path);
  if (extension === '.png') return /%\d*d/.test(fileName(path));
  if (extension === '.svg') return !contactSheet && [at, strobe, strip].every((option) => option === undefined);
  return ['.mp4', '.webm', '.gif'].includes(extension);
}
