import type { Output } from '../output.js';

export const WEB_OUTPUTS: readonly Output[] = [
  { extension: '.html', write: async (job) => (await import('./write-html.js')).writeHtml(job) },
  { extension: '.glb', write: async (job) => (await import('./glb/write-glb.js')).writeGlb(job) },
];
