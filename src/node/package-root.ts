import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const resolvePackageFile = (specifier: string): string => createRequire(import.meta.url).resolve(specifier);

// The package resolves its own name, so this holds in the source, in the bundle and once installed.
const ROOT = dirname(resolvePackageFile('animengine/package.json'));

export const inPackage = (...segments: string[]): string => join(ROOT, ...segments);
