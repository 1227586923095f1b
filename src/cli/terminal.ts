import type { Written } from '../index.js';
import type { Listeners } from '../node/session.js';

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[K';

let current: { stage: string; since: number; drawn: number } | undefined;

/** Names come from users' files, and must not steer the terminal. */
const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, '\ufffd');

export function clearProgress(): void {
  if (current) process.stderr.write(CLEAR_LINE);
  current = undefined;
}

export function printResult(text: string): void {
  clearProgress();
  process.stdout.write(`${printable(text)}\n`);
}

export function printWritten(files: readonly Written[]): void {
  for (const { path, summary } of files) printResult(`${path}: ${summary}`);
}

export function printProblem(kind: 'warning' | 'error', text: string): void {
  clearProgress();
  process.stderr.write(`${kind}: ${printable(text)}\n`);
}

function showProgress(stage: string, fraction?: number): void {
  if (!process.stderr.isTTY) return;
  const now = performance.now();
  if (current?.stage !== stage) current = { stage, since: now, drawn: -Infinity };
  if (now - current.drawn < REDRAW_MS) return;
  current.drawn = now;
  const line =
    fraction === undefined ? `${stage}…` : `${stage} ${bar(fraction)}${timeLeft(fraction, now - current.since)}`;
  process.stderr.write(CLEAR_LINE + printable(line).slice(0, (process.stderr.columns || 80) - 1));
}

function bar(fraction: number): string {
  const filled = Math.round(Math.min(1, Math.max(0, fraction)) * BAR_WIDTH);
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor(fraction * 100)}%`;
}

function timeLeft(fraction: number, elapsedMs: number): string {
  if (fraction <= 0 || elapsedMs < 1000) return '';
  const seconds = Math.ceil((elapsedMs / 1000) * (1 / fraction - 1));
  return seconds < 90 ? `, ${seconds} s left` : `, ${Math.round(seconds / 60)} min left`;
}

/** Sends warnings and progress to standard error. */
export const TERMINAL: Listeners = { onWarning: (text) => printProblem('warning', text), onProgress: showProgress };

export function printJson(value: unknown): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify(value)}\n`);
}
