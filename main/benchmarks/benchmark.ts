import type { ReportProgress } from '../../shared/progress.ts';
import type { ReportPart } from '../../shared/report.ts';
import type { Importer } from '../import/importer.ts';
import type { Study } from '../store/study.ts';

export interface ReportContext {
  study: Study;
  seed: number;
  progress: ReportProgress;
}

/** What a benchmark adds to Juryroom. */
export interface Benchmark {
  /** Readers of its own files, which get a look at each file before it is taken as a plain table. */
  importers: readonly Importer[];
  /** Adds its sample data and simulated results to the demo study. */
  addDemo(study: Study, seed: number): void;
  /** Results beyond agreement and the baseline, which every ordinary set has. */
  report?(context: ReportContext): ReportPart;
}
