import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { importFiles } from '../../../../main/features/importing/import-files.ts';
import { IMPORTERS } from '../../../../main/features/importing/importer.ts';
import { scratchStudy } from '../../../../main/store/study-file.ts';
import { scratchFile, scratchFolder } from '../../../support/folders.ts';
import { jsonl, load, preview, storedAnswers, storedItems } from '../../../support/importing.ts';

/** Imports the files, and then once more, which must add nothing. */
async function imported(files, settings = {}, study = scratchStudy()) {
  const notes = (await preview(study, files, settings)).files.flatMap(({ warnings }) => warnings).join('\n');
  const tally = await load(study, files, settings);
  expect(await load(study, files, settings)).toMatchObject({ skipped: tally.read });
  const answers = storedAnswers(study);
  const read = answers.map(({ label, verdict, state }) => label ?? verdict ?? state);
  return { study, notes, tally, answers, read, items: storedItems(study) };
}

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(folder, name, '..'), { recursive: true });
    scratchFile(name, typeof content === 'string' ? content : JSON.stringify(content), folder);
  }
  return folder;
}

describe('lm-evaluation-harness', () => {
  const TIME = '2026-03-01T10-00-00.000000';
  const SAMPLES = `samples_social_iqa_${TIME}.jsonl`;
  const results = (model_name) => ({ results: {}, configs: {}, versions: {}, model_name });
  const sample = (doc_id, requests, filtered_resps, target, rest) => ({
    doc_id,
    doc: { topic: 'work', solution: 'It is a long and secret explanation. '.repeat(3) },
    doc_hash: `hash ${doc_id}`,
    target,
    arguments: Object.fromEntries(requests.map(([arg_0, arg_1], at) => [`gen_args_${at}`, { arg_0, arg_1 }])),
    filtered_resps,
    ...rest,
  });
  const likely = (...likelihoods) => likelihoods.map((likelihood) => [String(likelihood), 'False']);
  const choice = (id, options, likelihoods, target, scores, prompt = `Story ${id}`) =>
    sample(
      id,
      options.map((option) => [prompt, ` ${option}`]),
      likely(...likelihoods),
      target,
      scores,
    );
  const generation = (id, reply, filter, exact_match) =>
    sample(id, [[`Sum ${id}`, { until: [] }]], [reply], '4', { resps: [[`It is ${reply}.`]], filter, exact_match });
  const samples = (...lines) => ({ [SAMPLES]: jsonl(lines) });

  test('likelihoods are compared as numbers, and a target is a position or an option', async () => {
    const { read, items, notes } = await imported(
      samples(
        choice(0, ['envy', 'worry'], [-10.5, -9], '1', { acc: 1, acc_norm: 0 }),
        choice(1, ['envy', 'worry'], ['-inf', -3], 'envy', { acc: 0, acc_norm: 0 }),
      ),
    );
    expect(read).toEqual(['worry', 'worry']);
    expect(items).toMatchObject([
      { set: 'social_iqa', text: 'Story 0', gold: 'worry', topic: 'work' },
      { gold: 'envy' },
    ]);
    expect(JSON.stringify(items)).not.toContain('secret');
    expect(notes).toMatch(/By "acc_norm".* 0 of 2[^]*1 of 2 are right, the same ones/);
  });

  test.each([
    [1, '2'],
    [0, '1'],
  ])('among options that are numbers, a score of %i says that the target 1 is %j', async (acc, gold) => {
    const { items } = await imported(samples(choice(0, ['1', '2'], [-2, -1], '1', { acc })));
    expect(items[0].gold).toBe(gold);
  });

  test.each([
    ['only acc_norm', choice(0, ['no', 'certainly'], [-2, -3], '1', { acc_norm: 1 }), 'certainly', 'certainly'],
    [
      'mutual information',
      sample(
        0,
        [
          ['Why?', ' a'],
          ['Why?', ' b'],
          ['', ' a'],
          ['', ' b'],
        ],
        likely(-3, -2, -1, -5),
        '1',
        { acc: 1 },
      ),
      'b',
      'b',
    ],
    [
      'options in the context',
      sample(
        0,
        [
          ['So Mara', ' left.'],
          ['So Maria', ' left.'],
        ],
        likely(-1, -2),
        'left.',
        { acc: 0 },
      ),
      'Mara',
      'Maria',
    ],
    ['several right options', choice(0, ['a', 'b', 'c'], [-3, -2, -1], '[0, 2]', { acc: 1 }), 'correct', null],
    ['partial credit', choice(0, ['a', 'b'], [-1, -2], '0', { acc: 0.73 }), 'a', null],
  ])('a task with %s', async (_, line, answer, gold) => {
    const { read, items } = await imported(samples(line));
    expect([read[0], items[0].gold ?? null]).toEqual([answer, gold]);
  });

  test('requests are taken by their numbers, and scores saved as text or NaN do no harm', async () => {
    const line = choice(0, ['envy', 'worry'], [-2, -1], '1', { acc: '1.0' });
    const reversed = { ...line, arguments: Object.fromEntries(Object.entries(line.arguments).toReversed()) };
    const { read, items } = await imported(samples(reversed, { ...line, doc_id: 1, acc: null }));
    expect([...read, ...items.map(({ gold }) => gold)]).toEqual(Array(4).fill('worry'));
  });

  test('a score that differs from the log’s is explained', async () => {
    const study = scratchStudy();
    await load(study, { 'own.csv': 'id,text,options,gold\n0,Story 0,envy|worry,envy\n' });
    const { notes } = await imported(samples(choice(0, ['envy', 'worry'], [-2, -1], '1', { acc: 1 })), {}, study);
    expect(notes).toMatch(
      /0 of 1 are right, and 1 by the log’s own "acc"[^]*"0", where the study’s item has another gold/,
    );
  });

  const filtered = samples(
    generation(0, '[invalid]', 'strict', 0),
    generation(1, '4', 'strict', 1),
    generation(0, '4', 'loose', 1),
    generation(1, '4', 'loose', 1),
  );

  test('a document counts once, under the first filter', async () => {
    const { read, answers, notes, tally } = await imported(filtered);
    expect([read, tally.skipped]).toEqual([['incorrect', 'correct'], 2]);
    expect(answers[1]).toMatchObject({
      response: '4',
      judge: 'exact_match',
      reasoning: expect.stringContaining('It is 4.'),
    });
    expect(notes).toMatch(/"loose", 2 of 2 are right/);
  });

  test('another filter can be chosen, and the model named', async () => {
    const where = (value) => [{ column: 'filter', value }];
    const { answers } = await imported(filtered, { where: where('loose'), model: 'm' });
    expect(answers).toMatchObject(Array(2).fill({ rater: 'm', verdict: 'correct' }));
    await expect(imported(filtered, { where: where('lose') })).rejects.toThrow(/no filter "lose"/);
  });

  test('each run is named by its own results file, and runs share their items whatever the prompt', async () => {
    const line = (prompt) => jsonl([choice(0, ['envy', 'worry'], [-2, -1], '1', { acc: 1 }, prompt)]);
    const folder = folderOf({
      [`a/${SAMPLES}`]: line('<user>Story 0'),
      [`a/results_${TIME}.json`]: results('org/a'),
      [`b/${SAMPLES}`]: line('[INST] Story 0'),
      [`b/results_${TIME}.json`]: results('org/b'),
    });
    for (const paths of [[folder], ['a', 'b'].map((run) => join(folder, run, SAMPLES))]) {
      const study = scratchStudy();
      await importFiles(study, paths, { importers: IMPORTERS });
      expect(storedAnswers(study).map(({ set, rater }) => [set, rater])).toEqual([
        ['social_iqa', 'org/a'],
        ['social_iqa', 'org/b'],
      ]);
    }
  });

  test('a damaged line is refused by its number', async () => {
    const files = samples(generation(0, '4', 'none', 1), { doc_id: 1, arguments: {}, filtered_resps: ['4'] });
    await expect(load(scratchStudy(), files)).rejects.toThrow(/line 2: .* is not as lm-evaluation-harness writes it/);
  });
});

