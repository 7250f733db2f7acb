import { describe, expect, test } from 'vitest';
import { blinded } from '../../../../shared/audit/blind.ts';
import { correctionSentences } from '../../../../shared/audit/correction-words.ts';
import { correctScores } from '../../../../shared/audit/correction.ts';
import { forecastWidths } from '../../../../shared/audit/forecast.ts';
import { weightedMean } from '../../../../shared/audit/weighted.ts';
import { readSheet } from '../../../../shared/audit/reading.ts';
import { allocate, drawSample, problemWith, stratify } from '../../../../shared/audit/sample.ts';
import { PEOPLE } from '../../../../shared/audit/source.ts';
import { accuracySentence, standInSentence } from '../../../../shared/audit/words.ts';
import { seededRandom } from '../../../../shared/random.ts';
import { drawDirichletMean, jeffreysLimits } from '../../../../shared/statistics/jeffreys.ts';
import { caseOf, MSR, sheetOf, VERDICTS } from '../../../support/audit.ts';

const withoutNames = (blocks, names) => blinded({ blocks, questions: {} }, names).blocks;

const [C, I, N] = VERDICTS;
const OPTIONS = { seed: 1, epsilon: 0.2, replicates: 300 };
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** From [how many, the judge's label, the raters' labels or null, weight, the cases' fields]. */
function sheetFrom(groups, measure) {
  const all = groups.flatMap(([count, judged, votes, weight, fields], group) =>
    many(count, (at) => [caseOf(`${group}-${at}`, judged, fields), votes, weight]),
  );
  return sheetOf(
    all.map(([each]) => each),
    all.filter(([, votes]) => votes),
    measure,
  );
}
const read = (groups, measure) => readSheet(sheetFrom(groups, measure), OPTIONS);
const correct = (groups, byVerdict = true) => correctScores(sheetFrom(groups), 'judge', MSR, { ...OPTIONS, byVerdict });

describe('drawing', () => {
  const cases = [...many(90, (at) => caseOf(`c${at}`, C)), ...many(4, (at) => caseOf(`i${at}`, I)), caseOf('u', null)];
  const design = { judge: 'judge', strata: [{ by: 'verdict', dimension: 'd' }] };
  const strata = stratify(cases, design);

  test('strata get equal shares, a short one is made up for, and an unparsed case is never drawn', () => {
    expect(strata.map(({ members }) => members.length)).toEqual([90, 4]);
    expect(allocate(strata, 6)).toEqual([3, 3]);
    expect(allocate(strata, 20)).toEqual([16, 4]);
    expect(problemWith(strata, 95)).toMatch(/94 cases/);
    expect(problemWith(strata, 3)).toMatch(/takes 4 cases to cover 2 strata/);
  });

  test('each case comes up as often as its inclusion probability says', () => {
    const random = seededRandom(1);
    const drawn = many(3000, () => drawSample(strata, 12, random)).flat();
    for (const [key, probability] of [
      ['c0', 8 / 90],
      ['c9', 8 / 90],
      ['c45', 8 / 90],
      ['i1', 1],
    ]) {
      const own = drawn.filter(({ member }) => member.key === key);
      expect(own[0].probability).toBe(probability);
      expect(Math.abs(own.length / 3000 - probability)).toBeLessThan(0.02);
    }
  });

  test('the sample does not depend on the order of the cases', () => {
    const keys = (from) => drawSample(stratify(from, design), 12, seededRandom(5)).map(({ member }) => member.key);
    expect(keys(cases.toReversed())).toEqual(keys(cases));
  });

  test('the forecast is near the binomial width, and halves with four times the labels', () => {
    const population = stratify(
      many(4000, (at) => caseOf(`c${at}`, at % 2 ? C : I)),
      { judge: 'judge', strata: [] },
    );
    const dimension = { labels: VERDICTS, values: null, question: { id: 'd' }, scores: [MSR] };
    const [, at100, , at400] = forecastWidths(
      population,
      dimension,
      { judge: 'judge', strata: [], size: 100, seed: 1 },
      0.2,
    );
    expect(at100.accuracy / (2 * 1.96 * Math.sqrt(0.16 / 100))).toBeCloseTo(1, 0.5);
    expect(at400.accuracy / at100.accuracy).toBeCloseTo(0.5, 0.9);
    expect(at400.score).toBeLessThan(0.7 * at100.score);
  });

  test('a model’s name is hidden in text, but not inside another word', () => {
    const [block] = withoutNames(
      [{ kind: 'prose', text: 'I am GPT-4.1 (not gpt-401), a Mistral. A mistrals' }],
      ['gpt-4.1', 'Mistral', 'A'],
    );
    expect(block.text).toBe('I am [a model] (not gpt-401), a [a model]. A mistrals');
  });

  test.each([
    ['o3', 'I am o3. O3 here, not CO3, o30 or o3x.', 'I am [a model]. [a model] here, not CO3, o30 or o3x.'],
    ['o3', '我是o3模型', '我是[a model]模型'],
    ['openai/o3', 'As o3 (openai/o3)', 'As [a model] ([a model])'],
    ['glm', 'GLM, or glm', '[a model], or [a model]'],
    ['豆包', '我是豆包AI', '我是[a model]AI'],
    ['max', 'I am Max. Max out at the max, says MAX.', 'I am [a model]. Max out at the max, says [a model].'],
    ['Yi', 'Yi here, yielding.', '[a model] here, yielding.'],
    ['12', 'It costs 12.', 'It costs 12.'],
  ])('the short name %s is hidden where it is no ordinary word: %s', (name, text, hidden) => {
    expect(withoutNames([{ kind: 'prose', text }], [name, 'a-longer-name'])[0].text).toBe(hidden);
  });
});

describe('reading', () => {
  test('every figure is weighted by the inverse of the inclusion probability', () => {
    // The weighted table is 72, 18 / 1, 9, so chance agreement is 0.9 x 0.73 + 0.1 x 0.27.
    const reading = read([
      [8, C, [C], 9],
      [2, C, [I], 9],
      [1, I, [C], 1],
      [9, I, [I], 1],
    ]);
    const [judge] = reading.judges;
    expect(judge.accuracy.value).toBeCloseTo(0.81, 12);
    expect(judge.cohen.value).toBeCloseTo((0.81 - 0.684) / (1 - 0.684), 12);
    expect(judge.labels.map(({ precision, recall }) => [precision.value, recall.value])).toEqual([
      [0.8, 72 / 73],
      [0.9, 9 / 27],
    ]);
    expect(judge.confusion.cells[0][1]).toEqual({ items: 2, share: 0.18 });
    expect(standInSentence(judge, reading)).toMatch(
      /not run: it needs a sample in which every case had the same chance/,
    );
  });

  test('ties, "can’t tell" and unparsed replies are counted apart, and ties give bounds', () => {
    const [judge] = read([
      [6, C, [C, C]],
      [1, C, [I, I]],
      [1, C, [C, I]],
      [1, N, [C, I]],
      [1, C, ["can't tell", "can't tell"]],
      [2, null, [C, C]],
      [3, null, null],
    ]).judges;
    expect(judge).toMatchObject({
      items: 7,
      ties: 3,
      unparsed: 5,
      unparsedInSample: 2,
      bounds: { low: 0.6, high: 0.8 },
    });
    expect(judge.accuracy.value).toBe(6 / 7);
  });

  test('a person and the judge meet the same majority of the others', () => {
    const [judge] = read([
      [6, C, [C, C, C]],
      [2, C, [I, C, C]],
      [4, C, [I, I, I]],
    ]).judges;
    const figures = judge.leaveOneOut.map(({ items, person, judge: own }) => [items, person.value, own.value]);
    // Without p1 or p2, the other two tie on the middle group.
    expect(figures).toEqual([
      [12, 10 / 12, 8 / 12],
      [10, 1, 0.6],
      [10, 1, 0.6],
    ]);
  });

  test('a judge with no error seen still has an interval', () => {
    const { accuracy, cohen } = read([
      [10, C, [C]],
      [10, I, [I]],
    ]).judges[0];
    // Tables of the Jeffreys interval give 0.117 as the upper limit for 0 of 20.
    expect(accuracy.low).toBeCloseTo(0.883, 3);
    expect(cohen).toEqual({ value: 1, low: null, high: null });
  });

  test('on a scale: correlation, bias and the share within one sigma, against people’s mean', () => {
    const scale = { labels: ['1', '2', '3', '4', '5'], values: [1, 2, 3, 4, 5] };
    const { scale: figures } = read(
      [
        [1, '1', ['1', '1']],
        [1, '3', ['1', '3']],
        [1, '3', ['3', '3']],
        [1, '5', ['1', '3']],
      ],
      scale,
    ).judges[0];
    // The differences are 0, 1, 0 and 3.
    expect(figures.bias.value).toBe(1);
    expect(figures.sigma).toBeCloseTo(Math.sqrt(1.5), 12);
    expect(figures.withinSigma.value).toBe(0.75);
    expect(figures.pearson.value).toBeCloseTo(2 / Math.sqrt(8 * 2), 12);
  });

  test.each([
    ['gives the commonest label', 4, C, false],
    ['is right on the rare one too', 20, I, true],
  ])('a judge that passes the test and %s', (_, rare, onRare, standsIn) => {
    const reading = read([
      [96, C, [C, C, C]],
      [rare, onRare, [I, I, I]],
      [1, C, [I, I, C]],
    ]);
    const [judge] = reading.judges;
    expect(judge).toMatchObject({ altTest: { passed: true }, standsIn });
    expect(standInSentence(judge, reading)).toMatch(standsIn ? /^judge can stand in/ : /not been shown.*kappa must/);
  });

  test('nor does a judge stand in that gives one score, or whose kappa has no interval', () => {
    const scale = { labels: ['1', '2'], values: [1, 2] };
    const flat = [
      [97, '2', ['2', '2']],
      [3, '2', ['1', '1']],
    ];
    const inTwoClusters = ['a', 'b'].flatMap((cluster) => [
      [40, C, [C, C], 1, { cluster }],
      [9, I, [I, I], 1, { cluster }],
      [1, I, [C, C], 1, { cluster }],
    ]);
    for (const { judges } of [read(flat, scale), read(inTwoClusters)])
      expect(judges[0]).toMatchObject({ altTest: { passed: true }, standsIn: false });
  });

  test('the headline holds the unresolved cases with their bounds, and names one rater for what that is', () => {
    const headline = (groups) => {
      const reading = read(groups);
      return accuracySentence(reading.judges[0], reading).full;
    };
    const byTwo = headline([
      [12, C, [C, C]],
      [3, C, [I, I]],
      [5, C, [C, I]],
    ]);
    expect(byTwo).toMatch(/human majority 80\.0%.*5 unresolved cases.*between 60\.0% and 85\.0%/);
    expect(byTwo).not.toContain('one rater');
    const mostlyByOne = headline([
      [12, C, [C]],
      [2, I, [I, I]],
    ]);
    expect(mostlyByOne).toContain('This is agreement with one rater');
  });

  test('rank correlations are weighted, by case and by judged system', () => {
    const scale = { labels: ['1', '2', '3'], values: [1, 2, 3] };
    const groups = [
      [1, '1', ['1'], 2.5, { model: 'a' }],
      [1, '2', ['3'], 1.25, { model: 'b' }],
      [1, '3', ['2'], 1.25, { model: 'c' }],
    ];
    const { spearman, kendall, bySystem } = read(groups, scale).judges[0].scale;
    // As four cases, the first twice: ranks 1.5, 1.5, 3, 4 and 1.5, 1.5, 4, 3. Of five untied pairs, one is discordant.
    expect([spearman.value, kendall.value]).toEqual([expect.closeTo(3.5 / 4.5, 12), expect.closeTo(3 / 5, 12)]);
    expect([bySystem.spearman.value, bySystem.kendall.value]).toEqual([0.5, expect.closeTo(1 / 3, 12)]);
  });

  test('two judges on a scale differ by their rank correlations, resampled together', () => {
    const labels = many(6, (at) => String(at));
    const sheet = sheetFrom(
      labels.map((label) => [2, label, [label]]),
      { labels, values: labels.map(Number) },
    );
    for (const { head, mean } of sheet.rows) {
      head.verdicts.push({ judge: 'reversed', dimension: 'd', label: String(5 - mean) });
      head.verdicts.push({ judge: 'coarse', dimension: 'd', label: mean < 3 ? '0' : '5' });
    }
    const [reversed, coarse] = readSheet({ ...sheet, judges: ['judge', 'reversed', 'coarse'] }, OPTIONS).comparisons;
    expect(reversed.rankGain).toEqual({ value: -2, low: null, high: null });
    // The halves' mean ranks lie 3 from the middle, and the six pairs' lie 1, 3 and 5 from it.
    expect(coarse.rankGain.value).toBeCloseTo(3 / Math.sqrt(35 / 3) - 1, 12);
    expect(coarse.rankGain.high).toBeLessThan(0);
  });

  test('errors are split by model, facet, length and position', () => {
    const [short, long] = [
      { model: 'a', facets: { tone: 'x' }, length: 10, position: 1 },
      { model: 'b', facets: { tone: 'y' }, length: 900, position: 2 },
    ];
    const { breakdowns } = read([
      [10, C, [C], 1, short],
      [3, C, [I], 1, long],
      [1, I, [I], 1, long],
    ]).judges[0];
    expect(breakdowns.map(({ parts }) => parts.map(({ error }) => error.value))).toEqual(many(4, () => [0, 0.75]));
  });

  test('a second judge is compared on the same cases, with McNemar’s exact p', () => {
    const sheet = sheetFrom([
      [12, C, [C]],
      [7, C, [I]],
      [1, I, [I]],
    ]);
    for (const { head, majority } of sheet.rows)
      head.verdicts.push({ judge: 'v2', dimension: 'd', label: head.key === '2-0' ? C : majority });
    const [comparison] = readSheet({ ...sheet, judges: ['judge', 'v2'] }, OPTIONS).comparisons;
    expect(comparison).toMatchObject({ items: 20, better: 7, worse: 1, gain: { value: 0.3 } });
    expect([comparison.p, comparison.pAdjusted]).toEqual([expect.closeTo(18 / 256, 12), comparison.p]);

    const [amongFour] = readSheet({ ...sheet, judges: ['judge', 'v2', 'v3', 'v4'] }, OPTIONS).comparisons;
    expect(amongFour.pAdjusted).toBeCloseTo(54 / 256, 12);
    expect(amongFour.gain.low).toBeLessThan(comparison.gain.low);
    expect(amongFour.gain.high).toBeGreaterThan(comparison.gain.high);
  });

  test('among many different scores, a mean’s quicker interval is the usual one, and may pass 1', () => {
    const rows = Array.from({ length: 600 }, (_, at) => ({
      head: { key: `${at}`, cluster: null, family: null },
      weight: 1,
      at,
    }));
    const { low, high } = weightedMean(rows, ({ at }) => at, { seed: 1 });
    // The standard error of the mean of 0 to 599 is the root of 600 / 12.
    expect((low + high) / 2).toBeCloseTo(299.5);
    expect(Math.abs((high - low) / (2 * 1.96 * Math.sqrt(50)) - 1)).toBeLessThan(0.15);
  });
});

describe('correcting', () => {
  const lenient = (model, wrong) => [
    [10 - wrong, C, [C], 8, { model }],
    [wrong, C, [I], 8, { model }],
    [10, I, [I], 2, { model }],
    [70, C, null, 1, { model }],
    [10, I, null, 1, { model }],
  ];

  test('the stratified mean, with width where no error was seen', () => {
    const [some, none] = [2, 0].map((wrong) => correct(lenient('m', wrong)).models[0]);
    expect(some).toMatchObject({ method: 'stratified', judged: { value: 80 }, corrected: { value: 64 } });
    expect(none.corrected.value).toBe(80);
    expect(none.corrected.low).toBeLessThan(none.judged.low - 5);
  });

  test('PPI++ on a random sample', () => {
    const [model] = correct(
      [
        [9, C, [C]],
        [1, C, [I]],
        [10, I, [I]],
        [60, C, null],
        [20, I, null],
      ],
      false,
    ).models;
    // In hundreds: cov = 0.45 - 0.45 x 0.5, V = 21 / 99, and n / N = 0.25.
    const lambda = 0.225 / (1.25 * (21 / 99));
    expect(model.method).toBe('ppi');
    expect(model.corrected.value).toBeCloseTo(45 + lambda * (75 - 50), 9);
  });

  test('a change in the ranking is named, and the gap to people is corrected', () => {
    const correction = correct([
      ...lenient('flatterer', 4),
      [20, C, null, 1, { model: 'flatterer' }],
      ...lenient(PEOPLE, 0),
    ]);
    const [first] = correction.models;
    expect(first).toMatchObject({ model: 'flatterer', rank: { judged: 1, corrected: 2 } });
    expect(first.gap.judged.value).toBeCloseTo(100 / 1.2 - 80, 9);
    expect(first.gap.corrected.value).toBeCloseTo(50 - 80, 9);
    expect(correctionSentences(correction, 'people')[0]).toMatch(/ranking changes: People passes flatterer \(\+30\.00/);
  });

  test('rows under different conditions are not pooled, ranked together or given a gap', () => {
    const under = (setting, groups) => groups.map((group) => group.with(4, { ...group[4], setting }));
    const correction = correct([
      ...under('calm', [...lenient('flatterer', 4), [20, C, null, 1, { model: 'flatterer' }], ...lenient(PEOPLE, 0)]),
      ...under('attack', [[20, I, [I], 1, { model: 'flatterer' }]]),
    ]);
    expect(correction.models).toMatchObject([
      { model: 'flatterer', setting: 'attack', judged: { value: 0 }, corrected: { value: 0 }, gap: null },
      {
        model: 'flatterer',
        setting: 'calm',
        corrected: { value: expect.closeTo(50) },
        rank: { judged: 1, corrected: 2 },
      },
      { model: PEOPLE, setting: 'calm', rank: { judged: 2, corrected: 1 } },
    ]);
    expect(correction.swaps).toMatchObject([{ rose: PEOPLE, fell: 'flatterer', setting: 'calm' }]);
  });

  test('models that were judged on different families are not said to be like for like', () => {
    const said = (family) =>
      correctionSentences(
        correct([
          [12, C, null, 1, { model: 'first', family: 'lamp' }],
          [12, I, null, 1, { model: 'second', family }],
        ]),
        'people',
      ).join(' ');
    expect(said('rug')).toContain('not like for like');
    expect(said('lamp')).not.toContain('not like for like');
  });

  test('samples of one item are averaged first', () => {
    const [model] = correct([
      [3, C, null, 1, { averagedWithin: 'one' }],
      [1, I, null],
    ]).models;
    expect(model.judged.value).toBeCloseTo(50, 9);
  });

  test('an unresolved case gives bounds', () => {
    const [model] = correct([
      [9, C, [C, C], 8],
      [1, C, [C, I], 8],
      [10, I, [I, I], 2],
      [70, C, null],
      [10, I, null],
    ]).models;
    expect(model.bounds).toEqual({ low: 72, high: 80 });
  });

  test('too few labels, or a judge no better than chance, gets a sentence and no corrected score', () => {
    const few = [
      [3, C, [C]],
      [3, I, [I]],
      [50, C, null],
    ];
    const coin = [
      [10, C, [C]],
      [10, C, [I]],
      [10, I, [C]],
      [10, I, [I]],
      [50, C, null],
    ];
    const unchecked = [
      [10, C, [C]],
      [10, I, [I]],
      [50, N, null],
    ];
    for (const [groups, reason, words] of [
      [few, 'too_few_labels', /too few labels/],
      [coin, 'no_better_than_chance', /cannot be shown to be better than chance/],
      [unchecked, 'a_common_verdict_has_no_label', /too few labels/],
    ]) {
      const correction = correct(groups);
      expect(correction.models[0].corrected).toEqual({ value: null, reason });
      expect(correctionSentences(correction, 'people')[0]).toMatch(words);
    }
    const reading = read(few);
    expect(accuracySentence(reading.judges[0], reading).text).toMatch(/too few labels/);
    expect(reading.judges[0].altTest).toMatchObject({ passed: null, winningRate: null });
  });

  test('Dirichlet draws have the quantiles of the matching beta distribution', () => {
    const random = seededRandom(3);
    const draws = many(20_000, () =>
      drawDirichletMean(
        new Map([
          [1, 2.5],
          [0, 8.5],
        ]),
        random,
      ),
    ).sort((a, b) => a - b);
    const { low, high } = jeffreysLimits(0.2, 10);
    expect(draws[500]).toBeCloseTo(low, 2);
    expect(draws[19_500]).toBeCloseTo(high, 1.7);
  });
});
