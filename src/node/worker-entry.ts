import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { InputError, messageOf } from '../core/errors.js';
import type { Task } from '../core/host.js';
import { createHost } from './host.js';
import { inPackage } from './package-root.js';
import { unboxNumbers } from './unbox-numbers.js';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './worker-messages.js';

const { task, cache } = workerData as WorkerSetup;
const reply = (message: WorkerReply, moved: ArrayBuffer[] = []): void => parentPort?.postMessage(message, moved);
const host = createHost({ cache, onProgress: (stage, fraction) => reply({ type: 'progress', stage, fraction }) });
const taskModule = pathToFileURL(inPackage('dist', 'tasks', `${task}.js`));
const tasks: Record<string, Task<unknown, unknown>> = await import(taskModule.href);

async function answer({ name, input }: WorkerRequest): Promise<void> {
  const moved: ArrayBuffer[] = [];
  try {
    const output = await tasks[name](unboxNumbers(input), { host, move: (buffer) => moved.push(buffer) });
    reply({ type: 'result', output }, moved);
  } catch (error) {
    if (error instanceof InputError) reply({ type: 'failure', message: error.reason, problem: error.problem });
    else reply({ type: 'failure', message: messageOf(error), stack: error instanceof Error ? error.stack : undefined });
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (request: WorkerRequest) => {
  queue = queue.then(() => answer(request));
});
