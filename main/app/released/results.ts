import { z } from 'zod';
import { MajorityRule } from '../../../shared/analysis/majority.ts';
import { MSR } from '../../../shared/benchmarks/fuse/msr.ts';
import { abstainCredit } from '../../benchmarks/fuse/metric.ts';
import { saveMajorityRule } from '../../features/labelling/turns.ts';
import { NoInput, ownerCall, type OwnerContext, type Procedure } from '../../features/procedure.ts';
import { agreementProcedures } from '../../features/results/agreement/procedures.ts';
import { baselineProcedures } from '../../features/results/baseline/procedures.ts';
import { Credit, majorityRule } from '../../features/results/settings.ts';
import { withResult } from './with-result.ts';

/** Release 0.1.0 gives each figure as `estimate` and `items`, and calls a score `msr`. */
export function asReleased(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(asReleased);
  const fields = Object.entries(value);
  if ('value' in value && 'n' in value) {
    const estimate = fields.filter(([name]) =>
      ['value', 'low', 'high', 'reason', 'undefinedReplicates'].includes(name),
    );
    return { ...value, estimate: Object.fromEntries(estimate), items: value.n };
  }
  return Object.fromEntries(fields.map(([name, each]) => [name === 'score' ? MSR : name, asReleased(each)]));
}

/** It scores every set by MSR, and gives d back as `credit`. */
function inMsr(procedure: Procedure<OwnerContext, z.ZodType<{ metric?: string; credit?: number }>>) {
  const run: typeof procedure.run = (context, input) => {
    const result = asReleased(procedure.run(context, { ...input, metric: MSR }));
    return Array.isArray(result) ? result : Object.assign({ credit: input.credit }, result);
  };
  return { ...procedure, run };
}

export const releasedResultProcedures = {
  baseline: inMsr(baselineProcedures.scores),
  baselineBreakdown: inMsr(baselineProcedures.scoreBreakdown),
  baselineContrast: inMsr(baselineProcedures.scoreContrast),
  baselineComparisons: inMsr(baselineProcedures.scoreComparisons),
  baselineItems: inMsr(baselineProcedures.scoredItems),

  raterAgreement: withResult(agreementProcedures.raterAgreement, (result) => asReleased(result) as typeof result),

  baselineSettings: ownerCall(NoInput, ({ study }) => ({
    rule: majorityRule.read(study),
    credit: abstainCredit.read(study),
  })),

  saveBaselineSettings: ownerCall(z.object({ rule: MajorityRule, credit: Credit }), ({ study }, settings) => {
    study.write(() => {
      saveMajorityRule(study, settings.rule);
      abstainCredit.write(study, settings.credit);
    });
    return settings;
  }),
};
