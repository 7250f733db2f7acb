import { agreementOf } from '../../../../shared/analysis/agreement.ts';
import { figureOf } from '../../../../shared/baseline/figures.ts';
import { SCORE_FORMAT } from '../../../../shared/baseline/words.ts';
import { figureCell, type ResultTable } from '../../../../shared/tables/result-table.ts';
import { metricWithId } from '../../results/metrics.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { describeQuestions, loadScoredItems } from '../../results/scope.ts';

/** The panel's main figures without the excluded raters, and with them. */
export function exclusionEffect({ study, rule, credit, seed, group, withPilot }: ReportContext): ResultTable[] {
  // Within a group, the difference could be one person's answers.
  if (group) return [];
  const rows = describeQuestions(study, { withExcluded: true, withPilot }).flatMap(
    ({ panels: [panel], ...question }) => {
      if (!panel) return [];
      const metric = metricWithId(question.metric).read(study, credit);
      const [without, withThem] = [false, true].map((withExcluded) => {
        const scope = { ...question, panel, withExcluded, exposure: null, where: [] };
        const { sheet, places } = loadScoredItems(study, scope, rule);
        const scores = (sheet.hasPanel ? [sheet.majority, sheet.individual] : []).map((row) => {
          const score = figureOf({ sheet, places, row }, metric);
          return [row.key, { name: `${row.name}, ${metric.name}`, cell: figureCell(score, SCORE_FORMAT) }] as const;
        });
        const alpha = figureCell(agreementOf(sheet.table, panel, { seed }).krippendorff, { digits: 3 });
        return new Map([...scores, ['alpha', { name: 'Alpha', cell: alpha }]]);
      });
      return Array.from(withThem!, ([key, { name, cell }]) => [
        question.title,
        name,
        without!.get(key)?.cell ?? 'no answers left',
        cell,
      ]);
    },
  );
  const header = ['Set', 'Figure', 'Without the excluded', 'With them'];
  return [{ kind: 'table', title: 'The effect of the exclusions', header, rows, textColumns: 2 }];
}
