import { InputError } from '../../core/errors.js';
import { fileName } from '../../core/paths.js';
import type { Context } from '../../core/source.js';
import type { Tree } from '../tree/tree.js';
import type { CadInput } from './cad.task.js';

type CadTasks = typeof import('./cad.task.js');

/** Raise it whenever the same file would give another result. */
const IMPORT_VERSION = 'cad-2';
const DEFAULT_SECONDS = 300;
const SECONDS_PER_MB = 10;

/** Runs OpenCascade in a worker, unless the cache has this content already. */
export async function importCad(task: keyof CadTasks, input: CadInput, context: Context): Promise<Tree> {
  const { host, options } = context;
  const { path, bytes } = input;
  const { roots, failedFaces } = await host.cached([IMPORT_VERSION, task, bytes], async () => {
    const seconds = options.importTimeLimit ?? Math.round(DEFAULT_SECONDS + (SECONDS_PER_MB * bytes.length) / 1e6);
    const error = new InputError(`reading it took more than ${seconds} s`, {
      file: path,
      advice:
        'Allow longer with --import-time-limit SECONDS, or export it without threads, text and other fine detail.',
    });
    const worker = host.startWorker<CadTasks>('cad');
    try {
      return await worker.call(task, input, { timeLimit: { seconds, error } });
    } finally {
      await worker.stop();
    }
  });
  if (failedFaces > 0) {
    const faces = failedFaces === 1 ? '1 face' : `${failedFaces} faces`;
    context.warn(`${fileName(path)}: ${faces} could not be meshed, and will show as gaps.`);
  }
  return { roots, metresPerUnit: 1e-3 };
}
