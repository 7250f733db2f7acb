import { useState } from 'react';
import type { JudgeReading, Reading } from '../../shared/audit/reading.ts';
import type { AuditView } from '../../shared/audit/request.ts';
import { confusionTitle } from '../../shared/audit/tables.ts';
import { membersOf, PERCENT } from '../../shared/audit/words.ts';
import type { Panel } from '../../shared/nouns/rater.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { formatCount, plural } from '../../shared/text.ts';
import { owner } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/Table.tsx';
import { CaseView, Stepper } from './CaseView.tsx';

type Cell = AuditView & Record<'judge' | 'judged' | 'said', string>;

const nameOf = ({ judged, said }: Pick<Cell, 'judged' | 'said'>, panel: Panel) =>
  `judge ${judged}, ${membersOf(panel)} ${said}`;

function CellCases({ cell, panel }: { cell: Cell; panel: Panel }) {
  const [place, setPlace] = useState(0);
  return (
    <Loaded query={useQuery(owner.listAuditCases, cell)}>
      {(cases) => (
        <>
          <Stepper place={place} count={cases.length} onChange={setPlace} />
          {cases[place] && <CaseView shown={cases[place]} panel={panel} />}
        </>
      )}
    </Loaded>
  );
}

export function Confusion({
  judge: { name, confusion },
  reading,
  view,
}: {
  judge: JudgeReading;
  reading: Reading;
  view: AuditView;
}) {
  const [open, setOpen] = useState<Cell | null>(null);
  if (!confusion) return null;
  const { labels, cells } = confusion;
  const largest = Math.max(...cells.flat().map(({ share }) => share));

  function cellAt(row: number, column: number) {
    const { items, share } = cells[row]![column]!;
    const cell = { ...view, judge: name, judged: labels[row]!, said: labels[column]! };
    if (items === 0) return <span className="muted">0</span>;
    const background = `color-mix(in srgb, var(${row === column ? '--blue' : '--orange'}) ${Math.round(10 + (22 * share) / largest)}%, transparent)`;
    return (
      <button
        type="button"
        style={{ background }}
        aria-label={`${plural(items, 'case')}: ${nameOf(cell, reading.panel)}`}
        onClick={() => setOpen(cell)}
      >
        {formatCount(items)}
        {reading.isWeighted && ` (${formatNumber(share, PERCENT)})`}
      </button>
    );
  }

  return (
    <div className="stack tight">
      <h3>{confusionTitle(reading)}</h3>
      <div className="audit-confusion">
        <Table
          label="Confusion matrix"
          rows={[...labels.keys()]}
          columns={[
            { title: 'Judge', cell: (row) => labels[row] },
            ...labels.map((title, column) => ({ title, numeric: true, cell: (row: number) => cellAt(row, column) })),
          ]}
        />
      </div>
      <p className="caption">
        A cell opens its cases.
        {reading.isWeighted && ' Its share is weighted, and stands for all the judge’s verdicts.'}
      </p>
      {open && (
        <Dialog wide title={`Cases: ${nameOf(open, reading.panel)}`} onClose={() => setOpen(null)}>
          <CellCases cell={open} panel={reading.panel} />
        </Dialog>
      )}
    </div>
  );
}
