import type { Output } from '../output.js';

export const RASTER_OUTPUTS: readonly Output[] = [];
