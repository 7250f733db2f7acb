import { Refusal, UserError } from '../errors.ts';
import { stemOf } from '../file-stems.ts';
import type { TableSettings } from '../import-settings.ts';
import { RaterKind } from '../nouns/rater.ts';
import { once } from '../once.ts';
import { compareNaturally, foldLabel, quoted } from '../text.ts';
import { placeOfLetter, type PlacedOptions } from './coded.ts';
import { textAt } from './columns.ts';
import { isUnnamedRater, labelsInCell, labelText, unnamedRater } from './label-lists.ts';
import { isPlaceholder, meansAbstained, recoded } from './labels.ts';
import { columnsWith, hasRole, type Mapping } from './mapping.ts';
import { isOwnExport } from './own-export.ts';
import { promptReader } from './pair-prompts.ts';
import { foldHeader, ITEM_TEXT_ROLES, Role } from './roles.ts';
import { withoutSummaryRows } from './summary-rows.ts';
import { cellEntries, cellList, forEachRow, noteOn, parseNumber, placeOf, type Row, type Table } from './table.ts';

const STATES_WITH_NO_LABEL = ['abstained', 'skipped', 'unparsed'] as const;

/** What one rater gave in one row. */
export interface Label {
  /** Blank where the row names nobody. */
  rater: string;
  /** Null where neither the row nor the owner says. */
  kind: RaterKind | null;
  /** As written. It may be blank, beside a state, a reply or a verdict. */
  text: string;
  state: (typeof STATES_WITH_NO_LABEL)[number] | undefined;
  /** The row is a long table's, so its sample, time and other details are this label's. */
  ownsRow: boolean;
  /** It comes from a list that does not say who gave it, and the rater's name is only its place there. */
  unnamed: boolean;
}

/** As a spreadsheet shows a number that is too long for it. */
const ROUNDED_NUMBER = /(^|\/)\d([.,]\d+)?e\+\d{2,}($|\/)/i;

/** Columns such as `option_2` and `option_1` go by their numbers or letters, in whatever order they were saved. */
function inNamedOrder(headers: readonly string[], columns: readonly number[]): number[] {
  const nameOf = (column: number) => foldHeader(headers[column]!);
  const stems = new Set(columns.map((column) => nameOf(column).replace(/(\d+|[a-z])$/, '')));
  return stems.size === 1 ? columns.toSorted((a, b) => compareNaturally(nameOf(a), nameOf(b))) : [...columns];
}

/** A table read by role. Importing, `agree` and `audit` all take their rows, ids, options and labels from here. */
export class MappedTable {
  readonly source: Table;
  readonly mapping: Mapping;
  readonly settings: TableSettings;
  readonly isOwnExport: boolean;
  readonly holdsPairs: boolean;
  /** The first column of each role, or -1. */
  readonly at: Record<Role, number>;
  readonly #columns: Map<Role, number[]>;
  readonly #raterColumns: number[];
  readonly #listColumns: readonly number[];
  readonly #isLong: boolean;
  readonly #stem: string;
  readonly #promptOf: ((row: Row) => string | null) | null;

  constructor(source: Table, mapping: Mapping, settings: TableSettings) {
    this.source = source;
    this.mapping = mapping;
    this.settings = settings;
    this.isOwnExport = isOwnExport(source.columns);
    this.at = Object.fromEntries(Role.options.map((role) => [role, mapping.indexOf(role)])) as Record<Role, number>;
    this.#columns = new Map(Role.options.map((role) => [role, columnsWith(mapping, role)]));
    this.#columns.set('option', inNamedOrder(source.columns, this.columns('option')));
    this.#raterColumns = this.columns('votes').filter((column) => this.header(column) !== '');
    this.#listColumns = this.columns('labels');
    this.holdsPairs = this.has('first', 'first-by', 'by');
    this.#promptOf = this.holdsPairs && !this.has('cluster', 'family') ? promptReader(source.columns, mapping) : null;
    this.#stem = stemOf(source.name);
    this.#isLong = this.has('rater', 'model') && this.has('label', 'response', 'verdict', 'swapped');
  }

  has(...roles: readonly Role[]): boolean {
    return hasRole(this.mapping, ...roles);
  }

  columns(role: Role): readonly number[] {
    return this.#columns.get(role) ?? [];
  }

  header(column: number): string {
    return this.source.columns[column] ?? '';
  }

