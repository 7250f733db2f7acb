// The headline figures as the report's own JSON has them, so that the script is checked against what is published.
import { z } from 'zod';
import { MajorityRule } from '../../../../shared/analysis/majority.ts';
import type { Metric } from '../../../../shared/baseline/metric.ts';
import type { Cell } from '../../../../shared/report.ts';
import { capitalised } from '../../../../shared/text.ts';

const Figure = z.object({ value: z.number().nullable(), reason: z.string().optional() });
const Row = z.looseObject({ name: z.string(), kind: z.string() });
type Row = z.infer<typeof Row>;

const Question = z.object({
  baselines: z.array(Row),
  withoutGold: z.array(Row),
  agreement: z.object({ percent: Figure, krippendorff: Figure, randolph: Figure }),
});

const Criterion = z.object({
  judges: z.array(
    z.object({
      name: z.string(),
      accuracy: Figure,
      cohen: Figure,
      scale: z.object({ spearman: Figure, bias: Figure }).nullable(),
    }),
  ),
});

export const ReportedFigures = z.object({
  rule: MajorityRule,
  margin: z.number(),
  sets: z.array(Question),
  wins: z.array(z.object({ name: z.string() })),
  /** One whose verdicts have left the study has no dimensions. */
  audits: z.array(z.object({ dimensions: z.array(Criterion).default([]) })),
});

export type ReportedFigures = z.infer<typeof ReportedFigures>;

export const REPORTED_COLUMNS = ['result', 'kind', 'name', 'figure', 'value'];

/** A row without its result for each figure that is defined. */
const rowsOf = ({ kind, name }: Row, figures: Record<string, unknown>): Cell[][] =>
  Object.entries(figures).flatMap(([figure, estimate]) => {
    const value = Figure.optional().parse(estimate)?.value ?? null;
    return value === null ? [] : [[kind, kind === 'model' || kind === 'judge' ? name : '', figure, value]];
  });

export function questionFigures(question: z.infer<typeof Question>, panel: string, metric: Metric): Cell[][] {
  const { percent, krippendorff, randolph } = question.agreement;
  const ofPanel = (rows: Row[]) => rows.filter(({ kind }) => kind === 'model' || kind.startsWith(panel));
  const gapIn = (row: Row, field: string) => row[panel === 'human' ? field : `simulated${capitalised(field)}`];
  return [
    ...ofPanel(question.baselines).flatMap((row) =>
      rowsOf(row, {
        [metric.id]: row[metric.id],
        [`${metric.id} gap`]: row.kind.endsWith('majority') ? undefined : gapIn(row, metric.gapField),
      }),
    ),
    ...ofPanel(question.withoutGold).flatMap((row) =>
      rowsOf(row, {
        match: row['match'],
        distance: row['distance'],
        [row['distance'] ? 'distance gap' : 'match gap']: gapIn(row, 'gap'),
      }),
    ),
    ...rowsOf(
      { kind: panel, name: '' },
      {
        'percent agreement': percent,
        alpha: krippendorff,
        "Randolph's kappa": krippendorff.reason === 'no_two_items_share_their_options' ? randolph : undefined,
      },
    ),
  ];
}

export const criterionFigures = ({ judges }: z.infer<typeof Criterion>): Cell[][] =>
  judges.flatMap(({ name, accuracy, cohen, scale }) =>
    rowsOf(
      { kind: 'judge', name },
      scale ? { 'rank correlation': scale.spearman, 'mean difference': scale.bias } : { accuracy, kappa: cohen },
    ),
  );
