import { NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import type { Benchmark } from '../benchmark.ts';
import { bystanderImporter, resultImporter, taskImporter } from './importers.ts';

export const srbench = {
  importers: [taskImporter, resultImporter, bystanderImporter],
  games: Object.values(NEGOTIATIONS),
  addDemo() {},
} satisfies Benchmark;
