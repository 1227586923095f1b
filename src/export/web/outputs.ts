import type { Output } from '../output.js';

export const WEB_OUTPUTS: readonly Output[] = [];
