import { isatty } from 'node:tty';
import { parentPort } from 'node:worker_threads';
import type { Written } from '../index.js';
import type { Listeners } from '../node/session.js';
import { type Message, printable, show } from './screen.js';

/** A thread's own streams fall silent while it is busy, so the main thread writes for it. */
const send = (message: Message): void => (parentPort ? parentPort.postMessage(message) : show(message));

export const printResult = (text: string): void => send({ type: 'result', text: printable(text) });

export const printJson = (value: unknown): void => send({ type: 'result', text: JSON.stringify(value) });

export const printProblem = (kind: 'warning' | 'error', text: string): void => send({ type: 'problem', kind, text });

export function printWritten(files: readonly Written[]): void {
  for (const { path, summary } of files) printResult(`${path}: ${summary}`);
}

/** Sends warnings, and on a terminal progress too, to standard error. */
export const TERMINAL: Listeners = {
  onWarning: (text) => printProblem('warning', text),
  onProgress: isatty(2) ? (stage, fraction) => send({ type: 'progress', stage, fraction }) : undefined,
};
