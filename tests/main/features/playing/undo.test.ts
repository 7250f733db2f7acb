import { expect, test } from 'vitest';
import { logChange } from '../../../../main/store/owner-log.ts';
import { seatsOf } from '../../../../main/store/seats.ts';
import { addTasks, assignTo, marketTask, offer, playerAt } from '../../../support/negotiations.ts';
import { ownerOf } from '../../../support/panel.ts';
import { addRater, newStudy } from '../../../support/study.ts';

function annWithGames() {
  const study = newStudy();
  const ann = addRater(study, 'Ann');
  addTasks(study, [marketTask(), marketTask({ id: 2, name: 'Desk' })]);
  assignTo(study, 'marketplace', [ann], { gamesEach: 2 });
  const rows = () => ['episode', 'seat', 'move'].map((table) => study.sql(`SELECT * FROM ${table}`).all());
  return { study, ann, rows, owner: ownerOf(study), seat: playerAt(study, ann) };
}

test('games that were taken back return as they were, once', () => {
  const { owner, ann, rows } = annWithGames();
  const before = rows();
  expect(before[0]).toHaveLength(2);
  owner('withdrawGames', { raterId: ann.id });
  expect(rows()).toEqual([[], [], []]);
  owner('undoGameChange');
  expect(rows()).toEqual(before);
  expect(() => owner('undoGameChange')).toThrow('cannot be undone');
});

test('a game that is a partner’s too is taken back only when that is asked for', () => {
  const { study, owner, ann } = annWithGames();
  const bob = addRater(study, 'Bob');
  addTasks(study, [marketTask({ id: 3, name: 'Sofa' })]);
  assignTo(study, 'marketplace', [ann, bob], { opponent: { kind: 'people', sharedScreen: false } });
  const games = () => [ann, bob].map(({ id }) => seatsOf(study, id).length);
  expect(games()).toEqual([3, 1]);
  expect(owner('withdrawGames', { raterId: ann.id })).toEqual({ taken: 2, kept: 1, partners: ['Bob'] });
  expect(games()).toEqual([1, 1]);
  owner('withdrawGames', { raterId: ann.id, fromPartners: true });
  expect(games()).toEqual([0, 0]);
});

test('they do not return after another change', () => {
  const { study, owner, ann, rows } = annWithGames();
  owner('withdrawGames', { raterId: ann.id });
  logChange(study, 'Something else');
  expect(() => owner('undoGameChange')).toThrow('The study has changed since');
  expect(rows()).toEqual([[], [], []]);
});

test('a game that the owner abandoned goes on, unless its player has moved on', () => {
  const { owner, seat, rows } = annWithGames();
  seat.act('beginGame');
  seat.send(offer(50));
  const [before, { episodeId }] = [rows(), seat.table()];
  owner('abandonEpisode', { episodeId });
  expect(rows()).not.toEqual(before);
  owner('undoGameChange');
  expect(rows()).toEqual(before);

  owner('abandonEpisode', { episodeId });
  seat.act('closeGame');
  expect(() => owner('undoGameChange')).toThrow('it stays abandoned');
});
