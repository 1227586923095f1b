import type { Output } from '../output.js';

export const TABLE_OUTPUTS: readonly Output[] = [];
