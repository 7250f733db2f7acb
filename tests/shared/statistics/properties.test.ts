import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { agreementOf } from '../../../shared/analysis/agreement.ts';
import { COEFFICIENTS } from '../../../shared/analysis/coefficients.ts';
import { seededRandom, shuffled } from '../../../shared/random.ts';
import { alpha, LEVELS } from '../../../shared/statistics/alpha.ts';
import { UnitVectors } from '../../../shared/statistics/bootstrap.ts';
import { bootstrapCorrelation, pearson } from '../../../shared/statistics/correlation.ts';
import { dawidSkene, priorLimits } from '../../../shared/statistics/dawid-skene.ts';
import { wilson } from '../../../shared/statistics/hypothesis-tests.ts';
import { bootstrapIcc, icc } from '../../../shared/statistics/icc.ts';
import { kappas } from '../../../shared/statistics/kappa.ts';
import { ratioDistance, ratioSpread } from '../../../shared/statistics/ratio-distance.ts';
import { profileSheet } from '../../../shared/statistics/sheet.ts';
import { ratingsFromRows, tableFromRows } from '../../support/ratings.ts';

const SEEDED = { seed: 1, numRuns: 60 };
const rowLists = fc
  .array(fc.array(fc.constantFrom(null, 0, 1, 2, 5), { minLength: 2, maxLength: 4 }), {
    minLength: 2,
    maxLength: 14,
    size: 'max',
  })
  .map((items) => items.flatMap((labels, item) => labels.map((label, rater) => [`i${item}`, `r${rater}`, label])));
const levels = fc.constantFrom(...LEVELS);

const rounded = (value) => (typeof value === 'number' ? Math.round(value * 1e8 + 0.123) + 0 || 0 : value);

function figures(rows, level) {
  const agreement = agreementOf(tableFromRows(rows).table, 'human', { level, seed: 1, replicates: 60 });
  return COEFFICIENTS.map((name) => Object.values(agreement[name]).map(rounded));
}

function expectUnchangedBy(change, levelChoices = levels) {
  const property = fc.property(rowLists, levelChoices, (rows, level) => {
    expect(figures(change(rows), level)).toEqual(figures(rows, level));
  });
  fc.assert(property, SEEDED);
}

test('row order changes no value or interval', () => expectUnchangedBy((rows) => shuffled(rows, seededRandom(1))));

test("raters' names change none", () =>
  expectUnchangedBy((rows) => rows.map(([item, rater, label]) => [item, `z${9 - Number(rater[1])}`, label])));

test('renaming labels changes no nominal one', () =>
  expectUnchangedBy(
    (rows) => rows.map(([item, rater, label]) => [item, rater, label === null ? null : `label ${9 - label}`]),
    fc.constant('nominal'),
  ));

test('a unit weighted w times is that unit w times over', () => {
  function valuesOf(rows, level, weightOf) {
    const ratings = ratingsFromRows(rows, { categories: [0, 1, 2, 5] });
    const sheet = profileSheet(ratings);
    const statistics = [alpha(sheet, ratings, level), ...Object.values(kappas(sheet, ratings, 'linear'))];
    const units = new UnitVectors(sheet.width);
    ratings.items.forEach(({ head }, item) => {
      sheet.addKind(units, sheet.kindOf[item]);
      units.endUnit(weightOf(head.key));
    });
    return statistics.map((statistic) => rounded(statistic(units.sum())));
  }
  const property = fc.property(rowLists, levels, fc.nat(3), (rows, level, shift) => {
    const weightOf = (key) => (Number(key.slice(1)) + shift) % 4;
    const copies = rows.flatMap(([item, ...rest]) =>
      Array.from({ length: weightOf(item) }, (_, copy) => [`${item}-${copy}`, ...rest]),
    );
    expect(valuesOf(rows, level, weightOf)).toEqual(valuesOf(copies, level, () => 1));
  });
  fc.assert(property, SEEDED);
});

test.each([0, 1e6])('the ratio spread of many values from %d up is the sum over every pair', (lowest) => {
  const random = seededRandom(2);
  const scores = Array.from({ length: 300 }, (_, at) => lowest + (at === 0 ? 0 : Math.exp(12 * random() - 6)));
  const counts = Float64Array.from(scores, () => Math.floor(3 * random()));
  let direct = 0;
  scores.forEach((a, k) => scores.forEach((b, l) => (direct += counts[k] * counts[l] * ratioDistance(a, b))));
  expect(ratioSpread(scores)(counts) / direct).toBeCloseTo(1, 9);
});

test('on independent items, bootstrap intervals come close to the closed-form ones', () => {
  const random = seededRandom(3);
  const noise = () => Array.from({ length: 12 }, random).reduce((a, b) => a + b) - 6;
  const pairs = Array.from({ length: 600 }, noise).map((truth) => [truth + noise() / 2, truth + noise() / 2]);
  const votes = pairs.flatMap(([x], item) => ['a', 'b', 'c'].map((rater) => [item, rater, +(x > 0)]));
  const ratings = ratingsFromRows(votes);
  const alone = (values) => values.map((value) => [value]);
  const options = { seed: 1, replicates: 500 };
  for (const [resampled, closed] of [
    [bootstrapCorrelation('pearson', alone(pairs), options), pearson(pairs)],
    [bootstrapIcc(alone(pairs), 2, ['3,1'], options)[0], icc(pairs, 2, '3,1')],
    [priorLimits(ratings, dawidSkene(ratings), options)[1], wilson(pairs.filter(([x]) => x > 0).length, 600)],
  ]) {
    for (const limit of ['low', 'high'])
      expect(Math.abs(resampled[limit] - closed[limit])).toBeLessThan((closed.high - closed.low) / 6);
  }
});
