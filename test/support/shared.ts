import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Real files by other people, which are not part of the project. */
export const SHARED = join(ROOT, '..', 'shared', 'data');

/** For `describe.skipIf(noSharedData)`. */
export const noSharedData = !existsSync(SHARED);
export const sharedFile = (path: string) => join(SHARED, path);
export const projectFile = (path: string) => join(ROOT, path);
