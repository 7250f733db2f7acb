import { srbenchHarness } from '../../../shared/benchmarks/srbench/harness/harness.ts';
import { srbenchModels } from '../../../shared/benchmarks/srbench/models.ts';
import { SHADOWINGS } from '../../../shared/benchmarks/srbench/shadowing/game.ts';
import { NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import { NEGOTIATION_TERMS, SHADOWING } from '../../../shared/benchmarks/srbench/terms.ts';
import type { Benchmark } from '../benchmark.ts';
import { srbenchAudits } from './audits.ts';
import { negotiationFindings, negotiationProcedures, negotiationReport } from './baseline.ts';
import { addNegotiationDemo } from './demo.ts';
import { bystanderImporter, resultImporter, taskImporter } from './importers.ts';
import { packedTurns } from './packed-turns.ts';
import { shadowingFindings, shadowingProcedures, shadowingReport } from './shadowing.ts';

export const srbench = {
  importers: [taskImporter, resultImporter, bystanderImporter],
  games: [...Object.values(NEGOTIATIONS), ...Object.values(SHADOWINGS)],
  packetWork: [packedTurns],
  harness: srbenchHarness,
  audits: srbenchAudits,
  models: srbenchModels,
  procedures: { ...negotiationProcedures, ...shadowingProcedures },
  addDemo: addNegotiationDemo,
  report(context) {
    const [turns, games] = [shadowingReport(context), negotiationReport(context)];
    return { json: { ...games.json, ...turns.json }, sections: [...turns.sections, ...games.sections] };
  },
  findings: (study, seed) => [...shadowingFindings(study), ...negotiationFindings(study, seed)],
  terms: [...NEGOTIATION_TERMS, SHADOWING],
} satisfies Benchmark;
