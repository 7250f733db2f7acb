// `npm run faults`: the long form of the kill tests. It stops at the first write that is missing.
import assert from 'node:assert/strict';
import { formatTable } from '../../main/app/cli/output.ts';
import { seededRandom } from '../../shared/random.ts';
import { labelAsCrowd } from './crowd.ts';
import { SCENARIOS } from './kills.ts';

const KILLS_EACH = 1000 / Object.keys(SCENARIOS).length;
/** A study runs out of items and games, so it is made anew after this many kills. */
const KILLS_A_STUDY = 20;

console.log(
  `50 raters at once gave ${(await labelAsCrowd(2400)).toLocaleString('en-US')} answers, with none lost or doubled.`,
);

const rows = [];
for (const [name, prepare] of Object.entries(SCENARIOS)) {
  console.error(`Killing while ${name}…`);
  const random = seededRandom(1, name);
  let [kills, read, checked] = [0, 0, 0];
  let round;
  // A command that finishes before its kill is checked too, but does not count.
  for (let rounds = 0; kills < KILLS_EACH; rounds++) {
    assert.ok(rounds < 5 * KILLS_EACH, `${name} keeps finishing before it is killed`);
    if (rounds % KILLS_A_STUDY === 0) round = await prepare();
    const withReader = kills % 2 === 1;
    const outcome = await round(random, withReader);
    kills += Number(outcome.killed);
    read += Number(outcome.killed && withReader);
    checked += outcome.checked;
  }
  rows.push([name, String(kills), String(read), checked.toLocaleString('en-US')]);
}
console.log(formatTable(['killed while', 'kills', 'with an outside reader', 'writes checked'], rows));