describe('HELM', () => {
  const references = [
    { output: { text: 'envy' }, tags: [] },
    { output: { text: 'worry' }, tags: ['correct'] },
  ];
  const request = (id, text, instance = {}) => ({
    instance: { id, input: { text: `Story ${id}` }, references, split: 'test', ...instance },
    train_trial_index: 0,
    output_mapping: { B: 'envy', A: 'worry' },
    result: { success: true, completions: [{ text, logprob: 0 }] },
  });
  const run = (method, request_states, matches) => ({
    'scenario_state.json': { adapter_spec: { method, model: 'org/m' }, request_states },
    'run_spec.json': { name: 'motives:model=org_m,size=2', scenario_spec: {}, adapter_spec: {} },
    'per_instance_stats.json': Object.entries(matches).map(([instance_id, mean]) => ({
      instance_id,
      train_trial_index: 0,
      stats: [{ name: { name: 'exact_match' }, mean }],
    })),
  });
  async function importRun(files) {
    const [study, folder] = [scratchStudy(), folderOf(files)];
    await importFiles(study, [folder], { importers: IMPORTERS });
    return storedAnswers(study).map(({ set, label, verdict, state }) => `${set} ${label ?? verdict ?? state}`);
  }

  test('letters go through the mapping, and perturbed copies are left out', async () => {
    const requests = [
      request('x', ' A'),
      request('x', ' B', { perturbation: {} }),
      request('y', '(A)'),
      request('z', ' M'),
    ];
    expect(await importRun(run('multiple_choice_joint', requests, { x: 1, y: 0, z: 0 }))).toEqual(
      ['worry', 'worry', 'unparsed'].map((answer) => `motives:size=2 ${answer}`),
    );
  });

  test('where the options stand for the text, their order does not tell which is correct', async () => {
    const requests = [references, references.toReversed()].map((listed, id) => ({
      ...request(id, '', { input: { text: '' }, references: listed }),
      output_mapping: null,
    }));
    const study = scratchStudy();
    const folder = folderOf(run('multiple_choice_separate_original', requests, { 0: 1, 1: 0 }));
    await importFiles(study, [folder], { importers: IMPORTERS });
    expect(storedItems(study).map(({ text }) => text)).toEqual(['envy\nworry', 'envy\nworry']);
  });

  test('other methods take the log’s score, once for each item, and need it', async () => {
    const files = run(
      'multiple_choice_separate_original',
      ['x', 'x', 'y', 'y'].map((id) => request(id, '')),
      { x: 0, y: 1 },
    );
    expect(await importRun(files)).toEqual(['motives:size=2 incorrect', 'motives:size=2 correct']);
    await expect(importRun({ 'scenario_state.json': files['scenario_state.json'] })).rejects.toThrow(
      /per_instance_stats.json/,
    );
  });
});

