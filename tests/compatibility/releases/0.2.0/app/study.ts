// The release's study opens whole: what it holds comes back by exports and routes, whatever the tables look like.
import { expect } from '@playwright/test';
import { createHash } from 'node:crypto';
import { findItems, tableOf } from '../lookups.ts';

const pick = (fields) => (row) => Object.fromEntries(fields.split(' ').map((field) => [field, row[field]]));
const digest = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

/** For each table: the columns that tell its rows apart, and those that hold what was recorded and not a wording. */
const TABLES = {
  answers: [
    'set item question rater sample',
    'kind label state seconds option_order response verdict judge source answered_at file file_row options ' +
      'round round_kind guidelines asked retired',
  ],
  items: ['set id', 'text question options gold cluster family first-by second-by retired'],
  majority: ['set item question panel', 'votes gold ruling'],
  episodes: ['episode', 'game run task_key status player player_kind moves oo turns_taken'],
  raters: ['rater', 'pseudonym kind consent_version consented_at items_done answers completion_code excluded'],
  participants: ['participant_id round', 'rater state items_done completion_code joined_at finished_at'],
  assignments: ['round set item rater', 'state'],
  rounds: [
    'round set',
    'kind state started items seed answers_per_item stop_early first_votes guidelines instructions',
  ],
};

export async function pinStudy(app, { sets, raters }, { pin, fields }) {
  const { owner, download } = app;
  for (const [kind, [key, others]] of Object.entries(TABLES)) {
    const keyOf = (row) => JSON.stringify(pick(key)(row));
    const rows = fields(`the ${kind} table`, await tableOf(app, kind));
    rows.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    const digests = `${key} ${others}`.split(' ').map((column) => [column, digest(rows.map((row) => row[column]))]);
    pin(kind, { rows: rows.length, ...Object.fromEntries(digests) });
  }

  pin('names', { sets, raters });
  pin('sets', (await owner.listSets()).map(pick('id name items instructions questions markdown')));
  for (const name of ['pairs', 'notes']) {
    const [id] = await findItems(owner, sets[name]);
    pin(`an item of ${name}`, pick('key blocks questions facets')((await owner.describeItem({ id })).item));
  }
  const plan = await owner.describePlan({}, ({ json }) => ({ json }));
  pin('plan', pick('lockedAt document digest')(plan.json));
  const [{ link }] = await owner.describeJoining();
  pin('join link', pick('path terms')(link));
  pin('protocol', await owner.describeProtocol());
  pin('screening', (await owner.listScreeningItems()).map(pick('id role blocks questions answered right')));
  pin('imports', (await owner.importHistory()).imports.map(pick('id at files')));
  pin('packets', (await owner.describeWork()).packets.map(pick('id raterId number items')));
  pin('remarks', (await owner.listRemarks()).map(pick('itemId note flagged')));
  pin('reply rules', (await owner.listModelAnswers()).rules.map(pick('id replies')));
  pin('runs', (await owner.listModelRuns()).map(pick('id name done total replies server')));
  pin('settlements', (await owner.listDisagreements({ id: 1 })).disputed.map(pick('key settlement')));
  pin('exchanges', JSON.parse(await download(await owner.prepareExchanges())));
}

function replyToRequest(line) {
  const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: 'Answer: A' } }];
  const response = { status_code: 200, body: { model: 'batched', choices } };
  return JSON.stringify({ id: 'reply', custom_id: JSON.parse(line).custom_id, response, error: null });
}

export async function mergeBallots(app, _, { read }) {
  const { owner, upload } = app;
  async function importing(name, body = read(name)) {
    return owner.runImport({ uploads: [{ upload: await upload(name, body), settings: {} }], skipBad: false });
  }
  expect(await importing('markdown-ballot.json')).toMatchObject({ kept: 0, refused: 0 });
  expect(await importing('pair-ballot.json')).toMatchObject({ added: { answers: 6 } });
  expect(await importing('shadowing-ballot.json')).toMatchObject({ kept: 1 });
  const replies = read('batch.jsonl').trim().split('\n').map(replyToRequest);
  expect(await importing('replies.jsonl', replies.join('\n'))).toMatchObject({ added: { answers: 12 } });

  const answers = await tableOf(app, 'answers');
  const labelsBy = (name) =>
    Object.fromEntries(answers.filter(({ rater }) => rater === name).map(({ item, label }) => [item, label]));
  // Gus chose the willing reply, on whichever side it was shown.
  expect(labelsBy('Gus')).toEqual({ p1: 'left', p2: 'right', p3: 'left', p4: 'right', p5: 'left', p6: 'right' });
  expect(labelsBy('Ivy')).toEqual({ n1: 'yes' });

  // Between limits of 40 and 80, Fay opened at 45, Hal at 60 and the model at 50.
  const { rows } = await owner.shadowingComparison({ domain: 'marketplace' });
  expect(rows).toMatchObject([{ value: { first: { people: { value: (35 + 20) / 80 }, model: { value: 30 / 40 } } } }]);
}
