import { expect, test } from 'vitest';
import { auditFiles } from '../../../../main/features/audits/file-audit.ts';
import { TableSettings } from '../../../../shared/import-settings.ts';
import { juryroom, juryroomJson } from '../../../support/cli.ts';
import { scratchFile } from '../../../support/folders.ts';

const audit = (files, settings = {}) =>
  auditFiles(
    Object.entries(files).map(([name, text]) => scratchFile(name, text)),
    { ...TableSettings.parse({}), judge: ['gpt'], level: 'nominal', epsilon: 0.2, seed: 1, ...settings },
  );

// The judge is right on a, b and c, and wrong on d. People tie on e.
const ROWS = [
  ['a', 'x', 'x', 'x'],
  ['b', 'y', 'y', 'Y'],
  ['c', 'y', 'y', 'y'],
  ['d', 'x', 'x', 'y'],
  ['e', 'x', 'y', 'x'],
];
const lines = (header, make) => [header, ...ROWS.flatMap(make)].join('\n');
const WIDE = lines('item,ann,bo,gpt', (row) => row.join());
const PEOPLE = lines('item,ann,bo', (row) => row.slice(0, 3).join());

test.each([
  ['wide', { 'all.csv': WIDE }],
  [
    'long',
    {
      'all.csv': lines('item,rater,label', ([id, ...labels]) =>
        ['ann', 'bo', 'gpt'].map((who, at) => `${id},${who},${labels[at]}`),
      ),
    },
  ],
  [
    'long, with a judge’s column',
    { 'all.csv': lines('item,rater,label,gpt', ([id, a, b, j]) => [`${id},ann,${a},${j}`, `${id},bo,${b},${j}`]) },
  ],
  [
    'a judge’s file with reasons',
    { 'people.csv': PEOPLE, 'judge.csv': lines('idx,gpt,why', (row) => `${row[0]},${row[3]},because`) },
  ],
  [
    'a table of model answers',
    { 'people.csv': PEOPLE, 'judge.csv': lines('item,model,label', (row) => `${row[0]},gpt,${row[3]}`) },
  ],
  [
    'a table of verdicts, with the items’ text',
    { 'people.csv': PEOPLE, 'judge.csv': lines('id,text,judge,verdict', (row) => `${row[0]},Hello,gpt,${row[3]}`) },
  ],
  [
    'a table of verdicts',
    { 'people.csv': PEOPLE, 'judge.csv': lines('item,judge,verdict', (row) => `${row[0]},gpt,${row[3]}`) },
  ],
])('every layout gives the same figures: %s', async (_, files) => {
  const { judges, people } = await audit(files);
  expect(people).toEqual(['ann', 'bo']);
  expect(judges).toMatchObject([{ name: 'gpt', items: 4, ties: 1, accuracy: { value: 0.75 }, cohen: { value: 0.5 } }]);
});

// On "tone" the labels are those above. On "facts" the judge repeats the first person, and both people agree.
const onBoth = (make) => (row) => [make('tone', row), make('facts', [row[0], row[1], row[1], row[1]])].flat();
const BY_CRITERION = onBoth((name, [id, ...labels]) => `${id},${name},${labels.join()}`);

test.each([
  ['a row for each criterion', { 'all.csv': lines('item,question,ann,bo,gpt', BY_CRITERION) }],
  ['the same, headed otherwise', { 'all.csv': lines('item,Criterion,ann,bo,gpt', BY_CRITERION) }],
  [
    'a column for each criterion',
    {
      'all.csv': lines('item,rater,tone,facts', ([id, ...labels]) =>
        ['ann', 'bo', 'gpt'].map((who, at) => `${id},${who},${labels[at]},${labels[0]}`),
      ),
    },
    { map: ['tone', 'facts'].map((column) => ({ role: 'label', column, question: column })) },
  ],
  [
    'a judge’s file for each criterion',
    {
      'people.csv': lines(
        'item,question,ann,bo',
        onBoth((name, [id, a, b]) => `${id},${name},${a},${b}`),
      ),
      'facts.csv': lines('item,question,model,label', (row) => `${row[0]},facts,gpt,${row[1]}`),
      'items.csv': lines('id,text,system', (row, at) => `${row[0]},Hello,s${at % 2}`),
      'tone.csv': lines('item,question,model,label', (row) => `${row[0]},tone,gpt,${row[3]}`),
    },
  ],
])('a rubric has an entry for each question: %s', async (_, files, settings) => {
  expect((await audit(files, settings)).judges).toMatchObject([
    { question: 'tone', name: 'gpt', items: 4, accuracy: { value: 0.75 } },
    { question: 'facts', name: 'gpt', items: 5, accuracy: { value: 1 } },
  ]);
});

