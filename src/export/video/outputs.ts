import type { Output } from '../output.js';
import type { Container } from './video-settings.js';

const videoOutput = (container: Container): Output => ({
  extension: `.${container}`,
  check: async (job) => (await import('./write-video.js')).checkEncoder(job),
  write: async (job) => (await import('./write-video.js')).writeVideo(job, container),
});

export const RASTER_OUTPUTS: readonly Output[] = [
  videoOutput('mp4'),
  videoOutput('webm'),
  { extension: '.gif', write: async (job) => (await import('./write-gif.js')).writeGif(job) },
  {
    extension: '.png',
    check: async (job) => (await import('./write-png.js')).checkPng(job),
    write: async (job) => (await import('./write-png.js')).writePng(job),
  },
];
