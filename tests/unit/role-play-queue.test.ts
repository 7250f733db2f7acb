import { expect, test } from 'vitest';
import { episodesTable } from '../../main/play/export.ts';
import { eraseRater } from '../../main/store/erasure.ts';
import { storedItems } from '../support/importing.ts';
import { importSamples, playMoves, seatPair } from '../support/role-play.ts';
import { addRater, newStudy } from '../support/study.ts';

async function playedStudy(moves) {
  const study = newStudy();
  await importSamples(study, 'characters', 'scenarios', 'tasks');
  const players = ['p1', 'p2'].map((name) => addRater(study, name));
  playMoves(study, seatPair(study, players, 'stranger'), moves);
  return { study, players };
}

const WHOLE = [['speak', 'Is it still for sale'], ['action', 'nods'], ['leave']];

test('an episode becomes an item when it ends, and names no player', async () => {
  expect(storedItems((await playedStudy(WHOLE.slice(0, 2))).study)).toEqual([]);
  const { study } = await playedStudy(WHOLE);
  const [item] = storedItems(study);
  expect(item).toMatchObject({ set: 'Role-play episodes', player_1: 'Human players' });
  expect(item.text).toMatch(/The seller would take 120.*hearing test.*diploma.*still for sale.*\[action\] nods/s);
  expect(JSON.stringify(item)).not.toMatch(/\bp[12]\b/);
  const { header, rows } = episodesTable(study, { pseudonyms: false });
  expect(['ended_by', 'words_a_turn_1'].map((column) => rows[0][header.indexOf(column)])).toEqual(['leave', 5]);
});

test('erasing a player takes their words out of the item', async () => {
  const { study, players } = await playedStudy(WHOLE);
  eraseRater(study, players[0]);
  expect(storedItems(study)[0].text).toBe('This episode was erased. Please skip it.');
});
