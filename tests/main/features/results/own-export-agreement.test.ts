import { expect, test } from 'vitest';
import { auditFiles } from '../../../../main/features/audits/file-audit.ts';
import { agreementOfFile } from '../../../../main/features/results/agreement/file-agreement.ts';
import { TableSettings } from '../../../../shared/import-settings.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { ANSWER_COLUMNS, DESIGN_COLUMNS, RETIRED_COLUMN, ROUND_COLUMNS } from '../../../../shared/tables/own-export.ts';
import { scratchFile } from '../../../support/folders.ts';

const USUAL = { kind: 'human', question: 'answer', state: 'answered', set: 'main', sample: 0 };
const field = (cell = '') => `"${String(cell).replaceAll('"', '""')}"`;

function exported(rows) {
  const columns = [...ANSWER_COLUMNS, ...ROUND_COLUMNS, ...DESIGN_COLUMNS, RETIRED_COLUMN];
  const lines = rows.map((row) => columns.map((column) => field({ ...USUAL, ...row }[column])));
  return scratchFile('answers.csv', [columns, ...lines].join('\n'));
}

const SETTINGS = { ...TableSettings.parse({}), level: 'nominal', seed: 1 };
const agree = (rows, settings = {}) => agreementOfFile(exported(rows), { ...SETTINGS, ...settings });

const RATED_AGAIN = [
  { item: 'a', rater: 'ann', label: 'x' },
  { item: 'a', rater: 'ann', label: 'y', sample: 1 },
  { item: 'a', rater: 'bo', label: 'y' },
  { item: 'b', rater: 'ann', label: 'x' },
  { item: 'b', rater: 'bo', label: 'x' },
];

test('a person’s second rating counts in agree, as in the study, and a copied row is still a duplicate', async () => {
  const { labels, percent, pairs } = await agree(RATED_AGAIN);
  // One pair in three agrees on a, and the only pair on b. Rater against rater takes ann's first.
  expect([labels, percent.value, pairs[0].percent.value]).toEqual([5, expect.closeTo(2 / 3, 12), 0.5]);
  expect((await agree([...RATED_AGAIN, RATED_AGAIN[1]])).percent.reason).toBe('duplicate_rating');
});

test('a person’s second rating is a vote in audit', async () => {
  const judged = ['a', 'b'].map((item) => ({ item, rater: 'gpt', kind: 'model', label: 'y' }));
  const settings = { ...SETTINGS, judge: ['gpt'], epsilon: 0.2 };
  const { judges } = await auditFiles([exported([...RATED_AGAIN, ...judged])], settings);
  expect(judges).toMatchObject([{ items: 2, ties: 0, accuracy: { value: 0.5 } }]);
  // Left out, ann is set against bo alone, by her first rating: they differ on a and agree on b.
  expect(judges[0].leaveOneOut[0]).toMatchObject({ rater: 'ann', items: 2, person: { value: 0.5 } });
});

const votes = (item, labels, fields) =>
  [...labels].map((label, at) => ({ item, rater: `p${at}`, label, asked: at < 2 ? 'first' : 'later', ...fields }));
const COMMON = { stratum: 'common', inclusion: 0.25 };
const RARE = { stratum: 'rare', inclusion: 1 };
const DRAWN = [
  ...votes('a', 'xx', COMMON),
  ...votes('b', 'xyy', RARE),
  ...votes('retired', 'xy', { ...RARE, retired: true }),
  ...votes('tried', 'xy', { round_kind: 'pilot' }),
];

test('agree weights a draw, and leaves out a pilot, later votes and what is retired', async () => {
  const { labels, percent, warnings } = await agree(DRAWN);
  // Item a stands for four, on which the two agree. Item b stands for itself.
  expect([labels, percent.value]).toEqual([4, expect.closeTo(4 / 5, 12)]);
  expect(warnings.join()).toContain('1 / its inclusion probability');
  const pooled = await agree([...DRAWN, ...votes('c', 'xx', { set: 'other' })]);
  expect(pooled.percent.value).toBeCloseTo(2 / 3, 12);
  expect(pooled.warnings.join()).toContain('the figures describe the items drawn');
  await expect(agree([...DRAWN, ...votes('c', 'xx', { inclusion: 0 })])).rejects.toThrow('is not a probability');
});

test('audit weights a draw too, and a later vote settles its majority', async () => {
  const judged = Object.entries({ a: COMMON, b: RARE, tried: {} }).map(([item, drawn]) => ({
    item,
    rater: 'gpt',
    kind: 'model',
    label: 'y',
    ...drawn,
  }));
  const { judges, parts } = await auditFiles([exported([...DRAWN, ...judged])], {
    ...SETTINGS,
    judge: ['gpt'],
    epsilon: 0.2,
  });
  expect(judges).toMatchObject([
    { items: 2, ties: 0, accuracy: { value: 1 / 5 }, altTest: { reason: 'unequal_probabilities' } },
  ]);
  expect(parts[0].extraLabels).toBe(1);
});

test('a set with one question needs no --question, whatever other sets ask', async () => {
  const rows = [...RATED_AGAIN.slice(3), { item: 'c', rater: 'ann', label: 'z', set: 'other', question: 'tone' }];
  expect(await agree(rows, { set: 'main' })).toMatchObject({ items: 1, labels: 2 });
  await expect(agree(rows)).rejects.toThrow('holds several questions');
});

test('the lists of a multiple choice are compared by MASI, and are no categories for an audit', async () => {
  const question_form = JSON.stringify({ ...choiceQuestion({ options: ['x', 'y'] }), kind: 'multiple' });
  const rows = Object.entries({ ann: '["x","y"]', bo: '["x"]' }).map(([rater, label]) => ({
    item: 'a',
    rater,
    label,
    question_form,
  }));
  expect((await agree(rows)).masi.value).toBeCloseTo((1 / 2) * (2 / 3), 12);
  await expect(auditFiles([exported(rows)], { ...SETTINGS, judge: ['bo'], epsilon: 0.2 })).rejects.toThrow(
    'answers.csv, row 2: the question is a multiple choice',
  );
});

test('--multiple reads lists in any order, case or spacing', async () => {
  const file = scratchFile('tags.csv', 'item,rater,label\na,ann,x|y\na,bo,Y | x\nb,ann,x|y\nb,bo,y|z');
  const { percent, masi } = await agreementOfFile(file, { ...SETTINGS, multiple: true });
  expect([percent.value, masi.value]).toEqual([0.5, expect.closeTo((1 + 1 / 9) / 2, 12)]);
});
