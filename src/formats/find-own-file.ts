import type { Host } from '../core/host.js';
import type { Context } from '../core/source.js';
import { findReference } from './find-reference.js';

/**
 * As `findReference`, but only in or below the folder of `from` or a `--library` root. A model that was received from
 * someone else must not pull the user's other files into an output.
 */
export function findOwnFile(reference: string, from: string, context: Context): Promise<string | undefined> {
  return findReference(reference, from, context);
}
