import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { adoptLabels, drawAudit } from '../../../../main/features/audits/draw.ts';
import { writeReplication } from '../../../../main/features/sharing/replication/folder.ts';
import { listAudits } from '../../../../main/store/audits.ts';
import { listDrawnItems } from '../../../../main/store/rounds.ts';
import { majorityRule } from '../../../../main/store/settings.ts';
import { joinLabels } from '../../../../shared/cards.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { seededRandom } from '../../../../shared/random.ts';
import { insertVerdict } from '../../../../main/store/answers.ts';
import { commitmentIn, judgedStudy, labelSet, VERDICTS } from '../../../support/audit.ts';
import { scratchFolder } from '../../../support/folders.ts';
import { answerInWaves, studyWithRounds } from '../../../support/rounds.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';
import { ownerOf } from '../../../support/panel.ts';

const python = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout?.trim();

/** Without site packages, so that only the standard library is there. */
const reproduce = (folder) => spawnSync(python, ['-I', '-S', join(folder, 'reproduce.py')], { encoding: 'utf8' });

async function exported(study) {
  const folder = join(scratchFolder(), 'replication');
  const cautions = await writeReplication(study, folder, ignoreProgress);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return { folder, cautions, read, everything: readdirSync(folder).map(read).join('\n') };
}

function expectAgreement(folder) {
  const { status, stdout, stderr } = reproduce(folder);
  expect([stderr, stdout.split('\n').filter((line) => line.includes('DIFFERS')), status]).toEqual(['', [], 0]);
  return stdout;
}

const recomputed = (output, who, figure) =>
  Number(new RegExp(`^  ${who} +${figure} +\\S+ +(\\S+)  same`, 'm').exec(output)[1]);

/** Answers of every kind at random, on a draw that is balanced over a rare facet and only partly answered. */
function addRandomSet(study, name, question, { gold = () => null, options, metric, kind = 'human', samples } = {}) {
  const random = seededRandom(name);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const items = Array.from({ length: 30 }, (_, at) => ({
    gold: gold(at),
    options: options?.(at) ?? null,
    facets: { topic: at % 5 ? 'common' : 'rare' },
  }));
  const { setId, itemIds } = addSet(study, name, items, { questions: [question], metric });
  const raters = ['a', 'b', 'c', 'd'].map((each) => addRater(study, `${kind} ${each}`, kind));
  const request = { answersPerItem: 4, raterIds: raters.map(({ id }) => id), seed: 1, relaxFamilies: false };
  if (kind === 'human') ownerOf(study)('drawRound', { ...request, sets: [{ setId, size: 12 }], balanceBy: ['topic'] });
  const drawn = new Set(listDrawnItems(study).map(({ itemId }) => itemId));
  const [model, judge] = ['=model', 'judge'].map((each) => addRater(study, each, 'model'));
  function answer(at, rater, sample = 0) {
    const labels = items[at].options ?? question.options;
    const label = {
      single: () => pick(labels),
      scale: () => pick(['1', '2', '2', '4', '5']),
      multiple: () => joinLabels(labels.filter((_, place) => place === at % 3 || random() < 0.3)),
      text: () => 'SECRET words',
    }[question.kind]();
    const lot = random();
    const state = lot < 0.1 ? 'abstained' : lot > 0.2 ? 'answered' : rater === model ? 'unparsed' : 'skipped';
    const isJudged = state === 'answered' && (question.kind === 'text' || (rater === model && lot > 0.9));
    const value = state === 'answered' && !(isJudged && rater === model) ? label : null;
    const answerId = addAnswer(study, itemIds[at], rater, value, { state, sample, raw: 'SECRET reply' });
    if (isJudged) insertVerdict(study, { answerId, judgeId: judge.id, verdict: pick(VERDICTS), reasoning: 'SECRET' });
  }
  study.write(() =>
    itemIds.forEach((id, at) => {
      if (random() < (drawn.has(id) ? 0.9 : 0.3))
        raters.slice(pick([0, 0, 1, 3])).forEach((rater) => answer(at, rater));
      for (let sample = 0; sample < (samples ?? at % 3); sample++) answer(at, model, sample);
    }),
  );
  return setId;
}

