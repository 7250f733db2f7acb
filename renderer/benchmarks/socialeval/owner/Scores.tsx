import { overallChart } from '../../../../shared/benchmarks/socialeval/results/chart.ts';
import type { Results } from '../../../../shared/benchmarks/socialeval/results/results.ts';
import {
  basisOf,
  boardTables,
  describeBoard,
  type FigureTable,
  type TableCell,
  type TaskWords,
  TWINS_METHOD,
  twinsTable,
} from '../../../../shared/benchmarks/socialeval/results/tables.ts';
import { ExcludedSwitch, useWithExcluded } from '../../../oversight/ExcludedSwitch.tsx';
import { Chart } from '../../../ui/Chart.tsx';
import { EstimateText } from '../../../ui/EstimateText.tsx';
import { CheckField, SelectField } from '../../../ui/fields.tsx';
import { Section, SimulatedNotice } from '../../../ui/layout.tsx';
import { setParams, useNumberParam, useParam } from '../../../ui/route.tsx';
import { Table } from '../../../ui/Table.tsx';

function Cell({ cell = '' }: { cell: TableCell | undefined }) {
  if (typeof cell === 'string') return cell;
  return (
    <span className="tree-score" title={cell.figure.who?.join(', ')}>
      <EstimateText estimate={cell.figure} {...cell.format} />
      <span className="caption">{basisOf(cell.figure)}</span>
    </span>
  );
}

function Figures({ table: { title, header, rows }, lead }: { table: FigureTable; lead?: string }) {
  const columns = header.map((name, index) => ({
    title: name,
    numeric: index > 0,
    cell: (row: TableCell[]) => <Cell cell={row[index]} />,
  }));
  return (
    <Section title={title} lead={lead}>
      <Table label={title} rows={rows} columns={columns} />
    </Section>
  );
}

export const useAsked = () => ({
  board: useParam('board') ?? '',
  exposure: useNumberParam('exposure'),
  withExcluded: useWithExcluded(),
});

/** One task's results: a board at a time, and then the languages compared. */
export function Scores({ results, words }: { results: Results; words: TaskWords }) {
  const { exposure } = useAsked();
  const [board] = results.boards;
  if (!board) return null;
  return (
    <>
      <div className="row fields tree-boards">
        <SelectField
          label="Compare on"
          value={board.id}
          choices={results.available.map((each) => [each.id, describeBoard(each, words)])}
          onChange={(id) => setParams({ board: id })}
        />
        <CheckField
          label={words.firstOnly}
          value={exposure === 0}
          onChange={(on) => setParams({ exposure: on ? 0 : null })}
        />
        <ExcludedSwitch />
      </div>
      {board.panel === 'simulated' && <SimulatedNotice />}
      {board.rows.length > 1 ? (
        <Chart label="Overall scores against chance" options={(width) => overallChart(board, width)} />
      ) : (
        <p className="notice">So far there is only chance. {words.nextStep}</p>
      )}
      {boardTables(board, words).map((table) => (
        <Figures key={table.title} table={table} />
      ))}
      {results.languages.length > 0 && <Figures table={twinsTable(results)} lead={TWINS_METHOD} />}
      <Section title="Method">
        {words.method.map((text) => (
          <p key={text} className="muted">
            {text}
          </p>
        ))}
      </Section>
    </>
  );
}