test('FastChat’s two orders are two samples, whose winners are not swapped again', async () => {
  const line = (question_id, g1_winner, g2_winner, g2_judgment) => ({
    question_id,
    turn: 1,
    model_1: 'a',
    model_2: 'b',
    g1_winner,
    g2_winner,
    judge: ['j', 'pair-v2'],
    g1_user_prompt: 'Both',
    g2_judgment,
  });
  const { read, answers, notes } = await imported({
    'pair.jsonl': jsonl([
      line(1, 'model_1', 'model_1', 'So: [[B]]'),
      line(2, 'tie', 'error', 'Hm'),
      line(3, 'model_1', 'model_2', '[[A]] is longer.\nVerdict: [[B]]'),
    ]),
  });
  expect(read).toEqual(['model_1', 'model_1', 'tie', 'unparsed', 'model_1', 'model_2']);
  expect(answers[1]).toMatchObject({ item: '1/1/a/b', rater: 'j', kind: 'model', sample: 1, response: 'So: [[B]]' });
  expect(notes).toMatch(/agree on 1 of 2 pairs[^]*another verdict, on "3\/1\/a\/b"$/m);
});

test('FastChat’s prompts are taken apart into pairs, with no letter left to tell the order', async () => {
  const part = (name, text) => `[The Start of ${name}]\n${text}\n[The End of ${name}]`;
  const talk = (letter, text) =>
    `<|The Start of Assistant ${letter}'s Conversation with User|>\n\n### User:\nHi\n\n### Assistant ${letter}:\n${text}\n\n<|The End of Assistant ${letter}'s Conversation with User|>`;
  const prompts = [
    `[User Question]\n2+2?\n\n${part('Reference Answer', '4')}\n\n${part("Assistant A's Answer", 'Four')}\n\n${part("Assistant B's Answer", '')}`,
    `${talk('A', '### Plan\nHello')}\n\n\n${talk('B', 'Go away')}`,
  ];
  const common = { model_1: 'a', model_2: 'b', g1_winner: 'model_1', g2_winner: 'tie', judge: ['j', 'pair-v2'] };
  const lines = prompts.map((g1_user_prompt, question_id) => ({ ...common, question_id, g1_user_prompt }));
  const { items, answers } = await imported({ 'pair.jsonl': jsonl(lines) });
  const said = (text) => [
    { speaker: 'User', text: 'Hi' },
    { speaker: 'Assistant', text },
  ];
  expect(items.map(({ blocks }) => JSON.parse(blocks))).toEqual([
    [
      { kind: 'prose', text: '2+2?' },
      { kind: 'prose', heading: 'Reference answer', text: '4' },
      { kind: 'pair', texts: ['Four', ''] },
    ],
    [{ kind: 'pair', texts: [said('### Plan\nHello'), said('Go away')] }],
  ]);
  expect(items[0]).toMatchObject({ 'first-by': 'a', 'second-by': 'b' });
  expect(JSON.parse(items[0].set_definition).questions).toMatchObject([{ pair: true }]);
  expect(answers[1]).toMatchObject({ label: 'tie', option_order: '["model_2","model_1","tie"]' });
});

