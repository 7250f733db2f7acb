import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { juryroomJson } from '../support/cli.ts';
import { referenceData } from '../support/folders.ts';

const [llmbar, pandalm] = [referenceData('benchmarks', 'llmbar'), referenceData('judges', 'pandalm')];
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe.skipIf(!llmbar.present)('LLMBar', { timeout: 60_000 }, () => {
  // The authors print 80 for PaLM2's consistency, counting two pairs with no verdict in either order.
  test.each([
    ['ChatGPT', [0.8, 0.83, 0.67, 0.71, 121 / 200]],
    ['GPT-4', [0.95, 0.96, 0.93, 0.95, 101 / 200]],
    ['PaLM2', [0.78, 0.88, 0.73, 0.78, 108 / 196]],
  ])('%s in both orders', (judge, published) => {
    const [{ swap }] = juryroomJson(
      'audit',
      join(llmbar.path, `natural-${judge}.json`),
      ...['--map', 'rater=label', '--pair', '1,2'],
      ...['--judge', 'results.0.swap = False.winner', '--swapped', 'results.0.swap = True.winner'],
    ).judges;
    const figures = [swap.asGiven, swap.swapped, swap.bothRight, swap.consistent, swap.prefersFirst];
    expect(figures.map(({ value }) => value)).toEqual(near(published, 9));
    for (const { value, low, high } of figures) expect(low < value && value < high).toBe(true);
  });
});

describe.skipIf(!pandalm.present)('PandaLM', { timeout: 60_000 }, () => {
  const short = (name) => name.split('-')[0];
  const recordsOf = ({ pairings }) =>
    pairings.map(
      ({ writer, opponent, wins, losses, ties }) => `${short(writer)} ${short(opponent)} ${wins} ${losses} ${ties}`,
    );
  const strengthsOf = ({ writers }) =>
    ['llama', 'pythia', 'bloom', 'opt', 'cerebras'].map(
      (name) => writers.find(({ writer }) => short(writer) === name).strength.value,
    );

  test('wins, losses, ties and strengths, by people and by PandaLM-7B', () => {
    const files = ['', 'pandalm-7b-'].map((prefix) => join(pandalm.path, `${prefix}testset-v1.json`));
    const flags = ['--judge', 'pandalm_result', '--pair', '1,2,0', '--map', 'by=cmp_key'];
    const { people, judges } = juryroomJson('audit', ...files, ...flags).wins;
    const expected = [
      ['bloom cerebras', '59 30 11', '57 31 12'],
      ['bloom llama', '28 72 11', '37 57 17'],
      ['bloom opt', '43 35 11', '46 36 7'],
      ['bloom pythia', '47 49 11', '51 41 15'],
      ['cerebras llama', '24 80 6', '26 75 9'],
      ['cerebras opt', '33 49 9', '37 45 9'],
      ['cerebras pythia', '27 53 11', '33 52 6'],
      ['llama opt', '71 24 11', '60 33 13'],
      ['llama pythia', '58 27 9', '46 41 7'],
      ['opt pythia', '32 53 15', '40 48 12'],
    ];
    expect(recordsOf(people)).toEqual(expected.map(([names, record]) => `${names} ${record}`));
    expect(recordsOf(judges[0])).toEqual(expected.map(([names, , record]) => `${names} ${record}`));
    expect(strengthsOf(people)).toEqual(near([0.7243, 0.0736, -0.0182, -0.243, -0.5368], 4));
    expect(strengthsOf(judges[0])).toEqual(near([0.3922, 0.0544, 0.1173, -0.1452, -0.4188], 4));
    // Two neighbours change places among five: 1 - 6 x 2 / (5 x 24).
    expect(judges[0].rankCorrelation.value).toBeCloseTo(0.9, 9);
    // People labelled every pair, so correcting the judge gives their rate.
    expect(judges[0].pairings[1].corrected.value).toBeCloseTo((28 + 11 / 2) / 111, 9);
  });
});
