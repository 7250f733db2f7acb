import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { iterateEpisodes } from '../../../main/store/episodes.ts';
import { dealGames, PlayRequest } from '../../../shared/play/assignment.ts';
import { addTasks, assignTo, marketTask, playerAt } from '../../support/negotiations.ts';
import { addRater, newStudy } from '../../support/study.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function pair() {
  const study = newStudy();
  addTasks(study, [marketTask()]);
  assignTo(study, 'marketplace', [addRater(study, 'a'), addRater(study, 'b')], {
    opponent: { kind: 'people', sharedScreen: false },
  });
  const episodes = () => [...iterateEpisodes(study, 'marketplace')];
  const [{ id, players }] = episodes();
  const [buyer, seller] = players.map(({ raterId, name }) => playerAt(study, { id: raterId, name, kind: 'human' }));
  const wait = (player) => player.call('myGames', { readyFor: id }).table;
  return { id, episodes, buyer, seller, wait };
}

test('the lobby says when a partner is ready, and a game ends without one who drops out', () => {
  const { buyer, seller, wait, episodes } = pair();
  expect(wait(buyer)).toMatchObject({ partner: 'away', view: null });
  expect(seller.table().partner).toBe('ready');
  expect(wait(buyer).partner).toBe('online');
  wait(seller);
  expect(wait(buyer).partner).toBe('ready');
  buyer.act('beginGame');
  vi.advanceTimersByTime(20_000);
  expect(buyer.act('giveUpWaiting').table).toMatchObject({ partner: 'away', status: 'open' });
  vi.advanceTimersByTime(80_000);
  buyer.act('giveUpWaiting');
  expect(episodes()[0]).toMatchObject({ status: 'abandoned', abandonedBy: 'seller' });
});

test('someone whose partner never comes goes on, without having seen the task', () => {
  const { id, buyer, wait, episodes } = pair();
  wait(buyer);
  expect(buyer.call('passOverGame', { episodeId: id }).total).toBe(1);
  vi.advanceTimersByTime(100_000);
  expect(wait(buyer).mayPassOver).toBe(true);
  expect(buyer.call('passOverGame', { episodeId: id })).toMatchObject({ total: 0, table: null });
  expect(episodes()).toEqual([]);
});

test.each([1, 2, 3, 4, 5])('tasks are dealt evenly over facets, and seats over people (seed %i)', (seed) => {
  const tasks = Array.from({ length: 40 }, (_, id) => ({ id, family: `f${id}`, facets: { kind: 'abcd'[id % 4] } }));
  const people = [1, 2].map((id) => ({ id, families: [], taskIds: [] }));
  const opponent = { kind: 'people', sharedScreen: false };
  const request = PlayRequest.parse({ game: '', source: '', raterIds: [1, 2], opponent, gamesEach: 8, seed });
  const games = dealGames({ tasks, people, covered: new Map(), peoplePerGame: 2 }, request);
  const counts = (keyOf) => Array.from(Map.groupBy(games, keyOf).values(), ({ length }) => length);
  expect(counts(({ taskId }) => taskId % 4)).toEqual([2, 2, 2, 2]);
  expect(counts(({ raterIds }) => raterIds[0])).toEqual([4, 4]);
});
