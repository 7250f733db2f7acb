import type { Benchmark } from '../benchmark.ts';
import { addFuseDemo } from './demo.ts';

export const fuse: Benchmark = { importers: [], addDemo: addFuseDemo };
