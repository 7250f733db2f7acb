import { join } from 'node:path';
import { labelsFromTable } from '../../../main/features/results/agreement/labels-from-table.ts';
import { readTable } from '../../../main/files/document.ts';
import { compareAggregations } from '../../../shared/analysis/aggregation.ts';
import { MajorityRule } from '../../../shared/analysis/majority.ts';
import { TableSettings } from '../../../shared/import-settings.ts';
import { generateShape, SHAPES } from '../generate.ts';
import { besideOrdinary } from '../results.ts';

export const title = 'Dawid-Skene, a slider or 200 categories';
export const floor = '5 categories';
export const target = 3;
export const isOneSize = true;

export async function measure({ folder }) {
  const settings = TableSettings.parse({});
  const fits = [];
  for (const shape of [SHAPES.categories(5), SHAPES.steps(101), SHAPES.categories(200)]) {
    const path = generateShape(join(folder, 'to-fit.csv'), 25_000, shape);
    const { table } = labelsFromTable(await readTable(path, settings), settings);
    fits.push(() => compareAggregations(table, 'human', MajorityRule.parse({}), 1, () => {}));
  }
  return { size: '25,000 labels', ...(await besideOrdinary(fits[0], fits.slice(1), 1)) };
}
