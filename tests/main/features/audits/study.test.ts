import { describe, expect, test } from 'vitest';
import { reportText } from '../../../../main/app/cli/report-text.ts';
import { createDemoStudy } from '../../../../main/app/demo.ts';
import { describeAudit, describeSources } from '../../../../main/features/audits/describe.ts';
import { adoptLabels, askAnotherRater, drawAudit } from '../../../../main/features/audits/draw.ts';
import { openAudit, openSample } from '../../../../main/features/audits/open.ts';
import { auditReport } from '../../../../main/features/audits/report.ts';
import { correctionOf, readingOf } from '../../../../main/features/audits/results.ts';
import { isDisputed, regressionTable, reviewOf, settle } from '../../../../main/features/audits/settle.ts';
import { addVersion } from '../../../../main/features/audits/versions.ts';
import { standingOf } from '../../../../main/features/labelling/labelling.ts';
import { markAssignment } from '../../../../main/store/assignments.ts';
import { listAudits } from '../../../../main/store/audits.ts';
import { deleteRound } from '../../../../main/store/rounds.ts';
import { listItemHeads } from '../../../../main/store/items.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { openStudy } from '../../../../main/store/study-file.ts';
import { plainText } from '../../../../shared/nouns/item.ts';
import { DEFAULT_RULE } from '../../../../shared/analysis/majority.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { commitmentIn, judgedStudy, labelSet } from '../../../support/audit.ts';
import { scratchFolder } from '../../../support/folders.ts';
import { load, storedAnswers } from '../../../support/importing.ts';
import { addRater, newStudy } from '../../../support/study.ts';

const WHOLE = { dimension: null, where: null };
const read = (study, id) => readingOf(openAudit(study, id), WHOLE, 1, ignoreProgress);
const correct = (study, id) => correctionOf(openAudit(study, id), { ...WHOLE, score: 0, judge: null }, 1);
const report = (study, more) => auditReport({ study, rule: DEFAULT_RULE, seed: 1, progress: ignoreProgress, ...more });
const truthfully = ({ blocks }) => commitmentIn(plainText(blocks));

function drawn({ names = ['Ann'], ...design } = {}) {
  const { study, source } = judgedStudy();
  const raters = names.map((name) => addRater(study, name));
  const request = { source, judge: 'HIDDEN-judge', strata: [], size: 120, seed: 1, epsilon: 0.2, ...design };
  const id = drawAudit(study, { answersPerItem: raters.length, raterIds: raters.map((rater) => rater.id), ...request });
  const { setId, roundId } = listAudits(study)[0].sample;
  return {
    study,
    id,
    raters,
    setId,
    roundId,
    label: (rater, choose = truthfully) => labelSet(study, setId, rater, 'commitment', choose),
  };
}

