import { describeRule } from '../../../../shared/analysis/majority.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { ReportPart } from '../../../../shared/report.ts';
import { quoted, quotedList } from '../../../../shared/text.ts';
import { excludedRaters } from '../../../store/exclusions.ts';
import { coverageFinder, type ReportContext } from '../report-request.ts';
import { EXPOSURE, questionReport, type QuestionResults } from './report-question.ts';

function checkFacets({ study, facets, questions }: ReportContext): void {
  const known = new Set([...questions.flatMap((question) => question.facets.map(({ name }) => name)), EXPOSURE]);
  const unknown = facets?.find((facet) => !known.has(facet));
  if (unknown === undefined) return;
  throw new UserError(
    'bad-input',
    `${study.path} has no facet named ${quoted(unknown)}. It can be broken down by ${quotedList([...known], 30)}.`,
  );
}

/** Agreement and the baseline for each question of each ordinary set. */
export function baselineReport(context: ReportContext): ReportPart & { results: QuestionResults[] } {
  const { study, questions, rule, exposure, progress } = context;
  checkFacets(context);
  const coverageOf = coverageFinder(study);
  const sets = questions.map((question, done) => {
    progress({ step: `Scoring ${question.title}`, done, total: questions.length });
    const coverage = coverageOf(question);
    const report = questionReport(question, context, coverage !== false);
    return coverage === 'everything'
      ? { ...report, sections: [], results: [] }
      : { ...report, results: [report.results] };
  });
  return {
    json: {
      rule: { ...rule, description: describeRule(rule) },
      margin: context.margin,
      exposure,
      excluded: { raters: excludedRaters(study).length, counted: context.withExcluded },
      sets: sets.map(({ json }) => json),
    },
    sections: sets.flatMap(({ sections }) => sections),
    results: sets.flatMap(({ results }) => results),
  };
}
