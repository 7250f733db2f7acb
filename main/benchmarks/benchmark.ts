import type { Harness } from '../../shared/endpoint/harness.ts';
import type { ModelContribution } from '../../shared/models/contribution.ts';
import type { Game } from '../../shared/play/game.ts';
import { type FindSources, SOURCE_FINDERS } from '../features/audits/sources.ts';
import { HARNESSES } from '../features/endpoint/question.ts';
import { type Importer, IMPORTERS } from '../features/importing/importer.ts';
import { JUDGINGS, PRESETS, SEAT_WORDINGS } from '../features/models/contributions.ts';
import { type PacketWork, PACKET_WORK } from '../features/packets/packet-work.ts';
import { GAMES } from '../features/games.ts';
import type { OwnerContext, Procedures } from '../features/procedure.ts';
import { METRICS, type MetricSource } from '../features/results/metrics.ts';
import { REPORT_EXTENSIONS, type ReportExtension } from '../features/results/report-request.ts';
import type { Study } from '../store/study.ts';

/** What a benchmark adds to Juryroom. */
export interface Benchmark extends ReportExtension {
  /** Readers of its own files, which get a look at each file before it is taken as a plain table. */
  importers: readonly Importer[];
  /** Ways to score a set. What they add to the Baseline screen is in its renderer's owner.ts. */
  metrics?: readonly MetricSource[];
  /**
   * Its screens for them are found in renderer/benchmarks/NAME/: seats.ts for players, owner.ts for the owner. Once its
   * importers stage rows with `putTask` and `putEpisode`, assigning, playing, replay and export need no more code.
   */
  games?: readonly Game[];
  /** Its work that can be done offline, in a packet. */
  packetWork?: readonly PacketWork[];
  /** Lets a person behind the endpoint answer its own harness on the screens of its games. */
  harness?: Harness;
  /** Its judges that can be audited, each as an `AuditSource`. A model rater on an ordinary set needs no entry. */
  audits?: FindSources;
  /** Its prompts, and its wording for models in its games. A game with none gets a general briefing. */
  models?: ModelContribution;
  /** For its own owner screens. Declare the benchmark with `satisfies Benchmark`, so that the client infers their types. */
  procedures?: Procedures<OwnerContext>;
  /** Adds its sample data and simulated results to the demo study. */
  addDemo?(study: Study, seed: number): void | Promise<void>;
}

/** Hands a benchmark to the core, which imports none. Each feature is given the part that concerns it. */
export function addBenchmark(benchmark: Benchmark): void {
  const { importers, metrics = [], games = [], packetWork = [], harness, audits, models = {} } = benchmark;
  IMPORTERS.push(...importers);
  METRICS.push(...metrics);
  GAMES.push(...games);
  PACKET_WORK.push(...packetWork);
  if (harness) HARNESSES.push(harness);
  if (audits) SOURCE_FINDERS.push(audits);
  PRESETS.push(...(models.presets ?? []));
  JUDGINGS.push(...(models.judgings ?? []));
  SEAT_WORDINGS.push(...(models.seats ?? []));
  REPORT_EXTENSIONS.push(benchmark);
}
