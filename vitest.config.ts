import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    include: [`tests/${mode === 'servers' ? 'servers' : '{main,renderer,shared,conformance}'}/**/*.test.ts`],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
