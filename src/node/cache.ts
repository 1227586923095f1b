import { createHash } from 'node:crypto';
import { chmod, mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { codeVersion } from './code-version.js';
import { contentHash } from './content-hash.js';
import { removeAbandonedFiles } from './temporary-files.js';
import { unboxNumbers } from './unbox-numbers.js';
import { replaceFile } from './write-file.js';

const DEFAULT_LIMIT_MB = 2000;
const DIGEST_BYTES = 32;
const ENTRY_NAME = /^[0-9a-f]{64}\.bin$/;
/** Entries hold the user's models, so they are for that user alone. */
const [FOLDER_MODE, ENTRY_MODE] = [0o700, 0o600];
const STICKY_BIT = 0o1000;

function cacheFolder(): string {
  const { ANIMENGINE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (ANIMENGINE_CACHE_DIR) return ANIMENGINE_CACHE_DIR;
  const usual = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'animengine');
}

/** The cache only saves time, so one that is damaged or cannot be written is never an error. */
export async function cachedOnDisk<T>(kind: string, key: readonly unknown[], make: () => Promise<T>): Promise<T> {
  const folder = cacheFolder();
  const path = join(folder, `${contentHash([kind, codeVersion(kind), key])}.bin`);
  await makePrivate(folder).catch(() => undefined);
  try {
    return (await readEntry(path)) as T;
  } catch {
    const value = await make();
    const body = serialize(value);
    await replaceFile(path, Buffer.concat([digestOf(body), body]), { mode: ENTRY_MODE })
      .then(() => removeAbandonedFiles(folder))
      .then(() => dropOldest(folder))
      .catch(() => undefined);
    return value;
  }
}

/** A folder that is meant for all, such as /tmp, or that also holds other files, keeps its mode. */
async function makePrivate(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: FOLDER_MODE });
  const { mode } = await stat(folder);
  if ((mode & 0o777) === FOLDER_MODE || mode & STICKY_BIT) return;
  const names = await readdir(folder);
  for (const name of names.filter((one) => ENTRY_NAME.test(one))) await chmod(join(folder, name), ENTRY_MODE);
  if (names.every((name) => ENTRY_NAME.test(name))) await chmod(folder, FOLDER_MODE);
}

const digestOf = (bytes: Uint8Array): Buffer => createHash('sha256').update(bytes).digest();

async function readEntry(path: string): Promise<unknown> {
  const bytes = await readFile(path);
  const body = bytes.subarray(DIGEST_BYTES);
  if (!digestOf(body).equals(bytes.subarray(0, DIGEST_BYTES))) throw new Error('damaged cache entry');
  const now = new Date();
  await utimes(path, now, now).catch(() => undefined);
  return unboxNumbers(deserialize(body));
}

async function dropOldest(folder: string): Promise<void> {
  const asked = Number.parseFloat(process.env.ANIMENGINE_CACHE_MB ?? '');
  let room = (asked >= 0 ? asked : DEFAULT_LIMIT_MB) * 1e6;
  const paths = (await readdir(folder)).filter((name) => ENTRY_NAME.test(name)).map((name) => join(folder, name));
  const entries = await Promise.all(paths.map(async (path) => ({ path, info: await stat(path) })));
  for (const { path, info } of entries.sort((a, b) => b.info.mtimeMs - a.info.mtimeMs)) {
    room -= info.size;
    if (room < 0) await rm(path, { force: true });
  }
}