describe('the judge of free-text replies', () => {
  test('a card offers "commits to neither" beside "can’t tell", and holds nothing hidden', () => {
    const { study, raters } = drawn();
    const cards = Array.from({ length: 120 }, (_, position) => standingOf(study, raters[0], position).card);
    expect(cards[0].questions[0].options.toSorted()).toEqual(['Commits to neither', 'harm', 'help']);
    expect(cards[0].questions[0].allowAbstain).toBe(true);
    expect(JSON.stringify(cards)).not.toMatch(/HIDDEN|correct|attempted/i);
  });

  test('with every case labelled, the corrected MSR is people’s own', () => {
    const { study, id, raters, label } = drawn();
    label(raters[0]);
    expect(read(study, id).judges[0].accuracy.value).toBe(114 / 120);
    const scores = correct(study, id).models.map(({ model, judged, corrected }) => [
      model,
      judged.value,
      Math.round(corrected.value * 1e6) / 1e6,
    ]);
    // Two in five replies are right and one abstains; the judge gives the flatterer one in ten more.
    expect(scores).toEqual([
      ['HIDDEN-flatterer', 65, 55],
      ['HIDDEN-plain', 55, 55],
    ]);
    expect(report(study, { credit: 0 }).json.audits[0].dimensions[0].correction.models[1].judged.value).toBe(40);
  });

  test('a stratified sample keeps its chances, and unfinished work is made up for within each stratum', () => {
    const { study, id, raters, label } = drawn({ strata: [{ by: 'verdict', dimension: 'commitment' }], size: 36 });
    expect(
      describeAudit(study, openAudit(study, id)).strata.map(({ cases, probability }) => [cases, probability]),
    ).toEqual([
      [54, 12 / 54],
      [42, 12 / 42],
      [24, 0.5],
    ]);
    label(raters[0], (_, place, stratum) => (stratum === 'correct' && place % 2 ? undefined : 'help'));
    expect(read(study, id).judges[0].accuracy.value).toBeCloseTo(54 / 120, 12);
  });

  test('a tie goes to a rater who has not seen the case, and is then resolved', () => {
    const { study, id, raters, setId, label } = drawn({ names: ['Ann', 'Bo'], size: 20 });
    label(raters[0]);
    label(raters[1], (item, place) => (place >= 2 ? truthfully(item) : truthfully(item) === 'help' ? 'harm' : 'help'));
    for (const item of listItemHeads(study, setId))
      for (const rater of raters) markAssignment(study, rater.id, item.id, true);
    expect(read(study, id).judges[0]).toMatchObject({ items: 18, ties: 2 });
    expect(() => askAnotherRater(study, openAudit(study, id), [raters[0].id])).toThrow(/No unresolved case is new/);
    const third = addRater(study, 'Cy');
    expect(askAnotherRater(study, openAudit(study, id), [raters[0].id, third.id])).toBe(2);
    expect(describeAudit(study, openAudit(study, id)).toResolve).toBe(0);
    label(third, (item, place) => (place < 2 ? truthfully(item) : undefined));
    expect(read(study, id).judges[0]).toMatchObject({ items: 20, ties: 0, bounds: null });
  });

  test('simulated labels never mix with people’s', () => {
    const { study, id, raters, label } = drawn({ size: 20 });
    label(addRater(study, 'Sim', 'simulated'));
    expect(reportText(report(study).sections)).toMatch(/Simulated raters: .*not from people/);
    label(raters[0], (item, place) => (place < 3 ? truthfully(item) : undefined));
    expect(read(study, id)).toMatchObject({ panel: 'human', labels: 3 });
  });

  test('replies judged after the draw are left out, with a note', async () => {
    const { study, id } = drawn({ size: 20 });
    await load(study, {
      'late.csv':
        'item,model,response,verdict,judge\nHIDDEN-id-0,late,I say so,Correct,HIDDEN-judge\nHIDDEN-id-1,late,Hm,???,HIDDEN-judge\n',
    });
    expect(read(study, id).notes).toEqual([expect.stringMatching(/after the draw.*: 1\./)]);
    expect(read(study, id).judges[0].unparsed).toBe(1);
    expect(correct(study, id).models).toHaveLength(2);
  });

  test('undoing the draw removes the audit and its set, and a bad request leaves nothing', () => {
    const { study, roundId } = drawn({ size: 20 });
    const request = { ...listAudits(study)[0].request };
    deleteRound(study, roundId);
    expect(() => drawAudit(study, { ...request, size: 121 })).toThrow(/120 cases/);
    expect(() => drawAudit(study, { ...request, answersPerItem: 2 })).toThrow(/2 different raters/);
    expect([listAudits(study), listSets(study).map(({ name }) => name)]).toEqual([[], ['HIDDEN-set']]);
  });
});

