import { expect, test } from 'vitest';
import { explainAgreement } from '../../../shared/analysis/agreement-words.ts';

const findingWithAlphaFrom = (low) =>
  explainAgreement({
    percent: { value: 0.92 },
    krippendorff: { value: 0.85, low, high: 1 },
    level: 'nominal',
    resampling: { replicates: 2000 },
  }).full;

test('a single rater is called reliable only where the whole interval clears the bar', () => {
  expect(findingWithAlphaFrom(0.81)).toContain('enough to rely on');
  for (const low of [0.27, null]) expect(findingWithAlphaFrom(low)).toContain('more items to be sure');
});
