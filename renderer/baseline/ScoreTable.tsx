import type { ReactNode } from 'react';
import { gapTitle } from '../../shared/analysis/baseline-words.ts';
import type { BaselineRow, Score } from '../../shared/analysis/baseline.ts';
import type { Panel } from '../../shared/nouns/rater.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { formatCount } from '../../shared/text.ts';
import { type Column, Table } from '../ui/Table.tsx';
import { type Behind, FigureLink, isMajority, ItemsLink, RowLabel } from './figures.tsx';

const OUTCOMES = [
  ['correct', 'Correct'],
  ['abstained', 'Abstained'],
  ['tied', 'Tied'],
  ['wrong', 'Wrong'],
  ['unparsed', 'Unparsed'],
] as const;

type Outcome = (typeof OUTCOMES)[number][0];

const countOf = (row: Score, outcome: Outcome) => (outcome === 'abstained' ? row.abstained - row.tied : row[outcome]);

interface ScoreTableProps<Row> {
  label: string;
  rows: readonly Row[];
  behind(row: Row): Behind;
  /** Adds the gap to this panel's majority. */
  gapTo?: Panel | null;
  heading?: string;
  name?(row: Row): ReactNode;
  /** Names a row in the title of its items. */
  describe?(row: Row): string;
}

export function ScoreTable<Row extends Score & Partial<BaselineRow>>(props: ScoreTableProps<Row>) {
  const {
    label,
    rows,
    behind,
    gapTo,
    heading = 'Who',
    name = (row) => <RowLabel {...row} />,
    describe = (row) => row.name,
  } = props;
  const link = (row: Row, what: string, more?: Partial<Behind>) => ({
    title: `${describe(row)}: ${what}`,
    behind: { ...behind(row), row: row.key, ...more },
  });

  function countCell(row: Row, outcome: Outcome) {
    const count = countOf(row, outcome);
    // Unparsed replies are not among the scored items, so they are no share of them.
    const share = outcome !== 'unparsed' && rows.some((each) => countOf(each, outcome) > 0) && (
      <span className="caption share">
        {count > 0 && formatNumber(count / row.items, { percent: true, digits: 0 })}
      </span>
    );
    if (count === 0) return <span className="muted">0 {share}</span>;
    return (
      <ItemsLink {...link(row, outcome, { outcome })}>
        {formatCount(count)} {share}
      </ItemsLink>
    );
  }

  const figure = (title: string, cell: (row: Row) => ReactNode): Column<Row> => ({ title, cell, numeric: true });
  const gapCell = (row: Row) =>
    row.gap &&
    !isMajority(row) && (
      <FigureLink
        figure={row.gap}
        signed
        {...link(row, 'scored for the majority too', { minus: `${gapTo}-majority` })}
      />
    );
  const columns = [
    { title: heading, cell: name },
    figure('Items', (row) =>
      row.items === 0 ? 0 : <ItemsLink {...link(row, 'scored')}>{formatCount(row.items)}</ItemsLink>,
    ),
    ...OUTCOMES.map(([outcome, title]) => figure(title, (row) => countCell(row, outcome))),
    figure('MSR', (row) => (
      <span className="msr">
        <FigureLink figure={row.msr} {...link(row, 'scored')} />
      </span>
    )),
    ...(gapTo ? [figure(gapTitle(gapTo), gapCell)] : []),
  ];
  return <Table label={label} columns={columns} rows={rows} />;
}