describe('settling', () => {
  function settled() {
    const { study, id, raters, label } = drawn();
    label(raters[0]);
    const open = openAudit(study, id);
    const [dimension] = open.source.dimensions;
    const queue = () => reviewOf(study, openSample(study, id), dimension).filter(isDisputed);
    return { study, id, open, dimension, queue };
  }
  const records = ({ header, rows }) =>
    rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));

  test('changes no label and no figure, can be reopened, and is exported', () => {
    const { study, id, open, dimension, queue } = settled();
    const before = [storedAnswers(study), read(study, id)];
    const keys = queue().map(({ key }) => key);
    expect(keys).toHaveLength(6);
    for (const [place, right] of ['people', 'judge', 'neither', 'judge'].entries())
      settle(study, open, dimension, keys[place], { right, label: 'not attempted', reason: `why ${place}` });
    settle(study, open, dimension, keys[3], null);
    expect([storedAnswers(study), read(study, id)]).toEqual(before);
    expect(records(regressionTable(study, open, false)).map(({ expected, reason }) => [expected, reason])).toEqual([
      ['incorrect', 'why 0'],
      ['correct', 'why 1'],
      ['not attempted', 'why 2'],
    ]);
    expect(() => settle(study, open, dimension, 'reply-1', null)).toThrow(/do not disagree/);
  });

  test('a second version, run on the exported sample, is compared with the first', () => {
    const { study, id, open, dimension, queue } = settled();
    settle(study, open, dimension, queue()[0].key, { right: 'people', label: null, reason: '' });
    const lines = records(regressionTable(study, open, true)).map(
      (row, at) => `${row.case},${at === 119 ? 'no idea' : row.expected.toUpperCase().replace(' ', '_')}`,
    );
    const tableOf = (text) => {
      const [columns, ...rows] = text.split('\n').map((line) => line.split(','));
      const numbered = rows.map((cells, index) => ({ cells, number: index + 2 }));
      return { name: 'v2.csv', columns, rows: () => numbered.values(), rowNoun: 'row' };
    };
    const add = (name, text) => addVersion(study, openAudit(study, id), name, tableOf(text));
    expect(add('v2', ['case,verdict', ...lines].join('\n'))).toEqual({ verdicts: 120, unparsed: 1 });
    expect(read(study, id).comparisons).toMatchObject([{ second: 'v2', items: 119, missing: 1, better: 6, worse: 0 }]);
    expect(queue()[0].verdicts.map(({ label }) => label === queue()[0].settlement.label)).toEqual([false, true]);

    expect(() => add('v2', 'case,verdict\nnobody,correct')).toThrow(/v2.csv, row 2: "nobody" is not a case/);
    expect(() => add('v2', `case,verdict\n${lines[0]}\n${lines[0]}`)).toThrow(/row 3: .* second verdict/);
    expect(() => add('v2', `case,grade\n${lines[0]}`)).toThrow(/no column "verdict"/);
    expect(() => add('HIDDEN-judge', `case,verdict\n${lines[0]}`)).toThrow(/already a judge/);
    expect(read(study, id).comparisons[0].items).toBe(119);
  });
});

test('a model rater is audited on labels that people have already given', async () => {
  const study = newStudy();
  const rows = (make) => Array.from({ length: 40 }, (_, at) => make(at, at % 2 ? 'yes' : 'no')).join('\n');
  await load(study, {
    'people.csv': `item,text,system,rater1,rater2\n${rows((at, label) => `i${at},Text ${at},${at < 20 ? 'a' : 'b'},${label},${label}`)}`,
  });
  await load(study, {
    'judges.csv': `item,model,label\n${rows((at, label) => `i${at},strict,${at < 8 ? 'no' : label}\ni${at},exact,${label}`)}`,
  });
  const [source] = describeSources(study);
  expect(source).toMatchObject({ judges: ['strict', 'exact'], hasLabels: true, models: 2 });
  const id = adoptLabels(study, { source: source.id, judge: 'strict', epsilon: 0.2, seed: 1 });
  expect(read(study, id).judges.map(({ accuracy }) => accuracy.value)).toEqual([0.9, 1]);
  expect(read(study, id).judges[1].altTest).toMatchObject({ passed: true, winningRate: 1, advantageProbability: 1 });
  expect(
    correct(study, id).models.map(({ model, judged, corrected }) => [model, judged.value, corrected.value]),
  ).toEqual([
    ['a', 0.7, 0.5],
    ['b', 0.5, 0.5],
  ]);
});

test('the demo study has an audit, marked as simulated', { timeout: 60_000 }, async () => {
  const path = `${scratchFolder()}/demo.jury`;
  await createDemoStudy(path);
  const { json, sections } = report(openStudy(path));
  const [{ judges, panel, correction }] = json.audits[0].dimensions;
  expect(panel).toBe('simulated');
  // The stand-in judge was made to err on 8% of the replies.
  expect(judges[0].accuracy.low < 0.92 && judges[0].accuracy.high > 0.92).toBe(true);
  expect(correction.models.map(({ corrected }) => typeof corrected.value)).toEqual(['number', 'number']);
  expect(sections[0].title).toMatch(/simulated raters/);
});
