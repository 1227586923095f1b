import type { Color } from '../core/vectors.js';
import { rgb } from './color.js';

/**
 * Part colours, the quietest first, since the largest parts choose first. They were tuned to keep the nearest pair
 * as far apart as possible in normal vision and in the three kinds of colour blindness at once.
 */
export const PALETTE: readonly Color[] = [
  0xc6ced8, 0x6fb5f7, 0xecb957, 0x4ba884, 0xd87b44, 0x8272c7, 0xf2e9a7, 0xa45053, 0x307a89, 0xdd8fbf,
].map(rgb);
