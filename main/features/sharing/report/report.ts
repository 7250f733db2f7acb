import type { z } from 'zod';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { cautions, type ReportPart } from '../../../../shared/report.ts';
import { plural } from '../../../../shared/text.ts';
import { amendmentsBeyondPiloting } from '../../../store/amendments.ts';
import type { Study } from '../../../store/study.ts';
import { auditReport } from '../../audits/report.ts';
import { planReport } from '../../plan/report.ts';
import { baselineReport } from '../../results/baseline/report.ts';
import { REPORT_EXTENSIONS, ReportRequest } from '../../results/report-request.ts';
import { describeQuestions } from '../../results/scope.ts';
import { majorityRule, verdictMargin } from '../../results/settings.ts';
import { winsReport } from '../../results/wins.ts';
import { methodsReport } from './methods.ts';
import { oneGroupReport } from './one-group.ts';

export interface Report extends ReportPart {
  title: string;
}

/** The methods list them, but a report without methods must say so too. */
function lateChanges(study: Study): ReportPart {
  const { length } = amendmentsBeyondPiloting(study);
  const blocks = cautions(
    `${plural(length, 'change was', 'changes were')} made to items or questions after labelling began. The full report’s appendix lists each.`,
  );
  return { json: {}, sections: length > 0 ? [{ title: 'Changes', place: 'Methods', blocks }] : [] };
}

/** Every figure comes from one moment of the study, even while raters are answering. */
export function assembleReport(
  study: Study,
  input: z.input<typeof ReportRequest> = {},
  progress = ignoreProgress,
): Report {
  const request = ReportRequest.parse(input);
  return study.snapshot(() => {
    const stored = majorityRule.read(study);
    const { strict = stored.strict, ignoreAbstain = stored.ignoreAbstain, minVotes = stored.minVotes } = request.rule;
    const ofGroup = request.group && oneGroupReport(study, request.group, request);
    const questions = ofGroup?.questions ?? describeQuestions(study, request);
    const margin = request.margin ?? verdictMargin.read(study);
    const context = { ...request, margin, study, progress, questions, rule: { strict, ignoreAbstain, minVotes } };
    const baselines = baselineReport(context);
    const ofBenchmarks = REPORT_EXTENSIONS.flatMap((extension) => extension.report?.(context) ?? []);
    const audits = auditReport(context);
    const wins = winsReport(context);
    const parts: ReportPart[] = [wins, baselines, audits, ...ofBenchmarks];
    const hasResults = parts.some(({ sections }) => sections.length > 0);
    if (hasResults) parts.push(lateChanges(study));
    if (request.methods && hasResults) {
      const sections = ofBenchmarks.flatMap((part) => part.sections);
      parts.unshift(
        methodsReport(context, {
          questions: baselines.results,
          audits: audits.results,
          winRates: wins.methods,
          ofBenchmarks: sections,
        }),
      );
    }
    parts.unshift(planReport(context));
    if (ofGroup) parts.unshift(ofGroup.part);
    return {
      title: study.name,
      json: Object.fromEntries([
        ['study', study.name],
        ['seed', request.seed],
        ...parts.flatMap(({ json }) => Object.entries(json)),
      ]),
      sections: parts.flatMap(({ sections }) => sections),
    };
  });
}
