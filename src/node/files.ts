import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { type FileHandle, mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import type { FileInfo, Host } from '../core/host.js';
import { codeOf, explained } from './system-errors.js';

const unfinished = new Set<string>();

function removeUnfinished(): void {
  for (const path of unfinished) rmSync(path, { force: true });
}

export function statPath(path: string): Promise<FileInfo | undefined> {
  return explained(path, async () => {
    try {
      const info = await stat(path);
      return { kind: info.isDirectory() ? 'folder' : 'file', size: info.size };
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(codeOf(error))) return undefined;
      throw error;
    }
  });
}

export const listFolder = (folder: string): Promise<string[]> =>
  explained(folder, async () => (await readdir(folder)).sort());

export const readBytes: Host['read'] = (path, range) =>
  explained(path, async () => {
    if (!range) {
      // A plain array, as Buffer's slice() does not copy.
      const { buffer, byteOffset, byteLength } = await readFile(path);
      return new Uint8Array(buffer, byteOffset, byteLength);
    }
    const file = await open(path);
    try {
      const bytes = new Uint8Array(range.length);
      let filled = 0;
      while (filled < bytes.length) {
        const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, range.offset + filled);
        if (bytesRead === 0) break;
        filled += bytesRead;
      }
      return bytes.subarray(0, filled);
    } finally {
      await file.close();
    }
  });

export const writeWhole: Host['write'] = (path, content) =>
  explained(path, async () => {
    await mkdir(dirname(path), { recursive: true });
    // The extension stays, since ffmpeg chooses its container by it.
    const temporary = join(dirname(path), `.animengine-${randomBytes(6).toString('hex')}${extname(path)}`);
    if (unfinished.size === 0) process.once('exit', removeUnfinished);
    unfinished.add(temporary);
    try {
      const file = await open(temporary, 'wx');
      try {
        if (typeof content === 'function') await content({ path: temporary, write: appender(file) });
        else await file.writeFile(content);
      } finally {
        await file.close();
      }
      await rename(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    } finally {
      unfinished.delete(temporary);
      if (unfinished.size === 0) process.off('exit', removeUnfinished);
    }
  });

function appender(file: FileHandle): (bytes: Uint8Array, position?: number) => Promise<void> {
  let end = 0;
  return async (bytes, position = end) => {
    end = Math.max(end, position + bytes.length);
    for (let done = 0; done < bytes.length; ) {
      done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
    }
  };
}
