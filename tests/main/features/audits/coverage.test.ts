import { expect, test } from 'vitest';
import { simulateScores, simulateWinRates } from '../../../support/audit-simulation.ts';

// `npm run calibrate -- audit` is the full simulation. These runs measure coverage to about 2 points.
test.each([false, true])(
  'the corrected interval holds the true MSR, and the judge’s does not: by verdict %s',
  (stratified) => {
    const { truth, judged, given, width, bias } = simulateScores({ error: 0.15, labels: 90, stratified }, 100);
    expect(truth).toBeGreaterThanOrEqual(90);
    expect(judged).toBeLessThan(20);
    expect(given).toBeGreaterThan(0.95);
    expect(Math.abs(bias)).toBeLessThan(2.5);
    // An interval that covers by being vast would be no use. Labels alone give 3.92 x 43 / sqrt(90) = 18 points at random,
    // and 30 on the verdict that holds 85% of the cases give 3.92 x 0.85 x 38 / sqrt(30) = 23.
    expect(width).toBeLessThan(stratified ? 25 : 18);
  },
  120_000,
);

test('corrected win rates hold the true ones, though the judge favours a writer', () => {
  const { truth, given, bias } = simulateWinRates({ error: 0.3, labels: 150 }, 30);
  expect(truth).toBeGreaterThanOrEqual(90);
  expect(given).toBe(1);
  expect(Math.abs(bias)).toBeLessThan(0.02);
}, 120_000);