test('a column of each item’s own wording is no rubric', async () => {
  const table = lines('item,question,ann,bo,gpt', ([id, ...labels]) => `${id},Is ${id} so?,${labels.join()}`);
  expect((await audit({ 'all.csv': table })).judges).toMatchObject([{ question: null, items: 4 }]);
});

test('a rubric may mix scales with categories, and says which criterion it cannot audit', async () => {
  const table = lines('item,question,ann,bo,gpt', ([id, ...labels], at) => [
    `${id},tone,${labels.join()}`,
    `${id},depth,${at},${at},${9 - at}`,
    `${id},wit,1,2,`,
  ]);
  const { judges, warnings } = await audit({ 'all.csv': table }, { level: 'interval' });
  expect(judges).toMatchObject([{ scale: null, accuracy: { value: 0.75 } }, { scale: { kendall: { value: -1 } } }]);
  expect(warnings).toEqual([expect.stringMatching(/^Left out.*"wit"/)]);
});

test('a judge’s file that names no criterion is not set against each of them', async () => {
  const people = lines(
    'item,question,ann,bo',
    onBoth((name, [id, a, b]) => `${id},${name},${a},${b}`),
  );
  const files = { 'people.csv': people, 'judge.csv': lines('item,gpt', (row) => `${row[0]},${row[3]}`) };
  await expect(audit(files)).rejects.toThrow(/judge.csv does not say which of "tone", "facts"/);
  expect((await audit(files, { question: 'tone' })).judges).toMatchObject([{ question: 'tone', items: 4 }]);
});

test('a third person who labels only where two differ settles the case, and is not set beside the judge', async () => {
  const rows = Array.from({ length: 30 }, (_, id) => `${id},x,${id < 10 ? 'y,x' : 'x,'},x`);
  const [judge] = (await audit({ 'all.csv': ['item,rater1,rater2,rater3,gpt', ...rows].join('\n') })).judges;
  expect(judge).toMatchObject({ items: 30, ties: 0 });
  expect(judge.leaveOneOut.map(({ rater, items }) => `${rater} ${items}`)).toEqual(['rater1 30', 'rater2 30']);
});

test('the columns of a second judge’s file are not people once people are named, and draw a warning until then', async () => {
  const table = (header, row) => [header, ...Array.from({ length: 12 }, (_, id) => `${id},${row(id)}`)].join('\n');
  const files = {
    'all.csv': table('item,ann,bo,gpt', () => 'x,x,x'),
    'other.csv': table('item,other,other_why', (id) => `y,because of ${id}`),
  };
  const guessed = (await audit(files)).warnings.join('\n');
  expect(guessed).toContain('something other than labels: "other_why".');
  expect(guessed).toContain('looks like labels: "ann", "bo".');
  const named = await audit(files, { map: [{ role: 'rater', column: 'ann,bo' }] });
  expect(named).toMatchObject({ people: ['ann', 'bo'], warnings: [], judges: [{ items: 12, ties: 0 }] });
});

test('a judge’s column may be named in any case', async () => {
  expect((await audit({ 'all.csv': WIDE }, { judge: ['GPT'] })).judges[0]).toMatchObject({ name: 'gpt', items: 4 });
});

