import { rolePlay } from '../../../shared/benchmarks/sotopia/game.ts';
import type { Benchmark } from '../benchmark.ts';
import { IMPORTERS } from './importers.ts';

export const sotopia = {
  importers: IMPORTERS,
  games: [rolePlay],
  addDemo() {},
} satisfies Benchmark;
