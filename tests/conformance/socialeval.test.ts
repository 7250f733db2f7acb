import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { readTree } from '../../shared/benchmarks/socialeval/files/tree-file.ts';
import { abilityOf, ASPECTS } from '../../shared/benchmarks/socialeval/taxonomy.ts';
import { routesOf } from '../../shared/benchmarks/socialeval/tree.ts';
import { juryroomJson } from '../support/cli.ts';
import { referenceData, scratchFile, scratchFolder } from '../support/folders.ts';

const { path, present } = referenceData('socialeval');
const json = (...parts) => JSON.parse(readFileSync(join(path, ...parts), 'utf8'));
const countBy = (list, keyOf) =>
  Object.fromEntries([...Map.groupBy(list, keyOf)].map(([key, { length }]) => [key, length]));
const expectNear = (actual, expected) => expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-6);

function countsOf(nodes) {
  const endings = nodes.filter(({ isEnding }) => isEnding);
  return {
    nodes: nodes.length,
    options: nodes.flatMap(({ choices }) => choices).length,
    endings: endings.length,
    deadEnds: nodes.filter(({ isEnding, choices }) => !isEnding && choices.length === 0).length,
    endingsByGoal: { 0: 0, 1: 0, 2: 0, missing: 0, ...countBy(endings, ({ goal }) => goal ?? 'missing') },
  };
}

describe.skipIf(!present)('SocialEval’s real trees', () => {
  let expected, read, report;
  const reported = (file) => report.trees.find(({ name }) => `${name}.json` === file);

  beforeAll(() => {
    expected = json('expected.json');
    read = new Map(
      Object.keys(expected.trees).map((file) => [
        file,
        readTree({ data: json('worldtrees', file), language: null }, file),
      ]),
    );
    const winning = Object.entries(expected.trees).filter(([, tree]) => tree.firstSuccessPath);
    const paths = winning.map(([tree, { firstSuccessPath }]) => ({ tree, model: 'oracle', path: firstSuccessPath }));
    const study = join(scratchFolder(), 'trees.jury');
    juryroomJson('import', study, scratchFile('paths.json', JSON.stringify(paths)), join(path, 'worldtrees'));
    report = juryroomJson('report', study).socialeval;
  }, 120_000);

  test('each tree’s counts, defects, twin and chance', () => {
    expect(report.trees).toHaveLength(expected.files);
    expect(report.trees.filter(({ twin }) => twin !== null)).toHaveLength(2 * expected.twinPairs);
    for (const [file, want] of Object.entries(expected.trees)) {
      const { tree, questions } = read.get(file);
      const { language, orientation, twin, chance, defects, winnable } = reported(file);
      const routes = routesOf(tree);
      const firstWin = tree.nodes.find(({ goal }) => goal === 2);
      expect(want).toMatchObject({
        ...countsOf(tree.nodes),
        language,
        orientation,
        twin: twin && `${twin}.json`,
        abilityItems: questions.length,
        maxDecisions: Math.max(...[...routes.values()].map(({ choices }) => choices.length)),
        firstSuccessPath: winnable ? routes.get(firstWin.id).nodes.map(({ id }) => id) : null,
      });
      expect(defects.filter((kind) => kind !== 'unknown ability').sort(), file).toEqual(want.defects.toSorted());
      expectNear(chance.success, want.random.success);
      expectNear(chance.partial, want.random.goal1);
      expectNear(chance.failure, want.random.goal0);
      expectNear(chance.unscored, want.random.unscored);
    }
    expect(
      countBy(
        report.trees.flatMap(({ defects }) => defects),
        String,
      ),
    ).toMatchObject(expected.filesByDefect);
  });

  test.each(['zh', 'en'])('chance in %s, by both ways of averaging', (language) => {
    const { randomGae, iae } = expected.byLanguage[language];
    const [oracle, chance] = report.goal.boards.find((board) => board.language === language).rows;
    const wanted = {
      ...randomGae.byOrientation,
      ...randomGae.byGroupPaper,
      'mean of orientations': randomGae.overallScript,
      'weighted by trees': randomGae.overallPaper,
    };
    expect(chance.scores).toHaveLength(12);
    for (const { measure, value } of chance.scores) expectNear(100 * value, wanted[measure]);
    for (const { value } of oracle.scores) expectNear(value, 1);
    const trees = report.trees.filter((tree) => tree.language === language);
    expectNear(
      (100 * trees.reduce((sum, tree) => sum + tree.chance.success, 0)) / trees.length,
      randomGae.meanSuccessUnscoredAsFailure,
    );

    const board = report.abilities[0].boards.find((each) => each.language === language);
    const byAbility = board.rows[0].scores.filter(({ level }) => level === 'ability');
    expect(board.problems).toBe(iae.items);
    expectNear(100 * board.guessing, iae.chancePercent);
    expect(Object.fromEntries(byAbility.map(({ measure, n }) => [measure, n]))).toEqual(iae.itemsByAbility);
  });

  test.each(['zh', 'en'])('totals in %s', (language) => {
    const own = [...read.values()].filter(({ tree }) => tree.language === language);
    const questions = own.flatMap((each) => each.questions);
    const labels = questions.flatMap((question) => question.labels);
    const scriptKey = (label) => label.toLowerCase().replace(/[ -]/g, '');
    const scriptKeys = new Set([...ASPECTS.values()].flat().map(scriptKey));
    expect(expected.byLanguage[language]).toMatchObject({
      trees: own.length,
      treesByOrientation: countBy(own, ({ tree }) => tree.orientation),
      ...countsOf(own.flatMap(({ tree }) => tree.nodes)),
      iae: {
        itemsByOptionCount: countBy(questions, ({ wrong }) => wrong.length + 1),
        labels: labels.length,
        labelsUnknownScriptKey: labels.filter((label) => !scriptKeys.has(scriptKey(label))).length,
        labelsUnknownLettersKey: labels.filter((label) => !abilityOf(label)).length,
        itemsWithoutKnownAbility: questions.filter((question) => !question.labels.some(abilityOf)).length,
        labelsByAspect: countBy(labels.filter(abilityOf), (label) => abilityOf(label).aspect),
      },
    });
  });
});
