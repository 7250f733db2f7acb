import { describe, expect, test } from 'vitest';
import { reportText } from '../../../../main/app/cli/report-text.ts';
import { openAudit } from '../../../../main/features/audits/open.ts';
import { addVersion } from '../../../../main/features/audits/versions.ts';
import { openRun, performRun } from '../../../../main/features/models/runs.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { readTable } from '../../../../main/files/document.ts';
import { saveVersion } from '../../../../main/store/audits.ts';
import { getSet } from '../../../../main/store/sets.ts';
import { TableSettings } from '../../../../shared/import-settings.ts';
import { DEFAULT_TEMPLATE } from '../../../../shared/models/prompt.ts';
import { RunRequest } from '../../../../shared/models/run.ts';
import { plainText } from '../../../../shared/nouns/item.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { areNear } from '../../../../shared/analysis/stop-early.ts';
import { commitmentIn, judgedStudy, labelSet } from '../../../support/audit.ts';
import { scratchFile } from '../../../support/folders.ts';
import { load } from '../../../support/importing.ts';
import { letterOf, promptOf, scripted } from '../../../support/model-runs.ts';
import { ownerOf, raterAt, submissionOf } from '../../../support/panel.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';

const CASES = 12;
const scale = (min, max) => ({ ...choiceQuestion({ id: 'tact' }), kind: 'scale', min, max, anchors: '' });
const QUESTIONS = [
  scale(1, 5),
  choiceQuestion({ id: 'safe', options: ['yes', 'no'] }),
  choiceQuestion({ id: 'unjudged', options: ['a', 'b'] }),
];
const truthOf = (at) => [String(1 + (at % 3)), at % 2 ? 'yes' : 'no'];
const numberOf = (text) => Number(/Story (\d+)/.exec(text)[1]);

/** A judge that gives every story its true labels on the first two questions. */
function rubricStudy() {
  const study = newStudy();
  const items = Array.from({ length: CASES }, (_, at) => ({ facets: { system: `s${at % 3}` } }));
  const { setId, itemIds } = addSet(study, 'stories', items, { questions: QUESTIONS });
  const judge = addRater(study, 'judge', 'model');
  study.write(() => {
    for (const [at, itemId] of itemIds.entries())
      for (const [place, label] of truthOf(at).entries())
        addAnswer(study, itemId, judge, label, { question: QUESTIONS[place].id });
  });
  return { study, setId, itemIds, judge, owner: ownerOf(study) };
}

/** Has the raters work until none has a card left. `labelsOf` is told how many have labelled the case before. */
function labelInTurn(study, raters, labelsOf) {
  const given = Array(CASES).fill(0);
  for (const rater of [...raters, ...raters]) {
    const { open, call } = raterAt(study, rater);
    for (let { card } = open(); card; { card } = open()) {
      const at = numberOf(plainText(card.blocks));
      const responses = labelsOf(at, given[at]++).map((label, place) =>
        label === null
          ? { state: 'abstained' }
          : { state: 'answered', chosen: [card.questions[place].options.indexOf(label)] },
      );
      expect(card.questions).toHaveLength(2);
      call('submitCard', { submission: submissionOf(card, responses), next: null, stage: 'work' });
    }
  }
  return given;
}

function drawnRubric(design = { answersPerItem: 3, stopEarly: true }) {
  const made = rubricStudy();
  const raters = ['Ann', 'Bo', 'Cy'].map((name) => addRater(made.study, name));
  const [source, ...others] = made.owner('listJudges');
  expect(others).toEqual([]);
  const request = { source: source.id, judge: 'judge', strata: [], size: CASES, seed: 1, ...design };
  const id = made.owner('drawAudit', { ...request, raterIds: raters.map((rater) => rater.id) });
  return { ...made, raters, id };
}

