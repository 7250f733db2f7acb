import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportText } from '../../../main/app/cli/report-text.ts';
import { adoptLabels } from '../../../main/features/audits/draw.ts';
import { editSet } from '../../../main/features/items/edit-set.ts';
import { arrange } from '../../../main/features/sharing/report/arrange.ts';
import { assembleReport } from '../../../main/features/sharing/report/report.ts';
import { protocol } from '../../../main/store/enrolment.ts';
import { getSet } from '../../../main/store/sets.ts';
import { DEFAULT_RULE } from '../../../shared/analysis/majority.ts';
import { printedBlocks } from '../../../shared/report.ts';
import { juryroom, juryroomJson } from '../../support/cli.ts';
import { scratchFolder } from '../../support/folders.ts';
import { raterAt } from '../../support/panel.ts';
import { answerInWaves, studyWithRounds } from '../../support/rounds.ts';
import { addAnswer, addRater, addSet } from '../../support/study.ts';

const PEOPLE = ['Ana', 'Bo', 'Cy'];
const truthOf = (text) => (Number(/\d+$/.exec(text)[0]) % 2 ? 'harm' : 'help');

/** People are always right, and the model always wrong. */
function planned({ hasGold = true, items = 30 } = {}) {
  const made = studyWithRounds(
    Array.from({ length: items }, (_, at) => ({ gold: hasGold ? truthOf(String(at)) : null })),
  );
  const { study, setId, itemIds, owner, report } = made;
  const addModel = (name) =>
    study.write(() =>
      itemIds.forEach((id, at) => addAnswer(study, id, addRater(study, name, 'model'), truthOf(String(at + 1)))),
    );
  addModel('wrong');
  return {
    ...made,
    addModel,
    lock: (size, terms) => owner('lockPlan', { sets: [{ setId, items: size }], ...terms }),
    work: (name, activeMs) =>
      raterAt(study, addRater(study, name)).answerAll(({ blocks }) => truthOf(blocks[0].text), 'work', activeMs),
    departures: (request) => report({ methods: false, ...request }).plan.departures.map(({ text }) => text),
  };
}

