import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reportText } from '../../../../main/app/cli/report-text.ts';
import { createDemoStudy } from '../../../../main/app/demo.ts';
import { findingProcedures } from '../../../../main/features/findings/procedures.ts';
import { arrange } from '../../../../main/features/sharing/report/arrange.ts';
import { drawCharts } from '../../../../main/features/sharing/report/charts.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { setExclusion } from '../../../../main/store/exclusions.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { openStudy } from '../../../../main/store/study-file.ts';
import { onePerRubric, statement } from '../../../../shared/finding.ts';
import { fold, method, printedBlocks } from '../../../../shared/report.ts';
import { TABLE_FORMATS } from '../../../../shared/table-formats.ts';
import { juryroom } from '../../../support/cli.ts';
import { scratchFolder } from '../../../support/folders.ts';
import { load } from '../../../support/importing.ts';
import { ownerOf } from '../../../support/panel.ts';
import { answerInWaves, studyWithRounds } from '../../../support/rounds.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';

const prose = (sections) => reportText(sections).replace(/\s+/g, ' ');
const summaryOf = (study, request) => prose(arrange(assembleReport(study, request).sections).slice(0, 1));

/** Two people are always right and one never is. The model is right on 3 of 4 items. */
function smallStudy(kind = 'human') {
  const study = newStudy();
  const { itemIds } = addSet(
    study,
    'stories',
    Array.from({ length: 4 }, () => ({ gold: 'help' })),
  );
  const raters = ['a', 'b', 'c'].map((name) => addRater(study, name, kind));
  const model = addRater(study, 'toy', 'model');
  for (const [at, itemId] of itemIds.entries()) {
    for (const rater of raters) addAnswer(study, itemId, rater, rater.name === 'c' ? 'harm' : 'help');
    if (at > 0) addAnswer(study, itemId, model, 'help');
    else addAnswer(study, itemId, model, null, { state: 'unparsed' });
  }
  return { study, raters };
}

const sectionOn = (title, screen, blocks = []) => ({
  title,
  blocks,
  findings: [{ title, ...statement(`${title} went well. `.repeat(12)), simulated: false, screen, params: {} }],
});

test('the demo’s summary has every finding of Results > Summary, and no table or chart is lost', async () => {
  const path = join(scratchFolder(), 'demo.jury');
  await createDemoStudy(path);
  const study = openStudy(path);
  const { sections, json } = assembleReport(study, { everyMetric: false });
  const placed = arrange(sections);
  expect([...new Set(placed.map(({ place }) => place))]).toEqual(['Summary', 'Results', 'Methods', 'Appendix']);

  const onScreen = await findingProcedures.describeFindings.run({ study }, {});
  expect(sections.flatMap(({ findings = [] }) => findings)).toEqual(onScreen);
  const [summary] = placed;
  expect(summary.blocks.filter(({ role }) => role === 'finding').map(({ text }) => text)).toEqual(
    onScreen.map(({ text }) => text),
  );
  expect(summary.blocks[0].text).toMatch(/^Simulated raters/);
  expect(summary.blocks.filter(({ kind }) => kind === 'chart')).toHaveLength(1);
  for (const said of ['1 unresolved case', '1 abandoned game', 'Unparsed replies'])
    expect(prose([summary])).toContain(said);
  for (const [term, meaning] of Object.entries({
    MSR: 'score out of 100',
    OO: 'how good the result',
    DD: 'how careful',
  })) {
    const first = summary.blocks.find(({ text }) => text.includes(term));
    expect(first.aside).toContain(meaning);
  }
  // SocialEval's boards score the abilities in the body.
  const abilities = placed.filter(({ title }) => /^Abilities.*baseline/.test(title));
  expect(abilities.map(({ place }) => place)).toEqual(['Appendix', 'Appendix']);
  for (const { blocks } of abilities)
    expect(blocks.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['chart', 'table']));
  const contrast = placed.find(({ title }) => title === 'Events against debriefs');
  expect(contrast.place).toBe('Results');
  expect(prose([summary])).toContain(`Further results are in "${contrast.number}. Events against debriefs"`);
  const [ofMajority] = json.contrasts[0].rows;
  const fall = (ofMajority.first.value - ofMajority.second.value).toFixed(1);
  expect(prose([contrast])).toMatch(
    new RegExp(
      `From “events” to “debriefs”, MSR changes by −${fall} points \\(95% .*?\\) for the simulated majority, and`,
    ),
  );

  const exportable = (all) =>
    all
      .flatMap(({ blocks }) => printedBlocks(blocks))
      .flatMap((block) => {
        if (block.kind === 'paragraph') return [];
        return block.kind === 'chart' ? block.options : TABLE_FORMATS[0].write(block);
      });
  expect(new Set(exportable(sections)).difference(new Set(exportable(placed))).size).toBe(0);
});

