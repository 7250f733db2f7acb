import { rolePlay } from '../../../shared/benchmarks/sotopia/game.ts';
import type { Benchmark } from '../benchmark.ts';
import { addRolePlayDemo } from './demo.ts';
import { IMPORTERS } from './importers.ts';
import { rolePlayProcedures } from './procedures.ts';
import { rolePlayReport } from './report.ts';

export const sotopia = {
  importers: IMPORTERS,
  games: [rolePlay],
  procedures: rolePlayProcedures,
  addDemo: addRolePlayDemo,
  report: rolePlayReport,
} satisfies Benchmark;
