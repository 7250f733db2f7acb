import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../../../main/app/server/server.ts';
import { itemProgress } from '../../../../main/features/rounds/progress.ts';
import { markAssignment, saveRemark } from '../../../../main/store/assignments.ts';
import { listBackups } from '../../../../main/store/backups.ts';
import { logChange } from '../../../../main/store/owner-log.ts';
import { count, inspect } from '../../../faults/kills.ts';
import { juryroom, juryroomJson } from '../../../support/cli.ts';
import { scratchFile } from '../../../support/folders.ts';
import { connect } from '../../../support/http.ts';
import { addAnswer, addRater, addSet, assign, newStudy } from '../../../support/study.ts';

// Gold is "help" throughout. A dash is work not yet done.
const VOTES = {
  steady: ['help', 'help', 'harm', 'help'],
  careful: ['help', 'harm', 'harm', '-'],
  zephyrine: ['help', '-', 'harm', '-'],
};

async function serve() {
  const study = newStudy();
  const { setId, itemIds } = addSet(
    study,
    'stories',
    VOTES.steady.map(() => ({ gold: 'help' })),
  );
  const raters = Object.fromEntries(Object.keys(VOTES).map((name) => [name, addRater(study, name)]));
  assign(study, Object.values(raters), itemIds);
  for (const [name, labels] of Object.entries(VOTES)) {
    for (const [at, label] of labels.entries()) {
      if (label === '-') continue;
      addAnswer(study, itemIds[at], raters[name], label, { activeMs: 30_000 });
      markAssignment(study, raters[name].id, itemIds[at], true);
    }
  }
  saveRemark(study, raters.zephyrine.id, itemIds[0], { note: 'something private', flagged: false });
  logChange(study, 'Packed work for "zephyrine"');
  study.close();
  const server = await startServer({ study: study.path });
  onTestFinished(() => server.close());
  const scope = { setId, question: 'answer', option: null, panel: 'human' };
  return { ...(await connect(server)), server, path: study.path, raters, itemIds, scope };
}

const majorityIn = (path, ...flags) =>
  juryroomJson('report', path, ...flags).sets[0].baselines.find(({ kind }) => kind === 'human-majority');

test('progress is counted by rater and by item, with the time left at the pace so far', async () => {
  const { raters, sets } = await (await serve()).owner('describeProgress');
  expect(raters.map(({ done, secondsLeft }) => [done, secondsLeft])).toEqual([
    [4, 0],
    [3, 30],
    [2, 60],
  ]);
  expect(sets).toMatchObject([{ done: 9, total: 12, stages: { complete: 2, started: 2, untouched: 0 } }]);
});

test('an item that is only part answered is not yet counted as answered', () => {
  const study = newStudy();
  const { itemIds } = addSet(study, 'stories', [{}]);
  const rater = addRater(study, 'r');
  assign(study, [rater], itemIds);
  addAnswer(study, itemIds[0], rater, 'help');
  expect(itemProgress(study)).toMatchObject([{ done: 0 }]);
  markAssignment(study, rater.id, itemIds[0], true);
  expect(itemProgress(study)).toMatchObject([{ done: 1 }]);
});

test('ties are adjudicated first, and a ruling never enters the baseline', async () => {
  const { owner, scope, itemIds, path } = await serve();
  const before = majorityIn(path);
  await owner('ruleOnItem', {
    itemId: itemIds[1],
    question: 'answer',
    label: 'help',
    reason: 'Plain on a second reading',
  });
  expect(await owner('adjudicationQueue', scope)).toMatchObject([
    { id: itemIds[1], cause: 'tied', ruling: { label: 'help' } },
    { id: itemIds[2], cause: 'against the gold', ruling: null },
  ]);
  expect(majorityIn(path)).toEqual(before);
  expect((await owner('listChanges'))[0].entry).toBe('Ruled "help" on "stories-1"');
});

describe('erasing a rater', () => {
  test('leaves no byte of them in the study or its backups, and all of everyone else', async () => {
    const { owner, raters, path, server } = await serve();
    await owner('backUpNow');
    const files = [path, ...listBackups(path).map((backup) => backup.path)];
    for (const file of files) expect(readFileSync(file, 'latin1')).toContain('something private');

    await owner('eraseRater', { id: raters.zephyrine.id });
    for (const file of [...files, `${path}-wal`])
      expect(readFileSync(file, 'latin1')).not.toMatch(/zephyrine|something private/);
    await server.workspace.closeStudy();
    for (const file of files) expect(await inspect(file, (study) => count(study, 'answer'))).toBe(7);
  });
});

test('an excluded rater leaves the results, can be counted for comparison, and can be taken back', async () => {
  const { owner, raters, path } = await serve();
  const everyone = { correct: 2, abstained: 1, wrong: 1 };
  await expect(owner('excludeRater', { id: raters.careful.id, reason: ' ' })).rejects.toThrow(/Give the reason/);
  await owner('excludeRater', { id: raters.careful.id, reason: 'Saw the gold' });
  expect(majorityIn(path)).toMatchObject({ correct: 3, abstained: 0, wrong: 1 });
  const exported = scratchFile('answers.csv', juryroom('export', path, 'answers').stdout);
  expect(juryroomJson('agree', exported)).toMatchObject({ raters: 2, labels: 6 });
  expect(majorityIn(path, '--with-excluded')).toMatchObject(everyone);
  await owner('excludeRater', { id: raters.careful.id, reason: null });
  expect(majorityIn(path)).toMatchObject(everyone);
});
