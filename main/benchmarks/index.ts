import type { Benchmark } from './benchmark.ts';
import { fuse } from './fuse/index.ts';

/** The one place where a benchmark is registered. */
export const BENCHMARKS: readonly Benchmark[] = [fuse];
