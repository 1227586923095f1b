import { readdir, stat } from 'node:fs/promises';

const POLL_MS = 200;

/** Differs whenever a file's content, or a folder's list of names, may have changed. */
async function stampOf(path: string): Promise<string> {
  try {
    const info = await stat(path);
    if (!info.isDirectory()) return `${info.ino} ${info.size} ${info.mtimeMs}`;
    return (await readdir(path)).filter((name) => !name.startsWith('.')).join('/');
  } catch {
    return 'missing';
  }
}

/**
 * Calls `onChange` once files have changed and come to rest, and never while an earlier call runs. It polls,
 * since change events are lost on network drives, and when an editor saves by renaming.
 */
export class FileWatcher {
  private readonly stamps = new Map<string, Promise<string>>();
  private readonly writing = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(private readonly onChange: () => Promise<void>) {}

  /** Changes count from now on. */
  add(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  keepOnly(paths: ReadonlySet<string>): void {
    for (const path of this.stamps.keys()) if (!paths.has(path)) this.stamps.delete(path);
  }

  /** Runs `write`, whose change to the file does not count. */
  async ignoring(path: string, write: () => Promise<void>): Promise<void> {
    this.writing.add(path);
    try {
      await write();
      this.stamps.set(path, stampOf(path));
    } finally {
      this.writing.delete(path);
    }
  }

  start(pending = false): void {
    if (this.stopped) return;
    this.timer = setTimeout(async () => {
      const changed = await this.restamp();
      if (pending && !changed && !this.stopped) await this.onChange();
      this.start(changed);
    }, POLL_MS);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private async restamp(): Promise<boolean> {
    const changes = [...this.stamps].map(async ([path, old]) => {
      if (this.writing.has(path)) return false;
      const stamp = stampOf(path);
      this.stamps.set(path, stamp);
      return (await stamp) !== (await old);
    });
    return (await Promise.all(changes)).includes(true);
  }
}
