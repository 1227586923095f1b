import { readFileSync } from 'node:fs';
import { resolvePackageFile } from '../../src/node/package-root.js';

/** While this is held, V8 gives each import's worker the code that it has optimised for the ones before. */
export const OPEN_CASCADE = await WebAssembly.compile(
  readFileSync(resolvePackageFile('@bitbybit-dev/occt/bitbybit-dev-occt/bitbybit-dev-occt.wasm')),
);