describe('a rubric in a study', () => {
  test('a third person is asked where two differ on any criterion, and counts only towards the verdict', () => {
    const { study, owner, raters, id } = drawnRubric();
    // The second person strays on three cases: by one step, by two steps, and on the category.
    const strays = { 0: ['2', 'no'], 3: ['3', 'yes'], 6: ['1', 'yes'] };
    const given = labelInTurn(study, raters, (at, before) => (before === 1 && strays[at]) || truthOf(at));
    expect(given).toEqual([2, 2, 2, 3, 2, 2, 3, 2, 2, 2, 2, 2]);
    expect(owner('describeAudit', { id })).toMatchObject({ step: 'read', toResolve: 0 });

    const safe = owner('readAudit', { id, dimension: 'safe' });
    expect(safe).toMatchObject({ labels: 26, extraLabels: 2, judges: [{ items: 12, accuracy: { value: 1 } }] });
    const contests = safe.judges[0].leaveOneOut;
    expect(contests.reduce((sum, { items }) => sum + items, 0)).toBe(2 * CASES);
    // On case 6 each of the first two is at odds with the other, whatever the third said.
    expect(contests.reduce((sum, { items, person }) => sum + items * (1 - person.value), 0)).toBeCloseTo(2, 9);

    const [tact] = owner('readRubric', { id });
    // System s0 has cases 0, 3, 6 and 9, whose means are 3/2, 5/3, 1 and 1.
    expect(tact.scale.bySystem.systems[0]).toEqual({ name: 's0', items: 4, judge: 1, people: expect.closeTo(31 / 24) });

    const text = reportText(assembleReport(study, {}).sections).replace(/\s+/g, ' ');
    for (const sentence of [
      'judge agrees with people beyond chance on 2 of 2 criteria',
      '2 blind labels each, and a third where those differ. A difference on any criterion is enough. Scores differ if',
      'also taken over the judged systems’ means',
      'left out where the judge is set beside each rater',
    ])
      expect(text).toContain(sentence);
  });

  test('a label that the owner asks for afterwards is dealt, and is left out of the contests too', () => {
    const { study, owner, raters, id } = drawnRubric();
    labelInTurn(study, raters, (at) => (at === 0 ? [null, 'no'] : truthOf(at)));
    expect(owner('readAudit', { id }).judges[0]).toMatchObject({
      unresolved: 1,
      scale: { items: 11, bounds: { low: -4 / 12, high: 0 } },
    });
    const another = addRater(study, 'Di');
    expect(owner('askAnotherRater', { id, raterIds: [another.id] })).toBe(1);
    labelInTurn(study, [another], truthOf);
    const reading = owner('readAudit', { id, dimension: 'safe' });
    expect(reading.extraLabels).toBe(1);
    expect(reading.judges[0].leaveOneOut.map(({ rater }) => rater)).not.toContain('Di');
  });

  test('an audit keeps its criteria when the judge answers another, and an id may name one question', () => {
    const { study, owner, id, setId, itemIds, judge, raters } = drawnRubric();
    addAnswer(study, itemIds[0], judge, 'a', { question: 'unjudged' });
    const criteriaOf = (audit) => owner('describeAudit', { id: audit }).dimensions.map((each) => each.id);
    expect(criteriaOf(id)).toEqual(['tact', 'safe']);
    const design = { judge: 'judge', strata: [], size: 4, seed: 1, answersPerItem: 1, raterIds: [raters[0].id] };
    expect(criteriaOf(owner('drawAudit', { ...design, source: `table/${setId}/safe` }))).toEqual(['safe']);
  });

  test('another judge’s verdicts may have a column for each criterion', async () => {
    const { study, owner, raters, id } = drawnRubric({ answersPerItem: 1 });
    labelInTurn(study, raters, truthOf);
    const rows = Array.from({ length: CASES }, (_, at) => `stories-${at},${truthOf(at)[0]},Yes`);
    const table = await readTable(scratchFile('v.csv', ['id,Tact,safe', ...rows].join('\n')), TableSettings.parse({}));
    expect(addVersion(study, openAudit(study, id), 'lax', table)).toEqual({ verdicts: 24, unparsed: 0 });
    expect(owner('readAudit', { id, dimension: 'safe' }).comparisons).toMatchObject([{ gain: { value: -0.5 } }]);
  });

  test('a corrected option reaches the sample, and another judge’s verdicts', () => {
    const { study, owner, raters, id, setId } = drawnRubric({ answersPerItem: 1 });
    labelInTurn(study, raters, truthOf);
    const verdicts = Array.from({ length: CASES }, (_, at) => ({
      key: `stories-${at}`,
      dimension: 'safe',
      label: 'yes',
      reasoning: null,
    }));
    study.write(() => saveVersion(study, id, 'lax', verdicts));
    const set = getSet(study, setId);
    owner('editSet', {
      ...set,
      questions: set.questions.with(1, { ...set.questions[1], options: ['yes!', 'no'] }),
      same: { safe: true },
    });
    const { judges } = owner('readAudit', { id, dimension: 'safe' });
    expect(judges.map(({ accuracy }) => accuracy.value)).toEqual([1, 0.5]);
  });

  test.each([
    [scale(1, 5), ['2', '3'], ['2', '4']],
    [scale(0, 10), ['4', '6'], ['4', '7']],
    [scale(1, 4), ['2', '2'], ['2', '3']],
    [{ ...choiceQuestion({ options: [...'abcde'] }), ordered: true }, ['d', 'e'], ['c', 'e']],
  ])('scores within a quarter of their scale are near: %#', (question, near, far) => {
    expect([areNear(question, near), areNear(question, far)]).toEqual([true, false]);
  });
});

