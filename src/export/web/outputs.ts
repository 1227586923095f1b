import { InputError } from '../../core/errors.js';
import type { Job, Output } from '../output.js';

export const WEB_OUTPUTS: readonly Output[] = [
  { extension: '.html', write: async (job) => (await import('./write-html.js')).writeHtml(job) },
  {
    extension: '.glb',
    check: refuseSeveralRuns,
    write: async (job) => (await import('./glb/write-glb.js')).writeGlb(job),
  },
];

function refuseSeveralRuns({ path, runs }: Job): void {
  if (runs.length === 1) return;
  throw new InputError('a .glb file holds only one run', { file: path, advice: 'Write each run to its own file.' });
}
