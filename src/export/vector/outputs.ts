import type { Output } from '../output.js';

export const VECTOR_OUTPUTS: readonly Output[] = [
  {
    extension: '.svg',
    check: async (job) => (await import('./write-svg.js')).checkSvg(job),
    write: async (job) => (await import('./write-svg.js')).writeSvg(job),
  },
  { extension: '.pdf', write: async (job) => (await import('./write-pdf.js')).writePdf(job) },
];
