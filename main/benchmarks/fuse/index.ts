import { consult } from '../../../shared/benchmarks/fuse/consult/game.ts';
import { fuseModels } from '../../../shared/benchmarks/fuse/models.ts';
import { MSR_TERM } from '../../../shared/benchmarks/fuse/terms.ts';
import type { Benchmark } from '../benchmark.ts';
import { fuseAudits } from './audits.ts';
import { concordiaImporter } from './concordia.ts';
import { addConsultDemo } from './consult/demo.ts';
import { consultProcedures } from './consult/procedures.ts';
import { consultFindings } from './consult/report.ts';
import { addFuseDemo } from './demo.ts';
import { creditProcedures, msr } from './metric.ts';
import { fuseReport } from './report.ts';
import { simulateProcedures } from './simulate/procedures.ts';
import { templateImporter } from './simulate/templates.ts';

export const fuse = {
  importers: [concordiaImporter, templateImporter],
  metrics: [msr],
  games: [consult],
  audits: fuseAudits,
  models: fuseModels,
  procedures: { ...simulateProcedures, ...consultProcedures, ...creditProcedures },
  async addDemo(study, seed) {
    await addFuseDemo(study, seed);
    addConsultDemo(study, seed);
  },
  report: fuseReport,
  findings: consultFindings,
  terms: [
    MSR_TERM,
    {
      term: 'Consult',
      meaning: 'In Consult, the player questions a user who saw the events, and picks a motive after each reply.',
    },
  ],
} satisfies Benchmark;
