import { BENCHMARKS } from '../benchmarks/index.ts';
import { createStudy } from '../store/study-file.ts';

export function createDemoStudy(path: string, seed = 1): void {
  createStudy(path, (study) => {
    for (const benchmark of BENCHMARKS) study.write(() => benchmark.addDemo(study, seed));
  }).close();
}