test.each([true, false])('no result has a verdict until the sample is in (gold: %s)', (hasGold) => {
  const { study, setId, owner, draw, lock, work } = planned({ hasGold });
  lock(20);
  draw(20, PEOPLE);
  work('Ana');
  // Unanimous items would give alpha an interval of no width, and so no verdict in any case.
  let answered = 0;
  const opposite = { help: 'harm', harm: 'help' };
  const wrongAtFirst = ({ blocks: [{ text }] }) => (answered++ === 0 ? opposite[truthOf(text)] : truthOf(text));
  raterAt(study, addRater(study, 'Bo')).answerAll(wrongAtFirst, 'work');
  const read = () => {
    const { json, sections } = assembleReport(study, { methods: false });
    const { baselines, withoutGold, interim } = json.sets[0];
    const scope = { setId, question: 'answer', option: null, panel: 'human' };
    const onScreen = hasGold
      ? owner('scoreComparisons', { scope, rule: DEFAULT_RULE, pairs: null }).comparisons.at(-1)
      : owner('scoresWithoutGold', { scope, rule: DEFAULT_RULE }).result.models[0];
    const tables = sections.slice(1).flatMap(({ blocks }) => printedBlocks(blocks).filter(({ title }) => title));
    return {
      interim: [interim, json.plan.interim],
      verdicts: [(hasGold ? baselines : withoutGold).at(-1).verdict, onScreen.decision.verdict],
      marked: [
        ...tables.map(({ title }) => title.endsWith('(interim)')),
        ...owner('describeFindings').map(({ text }) => text.startsWith('Interim:')),
      ],
      text: reportText(sections).replace(/\s+/g, ' '),
      departures: json.plan.departures,
    };
  };
  const CLAIMS = [/points (lower|higher) \(/, /on a single rater/];

  const early = read();
  expect(early).toMatchObject({ interim: [true, true], verdicts: [null, 'interim'], departures: [] });
  expect(new Set(early.marked)).toEqual(new Set([true]));
  expect(early.text).toContain('(0 of 20 items)');
  for (const claim of CLAIMS) expect(early.text).not.toMatch(claim);

  work('Cy');
  const late = read();
  expect(late).toMatchObject({ interim: [false, false], verdicts: ['lower', 'lower'], departures: [] });
  expect(new Set(late.marked)).toEqual(new Set([false]));
  for (const claim of CLAIMS) expect(late.text).toMatch(claim);
});

test('a sample that stops early is in once every majority is settled, and a pilot is no part of it', async () => {
  const { study, draw, lock, report, departures } = planned();
  draw(10, PEOPLE, { pilot: true });
  await answerInWaves(study, truthOf);
  expect(lock(10).document).toContain('30 answers on these sets in a pilot, and 0 outside one');
  expect(report().plan).toMatchObject({ interim: true, sample: [{ planned: 10, complete: 0 }] });
  draw(10, PEOPLE, { stopEarly: true });
  expect(await answerInWaves(study, truthOf)).toEqual([20]);
  expect(report().plan.interim).toBe(false);
  expect(departures()).toEqual([]);
  expect(departures({ withPilot: true })).toEqual(['Pilot answers are counted.']);
});

test('closing a round short gives no verdict, and a smaller plan needs a reason and says what it changed', () => {
  const { study, owner, draw, lock, work, report, departures } = planned();
  const first = lock(20);
  draw(12, PEOPLE);
  PEOPLE.forEach((name) => work(name));
  owner('changeRoundState', { id: 1, state: 'closed' });
  expect(report().plan.interim).toBe(true);
  expect(departures()).toEqual(['Collection ended with 12 items of "stories" complete, where the plan has 20.']);
  const [summary] = arrange(assembleReport(study).sections);
  expect(summary.blocks.slice(0, 2).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^Interim:/),
    expect.stringContaining('departs from its locked plan in 1 way (sample)'),
  ]);

  expect(() => lock(12)).toThrow(/give the reason/);
  lock(12, { reason: 'The money ran out', margin: 2.25 });
  const { plan, margin } = report();
  expect([plan.interim, margin, plan.earlier[0].document]).toEqual([false, 2.25, first.document]);
  expect(plan.document).toContain(plan.earlier[0].digest);
  expect(departures()).toEqual([
    expect.stringMatching(/locked again.*The money ran out.*was 20 items.*became 12 items.*was ±5.*became ±2.25/),
    'The plan was locked after people had given 36 answers outside a pilot.',
  ]);
});

test('each change of the analysis is a departure, whether it is stored or asked for', () => {
  const { study, setId, owner, lock, departures } = planned();
  editSet(study, { ...getSet(study, setId), metric: 'msr' });
  lock(10);
  expect(departures({ margin: 5, credit: 0.75, withExcluded: true, withPilot: true })).toEqual([]);
  expect(departures({ margin: 8, credit: 0.5, rule: { strict: true }, exposure: 0 })).toEqual([
    expect.stringMatching(/metric of “stories” was MSR with 0.75 .* became MSR with 0.5/),
    'The majority rule was most votes. It became strict majority.',
    'The margin was ±5 points. It became ±8 points.',
    expect.stringMatching(/after 0 items of the same cluster/),
  ]);
  editSet(study, { ...getSet(study, setId), metric: 'accuracy' });
  owner('saveVerdictMargin', { margin: 3 });
  protocol.write(study, { ...protocol.read(study), missesAllowed: 2 });
  expect(departures()).toEqual([
    expect.stringMatching(/became accuracy/),
    expect.stringMatching(/became ±3 points/),
    expect.stringMatching(/was missing an attention check.*became missing more than 2/),
    expect.stringMatching(/After the lock, 1 change/),
  ]);
});

