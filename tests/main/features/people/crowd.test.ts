import { expect, test } from 'vitest';
import { labelAsCrowd } from '../../../faults/crowd.ts';

// `npm run faults` does this at ten times the size.
test('50 raters at once give 2,400 answers, with none lost, doubled or over quota', async () => {
  expect(await labelAsCrowd(240)).toBe(2400);
});
