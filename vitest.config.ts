import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Limits against hangs only; speed is for the benchmarks to judge.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: '100%',
    env: { DISABLE_SYSTEM_FONTS_LOAD: '1' },
  },
});
