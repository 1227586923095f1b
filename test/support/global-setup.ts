import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SHARED } from './shared.js';

/** Gives the run one scratch folder and a cache of its own, both removed afterwards. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'animengine-test-'));
  process.env.ANIMENGINE_TEST_DIR = folder;
  process.env.ANIMENGINE_CACHE_DIR ??= join(folder, 'cache');
  if (!existsSync(SHARED)) console.warn('Skipping the tests on real files: there is no ../shared/data folder.');
  return () => rmSync(folder, { recursive: true, force: true });
}
