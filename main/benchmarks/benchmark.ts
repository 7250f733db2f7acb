import type { AuditSettings, AuditSource } from '../../shared/audit/source.ts';
import type { Harness } from '../../shared/endpoint/harness.ts';
import type { ModelContribution } from '../../shared/models/contribution.ts';
import type { Game } from '../../shared/play/game.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { ReportPart } from '../../shared/report.ts';
import type { Importer } from '../import/importer.ts';
import type { Enclosure } from '../panel/enclosures.ts';
import type { OwnerContext, Procedures } from '../procedure.ts';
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
  /** Its screens for them are found in renderer/benchmarks/NAME/: seats.ts for players, owner.ts for the owner. */
  games?: readonly Game[];
  /** Its work that can be done offline, in a packet. */
  enclosures?: readonly Enclosure[];
  /** Lets a person behind the endpoint answer its own harness on the screens of its games. */
  harness?: Harness;
  /** Its judges that can be audited. A model rater on an ordinary set needs no entry. */
  audits?(study: Study, settings: AuditSettings): AuditSource[];
  /** Its prompts, and its wording for models in its games. */
  models?: ModelContribution;
  /** For its own owner screens. Declare the benchmark with `satisfies Benchmark`, so that the client infers their types. */
  procedures?: Procedures<OwnerContext>;
  /** Adds its sample data and simulated results to the demo study. */
  addDemo(study: Study, seed: number): void | Promise<void>;
  /** Results beyond agreement and the baseline, which every ordinary set has. */
  report?(context: ReportContext): ReportPart;
  /** Picks out the questions whose agreement its own report gives, which then need no section each. */
  reportsOn?(study: Study): (measured: { setId: number; question: string }) => boolean;
}