describe.skipIf(!python)('reproduce.py (skipped where there is no python3)', () => {
  test('agrees on a weighted, early-stopped study with an exclusion and a retired item, until it is altered', async () => {
    const goldOf = (at) => (at % 5 ? 'help' : 'harm');
    const items = Array.from({ length: 60 }, (_, at) => ({ gold: goldOf(at), facets: { worker: 'SECRET id' } }));
    const { study, setId, itemIds, owner, idsOf, draw, report } = studyWithRounds(items);
    const people = ['Ana', 'Bo', 'Cy', 'Di', 'Ed'].map((name) => `SECRET ${name}`);
    const random = seededRandom('labels');
    const guess = (at) => (random() < (at % 5 ? 0.85 : 0.55) ? goldOf(at) : goldOf(at % 5 ? 0 : 1));
    const label = (item) => guess(Number(item.split('-')[1]));
    study.write(() => itemIds.forEach((id, at) => addAnswer(study, id, addRater(study, 'm', 'model'), guess(at))));
    draw(5, ['SECRET pilot', 'SECRET other pilot'], { pilot: true });
    await answerInWaves(study, label);
    owner('lockPlan', { sets: [{ setId, items: 20 }], answersPerItem: 5 });
    draw(20, people, { balanceBy: ['gold'], stopEarly: true });
    await answerInWaves(study, label);
    owner('excludeRater', { id: idsOf(people)[0], reason: 'SECRET reason' });
    const { itemId } = listDrawnItems(study).find(({ roundId }) => roundId === 2);
    owner('retireItem', { id: itemId, retired: true, reason: 'SECRET note' });
    await answerInWaves(study, label);

    const { folder, cautions, read, everything } = await exported(study);
    expect([everything.includes('SECRET'), cautions]).toEqual([false, []]);
    const { baselines, agreement } = report({ methods: false }).sets[0];
    const [majority, , model] = baselines;
    expect(majority.accuracy.value).not.toBeCloseTo(majority.onItemsDrawn.accuracy.value, 2);
    const output = expectAgreement(folder);
    expect(recomputed(output, 'human-majority', 'accuracy')).toBeCloseTo(majority.accuracy.value, 5);
    expect(recomputed(output, 'm', 'accuracy gap')).toBeCloseTo(model.accuracyGap.value, 5);
    expect(recomputed(output, 'human', 'alpha')).toBeCloseTo(agreement.krippendorff.value, 5);

    for (const [name, from, to] of [
      ['answers.csv', /,help(,answered,,2,main,first,false,false)/, ',harm$1'],
      ['answers.csv', /,later,/g, ',first,'],
      ['answers.csv', /,true,false$/gm, ',false,false'],
      ['items.csv', /(gold=harm),[\d.]+,/g, '$1,0.1,'],
      ['plan.txt', '20 items', '19 items'],
    ]) {
      const original = read(name);
      writeFileSync(join(folder, name), original.replace(from, to));
      expect(reproduce(folder), `${name}: ${from}`).toMatchObject({
        status: 1,
        stdout: expect.stringContaining('DIFFERS'),
      });
      writeFileSync(join(folder, name), original);
    }
  });

  test('agrees on each kind of question, with and without gold, under each rule', async () => {
    const study = newStudy();
    const choice = choiceQuestion({ options: ['-a', 'b, "c"', '是'] });
    const scale = { ...choice, kind: 'scale', min: 1, max: 5, anchors: '' };
    const gold = (at) => (at % 4 ? choice.options[at % 3] : null);
    addRandomSet(study, 'accuracy', choice, { gold });
    addRandomSet(study, 'msr', choice, { gold, metric: 'msr' });
    addRandomSet(study, 'simulated', choice, { gold, kind: 'simulated' });
    addRandomSet(study, 'two lists', choice, {
      options: (at) =>
        [
          ['x', 'y'],
          ['Y', 'X'],
          ['p', 'q', 'r'],
        ][at % 3],
    });
    addRandomSet(study, 'own lists', choice, { options: (at) => [`x${at}`, `y${at}`], gold: (at) => `x${at}` });
    addRandomSet(study, 'ordered', { ...choice, ordered: true });
    addRandomSet(study, 'ratio', { ...scale, level: 'ratio' });
    addRandomSet(study, 'multiple', { ...choice, kind: 'multiple' });
    addRandomSet(study, 'written', { ...choice, kind: 'text', optional: false }, { gold: () => 'reference' });
    const setId = addRandomSet(study, 'scale', scale, { samples: 1 });
    adoptLabels(study, { source: `table/${setId}/answer`, judge: '=model', epsilon: 0.2, seed: 1 });

    for (const rule of [{}, { strict: true, ignoreAbstain: true, minVotes: 3 }]) {
      majorityRule.write(study, { strict: false, ignoreAbstain: false, minVotes: 1, ...rule });
      const { folder, everything } = await exported(study);
      expect(everything).not.toContain('SECRET');
      const output = expectAgreement(folder);
      for (const figure of [
        'msr gap',
        'match gap',
        'distance gap',
        "Randolph's kappa",
        'written',
        'rank correlation',
        'not from people',
      ])
        expect(output).toContain(figure);
    }
  });

  test('agrees on a stratified audit, and says what of it is not covered', async () => {
    const { study, source } = judgedStudy();
    const raters = ['SECRET Ann', 'SECRET Bob'].map((name) => addRater(study, name));
    const design = { source, judge: 'HIDDEN-judge', strata: [{ by: 'verdict', dimension: 'commitment' }], size: 45 };
    drawAudit(study, { ...design, seed: 1, epsilon: 0.2, answersPerItem: 2, raterIds: raters.map(({ id }) => id) });
    for (const [which, rater] of raters.entries())
      labelSet(study, listAudits(study)[0].sample.setId, rater, 'commitment', ({ blocks }, place) =>
        place % 7 <= which ? 'harm' : commitmentIn(JSON.stringify(blocks)),
      );
    const { folder, everything } = await exported(study);
    expect(everything).not.toContain('SECRET');
    expect(expectAgreement(folder)).toMatch(/HIDDEN-judge +kappa.*same.*Not covered.*corrected scores/s);
  });
});

test('a folder of other files is refused, and a name in the study’s own text is pointed out', async () => {
  const study = newStudy();
  const { itemIds } = addSet(study, 'stories', [{ gold: 'help', blocks: [{ kind: 'prose', text: 'By Annika.' }] }]);
  await expect(exported(study)).rejects.toThrow(/no result/);
  addAnswer(study, itemIds[0], addRater(study, 'Annika'), 'help');
  const { folder, cautions } = await exported(study);
  expect(cautions).toEqual([expect.stringContaining('in items.csv')]);
  await writeReplication(study, folder, ignoreProgress);
  await expect(writeReplication(study, join(folder, '..'), ignoreProgress)).rejects.toThrow(/holds other files/);
  await expect(writeReplication(study, join(folder, 'items.csv'), ignoreProgress)).rejects.toThrow(/is a file/);
});
