import type { Output } from '../output.js';

export const RASTER_OUTPUTS: readonly Output[] = [
  { extension: '.mp4', write: async (job) => (await import('./write-video.js')).writeVideo(job, 'mp4') },
  { extension: '.webm', write: async (job) => (await import('./write-video.js')).writeVideo(job, 'webm') },
  { extension: '.gif', write: async (job) => (await import('./write-gif.js')).writeGif(job) },
  { extension: '.png', write: async (job) => (await import('./write-png.js')).writePng(job) },
];