test('a label that only the judge gives is wrong, unparsed once labels are declared, or recoded', async () => {
  const files = { 'all.csv': `${WIDE}\nf,x,x,garbage` };
  const plain = await audit(files);
  expect(plain.judges[0].accuracy.value).toBe(3 / 5);
  expect(plain.warnings[0]).toMatch(/Only a judge gave "garbage"/);
  expect((await audit(files, { order: ['x', 'y'] })).judges[0]).toMatchObject({ items: 4, unparsed: 1 });
  expect((await audit(files, { recode: [{ from: 'Garbage', to: 'x' }] })).judges[0].accuracy.value).toBe(4 / 5);
});

test('errors are split by the model and facets of a wide table', async () => {
  const table = lines(
    'item,rater1,rater2,gpt,model,response,__proto__',
    (row, at) => `${row},${at < 2 ? 'm1,short,p' : 'm2,much longer,q'}`,
  );
  const { breakdowns } = (await audit({ 'all.csv': table })).judges[0];
  expect(breakdowns.map(({ title }) => title)).toEqual([
    'Error by judged model',
    'Error by __proto__',
    'Error by length of the judged text',
  ]);
  expect(breakdowns[0].parts.map(({ error }) => error.value)).toEqual([0, 0.5]);
});

test('options that differ between items leave kappa undefined', async () => {
  const [judge] = (await audit({ 'all.csv': 'item,options,rater1,gpt\na,x|y,x,x\nb,p|q,p,q\nc,p|q,p,x' })).judges;
  expect(judge).toMatchObject({ items: 2, unparsed: 1, cohen: { reason: 'options_differ' } });
});

test('a scale is compared with people’s mean, and text that is no score is unparsed', async () => {
  const [judge] = (
    await audit({ 'all.csv': 'item,ann,bo,gpt\na,1,2,2.5\nb,2,4,4\nc,5,5,6.0\nd,1,1,n/a' }, { level: 'interval' })
  ).judges;
  expect(judge.scale).toMatchObject({ items: 3, bias: { value: 1 }, sigma: 0 });
  expect(judge.scale.pearson.value).toBeCloseTo(1, 12);
  expect(judge.unparsed).toBe(1);
});

test.each([
  [{ 'all.csv': WIDE }, { judge: ['claude'] }, /no rater or column named "claude".*"ann"/],
  [{ 'all.csv': WIDE }, { judge: ['ann', 'bo', 'gpt'] }, /nobody but a judge/],
  [{ 'all.csv': WIDE }, { order: ['x'] }, /all.csv, item "b": the label "y" by "ann" is not in --order/],
  [{ 'all.csv': WIDE }, { level: 'ordinal' }, /not a number.*--order/],
  [{ 'all.csv': `${WIDE}\na,x,x,x` }, {}, /all.csv, row 7: "ann" has a second label/],
  [
    { 'all.csv': WIDE, 'again.csv': PEOPLE },
    { map: [{ role: 'rater', column: 'ann,bo' }] },
    /again.csv: "ann" already has a label on item "a" in all.csv/,
  ],
  [{ 'people.csv': PEOPLE, 'judge.csv': 'gpt,why\nx,so' }, {}, /judge.csv, header: no column holds the item id/],
])('bad input names its file and cause: %#', async (files, settings, message) => {
  await expect(audit(files, settings)).rejects.toThrow(message);
});

test('the command prints JSON or sentences, and exits 2 on bad usage', { timeout: 60_000 }, () => {
  const path = scratchFile('all.csv', WIDE);
  expect(juryroomJson('audit', path, '--judge', 'gpt').judges).toMatchObject([
    {
      name: 'gpt',
      items: 4,
      accuracy: { value: 0.75 },
      altTest: { winningRate: null, advantageProbability: null, passed: null },
    },
  ]);
  expect(juryroom('audit', path, '--judge', 'gpt').stdout).toMatch(/too few labels to conclude anything about gpt/);
  expect(juryroom('audit', path).status).toBe(2);
  expect(juryroom('audit', path, '--judge', 'gpt', '--epsilon', '2').status).toBe(2);
  expect(juryroom('audit', path, '--judge', 'nobody').status).toBe(1);
});
