import type { FileSettings } from '../../../shared/import-settings.ts';
import { flagsOf, type Recipe } from '../../../shared/recipe.ts';
import { rangeOfRatings, recoded } from '../../../shared/tables/labels.ts';
import { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { checkMapping, hasRole, mapColumns, type Mapping, mappingsByQuestion } from '../../../shared/tables/mapping.ts';
import { isOwnExport } from '../../../shared/tables/own-export.ts';
import { proposeChoices, proposePairs, proposeValues } from '../../../shared/tables/proposals.ts';
import { rolesAcross, withRowPerAnswer } from '../../../shared/tables/raters-in-rows.ts';
import { ITEM_TEXT_ROLES } from '../../../shared/tables/roles.ts';
import { shapeTable } from '../../../shared/tables/shape.ts';
import { cellText, forEachRow, parseNumber, type Table, Unclear, Unrecognised } from '../../../shared/tables/table.ts';
import type { FilePlan } from './plan.ts';
import { describeTable, planTable } from './table-importer.ts';

const SAMPLE_ROWS = 4;

/** What the preview shows of a table: the file's columns with any that the owner named inside them, and their roles. */
export interface TableReport {
  columns: string[];
  mapping: Mapping;
  sample: string[][];
}

/** A level with no scale is for the range of the numbers in the file. */
function withRangeSeen(mapped: MappedTable, settings: FileSettings, mappings: Iterable<Mapping>): FileSettings {
  const { level, scale, order } = settings;
  if (!level || level === 'nominal' || scale || order) return settings;
  const labels = new Set<string>();
  for (const mapping of mappings) {
    const own = new MappedTable(mapped.source, mapping, settings);
    forEachRow(own.source, own.rows(), (row) => {
      for (const { text } of own.labels(row)) labels.add(recoded(own, text));
    });
  }
  const range = rangeOfRatings(
    [...labels].filter((label) => Number.isFinite(parseNumber(label))),
    2,
  );
  if (range) return { ...settings, scale: range };
  throw new Unclear(
    `${mapped.source.name} has no range of numbers for --level ${level}. Give the scale, as --scale 1..5 or --order low,medium,high.`,
    null,
  );
}

/** Gives a table's columns their roles, and says how to plan it. `show` is called even if it then cannot be read. */
export function readByRole(
  source: Table,
  { settings: given, inFolder }: { settings: FileSettings; inFolder?: boolean },
  show: (table: TableReport) => void,
) {
  const shaped = shapeTable(source, given);
  const sample = Array.from(shaped.rows().take(SAMPLE_ROWS), ({ cells }) =>
    cells.map((cell) => cellText(cell).slice(0, 200)),
  );
  if (given.ratersInRows) show({ columns: shaped.columns, mapping: rolesAcross(shaped), sample });
  const table = given.ratersInRows ? withRowPerAnswer(shaped) : shaped;
  const mapping = mapColumns(table, table.choices);
  const mappings = mappingsByQuestion(table, mapping, table.choices);
  if (!given.ratersInRows) show({ columns: table.columns, mapping, sample });
  checkMapping(table, mapping, table.choices, { byQuestion: [...mappings.values()] });
  // A folder's settings files are one record each, and may well have a field that could be an item's text.
  if (inFolder && !mapping.includes('id') && source.rowNoun === 'entry' && sample.length === 1)
    throw new Unrecognised(`${source.name} is one record, with no id.`);
  // So may any object of objects look like labels by item.
  const isKeyed = table.columns[mapping.indexOf('id')]?.startsWith('@');
  if (inFolder && isKeyed && flagsOf(given) === '' && !hasRole(mapping, ...ITEM_TEXT_ROLES))
    throw new Unrecognised(`${source.name} has no id column. If its keys are items' ids, add --map id=@key.`);
  const settings = withRangeSeen(new MappedTable(table, mapping, given), given, mappings.values());

  /** Returns choices that look as if they would mend what was refused, or bring in what was not read. */
  function plan(filePlan: FilePlan): Recipe | null {
    try {
      planTable(filePlan, new MappedTable(table, mapping, settings), mappings);
    } finally {
      for (const note of table.notes) filePlan.warn(note);
    }
    if (given.ratersInRows || isOwnExport(table.columns)) return null;
    if (filePlan.tally.refused > 0) return proposeChoices(table, mapping);
    const pairs = hasRole(mapping, ...ITEM_TEXT_ROLES) ? { map: proposePairs(table, mapping) } : { map: [] };
    if (pairs.map.length > 0) {
      filePlan.warn(`two columns look like texts to compare. To read them so, add ${flagsOf(pairs)}`);
      return pairs;
    }
    const { map = [], coded } = hasRole(mapping, ...ITEM_TEXT_ROLES) ? proposeValues(table, mapping) : {};
    if (map.length === 0 || mappings.size > 1) return null;
    const proposal = { map, ...(coded && { coded }) };
    filePlan.warn(
      `some columns that are kept only as facets look like gold or labels. To read them so, add ${flagsOf(proposal)}`,
    );
    return proposal;
  }
  return { ...describeTable(mapping), settings, plan };
}
