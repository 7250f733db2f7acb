import { rolePlay } from '../../../shared/benchmarks/sotopia/game.ts';
import type { Benchmark } from '../benchmark.ts';

export const sotopia = {
  importers: [],
  games: [rolePlay],
  addDemo() {},
} satisfies Benchmark;
