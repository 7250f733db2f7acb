import { expect, test } from 'vitest';
import { iterateEpisodes } from '../../../../main/store/episodes.ts';
import { listRaters } from '../../../../main/store/raters.ts';
import { abandonGamesCutByOutage } from '../../../../main/store/migrations/010-outages.ts';
import { startEndpoint } from '../../../support/endpoint.ts';
import { negotiate, resultFile } from '../../../support/harness.ts';
import { load, preview } from '../../../support/importing.ts';
import { accept, end, marketTask, offer, playerAt, wait } from '../../../support/negotiations.ts';
import { newStudy } from '../../../support/study.ts';

async function playedBy({ client }, person, name, moves = [offer(60), wait, end]) {
  const record = negotiate(client, 'human', marketTask({ name }));
  await person.answer(...moves);
  return record;
}

const buyersIn = (study) =>
  Array.from(iterateEpisodes(study, 'marketplace'), ({ players: [buyer] }) => [buyer.kind, buyer.name, buyer.exposure]);

test('each episode goes to the person who answered, with the games they had met before it', async () => {
  const endpoint = await startEndpoint();
  const { study, p1, p2 } = endpoint;
  const lamp = await playedBy(endpoint, p1, 'Lamp');
  const desk = await playedBy(endpoint, p2, 'Desk', [accept(1), end]);
  const sofa = await playedBy(endpoint, p1, 'Sofa');
  const files = { 'results.json': resultFile('openai/human', [sofa, desk, lamp]) };
  expect(await load(study, files)).toMatchObject({ kept: 3, added: { episodes: 3, raters: 0 } });
  expect(buyersIn(study)).toEqual([
    ['human', 'p1', 1],
    ['human', 'p2', 0],
    ['human', 'p1', 0],
  ]);
  expect([...iterateEpisodes(study, 'marketplace')][0].players[1]).toMatchObject({ kind: 'model', name: 'm1' });
  expect(playerAt(study, p1).table()).toBeNull();
  expect(await load(study, files)).toMatchObject({ kept: 0, skipped: 3 });
});

test.each([
  ['human', null, 'human'],
  ['human-1', 'model', 'human'],
  ['volunteer', 'human', 'human'],
  ['bot', 'simulated', 'simulated'],
  ['m2', null, 'model'],
])('a run of %s from elsewhere, with the rater kind %s, is played by a %s', async (model, raterKind, kind) => {
  const endpoint = await startEndpoint();
  const files = { 'results.json': resultFile(model, [await playedBy(endpoint, endpoint.p1, 'Lamp')]) };
  const study = newStudy();
  await load(study, files, { raterKind });
  expect(buyersIn(study)).toEqual([[kind, model, kind === 'model' ? null : 0]]);
  expect(listRaters(study)).toMatchObject(kind === 'model' ? [] : [{ name: model, kind }]);
});

test('a task that never reached the person is not scored against them', async () => {
  const action_trace = [
    { round: 1, actor: 'seller', action_type: 'MakeOffer', payload: { price: 100 } },
    { round: 1, actor: 'buyer', action_type: 'GENERATION_ERROR' },
  ];
  const offers = [{ id: 1, proposer: 'seller', price: 100, status: 'OPEN' }];
  const execution = { task: marketTask(), action_trace, offers, outcome: {}, error: 'Error code: 401' };
  const { tally, files } = await preview(newStudy(), { 'results.json': resultFile('human', [{ execution }]) });
  expect(tally).toMatchObject({ kept: 0, skipped: 1, added: { raters: 0 } });
  expect(files[0].warnings.join()).toContain('before the person had made a move');
});

const step = (round, actor, action_type, payload = {}) => ({ round, actor, action_type, payload });
const OPENING = [step(1, 'seller', 'MakeOffer', { price: 100 }), step(1, 'buyer', 'SendMessage', { content: 'Less?' })];
const failed = (round, actor) => step(round, actor, 'GENERATION_ERROR');
const walkAway = step(2, 'buyer', 'EndConversation', { reason: 'No.' });

test.each([
  ['the person', 'human', [failed(1, 'buyer'), failed(1, 'buyer')], 'buyer'],
  ['the opponent', 'human', [failed(2, 'seller'), failed(2, 'seller'), failed(2, 'seller'), walkAway], 'seller'],
  ['a person who came back', 'human', [failed(1, 'buyer'), walkAway], null],
  ['a model, which is scored as published', 'm2', [failed(1, 'buyer')], null],
])('an outage of %s', async (_, model, rest, abandonedBy) => {
  const offers = [{ id: 1, proposer: 'seller', price: 100, status: 'OPEN' }];
  const execution = { task: marketTask(), action_trace: [...OPENING, ...rest], offers, outcome: {} };
  const study = newStudy();
  await load(study, { 'results.json': resultFile(model, [{ execution }]) });
  const expected = [{ status: abandonedBy ? 'abandoned' : 'finished', abandonedBy }];
  expect([...iterateEpisodes(study, 'marketplace')]).toMatchObject(expected);
  // As format 9 stored it.
  study.sql("UPDATE episode SET status = 'finished', abandoned_by = NULL").run();
  abandonGamesCutByOutage({ exec: (sql) => study.sql(sql).run() });
  expect([...iterateEpisodes(study, 'marketplace')]).toMatchObject(expected);
});