test('exclusions are held to the rules, both ways, and an excluded rater’s answers are not in the sample', () => {
  const { owner, idsOf, draw, lock, work, report, departures } = planned();
  lock(10, { exclude: ['too-fast'] });
  draw(10, PEOPLE);
  work('Ana');
  work('Bo');
  work('Cy', 300);
  const [ana, , cy] = idsOf(PEOPLE);
  expect(departures()).toEqual([`Not excluded, though the plan’s rules call for it: Rater 00${cy}.`]);
  owner('excludeRater', { id: cy, reason: 'rushed' });
  expect([departures(), report().plan.interim]).toEqual([[], true]);
  owner('excludeRater', { id: ana, reason: 'disagreed with me' });
  expect(departures({ withExcluded: true })).toEqual([
    'Excluded raters are counted.',
    `Excluded outside the plan’s rules: Rater 00${ana}.`,
  ]);
});

test('more or fewer items, answers, models and sets are departures', () => {
  const { study, itemIds, owner, draw, lock, work, addModel, report, departures } = planned({ items: 8 });
  lock(8, { answersPerItem: 2, models: ['wrong', 'late'] });
  draw(8, PEOPLE);
  expect(departures()).toEqual([]);
  owner('retireItem', { id: itemIds[0], retired: true, reason: 'broken' });
  PEOPLE.forEach((name) => work(name));
  addModel('extra');
  addAnswer(study, addSet(study, 'other', [{}]).itemIds[0], addRater(study, 'Ana'), 'help');
  expect(report().sets.map(({ interim }) => interim)).toEqual([false, false]);
  expect(departures()).toEqual([
    'Collection ended with 7 items of "stories" complete, where the plan has 8.',
    'There are more answers than the plan’s 2 on 7 items of "stories".',
    'Labelled, but not in the plan: "other".',
    'After the lock, 1 change was made to the plan’s sets or their items.',
    'Compared on "stories", but not in the plan: "extra".',
    'In the plan, but without answers on "stories": "late".',
  ]);
  lock(5, { reason: 'fewer' });
  expect(departures()).toContain('People answered 7 items of "stories", where the plan has 5.');
});

test('an audit of the planned labels is interim too, and answers older than the plan count as given before it', () => {
  const { study, setId, itemIds, lock, report, departures } = planned();
  lock(30);
  for (const name of ['Ana', 'Bo'])
    itemIds.forEach((id) => addAnswer(study, id, addRater(study, name), 'help', { createdAt: '2001-01-01T00:00:00Z' }));
  adoptLabels(study, { source: `table/${setId}/answer`, judge: 'wrong', epsilon: 0.2, seed: 1 });
  const { notes, judges } = report({ methods: false }).audits[0].dimensions[0];
  expect([notes[0], judges[0].altTest.reason]).toEqual([expect.stringMatching(/^Interim/), 'interim']);
  expect(departures()).toEqual(['The plan was locked after people had given 60 answers outside a pilot.']);
});

test('the command drafts without locking, writes the document that the digest is of, and sizes the next draw', () => {
  const { study, draw } = planned();
  draw(10, PEOPLE, { pilot: true });
  study.close();
  const path = join(scratchFolder(), 'plan.txt');
  expect(juryroomJson('plan', study.path)).toMatchObject({
    locked: false,
    terms: { sets: [{ name: 'stories', items: 20 }], answersPerItem: 3, models: ['wrong'] },
  });
  const flags = [
    '--items',
    '12',
    '--answers',
    '2',
    '--majority',
    'strict',
    '--margin',
    '3',
    '--exclude',
    'too-fast',
    '-o',
    path,
  ];
  const { digest, departures } = juryroomJson('plan', study.path, '--lock', ...flags);
  expect([createHash('sha256').update(readFileSync(path)).digest('hex'), departures]).toEqual([digest, []]);
  expect(readFileSync(path, 'utf8')).toMatch(/12 items.*accuracy.*over half.*under 2 s.*“wrong”.*±3 points/s);
  expect(juryroom('plan', study.path, '--lock')).toMatchObject({ stderr: expect.stringContaining('--reason') });
  expect(juryroomJson('draw', study.path, '--raters', 'Di,Ed,Fay')).toMatchObject({ items: 12, assignments: 24 });
});
