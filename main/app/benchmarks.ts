import { addBenchmark, type Benchmark } from '../benchmarks/benchmark.ts';
import { fuse } from '../benchmarks/fuse/index.ts';
import { socialeval } from '../benchmarks/socialeval/index.ts';
import { sotopia } from '../benchmarks/sotopia/index.ts';
import { srbench } from '../benchmarks/srbench/index.ts';
import { INTERCHANGE_IMPORTERS } from '../features/importing-tools/importers.ts';
import { IMPORTERS } from '../features/importing/importer.ts';
import { BALLOT_IMPORTERS } from '../features/packets/importers.ts';
import { COPY_IMPORTER } from '../features/copies/importer.ts';

/** The one place where a benchmark is listed. Loading this file hands the list to the core. */
const REGISTERED = [fuse, srbench, sotopia, socialeval] as const;

export const BENCHMARKS: readonly Benchmark[] = REGISTERED;

IMPORTERS.push(COPY_IMPORTER, ...BALLOT_IMPORTERS);
for (const benchmark of BENCHMARKS) addBenchmark(benchmark);
IMPORTERS.push(...INTERCHANGE_IMPORTERS);

type ProceduresOf<List> = List extends readonly [infer First, ...infer Rest]
  ? (First extends { procedures: infer Own } ? Own : unknown) & ProceduresOf<Rest>
  : unknown;

export const benchmarkProcedures: ProceduresOf<typeof REGISTERED> & object = Object.assign(
  {},
  ...BENCHMARKS.map(({ procedures }) => procedures),
);
