import { describe, expect, test } from 'vitest';
import { listSets } from '../../../../main/store/sets.ts';
import { scratchStudy } from '../../../../main/store/study-file.ts';
import { pairLabels } from '../../../../shared/nouns/pair.ts';
import { flagsOf } from '../../../../shared/recipe.ts';
import { jsonl, load, preview, storedAnswers, storedItems } from '../../../support/importing.ts';

const mapOf = (roles) => Object.entries(roles).map(([role, column]) => ({ role, column }));
const map = mapOf({ first: 'response_a', second: 'response_b' });
const labelsOf = (study) => pairLabels(listSets(study)[0].questions[0]);
const read = (study) => storedAnswers(study).map(({ label, state }) => label ?? state);

const rowsWith = (labels, column = 'rater_1') =>
  labels.map((label, id) => ({
    id,
    prompt: `Why is the sky blue, asks child ${id}?`,
    response_a: `Because light scatters, child ${id}.`,
    response_b: `Because it mirrors the sea, child ${id}.`,
    model_a: 'gpt-4',
    model_b: 'llama',
    [column]: label,
  }));
const fileWith = (labels, column) => ({ 'p.jsonl': jsonl(rowsWith(labels, column)) });

test('labels for a pair, with no columns for its texts, get a warning that says what is missing', async () => {
  const files = { 'p.csv': 'id,text,first,second\n1,Which is kinder?,Hello,Go away\n' };
  const warningsWith = async (settings) => (await preview(scratchStudy(), files, settings)).files[0].warnings.join();
  expect(await warningsWith({ pair: ['A', 'B'] })).toContain('--map first=COLUMN');
  expect(await warningsWith({})).not.toContain('not pairs');
});

describe('which label means which text', () => {
  test.each([
    [['B', 'tie', 'A'], 'A', 'B', ['tie']],
    [[2, 1], '1', '2', []],
    [[2, 'Tie', 1], '1', '2', ['Tie']],
    [['model_b', 'tie', 'tie (bothbad)', 'model_a'], 'model_a', 'model_b', ['tie', 'tie (bothbad)']],
    [['response_b', 'response_a'], 'response_a', 'response_b', []],
    [['Output (b)', 'Output (a)', "can't tell"], 'Output (a)', 'Output (b)', []],
    [[''], 'first', 'second', ['tie']],
  ])('is plain from %j', async (labels, first, second, ties) => {
    const study = scratchStudy();
    await load(study, fileWith(labels), { map });
    expect(labelsOf(study)).toEqual({ first, second, ties });
    expect(read(study)).toEqual(labels.filter(Boolean).map(String));
  });

  test.each([[[0, 1]], [[0, 1, 2]], [[1]], [[-1, 1]], [['win', 'loss']], [['A', 'B', 'C']]])(
    'is asked of %j',
    async (labels) => {
      await expect(load(scratchStudy(), fileWith(labels), { map })).rejects.toThrow(/not plain which text.*--pair/);
    },
  );

  test('is asked where the columns are taken in reverse', async () => {
    const reversed = mapOf({ first: 'response_b', second: 'response_a' });
    await expect(load(scratchStudy(), fileWith(['A', 'B']), { map: reversed })).rejects.toThrow(/--pair/);
  });

  test('is as the owner says, and other files’ words are put in those terms', async () => {
    const study = scratchStudy();
    await load(study, fileWith([0, 1, 2, 0]), { map, pair: ['1', '2', '0'] });
    expect(labelsOf(study)).toEqual({ first: '1', second: '2', ties: ['0'] });
    await load(study, { 'a.csv': 'id,label\n0,Tie\n1,B\n2,model_a\n3,garbage' }, { model: 'a' });
    await load(study, { 'b.csv': 'id,label\n0,0\n1,1\n2,2' }, { model: 'b', pair: ['0', '1', '2'] });
    const by = (name) => storedAnswers(study).flatMap(({ rater, label }) => (rater === name ? [label] : []));
    expect([by('a'), by('b')]).toEqual([
      ['0', '2', '1', null],
      ['1', '2', '0'],
    ]);
  });

  test('may be said by naming the winner’s writer', async () => {
    const study = scratchStudy();
    const writers = mapOf({ 'first-by': 'model_a', 'second-by': 'model_b' });
    await load(study, fileWith(['llama', 'gpt-4', 'draw'], 'gold'), { map: [...map, ...writers] });
    expect(storedItems(study).map(({ gold }) => gold)).toEqual(['second', 'first', 'draw']);
  });

  test('does not arise for ratings, whose texts keep their order', async () => {
    const study = scratchStudy();
    const settings = { map, scale: { min: 1, max: 5 } };
    expect((await preview(study, fileWith([1, 5]), settings)).files[0].warnings.join()).toMatch(/the file’s order/);
    await load(study, fileWith([1, 5]), settings);
    expect(listSets(study)[0].questions).toMatchObject([{ kind: 'scale' }]);
  });
});

test('columns that look like a pair are proposed as one, even where the labels are still to be explained', async () => {
  const { files } = await preview(scratchStudy(), fileWith([0, 1, 2]));
  expect(flagsOf(files[0].proposal)).toBe(
    '--map text=prompt --map first=response_a --map second=response_b --map first-by=model_a --map second-by=model_b',
  );
});

test('pairs, their Markdown and the orders shown come back whole from an export', async () => {
  const [study, copy] = [scratchStudy(), scratchStudy()];
  await load(study, fileWith(['A', 'B']), { map, markdown: true });
  await load(study, { 'm.csv': 'id,response,option_order\n0,A,B|A\n1,Answer: Text A,B|A' }, { model: 'm' });
  expect(read(study).toSorted()).toEqual(['A', 'B', 'B', 'B']);
  await load(copy, { 'items.jsonl': jsonl(storedItems(study)), 'answers.jsonl': jsonl(storedAnswers(study)) });
  expect(listSets(copy)).toEqual(listSets(study));
  const essentials = (each) => storedAnswers(each).map(({ label, option_order }) => [label, option_order]);
  expect([storedItems(copy), essentials(copy)]).toEqual([storedItems(study), essentials(study)]);
});

test('Markdown is proposed where a text plainly is, and can be asked for later', async () => {
  const notesOn = async (text) =>
    (await preview(scratchStudy(), { 't.jsonl': jsonl([{ id: 1, text }]) })).files[0].warnings.join();
  for (const text of ['## Plan', 'It is **so**.', '```\nx\n```', 'a|b\n---|---', 'So \\(x\\).', '$\\frac12$'])
    expect(await notesOn(text), text).toMatch(/--markdown/);
  for (const text of ['$5 and $10', '# 1 fan', '2**3**2', '- a\n- b', 'f*** this s***'])
    expect(await notesOn(text), text).toBe('');

  const study = scratchStudy();
  await load(study, { 't.csv': 'id,text\n1,**so**' });
  expect(listSets(study)[0].markdown).toBeUndefined();
  await load(study, { 't.csv': 'id,text\n1,**so**' }, { markdown: true });
  expect(listSets(study)[0].markdown).toBe(true);
});
