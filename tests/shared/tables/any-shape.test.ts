import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { labelsFromTable } from '../../../main/features/results/agreement/labels-from-table.ts';
import { readTable } from '../../../main/files/document.ts';
import { scratchStudy } from '../../../main/store/study-file.ts';
import { compareAggregations } from '../../../shared/analysis/aggregation.ts';
import { DEFAULT_RULE } from '../../../shared/analysis/majority.ts';
import { TableSettings } from '../../../shared/import-settings.ts';
import { ignoreProgress } from '../../../shared/progress.ts';
import { flagsOf } from '../../../shared/recipe.ts';
import { seededRandom } from '../../../shared/random.ts';
import { jsonIn, runIn } from '../../support/commands.ts';
import { scratchFile, scratchFolder } from '../../support/folders.ts';
import { jsonl, load, preview, storedAnswers, storedItems } from '../../support/importing.ts';
import { xlsx, zip } from '../../support/saving.ts';

/** A folder of files, and the commands to run in it. */
function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files))
    scratchFile(
      name,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      folder,
    );
  const words = (line) => line.match(/(?:[^\s"]|"[^"]*")+/g).map((word) => word.replaceAll('"', ''));
  return { folder, json: (line) => jsonIn(folder, ...words(line)), run: (line) => runIn(folder, ...words(line)) };
}

const NAMES = ['Ana', 'Bo', 'Cy'];
const SCORES = [
  [1, 2, 1],
  [4, 5, 4],
  [3, 3, 2],
  [5, 4, 4],
  [2, 1, 1],
  [3, 4, 5],
  [1, 1, 3],
  [5, 5, 4],
];
const story = (at) => `Mara left the meeting early on day ${at}.`;
const csv = (header, row, rows = SCORES) => [header, ...rows.flatMap(row)].join('\n');
const byName = (scores) => Object.fromEntries(NAMES.map((name, at) => [name, scores[at]]));
const keyed = (make) => Object.fromEntries(SCORES.map((scores, at) => [`q${at}`, make(scores, at)]));
const sum = (values) => values.reduce((a, b) => a + b);

/** Interval alpha from its definition: squared differences within items, against those between any two labels. */
function intervalAlpha(items) {
  const spread = (values) => sum(values.flatMap((a) => values.map((b) => (a - b) ** 2))) / (values.length - 1);
  return 1 - sum(items.map(spread)) / spread(items.flat());
}

const WIDE = csv('item,Ana,Bo,Cy', (scores, at) => `q${at},${scores}`);
const column = (at) => SCORES.map((scores) => scores[at]);

const countsOf = (scores) =>
  Object.fromEntries(scores.map((score) => [score, scores.filter((other) => other === score).length]));
const COUNTS = csv('id,1,2,3,4,5', (scores, at) => `q${at},${[1, 2, 3, 4, 5].map((n) => countsOf(scores)[n] ?? 0)}`);

const SHAPES = {
  'keyed by item': [keyed(byName), ''],
  'keyed by rater': [
    Object.fromEntries(NAMES.map((name, at) => [name, keyed((scores) => scores[at])])),
    '--rows *.* --map rater=@key1 --map item=@key2 --map label=@value',
  ],
  'nested, under a key with a dot': [
    { v: { data: SCORES.map((scores, id) => ({ id, 'a.b': { all: scores }, a: { b: 0 } })) } },
    '--rows v.data --map labels=a.b.all',
  ],
  'rows inside each line': [
    jsonl(SCORES.map((scores, id) => ({ id, by: scores.map((score, at) => ({ worker: NAMES[at], score })) }))),
    '--rows by --map item=id',
  ],
  'a list of objects in a cell': [
    SCORES.map((scores, id) => ({ id, by: scores.map((rating, at) => ({ annotator: NAMES[at], rating })) })),
    '--map labels=by',
  ],
  'a path through a list': [
    SCORES.map((scores, id) => ({ id, by: scores.map((said) => ({ said })) })),
    '--map labels=by.*.said',
  ],
  'a Python list': [csv('id,all', (scores, at) => `${at},"[${scores}, None]"`), '--map labels=all'],
  'a Python map': [
    csv('id,all', (scores, at) => `${at},"${JSON.stringify(byName(scores)).replaceAll('"', "'")}"`),
    '--map labels=all',
  ],
  'a NumPy array': [csv('id,all', (scores, at) => `${at},[${scores.join(' ')}]`), '--map labels=all'],
  'names in a list beside the labels': [
    csv('id,who,all', (scores, at) => `${at},"${NAMES}","${scores}"`),
    '--map labels=all --map rater=who',
  ],
  'counts in a cell': [SCORES.map((scores, id) => ({ id, n: countsOf(scores) })), '--map counts=n'],
  'a column of counts for each label': [COUNTS, '--map counts=1,2,3,4,5'],
  'a constant beside the raters': [csv('item,lang,Ana,Bo,Cy', (scores, at) => `q${at},en,${scores}`), ''],
  'no header': [SCORES.map((scores, at) => `q${at},${scores}`).join('\n'), '--header-row 0 --map item=1'],
  'no id': [csv('Ana,Bo,Cy', String), ''],
  'an id of two columns': [
    csv('n,part,Ana,Bo,Cy', (scores, at) => `${at >> 1},${at % 2},${scores}`),
    '--map id=part,n',
  ],
  'some rows': [
    csv('item,split,Ana,Bo,Cy', (scores, at) => [`q${at},${at % 2 ? 'dev' : 'Test'},${scores}`, `x${at},train,1,5,1`]),
    '--where split=test --where split=dev',
  ],
  'a row for each person': [
    [
      ['ID', 'Name', ...SCORES.map((_, at) => `q${at}`), 'Anything else?'],
      ...NAMES.map((name, at) => [at + 70, name, ...column(at), `no ${at}`]),
    ].join('\n'),
    '--raters-in-rows',
  ],
  'headers with line breaks': [WIDE.replace('item', '"编号\n  ITEM NO"'), '--map "id=编号 item no"'],
  'one of two questions': [
    csv('id,a,b', (scores, at) => `${at},${scores.join('|')},1|5`),
    '--map labels:tact=a --map labels:wit=b --question tact',
  ],
  'totals and means below': [`${WIDE}\nTotal,24,25,24\nMean,3,3.125,3`, ''],
  'totals in another language': [`${WIDE}\nCelkem,24,25,24`, ''],
  'summaries with names of their own': [
    csv(
      'item,Ana,Bo,Cy,m,s,Max',
      (scores, at) => `q${at},${scores},${(sum(scores) / 3).toFixed(2)},${sum(scores)},${Math.max(...scores)}`,
    ),
    '',
  ],
  'a text and a missing mark': [csv('item,about,Ana,Bo,Cy,Di', (scores, at) => `q${at},${story(at)},${scores},NA`), ''],
};

test.each(Object.entries(SHAPES))('the same labels give the same alpha: %s', async (_, [content, flags]) => {
  const agreement = await folderOf({ t: content }).json(`agree t --level interval ${flags}`);
  expect(agreement).toMatchObject({ items: 8, raters: 3, labels: 24 });
  expect(agreement.krippendorff.value).toBeCloseTo(intervalAlpha(SCORES), 10);
});

describe('what is not data', () => {
  test('what is left out is named in a note', async () => {
    const file = `${csv('item,about,Ana,Bo,Cy,avg', (scores, at) => `q${at},${story(at)},${scores},0`)}\nq9,${story(9)},1,NA,1,0\nTotal,,25,25,25,`;
    const { warnings } = await folderOf({ t: file }).json('agree t');
    for (const note of [
      /summaries.*"avg"/,
      /other than labels: "about"/,
      /"NA" among numbers/,
      /row 11 \("Total"\)/,
      /--scale 1\.\.5/,
    ])
      expect(warnings.join('\n')).toMatch(note);
  });

  test('an item called "total", a rater called Max and NA among words are data', async () => {
    const { json } = folderOf({ a: `${WIDE.replace('Cy', 'Max')}\ntotal,2,4,5`, b: 'item,a,b\n1,EU,NA\n2,NA,NA' });
    expect(await json('agree a')).toMatchObject({ items: 9, raters: 3 });
    expect(await json('agree b')).toMatchObject({ labels: 4 });
  });

  test.each([
    ['', 2],
    ['--scale 1..5', 3],
    ['--scale -1..999', 0],
  ])('a judge’s failure codes are unparsed, with "%s"', async (flags, unparsed) => {
    const file = csv('item,Ana,Bo,Cy,j', (scores, at) => `q${at},${scores},${[-1, 999, 0][at] ?? scores[0]}`);
    expect((await folderOf({ t: file }).json(`audit t --judge j ${flags}`)).judges[0].unparsed).toBe(unparsed);
  });

  test('an import refuses yes and no in other words than the study’s', async () => {
    const { run, json } = folderOf({
      a: csv('id,text,rater_1', (_, at) => `${at},${story(at)},${at % 2}`),
      b: csv('id,label', (_, at) => `${at},${at % 2 === 1}`),
    });
    await json('import s.jury a');
    for (const who of ['--rater Bo', '--model m'])
      expect((await run(`import s.jury b ${who}`)).stderr).toContain('--recode false=0 --recode true=1');
  });

  test('ids that a workbook rounded are refused, and two files of one name in an archive both count', async () => {
    const rounded = jsonl([1.23457e17, 1.23457e17]).replace(/\d+/g, '{"id":1.23457e+17,"text":"A"}');
    await expect(load(scratchStudy(), { t: rounded })).rejects.toThrow(/t, line 1: .*rounded/);
    const archive = zip({ 'AA.csv': 'id,text\n1,One', 'BB.csv': 'id,text\n2,Two' }, 0).toString('latin1');
    const { tally, files } = await preview(scratchStudy(), {
      z: Buffer.from(archive.replace(/(AA|BB)\.csv/g, '__.csv'), 'latin1'),
    });
    expect([tally.added.items, files[1].warnings[0]]).toEqual([2, expect.stringContaining('same name')]);
  });

  test('a styled empty cell in the far corner of a sheet is nothing', async () => {
    const parts = unzipSync(
      await xlsx({
        Data: [
          ['id', 'text', 'offer'],
          ['1', '007', '007'],
        ],
      }),
    );
    const sheet = Buffer.from(parts['xl/worksheets/sheet1.xml']).toString();
    const far = sheet.replace('</sheetData>', '<row r="1048576"><c r="XFD1048576" s="0"/></row>$&');
    const study = scratchStudy();
    await load(study, { t: zip({ ...parts, 'xl/worksheets/sheet1.xml': far }) });
    expect(storedItems(study)).toMatchObject([{ text: '007', offer: '007' }]);
  });
});

const QUIZ = SCORES.map((_, at) => ({
  qid: at >> 1,
  lang: at % 2 ? 'en' : 'zh',
  scenario: story(at),
  why_choices: ['envy', 'worry', `habit ${at}`],
  why_label: 'worry',
  mood_choices: ['glad', 'sad'],
  mood_label: 'sad',
}));

test.each([
  ['agree t', { Ana: keyed(([a]) => a), Bo: keyed(([, b]) => b) }, '--raters-in-rows'],
  ['agree t', SCORES.map((scores, at) => `w${at}x,${scores}`).join('\n'), '--header-row 0'],
  [
    'agree t',
    SCORES.map((scores, id) => ({ id, notes2: { tact: { scores } } })).map(({ id, notes2 }) => ({ id, by: notes2 })),
    '--map labels=by.tact.scores',
  ],
  ['agree t', csv('item,Ana,Bo', (_, at) => `${at},${at % 2},${at % 2 === 1}`), '--recode false=0 --recode true=1'],
  ['import s.jury t', { a: [{ n: 1 }], b: SCORES.map((_, at) => ({ text: story(at) })) }, '--rows b'],
  [
    'import s.jury t',
    SCORES.map((_, id) => ({ id, text: story(id), choices: ['p', 'q', 'r'], answer: id % 3 })),
    '--coded from-0',
  ],
  [
    'import s.jury t',
    QUIZ,
    '--map options:why=why_choices --map gold:why=why_label --map options:mood=mood_choices --map gold:mood=mood_label --map text=scenario --map id=lang,qid',
  ],
])('a refusal proposes flags that work: %# %s', async (command, content, flags) => {
  const { run } = folderOf({ t: content });
  const { status, stderr } = await run(command);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Try adding: ${flags}`)]);
  expect((await run(`${command} ${/Try adding: (.*)/.exec(stderr)[1]}`)).status).toBe(0);
});

describe('a file whose labels lie elsewhere than in raters’ columns is refused, and its proposal gives the right alpha', () => {
  const answers = (scores) => scores.map((response, at) => ({ worker_id: NAMES[at], response }));
  const people = Array.from({ length: 12 }, (_, at) =>
    [10, 35, 60, 90].map((mean, item) => mean + ((at * (item + 3)) % 7)),
  );

  test.each(
    [
      ['--map counts=1,2,3,4,5', COUNTS],
      ['--map counts=n', SCORES.map((scores, id) => ({ id, n: countsOf(scores) })), '--map labels=n'],
      [
        '--map labels=annotations --map rater=annotators',
        keyed((scores) => ({ size: 3, top: scores[0], annotators: NAMES.join(), annotations: scores.join() })),
      ],
      ['--map labels=votes', keyed((scores) => ({ asked: 3, answered: 3, votes: byName(scores) }))],
      ['--header-row 0 --map labels=3', SCORES.map((scores, at) => `w${at >> 1}\t${at / 8}\t[${scores}]`).join('\n')],
      [
        '--header-row 0 --map id=2 --map rater=1 --map label=3',
        SCORES.flatMap((scores, at) => scores.map((score, who) => `${NAMES[who]}\tq${at}\t${score}`)).join('\n'),
      ],
      [
        '--rows parts --map labels=responses',
        jsonl(
          [0, 4].map((from) => ({
            page: story(from),
            parts: SCORES.slice(from, from + 4).map((scores) => ({ responses: answers(scores) })),
          })),
        ),
      ],
      [
        '--raters-in-rows',
        csv('rare,some,often,always', String, people),
        '',
        [0, 1, 2, 3].map((at) => people.map((row) => row[at])),
      ],
    ].map(([proposal, content, flags = '', items = SCORES]) => ({ proposal, content, flags, items })),
  )('$proposal', async ({ proposal, content, flags, items }) => {
    const { run, json } = folderOf({ t: content });
    const command = `agree t --level interval ${flags}`;
    expect((await run(command)).stderr.trim().split('\n').at(-1)).toBe(`Try adding: ${proposal}`);
    expect((await json(`${command} ${proposal}`)).krippendorff.value).toBeCloseTo(intervalAlpha(items), 10);
  });
});

describe('many labels in a cell', () => {
  const imported = (rows, flags) =>
    folderOf({ t: rows.map((row, id) => ({ id, text: story(id), ...row })) }).run(`import s.jury t ${flags}`);

  test('one cell of counts is known by its keys, and any other brings a note', async () => {
    expect((await imported([{ options: ['a', 'b'], n: { a: 3 } }], '--map labels=n')).stderr).toContain(
      'Try adding: --map counts=n',
    );
    expect((await imported([{ n: { a: 3 } }], '--map labels=n')).stderr).toMatch(/"a", are read as raters.*counts=n/);
  });

  test.each([
    [{ n: { a: 1.5 } }, '--map counts=n', /entry 1: the count of "a" is "1.5"/],
    [{ n: { a: 1e9 } }, '--map counts=n', /entry 1: .* from 0 to 10,000/],
    [
      { n: 'a,b,a', who: 'Ana,Bo' },
      '--map labels=n --map rater=who',
      /entry 1: "n" has 3 labels, and "who" has 2 names/,
    ],
  ])('%j is refused by its place', async (row, flags, message) => {
    expect(await imported([row], flags)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test('names beside the labels are the study’s raters', async () => {
    const study = scratchStudy();
    const map = [
      { role: 'labels', column: 'all' },
      { role: 'rater', column: 'who' },
    ];
    await load(study, { t: 'id,text,who,all\n1,One,Bo|Ana,x|y\n2,Two,Cy,x' }, { map });
    const answers = storedAnswers(study).map(({ item, rater, label }) => `${item} ${rater} ${label}`);
    expect(answers.sort()).toEqual(['1 Ana y', '1 Bo x', '2 Cy x']);
  });

  test('Dawid-Skene is fitted only where raters have names', async () => {
    const path = scratchFile(
      't.json',
      JSON.stringify(SCORES.map((scores, id) => ({ id, scores, by: byName(scores) }))),
    );
    const fitted = async (column) => {
      const settings = TableSettings.parse({ map: [{ role: 'labels', column }] });
      const { table } = labelsFromTable(await readTable(path, settings), settings);
      return compareAggregations(table, 'human', DEFAULT_RULE, 1, ignoreProgress);
    };
    expect(await fitted('scores')).toMatchObject({ hasUnnamed: true, items: 0, classShares: [] });
    expect(await fitted('by')).toMatchObject({ hasUnnamed: false, items: 8 });
  });
});

test.each([
  ['agree t', 'a,b\nx1,y1\nx2,y2\nx3,y3\nx4,y4\nx5,y5'],
  ['import s.jury t', SCORES.map((_, id) => ({ id, text: '', choices: ['p', 'q', 'r'], answer: id % 3 }))],
])('flags that would not help are not proposed: %s', async (command, content) => {
  const { status, stderr } = await folderOf({ t: content }).run(command);
  expect([status, stderr.includes('Try adding')]).toEqual([1, false]);
});

test.each([
  ['t.json', () => '[{"id":"1","text":1.50,"code":2.00}]', ['1.50', '2.00']],
  ['t.yaml', () => '- {id: 1, text: 007, code: 1.10}', ['007', '1.10']],
  [
    't.xlsx',
    () =>
      xlsx({
        Data: [
          ['id', 'text', 'code'],
          [1, ...['000', '00000'].map((format) => ({ type: Number, value: 7, format }))],
        ],
      }),
    ['007', '00007'],
  ],
  [
    't.parquet',
    () =>
      Buffer.from(
        parquetWriteBuffer({
          columnData: [
            { name: 'text', data: ['007'] },
            { name: 'code', data: [0.1], type: 'FLOAT' },
          ],
        }),
      ),
    ['007', '0.1'],
  ],
])('numbers in %s are shown as written', async (name, content, [text, code]) => {
  const study = scratchStudy();
  await load(study, { [name]: await content() });
  expect(storedItems(study)).toMatchObject([{ text, code }]);
});

test.each([
  ['```json\n[{"id":1}]\n```', /code fences/],
  ['[{"id":1,}]', /a comma too many/],
])('JSON as it was pasted or typed is refused by its cause: %j', async (text, cause) => {
  expect((await folderOf({ 't.json': text }).run('agree t.json')).stderr).toMatch(cause);
});

test('flags are quoted for a shell', () => {
  const map = ['答案\nANSWER', "it's $(x)"].map((column) => ({ role: 'gold', column }));
  expect(flagsOf({ map })).toBe(String.raw`--map "gold=答案 ANSWER" --map 'gold=it'\''s $(x)'`);
});

test.each([
  ['--rows nowhere', /t has nothing at "nowhere"/],
  ['--where lang=fr', /no row is left.*"zh", "en"/],
  ['--map text=a.b', /t has no column "a.b"/],
  ['--recipe t', /t is not a recipe/],
  ['--save-recipe t', /t is not a recipe/],
])('%s names the file and the cause', async (flags, message) => {
  expect(await folderOf({ t: QUIZ }).run(`import s.jury t ${flags}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

describe('ratings keep their level', () => {
  const random = seededRandom('slider');
  const slider = Array.from({ length: 150 }, () => random()).map((mean) =>
    NAMES.map(() => +((mean + random()) * 250).toFixed(2)),
  );

  test.each([
    ['--scale 1..7', SCORES],
    ['--level ratio', SCORES],
    ['--order 1,2,3,4,5 --level ordinal', SCORES],
    ['--scale 0..500', slider],
    ['--scale 0..500 --level interval', slider],
    ['', slider],
  ])('agree, the study and its export give one alpha, with "%s"', async (flags, rows) => {
    const { json, run } = folderOf({ t: csv('id,text,all', (scores, at) => `${at},${story(at)},"${scores}"`, rows) });
    const direct = await json(`agree t --map labels=all ${flags}`);
    await json(`import s.jury t --map labels=all ${flags}`);
    await run('export s.jury answers --pseudonyms -o out.csv');
    for (const agreement of [(await json('report s.jury')).sets[0].agreement, await json('agree out.csv')]) {
      expect(agreement).toMatchObject({ level: direct.level, labels: 3 * rows.length });
      expect(agreement.krippendorff.value).toBeCloseTo(direct.krippendorff.value, 10);
      expect([agreement.pairs, agreement.warnings.join()]).toEqual([
        undefined,
        expect.stringContaining('who gave each label'),
      ]);
    }
  });

  test('numbers bring an offer, which can be taken afterwards and undone', async () => {
    const { json } = folderOf({
      t: csv(
        'id,text,rater_1,rater_2,rater_3',
        (scores, at) => `${at},${story(at)},${scores.map((score) => `${score}.0`)}`,
      ),
    });
    const alpha = async () => (await json('report s.jury')).sets[0].agreement.krippendorff.value;
    expect((await json('import s.jury t')).warnings.join()).toContain('--scale 1..5');
    const nominal = await alpha();
    await json('import s.jury t --scale 1..5 --level interval');
    expect(await alpha()).toBeCloseTo(intervalAlpha(SCORES), 10);
    await json('imports s.jury --undo 2');
    expect(await alpha()).toBe(nominal);
  });

  test.each(['agree t', 'import s.jury t'])('%s refuses a person’s label off the scale', async (command) => {
    const file = 'id,text,rater_1,rater_2\n1,One,2,9';
    expect((await folderOf({ t: file }).run(`${command} --scale 1..5`)).stderr).toMatch(/t, row 2: the label "9"/);
  });
});

describe('items', () => {
  test('letters keep their columns where an option is blank, in later files too', async () => {
    const study = scratchStudy();
    await load(
      study,
      { i: 'id,text,A,B,C,D,answer\n1,One,envy,,habit,greed,C' },
      { map: [{ role: 'options', column: 'A,B,C,D' }] },
    );
    await load(study, { m: 'item,model,label,response\n1,m,C,\n1,n,,Answer: C\n1,o,B,' });
    await load(study, { p: 'item,label\n1,4' }, { rater: 'Ana', coded: 'from-1' });
    expect(storedItems(study)[0].gold).toBe('habit');
    expect(storedAnswers(study).map(({ label }) => label)).toEqual(['habit', 'habit', null, 'greed']);
  });

  test('option columns count by their numbers, in whatever order they were saved', async () => {
    const study = scratchStudy();
    await load(study, { t: 'id,text,option_3,option_1,option_2,gold\n1,One,r,p,q,1' }, { coded: 'from-1' });
    expect(storedItems(study)).toMatchObject([{ options: '["p","q","r"]', gold: 'p' }]);
  });

  test('a facet is one value however its accents were saved', async () => {
    const study = scratchStudy();
    await load(study, { t: 'id,text,place\n1,One,Caf\u00e9\n2,Two,Cafe\u0301' });
    expect(storedItems(study).map(({ place }) => place)).toEqual(['Caf\u00e9', 'Caf\u00e9']);
  });

  test('a position comes before an option that is a number, and only when it is stated', async () => {
    const goldWith = async (coded) => {
      const study = scratchStudy();
      await load(study, { i: 'id,text,options,gold\n1,One,3|1|2,1' }, { coded });
      return storedItems(study)[0].gold;
    };
    expect([await goldWith(null), await goldWith('from-1')]).toEqual(['1', '3']);
  });

  test('a pair’s headings do not say who wrote it, and its writers are facets', async () => {
    const study = scratchStudy();
    const map = Object.entries({ first: 'gpt', second: 'llama', by: 'who' }).map(([role, name]) => ({
      role,
      column: name,
    }));
    await load(study, { t: 'text,gpt,llama,who\nWhy?,Because,No idea,gpt-4_llama-7b' }, { map });
    expect(storedItems(study)).toMatchObject([
      {
        id: 't/1',
        text: 'Why?\n\n[Text A]\nBecause\n[End of Text A]\n\n[Text B]\nNo idea\n[End of Text B]',
        'first-by': 'gpt-4',
        'second-by': 'llama-7b',
      },
    ]);
  });

  test('with no id, rows that show the same text are one item, and rows left out are tallied', async () => {
    const file = 'text,rater,label,ok\nOne,a,x,1\nTwo,a,y,0\nThree,a,y,1\nOne,b,x,1';
    const { tally, files } = await preview(scratchStudy(), { t: file }, { where: [{ column: 'ok', value: '1' }] });
    expect(tally).toMatchObject({ read: 4, skipped: 1, added: { items: 2, answers: 3 } });
    expect(files[0]).toMatchObject({ encoding: 'utf-8', skips: [{ reason: 'where "ok" is not "1"', count: 1 }] });
  });

  test('options that differ by case stay apart for agree and audit', async () => {
    const { json } = folderOf({ t: 'id,options,rater_1,rater_2\n1,TEA|tea,TEA,tea\n2,TEA|tea,tea,tea' });
    expect((await json('agree t')).percent.value).toBe(0.5);
    expect((await json('audit t --judge rater_2')).judges[0].accuracy.value).toBe(0.5);
  });
});

describe('recipes', () => {
  const FLAGS = '--rows data --map id=n --map text=words';
  const file = (n) => ({ data: [n, n + 1].map((each) => ({ n: each, words: story(each) })), other: [{}] });

  test('a saved recipe reads the next file, and typed flags come first', async () => {
    const { json, folder } = folderOf({ a: file(1), b: file(3) });
    await json(`import s.jury a ${FLAGS} --set one --save-recipe r.json`);
    expect(JSON.parse(readFileSync(join(folder, 'r.json'), 'utf8'))).toMatchObject({ rows: 'data', set: 'one' });
    await json('import s.jury b --recipe r.json --set two --map id=@row');
    expect((await json('export s.jury items')).map(({ set, id }) => `${set} ${id}`)).toEqual([
      'one 1',
      'one 2',
      'two 1',
      'two 2',
    ]);
  });

  test('audit’s recipe names its judges', async () => {
    const { json } = folderOf({ t: WIDE });
    const first = await json('audit t --judge Cy --scale 1..5 --save-recipe r.json');
    expect(await json('audit t --recipe r.json')).toEqual(first);
    expect((await json('agree t --recipe r.json')).level).toBe('ordinal');
  });

  test('the study offers it for the same columns, shows it as a command, and leaves it out of a shared copy', async () => {
    const { json, run } = folderOf({ a: file(1), b: file(3) });
    await json(`import s.jury a ${FLAGS}`);
    expect((await run('import s.jury b')).stderr).toContain(
      `"a", which has the same columns, was imported with: ${FLAGS}`,
    );
    expect((await run('imports s.jury')).stdout).toContain(`juryroom import s.jury a ${FLAGS}`);
    await run('share s.jury -o copy.jury');
    expect((await json('imports copy.jury'))[0].recipes).toEqual([]);
  });
});