  /** The rows that are data. With no column of ids, each is given the place that its id is made from. */
  rows(): IteratorObject<Row> {
    const rows = this.at.id < 0 ? this.#placedRows() : this.source.rows();
    if (this.#raterColumns.length === 0) return rows;
    return withoutSummaryRows(
      rows,
      this.#raterColumns,
      (row) => this.#nameOf(row),
      (summaries) => this.#noteSummaries(summaries),
    );
  }

  /** In a long table, the rows that show a rater the same thing are one item, and the first gives its place. */
  #placedRows(): IteratorObject<Row> {
    const shown = [...ITEM_TEXT_ROLES, 'question', 'options', 'option'] as const;
    const columns = shown.flatMap((role) => this.columns(role));
    const isRowPerAnswer = [this.at.rater, this.at.model].some((at) => at >= 0 && !/^@(?!key)/.test(this.header(at)));
    const firstPlaces = new Map<string, number>();
    return this.source.rows().map((row, index) => {
      const place = row.place ?? index + 1;
      if (!this.#isLong || !isRowPerAnswer) return { ...row, place };
      const content = JSON.stringify(columns.map((column) => textAt(row, column)));
      if (!firstPlaces.has(content)) firstPlaces.set(content, place);
      return { ...row, place: firstPlaces.get(content)! };
    });
  }

  #nameOf(row: Row): string {
    const others = this.mapping.flatMap((role, column) => (role === 'votes' ? [] : textAt(row, column) || []));
    return textAt(row, this.at.id) || (others[0] ?? '');
  }

