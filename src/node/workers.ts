import { Worker } from 'node:worker_threads';
import { InputError } from '../core/errors.js';
import type { CallOptions, Host, TaskWorker } from '../core/host.js';
import { makeRoomForCad, THREAD_LIMITS } from './address-limit.js';
import { inPackage } from './package-root.js';
import { codeOf } from './system-errors.js';
import { unboxNumbers } from './unbox-numbers.js';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './worker-messages.js';

/** A delay of more milliseconds than this overflows setTimeout, which then fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export function startWorker<T>(setup: WorkerSetup, progress: Host['progress']): TaskWorker<T> {
  // The caller's own flags, such as --input-type or a loader, are not meant for our threads.
  const thread = new Worker(inPackage('dist', 'worker.js'), {
    workerData: setup,
    execArgv: [],
    resourceLimits: THREAD_LIMITS,
  });
  if (setup.task === 'cad') thread.once('exit', makeRoomForCad());
  const waiting: { resolve(output: unknown): void; reject(error: Error): void }[] = [];
  let failure: Error | undefined;

  async function stop(error: Error): Promise<void> {
    failure ??= error;
    for (const caller of waiting.splice(0)) caller.reject(failure);
    await thread.terminate();
  }

  thread.on('message', (reply: WorkerReply) => {
    if (reply.type === 'progress') progress(reply.stage, reply.fraction);
    else if (reply.type === 'result') waiting.shift()?.resolve(unboxNumbers(reply.output));
    else if (reply.problem) waiting.shift()?.reject(new InputError(reply.message, reply.problem));
    else waiting.shift()?.reject(Object.assign(new Error(reply.message), { stack: reply.stack }));
  });
  thread.on('error', (error) => stop(codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory(setup.task) : error));
  thread.on('exit', (code) => stop(new Error(`the "${setup.task}" worker ended early, with code ${code}`)));

  function call(name: string, input: unknown, { timeLimit, move = [] }: CallOptions = {}): Promise<unknown> {
    if (failure) return Promise.reject(failure);
    const timer =
      timeLimit && setTimeout(() => stop(timeLimit.error), Math.min(timeLimit.seconds * 1000, MAX_TIMER_MS));
    return new Promise((resolve, reject) => {
      thread.postMessage({ name, input } satisfies WorkerRequest, [...move]);
      waiting.push({ resolve, reject });
    }).finally(() => clearTimeout(timer));
  }

  return { call: call as TaskWorker<T>['call'], stop: () => stop(new Error(`the "${setup.task}" worker was stopped`)) };
}

const outOfMemory = (task: string): InputError =>
  new InputError(`ran out of memory (in the "${task}" worker)`, {
    advice: 'Give Node more with NODE_OPTIONS=--max-old-space-size=8192, or use a smaller input.',
  });
