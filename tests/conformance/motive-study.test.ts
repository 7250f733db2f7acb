import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withStudy } from '../../main/store/study-file.ts';
import { juryroom, juryroomJson } from '../support/cli.ts';
import { jsonIn } from '../support/commands.ts';
import { referenceData, scratchFile, scratchFolder } from '../support/folders.ts';
import { jsonl } from '../support/importing.ts';
import { answerInWaves } from '../support/rounds.ts';

const affective = referenceData('judges', 'affective-cognition');
const pandalm = referenceData('judges', 'pandalm', 'testset-v1.json');
const concordia = referenceData('fuse', 'concordia-office-log.json');

const newPath = () => join(scratchFolder(), 'study.jury');

/** The study's own files, as our three tables. Its votes carry no rater, so they are numbered within each item. */
function affectiveTables() {
  const read = (...parts) => readFileSync(join(affective.path, ...parts), 'utf8');
  const [votes, golds, models] = ['participant', 'correct', 'model'].map((name) =>
    JSON.parse(read(`${name}_data.json`)),
  );
  const tables = { items: [], votes: [], models: [] };
  for (const [condition, scenarios] of Object.entries(votes)) {
    const stories = read('conditions_1', condition, 'stories.csv').trim().split('\n');
    for (const [scenario, labels] of scenarios.entries()) {
      const item = `${condition}/${scenario}`;
      const [text, question, ...options] = stories[scenario].split(';');
      tables.items.push({ id: item, text, question, options, gold: golds[condition][scenario], template: scenario });
      tables.votes.push(...labels.map((label, voter) => ({ item, rater: `vote ${voter}`, label })));
      tables.models.push(
        ...Object.entries(models).map(([model, answers]) => ({ item, model, label: answers[condition][scenario] })),
      );
    }
  }
  return tables;
}

test.skipIf(!affective.present)(
  'affective cognition: the majority is right on 442, tied on 16 and wrong on 182',
  () => {
    const tables = affectiveTables();
    const study = newPath();
    const tally = juryroomJson(
      'import',
      study,
      ...Object.entries(tables).map(([name, rows]) => scratchFile(`${name}.jsonl`, jsonl(rows))),
    );
    expect(tally).toMatchObject({ refused: 0, added: { items: 640, answers: 11_360 + 7680 } });

    const [{ baselines }] = juryroomJson('report', study).sets;
    const majority = baselines.find(({ kind }) => kind === 'human-majority');
    expect(majority).toMatchObject({ items: 640, correct: 442, abstained: 16, wrong: 182 });
    expect(majority.msr.value).toBeCloseTo(70.94, 2);

    const models = baselines.filter(({ kind }) => kind === 'model');
    expect([models.length, models.reduce((sum, { items }) => sum + items, 0)]).toEqual([12, 7680 - 112]);
    const same = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();
    const golds = new Map(tables.items.map(({ id, gold }) => [id, gold]));
    for (const { name, correct } of models) {
      expect(correct, name).toBe(
        tables.models.filter(({ item, model, label }) => model === name && same(label, golds.get(item))).length,
      );
    }
  },
);

test.skipIf(!affective.present)(
  'affective cognition: stopping early gives every item’s majority from at least 24% fewer labels',
  async () => {
    const { items, votes } = affectiveTables();
    const labelsOf = Map.groupBy(votes, ({ item }) => item);
    // A round has one number of answers an item, so items with as many votes make a set.
    const sizeOf = ({ id }) => labelsOf.get(id).length;
    const study = newPath();
    await jsonIn(
      scratchFolder(),
      'import',
      study,
      scratchFile('items.jsonl', jsonl(items.map((item) => ({ ...item, set: `of ${sizeOf(item)}` })))),
    );
    for (const size of new Set(items.map(sizeOf))) {
      const raters = [...Array(size).keys()].join();
      await jsonIn(
        scratchFolder(),
        'draw',
        study,
        '--set',
        `of ${size}`,
        '--raters',
        raters,
        '--answers',
        `${size}`,
        '--stop-early',
      );
    }
    const waves = await withStudy(study, (open) =>
      answerInWaves(open, (item, rater) => labelsOf.get(item)[rater].label),
    );
    expect(waves.reduce((a, b) => a + b)).toBeLessThanOrEqual(0.76 * 11_360);

    const fold = (label) => label?.trim().toLowerCase() ?? 'tie';
    const majorities = Array.from(labelsOf, ([item, own]) => {
      const [top, next] = [...Map.groupBy(own, ({ label }) => fold(label))].sort(([, a], [, b]) => b.length - a.length);
      return [item, top[1].length === next?.[1].length ? 'tie' : top[0]];
    });
    const exported = juryroomJson('export', study, 'majority').map(({ item, majority }) => [item, fold(majority)]);
    expect(Object.fromEntries(exported)).toEqual(Object.fromEntries(majorities));
  },
);

test.skipIf(!pandalm.present)('PandaLM imports with a column mapping alone, and gives its three kappas', () => {
  const study = newPath();
  const maps = [
    'id=idx',
    'text=instruction',
    'text=input',
    'text=response1',
    'text=response2',
    'rater=annotator1',
    'rater=annotator2',
    'rater=annotator3',
  ];
  expect(juryroomJson('import', study, pandalm.path, ...maps.flatMap((map) => ['--map', map])).added).toMatchObject({
    items: 999,
    answers: 2997,
  });
  const { pairs } = juryroomJson('report', study).sets[0].agreement;
  expect(pairs.map(({ a, b, cohen }) => [a, b, cohen.value.toFixed(4)])).toEqual([
    ['annotator1', 'annotator2', '0.8520'],
    ['annotator1', 'annotator3', '0.8789'],
    ['annotator2', 'annotator3', '0.8617'],
  ]);
});

test.skipIf(!concordia.present)(
  'the Concordia sample gives three scenes of four events, and its goals stay out of the file',
  () => {
    const study = newPath();
    expect(readFileSync(concordia.path, 'utf8')).toContain('Secretly undermine');
    expect(juryroom('import', study, concordia.path).status).toBe(0);
    const scenes = JSON.parse(juryroomJson('export', study, 'items')[0].blocks);
    expect(scenes.map(({ lines }) => lines.length)).toEqual([4, 4, 4]);
    expect(new Set(scenes[1].lines.map(({ speaker }) => speaker))).toEqual(new Set(['Inès', 'Tomas']));
    expect(readFileSync(study, 'latin1')).not.toMatch(/Secretly|omitted/);
  },
);
