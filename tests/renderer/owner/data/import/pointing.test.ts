import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { planImport } from '../../../../../main/features/importing/plan-import.ts';
import { previewOf } from '../../../../../main/features/importing/preview.ts';
import { allFields, offersFor, pointingOf, rolesOf } from '../../../../../renderer/owner/data/import/pointing.ts';
import { forScreen } from '../../../../../renderer/owner/data/import/screen-words.ts';
import { FileSettings } from '../../../../../shared/import-settings.ts';
import { ignoreProgress } from '../../../../../shared/progress.ts';
import { scratchFile } from '../../../../support/folders.ts';
import { load } from '../../../../support/importing.ts';
import { newStudy } from '../../../../support/study.ts';

/** A file in the preview, after each `[column, words]` has been pointed at in turn. */
async function pointed(name, content, steps = [], { study = newStudy(), ...choices } = {}) {
  const path = scratchFile(name, typeof content === 'string' ? content : JSON.stringify(content));
  async function preview(settings) {
    const plan = await planImport(study, [{ name: basename(path), path, settings }], [], ignoreProgress);
    const { files, questions } = previewOf(plan);
    const pointing = pointingOf(files[0], settings, questions);
    const field = (column) => allFields(files[0].fields).find((each) => each.path === column);
    return { ...files[0], settings, pointing, field, offers: (column) => offersFor(pointing, field(column)) };
  }
  let shown = await preview(FileSettings.parse(choices));
  for (const [column, words] of steps) {
    expect(wordsOf(shown.offers(column))).toContain(words);
    const { map } = shown.offers(column).find((offer) => offer.words === words);
    shown = await preview({ ...shown.settings, map });
  }
  return shown;
}

const wordsOf = (offers) => offers.map(({ words }) => words);
const answersOf = ({ answers }) => answers.map(({ rater, labels }) => `${rater}: ${labels}`);

test('a role that is taken, or that fits neither the file nor the values, is not put forward', async () => {
  const { offers } = await pointed('t.csv', 'id,text,options,gold,topic\n1,A story,yes|no,yes,work\n');
  const likely = wordsOf(offers('topic').filter(({ isLikely }) => isLikely));
  expect(likely.length).toBeLessThanOrEqual(6);
  expect(likely).not.toContain('The right answer');
  expect(wordsOf(offers('topic'))).toContain('The right answer, in place of “gold”');
  expect(wordsOf(offers('topic')).join()).not.toMatch(/judge’s reasons|wrote|layout|seconds/);
});

test('a further option joins those that were found by their headers', async () => {
  const { items } = await pointed('t.csv', 'text,option_1,option_2,extra\nA story,a,b,c\n', [
    ['extra', 'Another option'],
  ]);
  expect(items[0].questions[0].options).toEqual(['a', 'b', 'c']);
});

test('a pair is shown with a judge’s nested answer, and its column "label" stays the gold', async () => {
  const pair = { input: 'Greet me.', one: 'Hello', two: 'Go away', label: 1, results: [{ plain: { winner: '2' } }] };
  const pairs = [pair, { ...pair, input: 'Wave.' }];
  const { settings } = await pointed('pairs.json', pairs, [
    ['input', 'The story'],
    ['one', 'The first of two texts'],
    ['two', 'The second of two texts'],
    ['results.0.plain.winner', 'The answer given'],
  ]);
  const { items } = await pointed('pairs.json', pairs, [], { ...settings, model: 'judge' });
  expect(items[0].blocks).toMatchObject([{ text: 'Greet me.' }, { kind: 'pair', texts: ['Hello', 'Go away'] }]);
  expect(items[0].questions[0].gold).toBe('1');
  expect(answersOf(items[0].questions[0])).toEqual(['judge: 2']);
});

test('a file of answers is pointed at the questions that the study asks', async () => {
  const study = newStudy();
  await load(
    study,
    { 'items.csv': 'id,text,a,b\n1,A story,sad|glad,rain|sun\n' },
    {
      map: [
        { role: 'options', question: 'feeling', column: 'a' },
        { role: 'options', question: 'cause', column: 'b' },
      ],
    },
  );
  const steps = [
    ['why', 'The answer given for “cause”'],
    ['felt', 'The answer given for “feeling”'],
  ];
  const { items } = await pointed('ann.csv', 'item,rater,felt,why\n1,Ann,sad,sun\n', steps, { study });
  expect(items[0].blocks[0].text).toBe('A story');
  expect(items[0].questions.map(answersOf)).toEqual([['Ann: sad'], ['Ann: sun']]);
});

test('columns that a recipe calls raters are shown as each one’s answers', async () => {
  const map = [{ role: 'rater', column: 'ana,Bo' }];
  const { pointing } = await pointed('t.csv', 'id,text,Ana,Bo\n1,A story,x,x\n', [], { map });
  expect(['Ana', 'Bo'].map((column) => rolesOf(pointing, column)[0].role)).toEqual(['votes', 'votes']);
});

test('where each row is a person, a column is an item or who answered', async () => {
  const form = 'name,Is it rude to be late?,Is it kind to wait?\nAnn,yes,no\nBo,no,no\n';
  const { items, offers } = await pointed('form.csv', form, [], { ratersInRows: true });
  expect(answersOf(items[0].questions[0])).toEqual(['Ann: yes', 'Bo: no']);
  expect(wordsOf(offers('name'))).toContain('An item');
  expect(wordsOf(offers('name'))).not.toContain('The story');
});

const turns = [{ text: 'First' }, { text: 'Second' }];

test.each([
  ['a list', [{ turns }], ''],
  ['the one list at the top', { version: 1, talks: [{ turns }] }, ''],
  ['an object of objects', { a: { turns, topic: 'x' } }, ''],
  ['rows that were named', { data: { talks: [{ turns }], version: 1 } }, 'data.talks'],
  ['rows that were named by a star', { data: { a: { turns } } }, 'data.*'],
])('the objects inside each row of %s can be made the rows', async (_, document, rows) => {
  const { field } = await pointed('t.json', document, [], { rows });
  const { items } = await pointed('t.json', document, [], { rows: field('turns').rows });
  expect(items.map(({ blocks }) => blocks[0].text)).toEqual(['First', 'Second']);
});

test('a file that lacks a column is told to point, and names no flag', async () => {
  const { error, name } = await pointed('t.csv', 'item,label\n1,yes\n');
  expect(forScreen(error, name)).toBe('No column holds the rater or model. Point at it, or give the name, below.');
});

test('a long table that was taken for a wide one can be put right', async () => {
  const study = newStudy();
  await load(study, { 'items.csv': 'id,text\n1,One\n2,Two\n' });
  const steps = [
    ['person', 'Who answered'],
    ['pick', 'The answer given'],
  ];
  const { items } = await pointed('t.csv', 'item,person,pick\n1,a,b\n1,b,b\n2,a,a\n2,b,b\n', steps, { study });
  expect(answersOf(items[0].questions[0])).toEqual(['a: b', 'b: b']);
});