  #noteSummaries(summaries: readonly Row[]): void {
    const { source } = this;
    const places = summaries.map((row) => `${placeOf(source, row.number)} (${quoted(this.#nameOf(row))})`);
    source.skips?.set('of totals or means', summaries.length);
    noteOn(source, `left out, as totals or means of the rows above: ${places.join(', ')}.`);
  }

  cell({ cells }: Row, role: Role): unknown {
    const column = this.at[role];
    return column < 0 ? undefined : cells[column];
  }

  /** Without outer spaces; blank where no column has the role. */
  text(row: Row, role: Role): string {
    return textAt(row, this.at[role]);
  }

  /** A number from 0 up, or null for a blank or a mark such as NA. */
  number(row: Row, role: Role, whole = false): number | null {
    const text = this.text(row, role);
    if (/^(|#?n\/?a|nan|null|none)$/i.test(text)) return null;
    const value = parseNumber(text);
    if (value >= 0 && value < 2 ** 31 && (!whole || Number.isInteger(value))) return value;
    if (/^\d+,\d{3}$/.test(text)) {
      throw new Refusal(
        `the comma in the ${role} ${quoted(text)} could mark decimals or thousands. For decimals use --decimal comma; for thousands take it out.`,
      );
    }
    throw new Refusal(`the ${role} ${quoted(text)} is not a ${whole ? 'whole ' : ''}number from 0 up.`);
  }

  refuseBlank(role: Role): never {
    throw new Refusal(`the ${quoted(this.header(this.at[role]))} cell is blank. Fill it in.`);
  }

  /** With no column of ids it is the file's name and the row's place, as in `stories/4`. */
  id(row: Row): string {
    if (this.at.id < 0) return `${this.#stem}/${row.place}`;
    const cell = row.cells[this.at.id];
    const id = textAt(row, this.at.id);
    const isRounded =
      typeof cell === 'number' ? cell > Number.MAX_SAFE_INTEGER : id.includes('+') && ROUNDED_NUMBER.test(id);
    if (!isRounded || this.isOwnExport) return id;
    throw new UserError(
      'bad-input',
      `${this.source.name}, ${placeOf(this.source, row.number)}: the id ${quoted(id)} is a long number that a spreadsheet has rounded, so different items may share it. ` +
        'Save the original file again with that column as text, or take the ids from another column with --map id=COLUMN.',
    );
  }

  /** Tells the row's item from those of every set. Blank if its id is. */
  itemKey(row: Row): string {
    const id = this.id(row);
    return this.at.set < 0 || id === '' ? id : `${textAt(row, this.at.set)}/${id}`;
  }

  groups(row: Row): { cluster: string | null; family: string | null } {
    return {
      cluster: this.#promptOf?.(row) ?? (this.text(row, 'cluster') || null),
      family: this.text(row, 'family') || null,
    };
  }

  #latestList: { cell: unknown; entries: readonly string[] } = { cell: undefined, entries: [] };

  /** A row's list is asked for several times, and is often that of the row before. */
  #listedOptions(row: Row): readonly string[] {
    const cell = this.cell(row, 'options');
    if (cell !== this.#latestList.cell) this.#latestList = { cell, entries: cellEntries(cell) };
    return this.#latestList.entries;
  }

  /** The item's own options, if it has any. */
  options(row: Row): string[] {
    const singles = this.columns('option').map((column) => textAt(row, column));
    return [...this.#listedOptions(row), ...singles].filter((option) => option !== '');
  }

  /** The same, each in the place of its letter: that of a header such as `option_b`, or else its column's among them. */
  placedOptions(row: Row): PlacedOptions {
    const listed = this.#listedOptions(row);
    const places = this.#optionPlaces();
    const singles = this.columns('option').map((column) => textAt(row, column));
    if (!places || listed.length > 0) return [...listed, ...singles];
    return Array.from({ length: Math.max(...places) + 1 }, (_, place) => singles[places.indexOf(place)] ?? '');
  }

  readonly #optionPlaces = once(() => {
    const letterOf = (column: number) => foldHeader(this.header(column)).replace(/^(option|choice|motive|answer)/, '');
    const places = this.columns('option').map((column) => placeOfLetter(letterOf(column)));
    return places.length > 0 && !places.includes(-1) && new Set(places).size === places.length ? places : null;
  });

  /** Who wrote each text of a pair, as the facets that keep it from raters. */
  writers(row: Row): [facet: string, writer: string][] {
    if (this.at.by < 0 && this.at['first-by'] < 0 && this.at['second-by'] < 0) return [];
    const both = this.text(row, 'by');
    const ways = [
      cellList(this.cell(row, 'by')),
      both.split(/[\s_-]+vs?\.?[\s_-]+/i),
      both.split('_'),
      both.split(','),
    ];
    const pair = ways.find(({ length }) => length === 2);
    if (both !== '' && !pair) {
      throw new Refusal(
        `${quoted(both)} does not divide into two writers. Give each a column, with --map first-by=COLUMN --map second-by=COLUMN.`,
      );
    }
    return (['first-by', 'second-by'] as const).map((role, at) => [
      role,
      this.text(row, role) || (pair?.[at]?.trim() ?? ''),
    ]);
  }

  /** One for the rater or model whom the row names, and one for each that is not blank in raters' columns and lists. */
  labels(row: Row): Label[] {
    const labels: Label[] = this.#isLong ? [this.#labelOfRow(row)] : [];
    const kind = this.settings.raterKind;
    const add = (rater: string, text: string, unnamed: boolean) =>
      text.trim() !== '' && labels.push({ rater, kind, text, state: undefined, ownsRow: false, unnamed });
    for (const column of this.#raterColumns) add(this.header(column), labelText(row.cells[column]), false);
    let place = 0;
    for (const column of this.#listColumns) {
      for (const { rater, text } of labelsInCell(row.cells[column], this.header(column)))
        add(rater ?? unnamedRater(++place, this.settings.rater), text, rater === null);
    }
    return labels;
  }

  /** Whether a recoded label is a mark such as NA where all the others are numbers, and so no answer. A note says so. */
  isMissingNumber(row: Row, label: string): boolean {
    if (!isPlaceholder(label) || this.isOwnExport) return false;
    if (this.settings.order?.includes(label) || this.options(row).includes(label)) return false;
    if (!this.#numericQuestions().has(this.#questionOf(row))) return false;
    noteOn(
      this.source,
      `${quoted(label)} among numbers is read as no answer. To keep it as a label, rename it, as in --recode ${quoted(`${label}=not applicable`)}.`,
    );
    return true;
  }

  /** Beside an item's text, the question column is its wording. */
  #questionOf(row: Row): string {
    return this.has(...ITEM_TEXT_ROLES) ? '' : this.text(row, 'question');
  }

  readonly #numericQuestions = once(() => {
    const [withNumbers, withWords] = [new Set<string>(), new Set<string>()];
    const isRated = this.settings.scale !== null;
    forEachRow(this.source, this.rows(), (row) => {
      for (const { text } of this.labels(row)) {
        const label = recoded(this, text).trim();
        if (isRated || Number.isFinite(parseNumber(label))) withNumbers.add(this.#questionOf(row));
        else if (label !== '' && !isPlaceholder(label) && !meansAbstained(label)) withWords.add(this.#questionOf(row));
      }
    });
    return withNumbers.difference(withWords);
  });

  #labelOfRow(row: Row): Label {
    const { at } = this;
    const rater = textAt(row, at.rater);
    const isModel = rater === '' && at.model >= 0;
    const stated = at.state < 0 ? '' : foldLabel(textAt(row, at.state));
    return {
      rater: isModel ? textAt(row, at.model) : rater,
      kind: isModel ? 'model' : this.#kindOf(row),
      text: at.label < 0 ? '' : labelText(row.cells[at.label]),
      state: stated === '' ? undefined : STATES_WITH_NO_LABEL.find((state) => state === stated),
      ownsRow: true,
      unnamed: this.isOwnExport && isUnnamedRater(rater),
    };
  }

  #kindOf(row: Row): RaterKind | null {
    const stated = textAt(row, this.at.kind);
    if (stated === '') return this.settings.raterKind;
    const kind = RaterKind.options.find((each) => each === stated) ?? RaterKind.safeParse(foldLabel(stated)).data;
    if (kind) return kind;
    throw new Refusal(`the kind ${quoted(stated)} is not human, model or simulated.`);
  }

  /** Those of `columns` that differ between the rows of one item, and so describe its answers and not the item. */
  varyingAmong(columns: readonly number[]): number[] {
    if (columns.length === 0) return [];
    const firstRows = new Map<string, string[]>();
    const varying = new Set<number>();
    for (const row of this.rows()) {
      const key = this.itemKey(row);
      const values = columns.map((column) => textAt(row, column));
      const first = firstRows.get(key);
      if (!first) firstRows.set(key, values);
      else for (const [place, column] of columns.entries()) if (first[place] !== values[place]) varying.add(column);
    }
    return columns.filter((column) => varying.has(column));
  }
}
