// What the benchmarks of drawing and encoding share.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Animation } from '../src/core/animation.js';
import { frameTime, planPlayback } from '../src/core/playback.js';
import type { OutputOptions } from '../src/export/output.js';
import { type Film, prepareFilm } from '../src/look/film.js';

export const SHARED_DATA = join('..', 'shared', 'data');

export function filmOf(animation: Animation, options: OutputOptions): { film: Film; times: number[] } {
  const playback = planPlayback(animation, options);
  const film = prepareFilm({ runs: [{ label: '', animation }], playback, options, still: false }, () => undefined);
  const { firstFrame, endFrame } = playback;
  return { film, times: Array.from({ length: endFrame - firstFrame }, (_, i) => frameTime(playback, firstFrame + i)) };
}

/** A folder that is removed when the process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'animengine-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export interface Cost {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(
  "process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))",
)}`;

/** Runs Node with these arguments, from process start to exit. */
export function costOfNode(args: readonly string[], env: Record<string, string> = {}): Cost {
  const start = performance.now();
  const options = { encoding: 'utf8', env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], options);
  const wallSeconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  return { wallSeconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024) };
}

export const costOfRender = (args: readonly string[]): Cost => costOfNode([join('dist', 'cli.js'), 'render', ...args]);
