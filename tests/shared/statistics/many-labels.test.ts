import { expect, test } from 'vitest';
import { aggregationBlocks } from '../../../shared/analysis/agreement-report.ts';
import { compareAggregations } from '../../../shared/analysis/aggregation.ts';
import { agreementOf } from '../../../shared/analysis/agreement.ts';
import { MajorityRule } from '../../../shared/analysis/majority.ts';
import { seededRandom } from '../../../shared/random.ts';
import { tableFromRows } from '../../support/ratings.ts';

function sliderTable(items) {
  const random = seededRandom('slider');
  const rows = Array.from({ length: items }, (_, item) => {
    const truth = random();
    return ['a', 'b'].map((rater) => [item, rater, Math.round(70 * truth + 30 * random())]);
  });
  return tableFromRows(rows.flat()).table;
}

test('the quick interval for many labels is the percentile one, to within its own noise', () => {
  const table = sliderTable(600);
  const quick = agreementOf(table, 'human', { seed: 1, level: 'interval' });
  const full = agreementOf(table, 'human', { seed: 1, level: 'interval', replicates: 2000 });
  expect([quick.resampling.byStandardError, full.resampling.byStandardError]).toEqual([true, undefined]);
  for (const name of ['krippendorff', 'percent', 'cohen']) {
    const width = full[name].high - full[name].low;
    expect(quick[name].value).toBe(full[name].value);
    for (const limit of ['low', 'high'])
      expect(Math.abs(quick[name][limit] - full[name][limit])).toBeLessThan(0.15 * width);
  }
  expect(agreementOf(sliderTable(100), 'human', { seed: 1 }).resampling).toMatchObject({ replicates: 2000 });
});

test('Dawid-Skene says that a slider does not suit it, and fits nothing', () => {
  const compared = compareAggregations(sliderTable(600), 'human', MajorityRule.parse({}), 1, () => {
    throw new Error('A fit was begun.');
  });
  expect(JSON.stringify(aggregationBlocks({ ...compared, differing: { rows: [], itemIds: [] } }))).toContain(
    'does not suit',
  );
});
