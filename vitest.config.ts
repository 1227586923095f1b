import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/longest-first.js';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Limits against hangs only; speed is for the benchmarks to judge.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: '100%',
    // A process keeps its modules, compiled code and WebAssembly from one file to the next.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    sequence: { sequencer: LongestFirst },
    env: { DISABLE_SYSTEM_FONTS_LOAD: '1' },
  },
});