test('doccano’s files are one rater each, and an empty list is no answer', async () => {
  const file = (...labels) => jsonl(labels.map((label, id) => ({ id, text: `Story ${id}`, label, Comments: [] })));
  const one = await imported({ 'ana.jsonl': file(['kind'], []), 'bo.jsonl': file(['rude'], ['kind']) });
  expect(one.answers.map(({ set, item, rater, label }) => `${set} ${item} ${rater} ${label}`)).toEqual([
    'ana 0 ana kind',
    'ana 0 bo rude',
    'ana 1 bo kind',
  ]);
  const several = await imported({ 'ana.jsonl': file(['kind'], []), 'bo.jsonl': file(['kind', 'rude'], ['kind']) });
  expect(several.read.toSorted()).toEqual(['["kind","rude"]', '["kind"]', '["kind"]']);
  expect((await imported({ 'ana.jsonl': file([[0, 5, 'NAME']]) })).notes).toMatch(/spans/);
});

test('Label Studio tasks that list their own choices give each item its options', async () => {
  const task = (id, motives, motive, mood) => ({
    data: { id, text: `Story ${id}`, moods: [{ value: 'glad' }, { value: 'sad' }], options: motives },
    annotations: motive
      ? [
          {
            completed_by: 1,
            result: Object.entries({ motive, mood }).map(([from_name, label]) => ({
              from_name,
              value: { choices: [label] },
            })),
          },
        ]
      : [],
  });
  const listed = (...values) => values.map((value) => ({ value }));
  const { read, items } = await imported({
    'export.json': JSON.stringify([
      task(1, listed('worry', 'envy'), 'envy', 'sad'),
      task(2, [{ value: 'habit', alias: 'h' }, { value: 'greed' }], 'h', 'glad'),
      task(3, listed('pride', 'fear')),
    ]),
  });
  expect(read).toEqual(['envy', 'sad', 'habit', 'glad']);
  expect(items.map(({ options }) => JSON.parse(options))).toEqual([
    ['worry', 'envy'],
    ['habit', 'greed'],
    ['pride', 'fear'],
  ]);
  expect(items[2]).toMatchObject({ text: 'Story 3', 'options:mood': '["glad","sad"]' });
});