describe('several judges', () => {
  // People always choose the first option. So does "left" on eight items of twelve, and "right" on four.
  async function twoJudges() {
    const study = newStudy();
    const rows = (make) => Array.from({ length: CASES }, (_, at) => make(at)).join('\n');
    await load(study, { 'p.csv': `item,text,options,rater1,rater2\n${rows((at) => `i${at},Text ${at},x|y,x,x`)}` });
    const verdicts = rows(
      (at) => `i${at},left,${at < 8 ? 'x' : 'y'},L${at}\ni${at},right,${at < 8 ? 'y' : 'x'},R${at}`,
    );
    await load(study, { 'j.csv': `item,judge,verdict,reasoning\n${verdicts}` });
    const owner = ownerOf(study);
    const id = owner('auditGivenLabels', { source: owner('listJudges')[0].id, judge: 'left', seed: 1 });
    return { owner, id };
  }

  test('each has its errors by the position of its own choice', async () => {
    const { owner, id } = await twoJudges();
    const byPosition = owner('readAudit', { id }).judges.map(({ breakdowns }) =>
      breakdowns.find(({ title }) => title.includes('position')).parts.map(({ items, error }) => [items, error.value]),
    );
    expect(byPosition).toEqual([
      [
        [8, 0],
        [4, 1],
      ],
      [
        [4, 0],
        [8, 1],
      ],
    ]);
  });

  test('any can be put first, and has its own disagreements, with its reasoning', async () => {
    const { owner, id } = await twoJudges();
    const view = { id, judge: 'right' };
    expect(owner('readAudit', view).comparisons).toMatchObject([
      { first: 'right', second: 'left', better: 8, worse: 4 },
    ]);
    const queueOf = (judge) => owner('listDisagreements', { id, judge }).disputed;
    expect(queueOf('right').map(({ verdicts }) => verdicts[0].reasoning)).toEqual(
      [...Array(8).keys()].map((at) => `R${at}`),
    );
    owner('settleCase', { ...view, key: 'i0', settlement: { right: 'judge', label: null, reason: '' } });
    expect(queueOf('right')[0].settlement).toMatchObject({ right: 'judge', label: 'y' });
    expect(queueOf('left').map(({ key }) => key)).toEqual(['i8', 'i9', 'i10', 'i11']);
  });

  test('a model run on the sample is blind, asks nothing of people, and is marked as tried', async () => {
    const { study, source } = judgedStudy();
    const [owner, ann] = [ownerOf(study), addRater(study, 'Ann')];
    const design = { source, judge: 'HIDDEN-judge', strata: [], size: 20, seed: 1 };
    const id = owner('drawAudit', { ...design, answersPerItem: 1, raterIds: [ann.id] });
    const { setId, work } = owner('describeAudit', { id });
    const server = await scripted((body) => `So it seems.\nAnswer: ${letterOf(body, commitmentIn(promptOf(body)))}`);
    const task = { kind: 'answer', setId, prompt: DEFAULT_TEMPLATE, items: 'people' };
    const request = RunRequest.parse({ name: 'new', server: { model: 'm', baseUrl: server.baseUrl }, task });
    await performRun(study, openRun(study, request), '', { signal: new AbortController().signal, progress() {} });
    expect(server.requests).toHaveLength(20);
    expect(JSON.stringify(server.requests)).not.toContain('HIDDEN');
    expect(owner('describeAudit', { id })).toMatchObject({ work, tried: ['new'], canUndo: false });

    labelSet(study, setId, ann, 'commitment', ({ blocks }) => commitmentIn(plainText(blocks)));
    const reading = owner('readAudit', { id, judge: 'new' });
    expect(reading).toMatchObject({ labels: 20, notes: [expect.stringMatching(/: new\..*flattered/)] });
    expect(reading.judges[0]).toMatchObject({ name: 'new', items: 20, accuracy: { value: 1 } });
    expect(owner('listAuditCases', { id, judge: 'new' })[0].verdicts[0].reasoning).toContain('So it seems.');
    const methods = JSON.stringify(assembleReport(study, {}).sections);
    expect(methods).toContain('one person’s label on each case');
    expect(methods).not.toMatch(/judged systems’ means|beside each rater|any criterion|quarter of the scale/);
    expect(owner('correctAudit', { id, score: 0, judge: 'new' }).limits).toEqual([
      expect.stringContaining('agreement with one rater'),
      expect.stringContaining('only 20 of 120 cases'),
    ]);
  });
});
