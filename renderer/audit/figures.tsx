import type { FigureCell, FigureTable } from '../../shared/audit/tables.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { formatCount } from '../../shared/text.ts';
import type { OutputOf, owner } from '../api/client.ts';
import { EstimateText } from '../ui/EstimateText.tsx';
import { hrefWith } from '../ui/route.tsx';
import { Empty } from '../ui/states.tsx';
import { Table } from '../ui/Table.tsx';

export type Audit = OutputOf<typeof owner.describeAudit>;

const shown = (cell: FigureCell = '') =>
  typeof cell === 'string' ? cell : <EstimateText estimate={cell.estimate} {...cell.format} />;

export function Figures({ table: { title, header, rows, textColumns = 1 } }: { table: FigureTable }) {
  const columns = header.map((heading, place) => ({
    title: heading,
    numeric: place >= textColumns,
    cell: (cells: FigureCell[]) =>
      place > 0 && place < textColumns ? (
        <span className="caption detail">{shown(cells[place])}</span>
      ) : (
        shown(cells[place])
      ),
  }));
  return (
    <div className="stack tight">
      <h3>{title}</h3>
      <Table label={title} rows={rows} columns={columns} />
    </div>
  );
}

export function StrataTable({ strata }: Pick<Audit, 'strata'>) {
  const rows = strata.map(({ name, cases, drawn, probability }) => [
    name,
    formatCount(cases),
    formatCount(drawn),
    formatNumber(probability, { percent: true }),
  ]);
  return (
    <Figures table={{ title: 'The sample', header: ['Stratum', 'Cases', 'Drawn', 'Chance of being drawn'], rows }} />
  );
}

export function Notes({ notes }: { notes: readonly string[] }) {
  return notes.map((note) => (
    <p key={note} className="notice problem">
      {note}
    </p>
  ));
}

export function NextStep({ tab, children }: { tab: string; children: string }) {
  return (
    <div className="row">
      <a className="button" href={hrefWith({ tab })}>
        {children}
      </a>
    </div>
  );
}

export function NoLabels() {
  return (
    <Empty title="No labels yet" action={<NextStep tab="label">Start labelling</NextStep>}>
      There are too few labels to say anything of the judge: none of these cases has one.
    </Empty>
  );
}
