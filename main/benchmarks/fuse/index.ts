import type { Benchmark } from '../benchmark.ts';
import { concordiaImporter } from './concordia.ts';
import { addFuseDemo } from './demo.ts';

export const fuse: Benchmark = { importers: [concordiaImporter], addDemo: addFuseDemo };
