import { bestModel, describeCurve } from '../../shared/analysis/baseline-words.ts';
import type { Baseline } from '../../shared/analysis/baseline.ts';
import { curveChart } from '../../shared/charts/baseline-lines.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { Chart } from '../ui/Chart.tsx';
import { Section } from '../ui/layout.tsx';
import { Problem } from '../ui/states.tsx';
import { Table } from '../ui/Table.tsx';
import { type Behind, FigureLink, msrRows, useItemsOpener } from './figures.tsx';

export function Curve({ baseline, behind }: { baseline: Baseline; behind: Behind }) {
  const { points } = baseline.curve;
  const link = { title: 'Majority of k', behind: { ...behind, among: 'curve' as const } };
  const { open, error } = useItemsOpener();
  const best = bestModel(baseline);
  const chart = curveChart(
    points.map((point) => ({ ...point, open: () => open(link) })),
    best && { ...best, open: () => open(msrRows([best], behind)[0]!) },
  );
  return (
    <Section title="Majority of k" lead={describeCurve(baseline)}>
      <Chart label="MSR of a majority, by the number of votes" options={chart} />
      <Problem>{error}</Problem>
      <details>
        <summary className="caption">Show the figures</summary>
        <Table
          label="Majority of k"
          rows={points}
          columns={[
            { title: 'Votes', cell: ({ size }) => size },
            { title: 'Tied', numeric: true, cell: ({ tied }) => formatNumber(tied, { percent: true }) },
            { title: 'MSR', numeric: true, cell: ({ msr }) => <FigureLink figure={msr} {...link} /> },
          ]}
        />
      </details>
    </Section>
  );
}
