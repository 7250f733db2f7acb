import { defineConfig } from 'vitest/config';

/** These add to lists that the whole process shares. */
const ISOLATED = ['tests/main/benchmarks/fifth-benchmark.test.ts'];

export default defineConfig(({ mode }) => ({
  test: {
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects:
      mode === 'servers'
        ? [{ extends: true, test: { include: ['tests/servers/**/*.test.ts'] } }]
        : [
            {
              extends: true,
              // Loading the source afresh for each file would take as long as the tests do.
              test: {
                name: 'unit',
                include: ['tests/{main,renderer,shared,conformance}/**/*.test.ts'],
                exclude: ISOLATED,
                isolate: false,
              },
            },
            { extends: true, test: { name: 'isolated', include: ISOLATED } },
          ],
  },
}));
