import { worldTree } from '../../../shared/benchmarks/socialeval/game.ts';
import { socialevalModels } from '../../../shared/benchmarks/socialeval/models.ts';
import type { Benchmark } from '../benchmark.ts';
import { addSocialEvalDemo } from './demo.ts';
import { socialEvalFindings } from './findings.ts';
import { abilityImporter, treeImporter } from './importers.ts';
import { packedStories } from './packed-stories.ts';
import { pathImporter } from './path-importer.ts';
import { socialEvalProcedures } from './procedures.ts';
import { socialEvalReport } from './report.ts';
import { questionsWithOwnScores } from './results.ts';

export const socialeval = {
  importers: [treeImporter, abilityImporter, pathImporter],
  games: [worldTree],
  packetWork: [packedStories],
  models: socialevalModels,
  procedures: socialEvalProcedures,
  addDemo: addSocialEvalDemo,
  report: socialEvalReport,
  findings: socialEvalFindings,
  reportsOn: questionsWithOwnScores,
  terms: [
    { term: 'tree', plural: 'trees', meaning: 'A tree is a story that branches at each of the player’s choices.' },
  ],
} satisfies Benchmark;
