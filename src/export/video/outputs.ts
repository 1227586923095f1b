import type { Output } from '../output.js';

export const RASTER_OUTPUTS: readonly Output[] = [
  { extension: '.png', write: async (job) => (await import('./write-png.js')).writePng(job) },
];
