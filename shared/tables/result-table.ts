import { type Estimate, formatEstimate, type NumberFormat } from '../statistics/estimate.ts';
import { formatCount } from '../text.ts';

export interface DetailedCell<Link> {
  content: string | number | Estimate;
  format?: NumberFormat;
  /** What the content rests on, such as its n. It is shown everywhere; the fields below are for the screen alone. */
  basis?: string;
  aside?: string;
  tooltip?: string;
  tag?: string;
  /** The last three put the shape that the charts use before a row's name. */
  style?: 'strong' | 'detail' | 'majority' | 'individual' | 'model';
  /** Says what stands behind the cell. The screen decides how that is opened. */
  link?: Link;
}

/** A number is a count. */
export type ResultCell<Link = never> = string | number | DetailedCell<Link>;

/** Built once for each result, and rendered by the screen, the terminal, HTML, CSV, Markdown and LaTeX. */
export interface ResultTable<Link = never> {
  kind: 'table';
  title: string;
  /** What it is about, for a caption that must stand alone. */
  subject?: string;
  /** How to read the table. */
  note?: string;
  header: string[];
  rows: ResultCell<Link>[][];
  /** How many columns on the left are text, if not one. The rest are numbers. */
  textColumns?: number;
}

export type ResultColumn<Row, Link = never> = readonly [title: string, cell: (row: Row) => ResultCell<Link>];

/** A column that does not apply is given as false. */
export function resultTable<Row, Link = never>(
  head: string | Pick<ResultTable, 'title' | 'note' | 'textColumns'>,
  rows: readonly Row[],
  columns: readonly (ResultColumn<NoInfer<Row>, Link> | false)[],
): ResultTable<Link> {
  const shown = columns.filter((column) => column !== false);
  return {
    kind: 'table',
    ...(typeof head === 'string' ? { title: head } : head),
    header: shown.map(([title]) => title),
    rows: rows.map((row) => shown.map(([, cell]) => cell(row))),
  };
}

export const figureCell = <Link = never>(
  content: Estimate,
  format?: NumberFormat,
  link?: Link,
): DetailedCell<Link> => ({ content, format, link });

export const detailsOf = <Link>(cell: ResultCell<Link>): DetailedCell<Link> =>
  typeof cell === 'object' ? cell : { content: cell };

export function cellText(cell: ResultCell<unknown>): string {
  const { content, format, basis } = detailsOf(cell);
  const text =
    typeof content === 'object'
      ? formatEstimate(content, format)
      : typeof content === 'number'
        ? formatCount(content)
        : content;
  return basis ? `${text} (${basis})` : text;
}

export type TextTable = Omit<ResultTable, 'rows'> & { rows: string[][] };

export const fullTitle = ({ title, subject }: Pick<ResultTable, 'title' | 'subject'>): string => {
  if (!subject) return title;
  return subject.startsWith(`${title}:`) ? subject : `${title} (${subject})`;
};
