import type { Output } from '../output.js';

export const TABLE_OUTPUTS: readonly Output[] = [
  {
    extension: '.csv',
    takesAllSignals: true,
    check: async (job) => void (await import('./signal-table.js')).layOutTable(job),
    write: async (job) => (await import('./signal-table.js')).writeSignalTable(job),
  },
];
