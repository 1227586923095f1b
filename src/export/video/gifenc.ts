import * as loaded from 'gifenc/dist/gifenc.js';

/** The package is CommonJS. Node puts all its exports under `default`, where bundlers and test runners do not. */
export const gifenc: typeof loaded.default =
  'quantize' in loaded.default ? loaded.default : (loaded as unknown as typeof loaded.default);
