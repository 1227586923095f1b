import type { Color } from '../core/vectors.js';
import { rgb } from './color.js';

/** Part colours, the quietest first, since the largest parts choose first. */
export const PALETTE: readonly Color[] = [
  0xc3ccd6, 0x6fa3dc, 0xeab454, 0x58a58f, 0xd9744f, 0x7668b0, 0xf1e5a0, 0x9c5560, 0x9fe0e8, 0x4f6f7c,
].map(rgb);