test('the summary follows the report’s options, and gives the caveats that apply and no others', () => {
  const { study, raters } = smallStudy();
  const plain = summaryOf(study);
  expect(plain).toContain('People scored 100% and toy 75%');
  expect(plain).toContain('This rests on 4 items.');
  expect(plain).toContain('Caveat on each finding above. The figures rest on only 3 people.');
  expect(plain).toContain('count as wrong: 1 from toy');
  expect(plain).not.toMatch(/imulated|excluded|after labelling began/);

  setExclusion(study, raters[2].id, 'Failed the checks');
  expect(summaryOf(study)).toMatch(/average person scored 100%.*leave out the study's 1 excluded rater/);
  expect(summaryOf(study, { withExcluded: true })).toMatch(/average person scored 67%.*include the study's 1 excluded/);

  const simulated = summaryOf(smallStudy('simulated').study);
  expect(simulated).toMatch(/^Summary =+ Simulated raters: these figures/);
  expect(simulated).not.toContain('rest on only');
});

test('eight unanimous items give alpha no interval and no verdict', () => {
  const study = newStudy();
  const { itemIds } = addSet(
    study,
    'stories',
    Array.from({ length: 8 }, () => ({})),
  );
  for (const [at, itemId] of itemIds.entries())
    for (const name of ['a', 'b']) addAnswer(study, itemId, addRater(study, name), at % 2 ? 'help' : 'harm');
  const summary = summaryOf(study);
  expect(summary).toMatch(/is 1\.000\. Every resample .* no verdict/);
  expect(summary).not.toContain('single rater');
});

test('a change that a pilot led to is in the methods, and one that bears on counted answers opens the summary', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const { study, draw } = studyWithRounds(Array.from({ length: 8 }, () => ({ gold: 'help' })));
  function edit(change) {
    vi.advanceTimersByTime(1000);
    const [set] = listSets(study);
    ownerOf(study)('editSet', { ...set, ...change(set), same: { answer: true } });
    vi.advanceTimersByTime(1000);
  }
  const instruct = (instructions) => edit(() => ({ instructions }));
  const reword = (prompt) => edit(({ questions }) => ({ questions: [{ ...questions[0], prompt }] }));
  draw(2, ['Ana', 'Ben'], { pilot: true });
  await answerInWaves(study, () => 'help');
  reword('What do they hope for?');
  await load(study, { 'model.csv': 'item,model,label\nstories-0,toy,help\n' });
  instruct('Read to the end.');
  expect(summaryOf(study)).not.toContain('after labelling began');
  expect(prose(arrange(assembleReport(study).sections))).toContain('2 changes were made in piloting');

  reword('What do they intend?');
  expect(summaryOf(study)).toContain('1 change was made to items or questions after labelling began');
  draw(4, ['Ana', 'Ben']);
  instruct('Read it twice.');
  expect(summaryOf(study)).toContain('2 changes were made to items or questions after labelling began');
});

test('Home has one finding for a rubric, and Results > Summary one for each of its criteria', async () => {
  const { study } = smallStudy();
  const [question] = listSets(study)[0].questions;
  const questions = ['tone', 'clarity', 'tact'].map((id) => ({ ...question, id, name: id }));
  const { itemIds } = addSet(study, 'replies', [{}, {}], { questions });
  for (const { id } of questions)
    for (const itemId of itemIds)
      for (const name of ['a', 'b']) addAnswer(study, itemId, addRater(study, name), 'help', { question: id });
  const all = await findingProcedures.describeFindings.run({ study }, {});
  const onAgreement = all.filter(({ screen }) => screen === 'agreement');
  expect(onAgreement).toHaveLength(4);
  expect(onePerRubric(onAgreement).map(({ title, others }) => [title, others])).toEqual([
    ['Agreement: stories', 0],
    ['Agreement: replies · tone', 2],
  ]);
});

test('a hundred sets leave room for an audit on the first page, and their appendix is drawn only on request', async () => {
  const chart = { kind: 'chart', title: 'Empty', options: () => ({ height: 10 }) };
  const sets = Array.from({ length: 100 }, (_, at) => sectionOn(`Set ${at}`, 'baseline', [fold('More', [chart])]));
  const placed = arrange([...sets, sectionOn('The audit', 'audit')]);
  const summary = reportText(placed.slice(0, 1));
  expect(summary).toContain('101. The audit');
  expect(summary).toMatch(/room for \d+ of the 101 findings/);
  expect(summary.split('\n').length).toBeLessThan(80);

  const undrawn = async (all) =>
    (await drawCharts(placed, all)).flatMap(({ blocks }) => blocks).filter(({ svg }) => svg === null);
  expect((await undrawn(false)).length).toBeGreaterThan(50);
  expect(await undrawn(true)).toEqual([]);
});

test('a main table says once what is the same in every row, in a caption that goes into LaTeX', () => {
  const header = ['Who', 'Items', 'Right', 'Tied', 'Wrong', 'Score', 'Verdict'];
  const verdict = { content: 'undecided', basis: 'needs 9 more items' };
  const rows = [
    ['a', 4, 3, 0, 1, '75', verdict],
    ['b', 4, 2, 0, 2, '50', verdict],
  ];
  const blocks = [
    { kind: 'table', title: 'Scores', header, rows },
    method('A score is the share right.', 'And so on.'),
  ];
  const [, result, appendix] = arrange([sectionOn('Stories', 'baseline', blocks)]);
  const latex = TABLE_FORMATS[2].write(printedBlocks(result.blocks)[0]);
  expect(latex).toContain(
    '\\caption{Scores (Stories). A score is the share right. In every row, “Items” is 4 and “Tied” is 0.}',
  );
  expect(latex).toContain('a & 3 & 1 & 75 & undecided \\\\');
  expect(appendix.blocks[0]).toMatchObject({ header, rows });
  // A terminal that is too narrow gets the last columns below the others.
  expect(reportText([result], 24)).toMatch(/Who +Right +Wrong +Score\n.*\n.*\n\nWho +Verdict\na +undecided/);
});

test('a terminal gets the summary and the main tables, within its width, and the rest with --all', () => {
  const { study } = smallStudy();
  const [short, all] = [[], ['--all']].map((flags) => juryroom('report', study.path, ...flags).stdout);
  expect(short).toMatch(/^Summary\n[^]*\nHuman majority [^]*Add --all/);
  expect(short).not.toMatch(/^Methods$|How this is computed/m);
  expect(all).toMatch(/^Summary\n[^]*\nMethods\n[^]*How this is computed/);
  expect(short.split('\n').filter((line) => line.length > 100)).toEqual([]);
});
