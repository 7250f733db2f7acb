import { worldTree } from '../../../shared/benchmarks/socialeval/game.ts';
import type { Benchmark } from '../benchmark.ts';
import { abilityImporter, treeImporter } from './importers.ts';
import { pathImporter } from './path-importer.ts';

export const socialeval = {
  importers: [treeImporter, abilityImporter, pathImporter],
  games: [worldTree],
  addDemo() {},
} satisfies Benchmark;
