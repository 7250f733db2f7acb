import { isDeepStrictEqual } from 'node:util';
import { Refusal, UserError } from '../../../shared/errors.ts';
import { stemOf } from '../../../shared/file-stems.ts';
import type { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { SetDefinition } from '../../../shared/tables/own-export.ts';
import { cellValue, forEachRow, placeOf } from '../../../shared/tables/table.ts';
import { quoted } from '../../../shared/text.ts';
import { type DraftSet, UNWRITTEN } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';
import { blocksOf } from './table-items.ts';

/** Our own export gives each set's questions and instructions once, on any of its rows. */
function definitionsIn(plan: FilePlan, mapped: MappedTable): Map<string, SetDefinition> {
  const definitions = new Map<string, SetDefinition>();
  if (!mapped.has('set_definition')) return definitions;
  forEachRow(mapped.source, mapped.rows(), (row) => {
    if (mapped.text(row, 'set_definition') === '') return;
    const definition = SetDefinition.safeParse(cellValue(mapped.cell(row, 'set_definition'))).data;
    if (!definition) throw new Refusal('the set_definition cell is damaged. Clear it to import the items alone.');
    definitions.set(plan.settings.set || mapped.text(row, 'set'), definition);
  });
  return definitions;
}

/** Returns a finder of the set that a row's item goes in. */
export function setFinder(plan: FilePlan, mapped: MappedTable): (name: string) => DraftSet {
  const definitions = definitionsIn(plan, mapped);
  return (name) => {
    const set = plan.draft.setNamed(name, definitions.get(name));
    if (set.content.origin === null || plan.settings.set === name) return set;
    throw new Refusal(`the set ${quoted(name)} is not an ordinary set of items. Name another set (--set).`);
  };
}

/** The set for rows that name none: the one that already holds these items, else one named after the file. */
export function defaultSetName(plan: FilePlan, mapped: MappedTable): string {
  const { draft, name } = plan;
  const fileStem = draft.ordinarySetName(stemOf(name));
  if (draft.findSet(fileStem) || mapped.has('set') || mapped.isOwnExport) return fileStem;
  const sets = draft.ordinarySets();
  if (sets.length === 0) return fileStem;

  let clash: { set: DraftSet; key: string; number: number } | undefined;
  for (const row of mapped.rows()) {
    const key = mapped.id(row);
    for (const set of sets) {
      const item = draft.itemsOf(set).get(key);
      if (!item) continue;
      if (set.id !== UNWRITTEN) clash ??= { set, key, number: row.number };
      try {
        if (draft.textsOf(item).some((text) => isDeepStrictEqual(text, blocksOf(mapped, row)))) return set.content.name;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error; // The row is refused in its turn.
      }
    }
  }
  if (!clash) return fileStem;
  throw new UserError(
    'bad-input',
    `${name}, ${placeOf(mapped.source, clash.number)}: the item ${quoted(clash.key)} is already in the set ` +
      `${quoted(clash.set.content.name)}, and its text has changed. Name the set (--set): that one to replace items ` +
      'that nobody has answered, or a new one if these are other items.',
  );
}
